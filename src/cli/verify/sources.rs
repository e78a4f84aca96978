//! `verify --maps`: whether a replay's source map still converts to the chart that was played.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::case::{Difference, LocatedChange, Subject};
use crate::base::background::Pool;
use crate::base::console;
use crate::base::diagnostic::Problem;

use crate::cli::args::ConversionArgs;
use crate::engine::chart::diff::{self, Change};
use crate::engine::chart::{Chart, Song};
use crate::engine::replay::Replay;
use crate::engine::whole_play;
use crate::formats::convert::Converter;
use crate::formats::{edits, table};
use crate::store::files;
use crate::store::map::{Map, MapSet};

pub(super) const MAX_PLACES_SHOWN: usize = 10;

/// A map is kept by its place and converted again when needed, since a folder may hold a whole library.
pub(super) struct Sources {
    places: Vec<Place>,
    by_hash: HashMap<String, usize>,
    /// For a map that has been edited since the replay was made.
    by_names: HashMap<[String; 4], Vec<usize>>,
    /// What takes the place of each replay's own converter and level.
    asked: ConversionArgs,
}

struct Place {
    path: std::path::PathBuf,
    name: String,
    hash: String,
}

fn names(song: &Song) -> [String; 4] {
    [&song.artist, &song.title, &song.creator, &song.difficulty].map(String::clone)
}

impl Sources {
    pub fn index(folder: &Path, asked: ConversionArgs) -> Result<Self, Problem> {
        // A mistake in the flags is told once, and not for each replay.
        asked.converter()?;
        let paths =
            files::find_below(folder, table::holds_maps).into_iter().collect::<Result<Vec<_>, _>>()?;
        let songs = |path: std::path::PathBuf| {
            let maps = MapSet::open(&path, Converter::NEWEST)
                .inspect_err(console::warning)
                .map_or(Vec::new(), |set| set.maps);
            maps.into_iter()
                .map(|map| {
                    (
                        Place { path: path.clone(), name: map.name, hash: map.chart.hash() },
                        map.chart.song.clone(),
                    )
                })
                .collect::<Vec<_>>()
        };
        let (places, songs): (Vec<_>, Vec<_>) = Pool::SHARED.map(paths, songs).into_iter().flatten().unzip();
        if places.is_empty() {
            return Err(Problem::new(
                "there is no beatmap in this folder",
                "give --maps a folder of maps or archives",
            )
            .in_file(folder));
        }
        let by_hash = songs.iter().map(|song| song.source_hash.clone()).zip(0..).collect();
        let mut by_names = HashMap::<_, Vec<_>>::new();
        songs.iter().zip(0..).for_each(|(song, index)| by_names.entry(names(song)).or_default().push(index));
        Ok(Self { places, by_hash, by_names, asked })
    }

    fn converter_for(&self, played: &Chart) -> Result<Converter, Problem> {
        // A chart that names no converter is from before there was a choice.
        let number = self.asked.converter.or(played.converter).unwrap_or(Converter::V1.number());
        let newest = Converter::NEWEST.number();
        Converter::new(Some(number), None).map_err(|_| {
            Problem::new(
                format!("its chart is from converter {number}, and this Beatlane knows 1 to {newest}"),
                "update Beatlane, or leave out --maps",
            )
        })?;
        Converter::new(Some(number), self.asked.level.or(played.level)).map_err(|_| {
            Problem::new(
                format!("its map would be converted at a level by converter {number}, which has no levels"),
                format!("pass --converter {newest}, or leave out --converter and --level"),
            )
        })
    }

    /// Nothing for a replay that was played on a chart file with no source map.
    pub fn find(&self, replay: &Replay) -> Result<Option<Result<Present, Difference>>, Problem> {
        let played = replay.chart();
        if played.song.source_hash.is_empty() {
            return Ok(None);
        }
        let converter = self.converter_for(played)?;
        let by_hash = self.by_hash.get(&played.song.source_hash).map(std::slice::from_ref);
        let found = by_hash
            .or_else(|| self.by_names.get(&names(&played.song)).map(Vec::as_slice))
            .unwrap_or_default();
        let load = |place: &Place| {
            let maps = MapSet::open(&place.path, Converter::NEWEST).ok()?.maps;
            maps.into_iter().find(|map| map.name == place.name)?.converted_by(converter).ok()
        };
        let Some(map) = found.last().and_then(|&index| load(&self.places[index])) else {
            let [artist, title, _, difficulty] = names(&played.song);
            let details = format!("no map there is {artist} - {title} [{difficulty}]");
            return Ok(Some(Err(Difference::new(
                Subject::Map,
                "its source map is not in the folder of --maps",
                details,
            ))));
        };
        let mut chart = whole_play::played_chart(&map.chart, replay.rules().modifiers());
        if replay.circumstances.practice {
            let later =
                chart.objects().iter().copied().filter(|object| object.time >= played.start()).collect();
            chart = Arc::new(Chart::clone(&chart).with_objects(later));
        }
        let is_certain = found.iter().all(|&index| self.places[index].hash == self.places[found[0]].hash);
        Ok(Some(Ok(Present { map, chart, is_certain })))
    }
}

/// A replay's source map as it is now.
pub(super) struct Present {
    map: Map,
    /// As the replay would play it.
    pub chart: Arc<Chart>,
    /// Whether no other map has the same names.
    pub is_certain: bool,
}

impl Present {
    /// Nothing if the judge would read the same.
    pub fn difference(&self, played: &Chart) -> Option<Difference> {
        let (map, fresh) = (&self.map, &*self.chart);
        let changes = Some(diff::as_judged(played, fresh)).filter(|changes| !changes.is_empty())?;
        let is_same_file = fresh.song.source_hash == played.song.source_hash;
        let why = if is_same_file { "is the same file" } else { "has been edited" };
        let [then, now] = [played, fresh].map(|chart| {
            let level = chart.level.map_or(String::new(), |level| format!(" at the level {}", level.name()));
            format!("{}{level}", chart.converter.unwrap_or(0))
        });
        let origin = format!("{} {why}; the converter was number {then} and is number {now}", map.path());
        let more =
            changes.len().checked_sub(MAX_PLACES_SHOWN + 1).map(|more| format!("and {} more", more + 1));
        let shown = changes.iter().take(MAX_PLACES_SHOWN).map(Change::to_string);
        let lines: Vec<_> = [origin].into_iter().chain(shown).chain(more).collect();
        let summary = format!("the chart has changed in {}", console::count(changes.len(), "place"));
        let changes = changes.into_iter().map(|change| self.located(change)).collect();
        Some(Difference { changes, ..Difference::new(Subject::Chart, &summary, lines.join("\n")) })
    }

    /// A removed object has the line of the next one.
    fn located(&self, change: Change) -> LocatedChange {
        let objects = self.map.chart.objects();
        let next =
            objects.partition_point(|object| object.time < change.time).min(objects.len().saturating_sub(1));
        let (file, line) = match self.map.edit_lines.get(&edits::Place::Objects(change.time)) {
            Some(&line) => (self.map.edits_path(), Some(line)),
            None => (self.map.path(), self.map.origins.get(next).map(|origin| origin.line)),
        };
        LocatedChange { change, file, line }
    }
}
