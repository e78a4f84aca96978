//! One save of a map, with all that the preview tells of it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::base::text::{decode_text, lines};
use crate::base::time::SongTime;
use crate::engine::chart::Chart;
use crate::engine::fair::{self, Breach};
use crate::formats::convert::{self, Origin};
use crate::formats::osu::beatmap::{Beatmap, HitObject, Section, Sounds, whole_ms};
use crate::store::map::{MAX_CHART_BYTES, Map};
use crate::store::map_files::MapFiles;

/// A warning or a breach of fair play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub line: Option<u32>,
    /// Only a breach has one.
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
    /// One for each of the chart's objects. A chart file has none.
    pub origins: Vec<Origin>,
    /// Sorted by object.
    pub breaches: Vec<Breach>,
    pub(super) text: String,
    lines: Vec<Range<usize>>,
    /// Each source object's line and index, sorted.
    sources_by_line: Vec<(u32, usize)>,
}

impl Draft {
    /// Reads the file `name` of the set at `location` anew.
    pub fn read(location: &Path, name: &str, is_chart: bool) -> Result<Self, Problem> {
        let files = MapFiles::open(location)?;
        // A beatmap's lower limit is the reader's to enforce.
        let bytes = files.read(name, MAX_CHART_BYTES)?;
        Self::parse(&files, name, &bytes, is_chart).map_err(|problem| problem.in_file(files.path_of(name)))
    }

    pub fn of(map: &Map) -> Result<Self, Problem> {
        Self::read(map.files.location(), &map.name, map.beatmap.is_none())
    }

    pub(super) fn parse(files: &MapFiles, name: &str, bytes: &[u8], is_chart: bool) -> Result<Self, Problem> {
        let beatmap = (!is_chart).then(|| Beatmap::parse(bytes).map(Arc::new)).transpose()?;
        let text = decode_text(bytes).into_owned();
        let convert::Explained { chart, origins } = match &beatmap {
            Some(beatmap) => convert::explain(beatmap),
            None => convert::Explained { chart: Chart::from_json(&text)?, origins: Vec::new() },
        };
        let span_of = |line: &[u8]| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            start..start + line.len()
        };
        let lines = lines(text.as_bytes()).map(span_of).collect();
        let sources = beatmap.iter().flat_map(|beatmap| &beatmap.objects);
        let mut sources_by_line: Vec<_> = sources.map(|source| source.line).zip(0..).collect();
        sources_by_line.sort_unstable();
        let breaches = fair::check(&chart);
        let map = Map { files: files.clone(), name: name.into(), beatmap, chart: Arc::new(chart) };
        Ok(Self { map, origins, breaches, text, lines, sources_by_line })
    }

    /// Loads the difficulty that is `steps` further on in the set, by file name. Nothing if there is no other.
    pub fn sibling(&self, steps: isize) -> Option<Result<Map, Problem>> {
        let names = self.map.files.beatmaps();
        let own = names.iter().position(|name| *name == self.map.name).filter(|_| names.len() > 1)?;
        let other = (own as isize + steps).rem_euclid(names.len() as isize);
        Some(Map::load(&self.map.files, &names[other as usize]))
    }

    pub fn chart(&self) -> &Arc<Chart> {
        &self.map.chart
    }

    /// The beatmap's own objects, sorted by time.
    pub fn sources(&self) -> &[HitObject] {
        self.map.beatmap.as_ref().map_or(&[], |beatmap| &beatmap.objects)
    }

    /// The additions on a source object's head, which a slider may have of its own.
    pub fn sounds_of(&self, source: &HitObject) -> Sounds {
        self.map
            .beatmap
            .iter()
            .fold(source.sounds, |sounds, beatmap| sounds.with(beatmap.edge_sounds(source, 0)))
    }

    /// The index of the source object that made the chart's `object`, or that it follows.
    pub fn source_of(&self, object: usize) -> Option<usize> {
        let line = self.origins.get(object)?.line;
        let found = self.sources_by_line.binary_search_by_key(&line, |&(line, _)| line).ok()?;
        Some(self.sources_by_line[found].1)
    }

    /// The chart's objects that [`Self::source_of`] leads to `source`.
    pub fn made_by(&self, source: usize) -> impl Iterator<Item = usize> {
        let line = self.sources()[source].line;
        (0..self.origins.len()).filter(move |&object| self.origins[object].line == line)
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
        self.map.beatmap.as_ref().is_some_and(|beatmap| beatmap.is_crafted())
    }

    pub fn kiai(&self) -> impl Iterator<Item = Range<SongTime>> {
        let sections = self.map.beatmap.iter().flat_map(|beatmap| beatmap.timing.kiai());
        sections.map(|kiai| whole_ms(kiai.start)..whole_ms(kiai.end))
    }

    pub fn warnings(&self) -> impl Iterator<Item = Remark> {
        self.map.beatmap.iter().flat_map(|beatmap| beatmap.warnings_with_fixes()).map(|(warning, fix)| {
            Remark {
                line: warning.line_number(),
                time: None,
                cause: warning.message.clone(),
                fix: fix.into(),
            }
        })
    }

    pub fn remark_on(&self, breach: &Breach) -> Remark {
        Remark {
            line: self.origins.get(breach.object).map(|origin| origin.line),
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
