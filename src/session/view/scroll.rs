//! How fast things come. Each keeps the speed of its own time all the way, so a change never makes one lurch.

use std::sync::Arc;

use super::boss::Fight;
use super::layout::{Layout, MARKER_X, MUZZLE_FROM_EDGE, STRAIGHT_SECONDS};
use super::motion::ramp;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::formats::original::Original;
use crate::session::clock::Rate;

/// How far a map may slow the scroll and speed it up. Beyond that it is a gimmick that cannot be read.
const VELOCITIES: [f64; 2] = [0.6, 1.6];
/// The speed changes to a fight's over this many approach times, so that no object passes another.
const EASING: f32 = 1.5;

/// A factor on the speed from each of these times on. The default is an even speed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Velocities(Arc<[(SongTime, f32)]>);

impl Velocities {
    /// The map's tempo and slider velocity at each object, against what most of its objects have.
    pub fn of(chart: &Chart, original: &dyn Original) -> Self {
        let at = |time| {
            original
                .velocity_at(time)
                .filter(|velocity| !velocity.is_nan())
                .unwrap_or(1.0 / chart.timing_at(time).beat().secs_f64())
        };
        let own: Vec<_> = chart.objects().iter().map(|object| (object.time, at(object.time))).collect();
        let mut sorted: Vec<_> = own.iter().map(|&(_, velocity)| velocity).collect();
        sorted.sort_by(f64::total_cmp);
        let usual = sorted.get(sorted.len() / 2).copied().filter(|usual| usual.is_normal()).unwrap_or(1.0);
        let factor = |velocity: f64| (velocity / usual).clamp(VELOCITIES[0], VELOCITIES[1]) as f32;
        let mut changes: Vec<_> = own.into_iter().map(|(time, velocity)| (time, factor(velocity))).collect();
        changes.dedup_by_key(|&mut (_, factor)| factor);
        Self(changes.into())
    }

    fn at(&self, time: SongTime) -> f32 {
        let begun = self.0.partition_point(|&(from, _)| from <= time);
        self.0.get(begun.saturating_sub(1)).map_or(1.0, |&(_, factor)| factor)
    }
}

/// For how long an object is in sight.
#[derive(Clone, Debug)]
pub(crate) struct Pace {
    /// In real time.
    pub approach: Span,
    pub rate: Rate,
    pub velocities: Velocities,
}

impl Pace {
    /// At the normal rate, whatever the map does.
    pub fn even(approach: Span) -> Self {
        Self { approach, rate: Rate::NORMAL, velocities: Velocities::default() }
    }

    /// In seconds of song, for what arrives at `time`.
    pub(super) fn approach_at(&self, time: SongTime) -> f32 {
        let real = self.approach.secs_f32() / self.velocities.at(time);
        real.max(STRAIGHT_SECONDS) * self.rate.at(time) as f32
    }

    /// No approach is longer.
    pub(super) fn longest(&self) -> Span {
        let slowest = if self.velocities.0.is_empty() { 1.0 } else { VELOCITIES[0] };
        let real = (self.approach.secs_f64() / slowest).max(STRAIGHT_SECONDS.into());
        Span::from_secs_f64(real * self.rate.fastest())
    }
}

/// Where along the lanes each time is, in a window.
#[derive(Clone, Debug)]
pub(crate) struct Scroll {
    pub(super) pace: Pace,
    pub(super) fights: Arc<[Fight]>,
    pub(super) layout: Layout,
}

impl Scroll {
    /// Where what arrives at `arrival` is at `time`, if it flies straight.
    pub fn x_of(&self, arrival: SongTime, time: SongTime) -> f32 {
        MARKER_X + (arrival - time).secs_f32() * self.speed_at(arrival)
    }

    /// The arrival times that can be in sight at `time`.
    pub fn in_sight(&self, time: SongTime) -> [SongTime; 2] {
        [time - self.pace.longest(), time + self.pace.longest() * 5 / 4]
    }

    /// Units a second of song, with no map or boss to change it.
    pub fn usual_speed(&self) -> f32 {
        (self.layout.width - MARKER_X) / self.pace.approach.secs_f32() / self.pace.rate.fastest() as f32
    }

    /// Units a second of song.
    pub(super) fn speed_at(&self, arrival: SongTime) -> f32 {
        (self.start_x(arrival) - MARKER_X) / self.pace.approach_at(arrival)
    }

    /// Where it is when it has the whole approach time to go: the edge of the window, or a boss's guns.
    fn start_x(&self, arrival: SongTime) -> f32 {
        let approach = self.pace.approach_at(arrival);
        let shares = self.fights_near(arrival).map(|fight| {
            let [from, until] = fight.shooting(&self.pace).map(|time| (arrival - time).secs_f32());
            ramp(from, -EASING * approach, 0.0).min(ramp(until, approach, 0.0))
        });
        self.layout.width - MUZZLE_FROM_EDGE * shares.fold(0.0, f32::max)
    }

    /// Where it comes into sight, if a boss stands between that and the edge.
    pub(super) fn gate_x(&self, arrival: SongTime) -> Option<f32> {
        let is_behind_boss = |fight: &Fight| {
            let [from, until] = fight.blocking(&self.pace);
            (from..=until).contains(&arrival)
        };
        self.fights_near(arrival).any(is_behind_boss).then(|| self.start_x(arrival))
    }

    /// The fight that comes next, and the one before it.
    fn fights_near(&self, time: SongTime) -> impl Iterator<Item = &Fight> {
        let next = self.fights.partition_point(|fight| fight.times.time <= time);
        self.fights[next.saturating_sub(1)..].iter().take(2)
    }
}
