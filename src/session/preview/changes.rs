//! What one save changed.

use std::collections::HashSet;

use super::Draft;
use crate::base::time::SongTime;
use crate::engine::chart::Object;
use crate::formats::osu::beatmap::whole_ms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Added,
    /// It takes the place of this object, at the same time.
    Changed(Object),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Changes {
    /// By the new chart's objects, sorted.
    pub marks: Vec<(usize, Mark)>,
    /// Sorted by time.
    pub removed: Vec<Object>,
    /// The source objects whose line is new, sorted.
    pub edited_sources: Vec<usize>,
    /// Every time at which the chart or its source differs, sorted and each once.
    pub times: Vec<SongTime>,
    /// In words, as in "2 added, 1 removed".
    pub summary: String,
}

impl Changes {
    pub fn between(old: &Draft, new: &Draft) -> Self {
        let (before, after) = (old.chart().objects(), new.chart().objects());
        let [had, has] = [before, after].map(|objects| objects.iter().collect::<HashSet<_>>());
        let mut gone = before.iter().filter(|object| !has.contains(object)).copied().peekable();
        let mut changes = Self::default();
        for (index, object) in after.iter().enumerate().filter(|(_, object)| !had.contains(object)) {
            changes.removed.extend(std::iter::from_fn(|| gone.next_if(|gone| gone.time < object.time)));
            let replaced = gone.next_if(|gone| gone.time == object.time);
            changes.marks.push((index, replaced.map_or(Mark::Added, Mark::Changed)));
        }
        changes.removed.extend(gone);

        let old_lines: HashSet<_> = old.sources().iter().map(|source| old.line(source.line)).collect();
        let is_edited = |index: &usize| !old_lines.contains(new.line(new.sources()[*index].line));
        changes.edited_sources = (0..new.sources().len()).filter(is_edited).collect();

        changes.times.extend(changes.marks.iter().map(|&(index, _)| after[index].time));
        changes.times.extend(changes.removed.iter().map(|object| object.time));
        changes.times.extend(changes.edited_sources.iter().map(|&index| whole_ms(new.sources()[index].time)));
        changes.times.sort_unstable();
        changes.times.dedup();
        Self { summary: changes.summarise(old, new), ..changes }
    }

    pub fn mark_of(&self, object: usize) -> Option<Mark> {
        let found = self.marks.binary_search_by_key(&object, |&(index, _)| index).ok()?;
        Some(self.marks[found].1)
    }

    fn summarise(&self, old: &Draft, new: &Draft) -> String {
        let (old, new) = (old.chart(), new.chart());
        let added = self.marks.iter().filter(|(_, mark)| *mark == Mark::Added).count();
        let counts =
            [(added, "added"), (self.marks.len() - added, "changed"), (self.removed.len(), "removed")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let mut parts: Vec<_> = counts.map(|(count, verb)| format!("{count} {verb}")).collect();
        parts.extend((old.timing != new.timing).then(|| "new timing".into()));
        parts.extend((old.bosses != new.bosses).then(|| "bosses changed".into()));
        let stars = old.stars.zip(new.stars).filter(|(old, new)| old != new);
        parts.extend(stars.map(|(old, new)| format!("{:+.2} stars", new - old)));
        if parts.is_empty() { "the chart is the same".into() } else { parts.join(", ") }
    }
}
