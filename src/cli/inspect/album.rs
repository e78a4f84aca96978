//! `beatlane inspect` for a Muse Dash album, under the keys that a beatmap has.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::console;
use crate::base::diagnostic::Warning;
use crate::base::time::SongTime;
use crate::engine::chart::{Lane, Level};
use crate::formats::muse_dash::Album;
use crate::store::map::Map;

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
    /// BMS has none.
    format_version: u32,
    album_level: &'a str,
    audio: &'a str,
    background: Option<&'a str>,
    source_hash: &'a str,
    average_bpm: Option<f64>,
    /// The boss fights.
    kiai: Vec<[SongTime; 2]>,
    breaks: [SongTime; 0],
    objects: Vec<Row>,
    warnings: Vec<&'a Warning>,
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    code: String,
    lane: Lane,
    time: SongTime,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<SongTime>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    heart: bool,
    line: u32,
}

pub(super) fn report<'a>(map: &'a Map, album: &'a Album) -> impl Serialize + 'a {
    let objects = album.notes.iter().map(|note| Row {
        kind: note.enemy.name(),
        code: note.code.to_string(),
        lane: note.lane,
        time: note.time,
        end: note.enemy.lasts().then_some(note.end),
        heart: note.carries_heart,
        line: note.line,
    });
    Report {
        title: &album.song.title,
        title_unicode: &album.own_title,
        artist: &album.song.artist,
        artist_unicode: "",
        creator: &album.song.creator,
        difficulty: &album.song.difficulty,
        tags: &album.tags,
        mode: map.original.listing().mode,
        crafted: true,
        format_version: 0,
        album_level: &album.level,
        audio: &album.song.audio,
        background: album.cover,
        source_hash: &album.song.source_hash,
        average_bpm: map.chart.average_bpm,
        kiai: map.chart.bosses().iter().map(|fight| [fight.time, fight.end]).collect(),
        breaks: [],
        objects: objects.collect(),
        warnings: album.warnings.iter().map(|(warning, _)| warning).collect(),
    }
}

pub(super) fn summary(map: &Map, album: &Album) -> String {
    let (chart, song) = (&map.chart, &album.song);
    let mut counts = BTreeMap::<_, usize>::new();
    album.notes.iter().for_each(|note| *counts.entry(note.enemy.name().replace('_', " ")).or_default() += 1);
    let counts: Vec<_> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
    super::table(&[
        ("title", song.title.clone()),
        ("artist", song.artist.clone()),
        ("mapper", song.creator.clone()),
        ("difficulty", song.difficulty.clone()),
        ("album level", album.level.clone()),
        ("mode", map.original.listing().mode.into()),
        ("audio", song.audio.clone()),
        ("cover", album.cover.unwrap_or_default().into()),
        ("length", chart.end().clock_form()),
        ("tempo", format!("{} BPM on average", chart.average_bpm.unwrap_or(0.0))),
        ("objects", counts.join(", ")),
        ("bosses", console::count(chart.bosses().len(), "fight")),
        ("level", chart.level.map_or("", Level::name).into()),
        ("stars", format!("{:.2}", chart.stars.unwrap_or(0.0))),
    ])
}
