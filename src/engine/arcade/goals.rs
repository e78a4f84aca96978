//! Goals, each of which asks for a share of what the coming minute of the chart holds.

use super::dice::{Dice, Question};
use crate::base::time::{SongTime, Span};

pub(super) const GOAL_TIME: Span = Span::from_ms(60_000);
/// No goal is set with less of the song left.
const SHORTEST_GOAL: Span = Span::from_ms(15_000);
/// What arrives this soon after a goal is set, or before it runs out, is not counted on.
const MARGIN: Span = Span::from_ms(1000);
const DONE_POINTS: u64 = 1000;
const POINTS_PER_SECOND_LEFT: u64 = 40;
/// At time-out, progress earns its share of this.
const PROGRESS_POINTS: u64 = 400;

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deed {
    CollectNote,
    DodgeSaw,
    HoldSheet,
    HitPerfect,
    BeatFlyer,
    BeatMiniBoss,
    CatchMedal,
    /// A hit, counted from nothing again after a miss.
    KeepStreak,
}

impl Deed {
    pub const ALL: [Self; 8] = [
        Self::CollectNote,
        Self::DodgeSaw,
        Self::HoldSheet,
        Self::HitPerfect,
        Self::BeatFlyer,
        Self::BeatMiniBoss,
        Self::CatchMedal,
        Self::KeepStreak,
    ];

    /// How many a goal asks for, out of `chances`, if they are enough for one.
    fn target(self, chances: u32) -> Option<u32> {
        let (percent, fewest) = match self {
            Self::CollectNote | Self::HoldSheet => (60, 3),
            Self::DodgeSaw => (60, 2),
            Self::HitPerfect => (50, 8),
            Self::BeatFlyer => (60, 6),
            Self::BeatMiniBoss => (100, 1),
            Self::CatchMedal => (40, 3),
            Self::KeepStreak => (25, 8),
        };
        Some(chances * percent / 100).filter(|&target| target >= fewest)
    }
}

/// The times at which the chart offers each deed.
#[derive(Clone, Debug, Default)]
pub(super) struct Chances([Vec<SongTime>; Deed::ALL.len()]);

impl FromIterator<(Deed, SongTime)> for Chances {
    fn from_iter<I: IntoIterator<Item = (Deed, SongTime)>>(offers: I) -> Self {
        let mut chances = Self::default();
        offers.into_iter().for_each(|(deed, time)| chances.0[deed as usize].push(time));
        chances.0.iter_mut().for_each(|times| times.sort());
        chances
    }
}

impl Chances {
    fn between(&self, deed: Deed, from: SongTime, to: SongTime) -> u32 {
        let before = |limit| self.0[deed as usize].partition_point(|&time| time < limit);
        before(to).saturating_sub(before(from)) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub deed: Deed,
    pub target: u32,
    pub progress: u32,
    pub set_at: SongTime,
    pub deadline: SongTime,
}

impl Goal {
    /// Goal number `count` of a play that is over at `end`. It differs from `previous` where the chart allows.
    pub(super) fn choose(
        chances: &Chances,
        dice: Dice,
        (count, previous): (usize, Option<Deed>),
        time: SongTime,
        end: SongTime,
    ) -> Option<Self> {
        let deadline =
            Some((time + GOAL_TIME).min(end)).filter(|&deadline| deadline - time >= SHORTEST_GOAL)?;
        let goal_for = |deed: Deed| {
            let target = deed.target(chances.between(deed, time + MARGIN, deadline - MARGIN))?;
            Some(Self { deed, target, progress: 0, set_at: time, deadline })
        };
        let mut allowed: Vec<_> = Deed::ALL.into_iter().filter_map(goal_for).collect();
        if allowed.len() > 1 {
            allowed.retain(|goal| Some(goal.deed) != previous);
        }
        allowed.get(dice.roll(Question::Goal, count, allowed.len() as u32) as usize).copied()
    }

    pub(super) fn points_when_done(&self, time: SongTime) -> u64 {
        let seconds_left = (self.deadline - time).ms().max(0).unsigned_abs() / 1000;
        DONE_POINTS + POINTS_PER_SECOND_LEFT * seconds_left
    }

    pub(super) fn points_at_time_out(&self) -> u64 {
        PROGRESS_POINTS * u64::from(self.progress) / u64::from(self.target)
    }
}
