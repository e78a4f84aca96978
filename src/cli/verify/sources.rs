//! `verify --maps`: whether a replay's source map still converts to the chart that was played.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::Difference;
use crate::base::background::Pool;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::cli::args::ConversionArgs;
use crate::engine::chart::{Chart, Object, Song};
use crate::engine::replay::Replay;
use crate::engine::whole_play;
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::store::files;
use crate::store::map::MapSet;

const MAX_PLACES_SHOWN: usize = 10;

/// A map is kept by its place and converted again when needed, since a folder may hold a whole library.
pub(super) struct Sources {
    places: Vec<Place>,
    by_hash: HashMap<String, usize>,
    /// For a map that has been edited since the replay was made.
    by_names: HashMap<[String; 4], usize>,
    /// What takes the place of each replay's own converter and level.
    asked: ConversionArgs,
}

struct Place {
    path: std::path::PathBuf,
    name: String,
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
                .map(|map| (Place { path: path.clone(), name: map.name }, map.chart.song.clone()))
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
        Ok(Self { places, by_hash, by_names: songs.iter().map(names).zip(0..).collect(), asked })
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

    /// Nothing if the chart is unchanged, or the replay was played on a chart file with no source map.
    pub fn compare(&self, replay: &Replay) -> Result<Option<Difference>, Problem> {
        let played = replay.chart();
        if played.song.source_hash.is_empty() {
            return Ok(None);
        }
        let converter = self.converter_for(played)?;
        let index =
            self.by_hash.get(&played.song.source_hash).or_else(|| self.by_names.get(&names(&played.song)));
        let load = |place: &Place| {
            MapSet::open(&place.path, Converter::NEWEST)
                .ok()?
                .maps
                .into_iter()
                .find(|map| map.name == place.name)?
                .converted_by(converter)
                .ok()
        };
        let Some(map) = index.and_then(|&index| load(&self.places[index])) else {
            let [artist, title, _, difficulty] = names(&played.song);
            let details = format!("no map there is {artist} - {title} [{difficulty}]");
            return Ok(Some(Difference {
                summary: "its source map is not in the folder of --maps".into(),
                details,
            }));
        };

        let fresh = whole_play::played_chart(&map.chart, replay.rules().modifiers());
        let from = if replay.circumstances.practice { played.start() } else { SongTime::DAWN };
        let changes = changes(played, &fresh, from);
        let why = if fresh.song.source_hash == played.song.source_hash {
            "is the same file"
        } else {
            "has been edited"
        };
        let [then, now] = [played, &fresh].map(|chart| {
            let level = chart.level.map_or(String::new(), |level| format!(" at the level {}", level.name()));
            format!("{}{level}", chart.converter.unwrap_or(0))
        });
        let origin = format!("{} {why}; the converter was number {then} and is number {now}", map.path());
        let more =
            changes.len().checked_sub(MAX_PLACES_SHOWN + 1).map(|more| format!("and {} more", more + 1));
        let lines: Vec<_> =
            [origin].into_iter().chain(changes.iter().take(MAX_PLACES_SHOWN).cloned()).chain(more).collect();
        let summary = format!("the chart has changed in {}", console::count(changes.len(), "place"));
        Ok((!changes.is_empty()).then(|| Difference { summary, details: lines.join("\n") }))
    }
}

/// A line for each time at which the judge would read something else.
fn changes(played: &Chart, fresh: &Chart, from: SongTime) -> Vec<String> {
    let mut instants = BTreeMap::<SongTime, [Vec<String>; 2]>::new();
    for (side, chart) in [played, fresh].into_iter().enumerate() {
        for object in chart.objects().iter().filter(|object| object.time >= from) {
            instants.entry(object.time).or_default()[side].push(Object::label(object));
        }
    }
    let list = |labels: &[String]| if labels.is_empty() { "nothing".into() } else { labels.join(" and ") };
    let changed = instants.iter().filter(|(_, [was, is])| was != is);
    changed
        .map(|(time, [was, is])| format!("{}  was {}, is now {}", time.editor_form(), list(was), list(is)))
        .collect()
}
