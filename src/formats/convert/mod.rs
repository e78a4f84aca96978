//! Turns a beatmap into a chart. Each converter has a folder, and what lies beside them they share.
//!
//! No pass uses a function of the platform's maths library, so one map gives one chart everywhere.

mod album;
mod basis;
mod beats;
mod bosses;
pub(crate) mod crafted;
mod environment;
mod gaps;
mod mini_bosses;
mod reason;
#[cfg(test)]
mod tests;
mod trails;
mod v1;
mod v2;

use std::borrow::Cow;

pub(crate) use environment::{DEFAULT_THRESHOLDS, environment_for};
pub(crate) use reason::Origin;
#[cfg(feature = "client")]
pub(crate) use {basis::Basis, environment::environment_of, v2::figures_in};

use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Kind, Level, Object, Song, TimingPoint};
use crate::engine::rating;
use crate::formats::osu::beatmap::{Beatmap, Interval, whole_ms};
use reason::Reason;

/// A way to turn beatmaps into charts. One that has been released never changes its charts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Converter {
    /// Converter 1, which follows each note's hit sound or column.
    V1,
    /// Converter 2, which draws figures over the song's sections. With a level, it makes a harder map easier.
    V2(Option<Level>),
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
    Converter::NEWEST.convert(map)
}

/// Every object before bosses take theirs over, which can be written as a crafted map.
#[derive(Clone)]
struct Plan {
    placed: Vec<Placed>,
    /// What the fights need beyond the map's own kiai.
    added_kiai: Vec<Interval>,
    /// None where the map was left as hard as it is.
    level: Option<Level>,
}

impl Plan {
    fn finish(self, map: &Beatmap, song: Chart) -> (Chart, Vec<Placed>) {
        staged(&bosses::sections(map, &self.added_kiai), self.placed, song, self.level)
    }
}

fn staged(
    kiai: &[Interval],
    mut placed: Vec<Placed>,
    mut song: Chart,
    level: Option<Level>,
) -> (Chart, Vec<Placed>) {
    bosses::stage(kiai, &mut placed, &mut song);
    let mut chart = song.with_objects(placed.iter().map(|placed| placed.object).collect());
    (chart.stars, chart.level) = (Some(rating::stars(&chart)), level);
    (chart, placed)
}

impl Converter {
    /// The one that [`convert`] uses.
    pub const NEWEST: Self = Self::V2(None);

    /// The converter of this number, or else the newest.
    ///
    /// # Errors
    /// If there is no such converter, or it has no levels.
    pub fn new(number: Option<u32>, level: Option<Level>) -> Result<Self, Problem> {
        match (number.unwrap_or(Self::NEWEST.number()), level) {
            (1, None) => Ok(Self::V1),
            (1, Some(_)) => {
                Err(Problem::new("converter 1 has no levels", "leave out --converter or --level"))
            }
            (2, _) => Ok(Self::V2(level)),
            (other, _) => Err(Problem::new(
                format!("there is no converter {other}"),
                "choose 1 or 2, or update Beatlane",
            )),
        }
    }

    /// Its number, as charts store it.
    pub const fn number(self) -> u32 {
        match self {
            Self::V1 => 1,
            Self::V2(_) => 2,
        }
    }

    /// The rated chart of a beatmap, as [`convert`] describes it.
    pub fn convert(self, map: &Beatmap) -> Chart {
        let map = &*self.reading(map);
        let song = empty_chart(map, self);
        self.plan(map, &song).finish(map, song).0
    }

    /// The chart, with each object's source line and the reason for it.
    pub(crate) fn explain(self, map: &Beatmap) -> Explained {
        let map = &*self.reading(map);
        let song = empty_chart(map, self);
        let (chart, placed) = self.plan(map, &song).finish(map, song);
        Explained { chart, origins: placed.iter().map(|placed| placed.origin).collect() }
    }

    /// Whether it converts this map as it was placed.
    fn takes_as_crafted(self, map: &Beatmap) -> bool {
        if self == Self::V1 { map.mentions_crafted() } else { map.is_crafted() }
    }

    fn reading(self, map: &Beatmap) -> Cow<'_, Beatmap> {
        if self == Self::V1 { map.as_first_read() } else { Cow::Borrowed(map) }
    }

    fn plan(self, map: &Beatmap, song: &Chart) -> Plan {
        let placed = match self {
            Self::V2(Some(level)) => return v2::at_level(map, song, level, Self::V2(None).plan(map, song)),
            _ if self.takes_as_crafted(map) => crafted::place(map),
            Self::V1 => v1::generate(map, song),
            Self::V2(None) => return v2::as_mapped(map, song),
        };
        Plan { placed, added_kiai: Vec::new(), level: None }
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
