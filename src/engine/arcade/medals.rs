//! Where medals drift, and what reaches them. Lengths are the stage's design units, fixed here by the rules.

use super::boss::Part;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Lane;
use crate::engine::rules::Tier;

pub(crate) const MEDAL_LIFE: Span = Span::from_ms(3000);
pub(super) const MAX_MEDALS: usize = 32;
pub(super) const DROP_PERCENT: u32 = 25;
/// Medals look for the runner at multiples of this.
const TICK: Span = Span::from_ms(50);
const WAVES_PER_METAL: u32 = 2;

const LANE_GAP: i64 = 190;
const MARKER_AHEAD: i64 = 140;
const BOSS_AHEAD: i64 = 840;
/// Where a medal is knocked to, from the hit marker.
const KNOCK: Point = Point { ahead: 240, up: 60 };
/// Units a second.
const DRIFT_BACK: i64 = 200;
const SLOWEST_RISE: u32 = 12;
pub(super) const RISE_CHOICES: u32 = 42;
const RUNNER_REACH: i64 = 140;
const SHOT_REACH: i64 = 36;

/// A place, measured from the runner on the ground lane's centre line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub ahead: i64,
    pub up: i64,
}

const fn height(lane: Lane) -> i64 {
    match lane {
        Lane::Air => LANE_GAP,
        Lane::Ground => 0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metal {
    Bronze,
    Silver,
    Gold,
    Neon,
}

impl Metal {
    /// Waves count from 1.
    pub(super) fn of_wave(number: u32) -> Self {
        let step = number.saturating_sub(1) / WAVES_PER_METAL;
        [Self::Bronze, Self::Silver, Self::Gold].get(step as usize).copied().unwrap_or(Self::Neon)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Medal {
    pub dropped_at: SongTime,
    pub lane: Lane,
    pub metal: Metal,
    /// Below [`RISE_CHOICES`].
    pub(super) rise: u32,
}

impl Medal {
    pub fn place(&self, time: SongTime) -> Point {
        let ms = (time - self.dropped_at).ms();
        Point {
            ahead: MARKER_AHEAD + KNOCK.ahead - DRIFT_BACK * ms / 1000,
            up: height(self.lane) + KNOCK.up + i64::from(SLOWEST_RISE + self.rise) * ms / 1000,
        }
    }

    pub(super) fn is_near_runner(&self, lane: Lane, time: SongTime) -> bool {
        let Point { ahead, up } = self.place(time);
        ahead.pow(2) + (up - height(lane)).pow(2) <= RUNNER_REACH.pow(2)
    }

    pub(super) fn is_on_shot(&self, lane: Lane, slope: i64, time: SongTime) -> bool {
        let Point { ahead, up } = self.place(time);
        ahead > MARKER_AHEAD && (up - shot_height(lane, slope, ahead)).abs() <= SHOT_REACH
    }
}

pub(super) fn tick_after(time: SongTime) -> SongTime {
    SongTime::from_micros((time.micros().div_euclid(TICK.micros()) + 1) * TICK.micros())
}

/// The slopes of a spread's shots, in thousandths. The outermost are 12, 16 or 20 degrees off the lane.
pub(crate) fn fan_slopes(tier: Tier) -> &'static [i64] {
    tier.pick([&[-213, 0, 213][..], &[-287, -93, 93, 287], &[-364, -176, 0, 176, 364]])
}

fn shot_height(lane: Lane, slope: i64, ahead: i64) -> i64 {
    height(lane) + slope * (ahead - MARKER_AHEAD) / 1000
}

/// The boss part that a spread's shot flies into.
pub(super) fn part_on_shot(lane: Lane, slope: i64) -> Option<Part> {
    match shot_height(lane, slope, BOSS_AHEAD) {
        -90..30 => Some(Part::Laser(Lane::Ground)),
        30..=160 => Some(Part::Cannon),
        161..=280 => Some(Part::Laser(Lane::Air)),
        _ => None,
    }
}
