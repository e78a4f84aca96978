//! The chart: what a beatmap becomes, and all that the judge reads of it.

pub(crate) mod diff;
mod json;
mod level;
mod object;
#[cfg(test)]
mod tests;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use level::Level;
pub(crate) use level::difficulty_label;
pub(crate) use object::PerLane;
pub use object::{Kind, Lane, Object, Variant};

use crate::base::diagnostic::Problem;
use crate::base::hash::sha256_hex;
use crate::base::time::{SongTime, Span};

/// The most objects that a chart may hold. A dense 90-minute marathon has about 100,000.
pub(crate) const MAX_OBJECTS: usize = 2_000_000;
/// The most hits that a mini boss may ask for.
pub(crate) const MAX_MINI_BOSS_HITS: u32 = 10_000;

/// A playable chart. Only its objects reach the judge; the rest lets it be shown and thinned without its map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// The number of the converter that made it.
    pub converter: Option<u32>,
    /// The level that it was made at, from a harder map.
    pub level: Option<Level>,
    /// The environment that its tempo gives by default.
    pub environment: Option<String>,
    /// The mean tempo, from which a player's own thresholds choose the environment.
    pub average_bpm: Option<f64>,
    /// Its star rating.
    pub stars: Option<f64>,
    /// The song and map that it came from.
    pub song: Song,
    // Searches rely on the order of these lists, so the library's users can only read them.
    pub(crate) timing: Vec<TimingPoint>,
    pub(crate) bosses: Vec<BossFight>,
    pub(crate) flashes: Vec<SongTime>,
    /// Sorted by time, all on whole milliseconds, none ending before it starts.
    objects: Vec<Object>,
}

/// The song and map that a chart came from. Unknown fields are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Song {
    /// The song's title.
    pub title: String,
    /// The song's artist.
    pub artist: String,
    /// The mapper.
    pub creator: String,
    /// The name of the difficulty.
    pub difficulty: String,
    /// The audio file, relative to the map's folder.
    pub audio: String,
    /// The SHA-256 of the `.osu` or `.bms` file, in hexadecimal. A mapper's edits give another.
    pub source_hash: String,
}

/// As in `Tidepool [Hard]`.
impl fmt::Display for Song {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.title.is_empty() { "Untitled" } else { &self.title })?;
        if self.difficulty.is_empty() { Ok(()) } else { write!(f, " [{}]", self.difficulty) }
    }
}

/// A tempo that holds from its time, where a bar starts, until the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TimingPoint {
    /// The first downbeat.
    pub time: SongTime,
    /// The length of a beat in microseconds; never 0.
    #[serde(deserialize_with = "crate::base::json::whole")]
    pub beat_us: u32,
    /// Beats in a bar; never 0.
    #[serde(deserialize_with = "crate::base::json::whole")]
    pub meter: u32,
}

impl TimingPoint {
    /// What a chart with no timing is taken to have: 120 BPM in four.
    pub(crate) const FALLBACK: Self = Self { time: SongTime::ZERO, beat_us: 500_000, meter: 4 };

    pub(crate) fn beat(&self) -> Span {
        Span::from_micros(self.beat_us.max(1).into())
    }

    pub(crate) fn bar(&self) -> Span {
        self.beat() * self.meter.max(1).into()
    }
}

/// A boss fight, which covers `time <= t < end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BossFight {
    /// When the boss starts to slide in.
    pub enter: SongTime,
    /// When the fight starts.
    pub time: SongTime,
    /// When it is over.
    pub end: SongTime,
}

impl Chart {
    /// A chart of these objects, sorted by time and otherwise kept in their order.
    ///
    /// # Errors
    /// If a time is not a whole millisecond, an object ends before it starts, or a limit is passed.
    pub fn new(objects: Vec<Object>) -> Result<Self, Problem> {
        if objects.len() > MAX_OBJECTS {
            let cause = format!("the chart has {} objects, and the limit is {MAX_OBJECTS}", objects.len());
            return Err(Problem::new(cause, "split it into several charts"));
        }
        objects.iter().try_for_each(check_object)?;
        Ok(Self::default().with_objects(objects))
    }

    /// The objects, sorted by time.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Beats and bars, sorted by time.
    pub fn timing(&self) -> &[TimingPoint] {
        &self.timing
    }

    /// Boss fights, sorted by time.
    pub fn bosses(&self) -> &[BossFight] {
        &self.bosses
    }

    /// When kiai sections start that are too short for a fight, and so only a flash of light. Sorted.
    pub fn flashes(&self) -> &[SongTime] {
        &self.flashes
    }

    /// The same song with other objects, which the caller vouches for. They are sorted here, stably.
    pub(crate) fn with_objects(mut self, mut objects: Vec<Object>) -> Self {
        debug_assert_eq!(objects.iter().try_for_each(check_object), Ok(()));
        objects.sort_by_key(|object| object.time);
        self.objects = objects;
        self
    }

    /// Its difficulty's name, with its level.
    pub(crate) fn difficulty_label(&self) -> String {
        difficulty_label(&self.song.difficulty, self.level)
    }

    /// As in `Tidepool [Easy level of Hard]`.
    pub(crate) fn label(&self) -> String {
        Song { difficulty: self.difficulty_label(), ..self.song.clone() }.to_string()
    }

    pub(crate) fn mirrored(mut self) -> Self {
        self.objects.iter_mut().for_each(|object| *object = object.mirrored());
        self
    }

    /// The time of the first object.
    pub(crate) fn start(&self) -> SongTime {
        self.objects.first().map_or(SongTime::ZERO, |object| object.time)
    }

    /// When the last object ends. This walks the whole chart.
    pub(crate) fn end(&self) -> SongTime {
        self.objects.iter().map(Object::end).max().unwrap_or_default()
    }

    /// The tempo at `time`. The first one also reaches backwards.
    pub(crate) fn timing_at(&self, time: SongTime) -> TimingPoint {
        let started = self.timing.partition_point(|point| point.time <= time);
        self.timing.get(started.saturating_sub(1)).copied().unwrap_or(TimingPoint::FALLBACK)
    }

    /// The SHA-256, in hexadecimal, of what the judge reads: each object's kind, lane, times and hits.
    pub fn hash(&self) -> String {
        let lines = self.objects.iter().map(|object| {
            let hits = if let Kind::MiniBoss { hits, .. } = object.kind { hits } else { 0 };
            let lane = object.lane().map_or("", Lane::name);
            format!("{},{lane},{},{},{hits}\n", object.kind.name(), object.time.ms(), object.end().ms())
        });
        sha256_hex(lines.collect::<String>().as_bytes())
    }
}

fn check_object(object: &Object) -> Result<(), Problem> {
    let refuse = |fault: &str, fix: &str| {
        Err(Problem::new(format!("the {} at {} ms {fault}", object.kind.name(), object.time), fix))
    };
    let times = [object.time, object.end()];
    if !times.iter().all(|time| time.is_within_limit()) {
        refuse("is out of range", "keep times within 2,147,483,648 ms of zero")
    } else if times.iter().any(|time| SongTime::from_ms(time.ms()) != *time) {
        refuse("is not on a whole millisecond", "round its `time` and `end`")
    } else if object.end() < object.time {
        refuse("ends before it starts", "make its `end` at least its `time`")
    } else if matches!(object.kind, Kind::MiniBoss { hits, .. } if !(1..=MAX_MINI_BOSS_HITS).contains(&hits))
    {
        refuse(
            "asks for an impossible number of hits",
            &format!("set `hits` between 1 and {MAX_MINI_BOSS_HITS}"),
        )
    } else {
        Ok(())
    }
}
