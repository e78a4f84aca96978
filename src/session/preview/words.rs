//! Objects and times in words, and times out of words.

use super::{Changes, Draft, Mark, Remark};
use crate::base::diagnostic::sentence;
use crate::base::time::SongTime;
use crate::formats::osu::beatmap::{HitObject, Sounds, whole_ms};

/// What can be pointed at, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Object(usize),
    Source(usize),
    /// Among [`Changes::removed`].
    Removed(usize),
}

/// All that is said of a subject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Account {
    pub time: SongTime,
    pub name: String,
    pub why: String,
    /// As in "Line 52: circle, clap", with the text of that line.
    pub source: Option<(String, String)>,
    pub change: Option<String>,
    pub breach: Option<Remark>,
}

impl Subject {
    /// The source object behind it.
    pub fn source(self, draft: &Draft) -> Option<usize> {
        match self {
            Self::Object(object) => draft.source_of(object),
            Self::Source(source) => Some(source),
            Self::Removed(_) => None,
        }
    }

    pub fn time(self, draft: &Draft, changes: &Changes) -> SongTime {
        match self {
            Self::Object(object) => draft.chart().objects()[object].time,
            Self::Source(source) => whole_ms(draft.sources()[source].time),
            Self::Removed(object) => changes.removed[object].time,
        }
    }

    pub fn account(self, draft: &Draft, changes: &Changes) -> Account {
        let time = self.time(draft, changes);
        let source = self.source(draft).map(|source| {
            let source = &draft.sources()[source];
            let is_on_it = (whole_ms(source.time)..=whole_ms(source.end)).contains(&time);
            let place = if is_on_it { "Line" } else { "Near line" };
            (
                format!("{place} {}: {}", source.line, source_name(draft, source)),
                draft.line(source.line).into(),
            )
        });
        let (name, why, change, breach) = match self {
            Self::Object(object) => (
                draft.chart().objects()[object].name(),
                draft
                    .map
                    .origins
                    .get(object)
                    .map_or("It is written in the chart file".into(), |why| why.to_string()),
                changes.mark_of(object).map(|mark| match mark {
                    Mark::Added => "New in this save".into(),
                    Mark::Changed(old) => format!("Was: {}", old.name()),
                }),
                draft.breaches_of(object).first().map(|breach| draft.remark_on(breach)),
            ),
            Self::Source(source) => (
                draft.sources()[source].shape.name().into(),
                outcome_of(draft, source),
                changes.edited_sources.binary_search(&source).ok().map(|_| "Edited in this save".into()),
                None,
            ),
            Self::Removed(object) => (
                changes.removed[object].name(),
                "The latest save took it out of the chart".into(),
                None,
                None,
            ),
        };
        Account { time, name: sentence(&name), why, source, change, breach }
    }
}

/// The object at the playhead, or else the next one.
pub(crate) fn at_playhead(draft: &Draft, changes: &Changes, now: SongTime) -> Option<Subject> {
    let (objects, from) = (draft.chart().objects(), now - super::grid::TOLERANCE);
    let next = objects.partition_point(|object| object.time < from);
    let removed = changes.removed.partition_point(|object| object.time < from);
    let source = draft.sources().partition_point(|source| whole_ms(source.time) < from);
    // Of two objects at one time, the one with something to say is chosen.
    let together = (next..objects.len()).take_while(|&other| objects[other].time == objects[next].time);
    let object = together
        .min_by_key(|&object| (draft.breaches_of(object).is_empty(), changes.mark_of(object).is_none()));
    let candidates = [
        object.map(Subject::Object),
        (removed < changes.removed.len()).then_some(Subject::Removed(removed)),
        (source < draft.sources().len()).then_some(Subject::Source(source)),
    ];
    candidates.into_iter().flatten().min_by_key(|subject| subject.time(draft, changes))
}

fn outcome_of(draft: &Draft, source: usize) -> String {
    let HitObject { time, end, .. } = draft.sources()[source];
    let objects = draft.chart().objects();
    let is_on_it = |&object: &usize| (whole_ms(time)..=whole_ms(end)).contains(&objects[object].time);
    let mut made = draft.made_by(source).filter(is_on_it);
    match (made.next(), made.count()) {
        (None, _) if draft.is_only_heard(source) => {
            "In this zone it gives no object, and its hit sound is played".into()
        }
        (None, _) => {
            "It has no object of its own: it shares a press, or was thinned out to keep play fair".into()
        }
        (Some(first), more) => {
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            format!("Becomes: {}{more}. {}", objects[first].name(), draft.map.origins[first])
        }
    }
}

pub(crate) const ADDITIONS: [(Sounds, &str); 3] =
    [(Sounds::WHISTLE, "whistle"), (Sounds::FINISH, "finish"), (Sounds::CLAP, "clap")];

fn source_name(draft: &Draft, source: &HitObject) -> String {
    let sounds =
        ADDITIONS.into_iter().filter(|&(sound, _)| draft.sounds_of(source).has(sound)).map(|(_, name)| name);
    [source.shape.name()].into_iter().chain(sounds).collect::<Vec<_>>().join(", ")
}

/// The time in pasted text: a time alone, or the first `mm:ss:mmm` in a modding post, a link or a line of `check`.
pub(crate) fn pasted_time(text: &str) -> Option<SongTime> {
    let is_editor_form = |word: &&str| matches!(word.split(':').collect::<Vec<_>>()[..], [_, secs, ms] if secs.len() == 2 && ms.len() == 3);
    let words = text.split(|letter: char| !letter.is_ascii_digit() && letter != ':');
    let mut times = words.map(|word| word.trim_matches(':')).filter(is_editor_form);
    text.parse().ok().or_else(|| times.find_map(|word| word.parse().ok()))
}

/// What the latest save did at one of [`Changes::times`], in a line.
pub(crate) fn change_at(draft: &Draft, changes: &Changes, time: SongTime) -> String {
    let objects = draft.chart().objects();
    let marks = &changes.marks[changes.marks.partition_point(|&(object, _)| objects[object].time < time)..];
    let marks = marks.iter().map(|&(object, mark)| (&objects[object], mark));
    let marked = marks.take_while(|(object, _)| object.time == time).map(|(object, mark)| match mark {
        Mark::Added => format!("added: {}", object.name()),
        Mark::Changed(old) => format!("{} → {}", old.name(), object.name()),
    });
    let removed = &changes.removed[changes.removed.partition_point(|object| object.time < time)..];
    let removed = removed.iter().take_while(|object| object.time == time);
    let parts: Vec<_> =
        marked.chain(removed.map(|object| format!("removed: {}", object.name()))).take(2).collect();
    if parts.is_empty() { "Edited, and converted as before".into() } else { sentence(&parts.join("; ")) }
}
