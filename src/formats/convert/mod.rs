//! Turns a beatmap into a chart, in small passes that each look only a few seconds around.
//!
//! No pass uses a function of the platform's maths library, so one map gives one chart everywhere.

mod accents;
mod beats;
mod bosses;
pub(crate) mod crafted;
mod environment;
mod gaps;
mod hazards;
mod lanes;
mod level;
mod mini_bosses;
mod onsets;
mod phrases;
mod pickups;
mod reason;
mod spacing;
#[cfg(test)]
mod tests;

pub(crate) use environment::{DEFAULT_THRESHOLDS, environment_for};
pub(crate) use reason::Origin;

use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Kind, Object, Song, TimingPoint};
use crate::engine::rating;
use crate::formats::osu::beatmap::{Beatmap, whole_ms};
use level::Level;
use reason::Reason;

/// Raised whenever a release converts some map differently.
pub(crate) const VERSION: u32 = 1;

/// A chart, and where each of its objects came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Explained {
    pub chart: Chart,
    /// One for each of the chart's objects, in their order.
    pub origins: Vec<Origin>,
}

/// An object on its way into the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Placed {
    object: Object,
    origin: Origin,
}

impl Placed {
    fn new(time: SongTime, kind: Kind, line: u32, reason: Reason) -> Self {
        Self { object: Object::new(time, kind), origin: Origin::new(line, reason) }
    }
}

/// The rated chart of a beatmap. One map gives one chart, on every platform and in every run.
///
/// A map with the tag `crafted` is converted as it was placed. Every other gives a chart that a good
/// player can clear without a miss or a scratch.
pub fn convert(map: &Beatmap) -> Chart {
    chart_and_placements(map).0
}

/// The chart of [`convert`], with each object's source line and the reason for it.
pub(crate) fn explain(map: &Beatmap) -> Explained {
    let (chart, placed) = chart_and_placements(map);
    Explained { chart, origins: placed.iter().map(|placed| placed.origin).collect() }
}

fn chart_and_placements(map: &Beatmap) -> (Chart, Vec<Placed>) {
    let mut chart = empty_chart(map);
    let mut placed = place(map, &chart);
    bosses::stage(map, &mut placed, &mut chart);
    let mut chart = chart.with_objects(placed.iter().map(|placed| placed.object).collect());
    chart.stars = Some(rating::stars(&chart));
    (chart, placed)
}

/// Every object, before bosses take theirs over. All that this gives can be written as a crafted map.
fn place(map: &Beatmap, song: &Chart) -> Vec<Placed> {
    let mut placed = if map.is_crafted() { crafted::place(map) } else { generate(map, song) };
    sort(&mut placed);
    placed
}

fn generate(map: &Beatmap, song: &Chart) -> Vec<Placed> {
    let level = Level::of(map);
    let mut onsets = onsets::collect(map, song, level);
    phrases::mark(&mut onsets, song);
    lanes::choose(&mut onsets, map.mode, level);
    accents::mark(&mut onsets, map.mode, level);
    spacing::make_playable(&mut onsets, map.mode, level);
    accents::mark_ghosts(&mut onsets, level);

    let mut placed = onsets::presses(&onsets);
    mini_bosses::add(map, &mut placed);
    hazards::add(&onsets, song, level, &mut placed);
    pickups::add(song, level, &mut placed);
    placed
}

/// By time and then by lane, so that the order does not depend on which pass placed what.
fn sort(placed: &mut [Placed]) {
    placed.sort_by(|Placed { object: a, .. }, Placed { object: b, .. }| {
        a.time.cmp(&b.time).then_with(|| (a.is_pickup(), a.lane()).cmp(&(b.is_pickup(), b.lane())))
    });
}

/// All of the chart but its objects, bosses and rating.
fn empty_chart(map: &Beatmap) -> Chart {
    let (names, average_bpm) = (&map.metadata, map.average_bpm());
    let either = |latin: &String, own: &String| if latin.is_empty() { own } else { latin }.clone();
    let mut chart = Chart::default();
    chart.converter = Some(VERSION);
    chart.average_bpm = Some(average_bpm);
    chart.environment = Some(environment_for(average_bpm, DEFAULT_THRESHOLDS).into());
    chart.song = Song {
        title: either(&names.title, &names.title_unicode),
        artist: either(&names.artist, &names.artist_unicode),
        creator: names.creator.clone(),
        difficulty: names.difficulty.clone(),
        audio: map.audio_file.clone(),
        source_hash: map.source_hash.clone(),
    };
    let timing = map.timing.tempos.iter().map(|tempo| TimingPoint {
        time: whole_ms(tempo.time),
        beat_us: (tempo.beat_ms * 1e3 + 0.5) as u32,
        meter: tempo.meter,
    });
    chart.timing = timing.collect();
    chart
}
