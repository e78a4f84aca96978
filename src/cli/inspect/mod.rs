//! `beatlane inspect`: the beatmap as it was read.

mod album;

use serde::Serialize;

use super::Status;
use super::args::MapArgs;
use crate::base::diagnostic::{Problem, Warning};
use crate::base::{console, escape};
use crate::engine::chart::Level;
use crate::formats::osu::beatmap::{Beatmap, Interval, Shape, whole_ms};
use crate::store::map::Map;

const EXAMPLES: &str = "\
Examples:
  beatlane inspect map.osu
  beatlane inspect song.osz --difficulty Hard --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Print everything as JSON, with each object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    title: &'a str,
    title_unicode: &'a str,
    artist: &'a str,
    artist_unicode: &'a str,
    creator: &'a str,
    difficulty: &'a str,
    tags: &'a str,
    mode: &'static str,
    crafted: bool,
    format_version: u32,
    audio: &'a str,
    background: Option<&'a str>,
    source_hash: &'a str,
    average_bpm: f64,
    /// Kiai that is never switched off ends at `null`.
    kiai: Vec<[f64; 2]>,
    breaks: Vec<[f64; 2]>,
    objects: Vec<Row>,
    warnings: &'a [Warning],
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    time: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spans: Option<u16>,
    line: u32,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let map = args.map.load()?;
    match (map.original.album(), args.json) {
        (Some(read), true) => console::print_json(&album::report(&map, read)),
        (Some(read), false) => console::print(&album::summary(&map, read)),
        (None, true) => console::print_json(&report(beatmap_of(&map)?)),
        (None, false) => console::print(&summary(&map, beatmap_of(&map)?)),
    }?;
    Ok(Status::Fine)
}

/// For the commands that a chart file will not do for.
pub(super) fn beatmap_of(map: &Map) -> Result<&Beatmap, Problem> {
    map.original.beatmap().ok_or_else(|| {
        Problem::new(
            "this is a chart, which holds no beatmap",
            "name the .osu file that it was converted from",
        )
        .in_file(map.path())
    })
}

fn report(map: &Beatmap) -> Report<'_> {
    let (names, pair) = (&map.metadata, |interval: Interval| [interval.start, interval.end]);
    let objects = map.objects.iter().map(|object| Row {
        kind: object.shape.name(),
        time: object.time,
        end: (object.shape != Shape::Circle).then_some(object.end),
        spans: (object.shape == Shape::Slider).then_some(object.spans),
        line: object.line,
    });
    Report {
        title: &names.title,
        title_unicode: &names.title_unicode,
        artist: &names.artist,
        artist_unicode: &names.artist_unicode,
        creator: &names.creator,
        difficulty: &names.difficulty,
        tags: &names.tags,
        mode: map.mode.name(),
        crafted: map.is_crafted(),
        format_version: map.format_version,
        audio: &map.audio_file,
        background: map.background_file.as_deref(),
        source_hash: &map.source_hash,
        average_bpm: map.average_bpm(),
        kiai: map.timing.kiai().map(pair).collect(),
        breaks: map.breaks.iter().copied().map(pair).collect(),
        objects: objects.collect(),
        warnings: map.warnings(),
    }
}

fn summary(map: &Map, beatmap: &Beatmap) -> String {
    let song = &map.chart.song;
    let counts =
        [Shape::Circle, Shape::Slider, Shape::Spinner, Shape::Hold].into_iter().filter_map(|shape| {
            let count = beatmap.objects.iter().filter(|object| object.shape == shape).count();
            (count > 0).then(|| console::count(count, shape.name()))
        });
    let end = beatmap.objects.iter().map(|object| whole_ms(object.end)).max().unwrap_or_default();
    let rows = [
        ("title", song.title.clone()),
        ("artist", song.artist.clone()),
        ("mapper", song.creator.clone()),
        ("difficulty", song.difficulty.clone()),
        ("mode", format!("{}{}", beatmap.mode.name(), if beatmap.is_crafted() { ", crafted" } else { "" })),
        ("audio", song.audio.clone()),
        ("length", end.clock_form()),
        ("tempo", format!("{} BPM on average", beatmap.average_bpm())),
        ("objects", counts.collect::<Vec<_>>().join(", ")),
        ("kiai", console::count(beatmap.timing.kiai().count(), "section")),
        ("level", map.chart.level.map_or("", Level::name).into()),
        ("stars", format!("{:.2}", map.chart.stars.unwrap_or(0.0))),
    ];
    table(&rows)
}

fn table(rows: &[(&str, String)]) -> String {
    let known = rows.iter().filter(|(_, value)| !value.is_empty());
    known.map(|(name, value)| format!("{name:<11} {}\n", escape::terminal(value))).collect()
}
