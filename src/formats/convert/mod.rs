//! Turns a beatmap into a chart, in small passes that each look only a few seconds around.
//!
//! No pass uses a function of the platform's maths library, so one map gives one chart everywhere.

mod beats;
mod bosses;
pub(crate) mod crafted;
mod environment;
mod gaps;
mod mini_bosses;
mod reason;
#[cfg(test)]
mod tests;
mod v1;

pub(crate) use environment::{DEFAULT_THRESHOLDS, environment_for};
pub(crate) use reason::Origin;

use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Kind, Object, Song, TimingPoint};
use crate::engine::rating;
use crate::formats::osu::beatmap::{Beatmap, whole_ms};
use reason::Reason;

/// A way to turn beatmaps into charts. A released one never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Converter {
    V1 = 1,
}

/// A chart, and where each of its objects came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Explained {
    pub chart: Chart,
    /// One for each of the chart's objects, in their order. A chart that was not converted has none.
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
    Converter::NEWEST.explain(map).chart
}

impl Converter {
    pub const NEWEST: Self = Self::V1;

    /// As charts and the library store it.
    pub const fn number(self) -> u32 {
        self as u32
    }

    /// The rated chart, with each object's source line and the reason for it.
    pub fn explain(self, map: &Beatmap) -> Explained {
        let mut chart = empty_chart(map, self);
        let mut placed = self.place(map, &chart);
        bosses::stage(map, &mut placed, &mut chart);
        let mut chart = chart.with_objects(placed.iter().map(|placed| placed.object).collect());
        chart.stars = Some(rating::stars(&chart));
        Explained { chart, origins: placed.iter().map(|placed| placed.origin).collect() }
    }

    /// Every object, before bosses take theirs over. All that this gives can be written as a crafted map.
    fn place(self, map: &Beatmap, song: &Chart) -> Vec<Placed> {
        let mut placed = match self {
            _ if map.is_crafted() => crafted::place(map),
            Self::V1 => v1::generate(map, song),
        };
        sort(&mut placed);
        placed
    }
}

/// By time and then by lane, so that the order does not depend on which pass placed what.
fn sort(placed: &mut [Placed]) {
    placed.sort_by(|Placed { object: a, .. }, Placed { object: b, .. }| {
        a.time.cmp(&b.time).then_with(|| (a.is_pickup(), a.lane()).cmp(&(b.is_pickup(), b.lane())))
    });
}

/// All of the chart but its objects, bosses and rating.
fn empty_chart(map: &Beatmap, converter: Converter) -> Chart {
    let (names, average_bpm) = (&map.metadata, map.average_bpm());
    let either = |latin: &String, own: &String| if latin.is_empty() { own } else { latin }.clone();
    let mut chart = Chart::default();
    chart.converter = Some(converter.number());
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
