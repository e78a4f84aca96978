//! One save of a map, with all that the preview tells of it.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::base::text::{decode_text, lines};
use crate::base::time::SongTime;
use crate::engine::chart::Chart;
use crate::engine::fair::{self, Breach};
use crate::formats::convert::crafted::{Role, Zone, zones_of};
use crate::formats::edits::{Edits, Lost};
use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::{Beatmap, HitObject, Section, Sounds, whole_ms};
use crate::store::map::Map;

/// A warning or a breach of fair play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub line: Option<u32>,
    /// Only a breach or a lost edit has one.
    pub time: Option<SongTime>,
    pub cause: String,
    pub fix: String,
}

impl From<Problem> for Remark {
    fn from(Problem { line, cause, fix, .. }: Problem) -> Self {
        Self { line, time: None, cause, fix }
    }
}

#[derive(Debug)]
pub(crate) struct Draft {
    pub map: Map,
    /// Sorted by object.
    pub breaches: Vec<Breach>,
    pub(super) text: String,
    lines: Vec<Range<usize>>,
    /// Each source object's line and index, sorted.
    sources_by_line: Vec<(u32, usize)>,
}

impl Draft {
    /// Reads the file `name` of the set of `like` anew, in the same way.
    pub fn read(like: &Map, name: &str) -> Result<Self, Problem> {
        let files = like.files.location.open()?;
        let bytes = files.read(name, like.format.max_bytes)?;
        Self::of(Map::read(files.holding(name, bytes), name, like.format, like.converter)?)
    }

    pub(super) fn of(map: Map) -> Result<Self, Problem> {
        let text = decode_text(&map.source()?).into_owned();
        let span_of = |line: &[u8]| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            start..start + line.len()
        };
        let lines = lines(text.as_bytes()).map(span_of).collect();
        let sources = map.original.beatmap().into_iter().flat_map(|beatmap| &beatmap.objects);
        let mut sources_by_line: Vec<_> = sources.map(|source| source.line).zip(0..).collect();
        sources_by_line.sort_unstable();
        let breaches = fair::check(&map.chart);
        Ok(Self { map, breaches, text, lines, sources_by_line })
    }

    /// The same save, with other edits in its map.
    pub(super) fn of_map(&self, map: Map) -> Self {
        let (text, lines, sources_by_line) =
            (self.text.clone(), self.lines.clone(), self.sources_by_line.clone());
        Self { breaches: fair::check(&map.chart), map, text, lines, sources_by_line }
    }

    /// Whether the two were read from the same text under the same name, whatever their edits.
    pub fn is_same_save(&self, other: &Self) -> bool {
        self.text == other.text && self.map.name == other.map.name
    }

    /// Loads the difficulty that is `steps` further on in the set, by file name. Nothing if there is no other.
    pub fn sibling(&self, steps: isize) -> Option<Result<Map, Problem>> {
        let names = self.map.files.maps();
        let own = names.iter().position(|name| *name == self.map.name).filter(|_| names.len() > 1)?;
        let other = (own as isize + steps).rem_euclid(names.len() as isize);
        Some(Map::load(&self.map.files, &names[other as usize], self.map.converter))
    }

    pub fn beatmap(&self) -> Option<&Beatmap> {
        self.map.original.beatmap()
    }

    pub fn chart(&self) -> &Arc<Chart> {
        &self.map.chart
    }

    /// The beatmap's own objects, sorted by time.
    pub fn sources(&self) -> &[HitObject] {
        self.beatmap().map_or(&[], |beatmap| &beatmap.objects)
    }

    /// The additions on a source object's head, which a slider may have of its own.
    pub fn sounds_of(&self, source: &HitObject) -> Sounds {
        self.beatmap()
            .into_iter()
            .fold(source.sounds, |sounds, beatmap| sounds.with(beatmap.edge_sounds(source, 0)))
    }

    /// The index of the source object that made the chart's `object`, or that it follows.
    pub fn source_of(&self, object: usize) -> Option<usize> {
        let line = self.map.origins.get(object)?.line;
        let found = self.sources_by_line.binary_search_by_key(&line, |&(line, _)| line).ok()?;
        Some(self.sources_by_line[found].1)
    }

    /// The chart's objects that [`Self::source_of`] leads to `source`.
    pub fn made_by(&self, source: usize) -> impl Iterator<Item = usize> {
        let line = self.sources()[source].line;
        (0..self.map.origins.len()).filter(move |&object| self.map.origins[object].line == line)
    }

    pub fn breaches_of(&self, object: usize) -> &[Breach] {
        let first_from = |object| self.breaches.partition_point(|breach| breach.object < object);
        &self.breaches[first_from(object)..first_from(object + 1)]
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: u32) -> &str {
        let span = self.lines.get((number as usize).wrapping_sub(1));
        span.map_or("", |span| self.text[span.clone()].trim())
    }

    pub fn is_crafted(&self) -> bool {
        self.beatmap().is_some_and(|beatmap| beatmap.is_crafted())
    }

    pub fn is_only_heard(&self, source: usize) -> bool {
        self.beatmap()
            .is_some_and(|map| Zone::at(zones_of(map), map.objects[source].position).role == Role::Sound)
    }

    pub fn kiai(&self) -> impl Iterator<Item = Range<SongTime>> {
        let sections = self.beatmap().into_iter().flat_map(|beatmap| beatmap.timing.kiai());
        sections.map(|kiai| whole_ms(kiai.start)..whole_ms(kiai.end))
    }

    pub fn warnings(&self) -> impl Iterator<Item = Remark> {
        self.map.original.warnings().into_iter().map(|(warning, fix)| Remark {
            line: warning.line_number(),
            time: None,
            cause: warning.message.clone(),
            fix: fix.into(),
        })
    }

    pub fn lost_edits(&self) -> impl Iterator<Item = Remark> {
        let remark = |lost: &Lost| Remark {
            line: None,
            time: Some(lost.place.time()),
            cause: lost.cause(),
            fix: Lost::FIX.into(),
        };
        self.map.lost.iter().map(remark)
    }

    /// The times of the breaches and of the lost edits, sorted.
    pub fn problem_times(&self) -> Vec<SongTime> {
        let of_edits = self.map.lost.iter().map(|lost| lost.place.time());
        let mut times: Vec<_> = self.breaches.iter().map(|breach| breach.time).chain(of_edits).collect();
        times.sort_unstable();
        times
    }

    /// The times of the edits, lost ones too, sorted.
    pub fn edit_times(&self) -> Vec<SongTime> {
        let Edits { objects, bosses, .. } = &*self.map.edits;
        let mut times: Vec<_> =
            objects.iter().map(|edit| edit.time).chain(bosses.iter().map(|edit| edit.now.time)).collect();
        times.sort_unstable();
        times
    }

    pub fn remark_on(&self, breach: &Breach) -> Remark {
        Remark {
            line: self.map.origins.get(breach.object).map(|origin| origin.line),
            time: Some(breach.time),
            cause: breach.cause(self.chart()),
            fix: breach.fix(self.chart()),
        }
    }

    /// The lines that the background and the storyboard are read from.
    pub(super) fn picture_lines(&self) -> impl Iterator<Item = &str> {
        let mut section = Section::Preamble;
        self.lines.iter().map(|span| &self.text[span.clone()]).filter(move |line| {
            section = Section::of_heading(line.trim().as_bytes()).unwrap_or(section);
            matches!(section, Section::General | Section::Events) || line.starts_with('$')
        })
    }
}
