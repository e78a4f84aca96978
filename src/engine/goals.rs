//! The three goals of a chart, and which of them a play has met. Arcade's timed goals are another thing.

use serde::{Deserialize, Serialize};

use crate::engine::chart::{Chart, Kind, Object};
use crate::engine::judge::{Lamp, Outcome, PlayResult};
use crate::engine::referee::Referee;

const PER_CHART: usize = 3;
const LONG_COMBO: u32 = 100;
const HIGH_ACCURACY: f64 = 0.95;
/// With fewer of a kind, taking them all is no feat.
const FEWEST_OF_A_KIND: usize = 3;

/// The database holds their places in [`Self::ALL`], so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    FlawlessBoss,
    EveryGhost,
    EverySheet,
    EverySaw,
    EveryNote,
    EveryMiniBoss,
    LongCombo,
    HighAccuracy,
    NoDamage,
    NoMiss,
}

impl Goal {
    const ALL: [Self; 10] = [
        Self::FlawlessBoss,
        Self::EveryGhost,
        Self::EverySheet,
        Self::EverySaw,
        Self::EveryNote,
        Self::EveryMiniBoss,
        Self::LongCombo,
        Self::HighAccuracy,
        Self::NoDamage,
        Self::NoMiss,
    ];

    #[cfg(feature = "client")]
    pub const fn label(self) -> &'static str {
        match self {
            Self::FlawlessBoss => "A flawless boss",
            Self::EveryGhost => "Hit every ghost",
            Self::EverySheet => "Hold every sheet",
            Self::EverySaw => "Dodge every saw",
            Self::EveryNote => "Collect every note",
            Self::EveryMiniBoss => "Beat every mini boss",
            Self::LongCombo => "A combo of 100",
            Self::HighAccuracy => "95 % accuracy",
            Self::NoDamage => "Take no damage",
            Self::NoMiss => "Miss nothing",
        }
    }

    /// Whether it asks for every object like this one.
    const fn is_about(self, object: &Object) -> bool {
        matches!(
            (self, object.kind),
            (Self::EveryGhost, Kind::Ghost { .. })
                | (Self::EverySheet, Kind::NoteSheet { .. })
                | (Self::EverySaw, Kind::SawBlade { .. })
                | (Self::EveryNote, Kind::Note { .. })
                | (Self::EveryMiniBoss, Kind::MiniBoss { .. })
        )
    }

    fn count_in(self, chart: &Chart) -> usize {
        chart.objects().iter().filter(|object| self.is_about(object)).count()
    }

    /// `is_taken` says for each object whether it was judged, and never as a miss.
    fn is_met(self, chart: &Chart, result: &PlayResult, is_taken: &[bool]) -> bool {
        let objects = chart.objects();
        match self {
            Self::FlawlessBoss => fights(chart)
                .any(|mut fight| fight.all(|index| is_taken[index] || !can_be_missed(&objects[index]))),
            Self::LongCombo => result.max_combo >= LONG_COMBO,
            Self::HighAccuracy => result.accuracy >= HIGH_ACCURACY,
            Self::NoDamage => result.damage == 0,
            Self::NoMiss => result.miss == 0,
            _ => {
                self.count_in(chart) > 0
                    && objects
                        .iter()
                        .zip(is_taken)
                        .all(|(object, &is_taken)| is_taken || !self.is_about(object))
            }
        }
    }
}

const fn can_be_missed(object: &Object) -> bool {
    !(object.is_pickup() || matches!(object.kind, Kind::Ghost { .. }))
}

/// The objects of each fight in which there is something to miss.
fn fights(chart: &Chart) -> impl Iterator<Item = std::ops::Range<usize>> {
    let from = |time| chart.objects().partition_point(|object| object.time < time);
    let all = chart.bosses().iter().map(move |fight| from(fight.time)..from(fight.end));
    all.filter(|fight| fight.clone().any(|index| can_be_missed(&chart.objects()[index])))
}

/// A set of goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goals(pub u16);

impl Goals {
    /// Its boss if it has one, then the kinds of object that it has most of, and then what suits any chart.
    pub fn of(chart: &Chart) -> Self {
        // About how many of each a thousand objects have, so that a kind which is plentiful here comes first.
        let usual = [
            (Goal::EveryGhost, 15),
            (Goal::EverySheet, 80),
            (Goal::EverySaw, 20),
            (Goal::EveryNote, 60),
            (Goal::EveryMiniBoss, 5),
        ];
        let mut kinds = usual.map(|(goal, usual)| (goal, goal.count_in(chart), usual));
        kinds.sort_by_key(|&(_, count, usual)| std::cmp::Reverse(1000 * count / usual));
        let kinds =
            kinds.into_iter().filter(|&(_, count, _)| count >= FEWEST_OF_A_KIND).map(|(goal, ..)| goal);
        let boss = fights(chart).next().map(|_| Goal::FlawlessBoss);
        let is_long =
            chart.objects().iter().filter(|object| can_be_missed(object)).count() > LONG_COMBO as usize;
        let general = is_long.then_some(Goal::LongCombo).into_iter();
        let general = general.chain([Goal::HighAccuracy, Goal::NoDamage, Goal::NoMiss]);
        boss.into_iter().chain(kinds.take(2)).chain(general).take(PER_CHART).collect()
    }

    /// All that a finished Classic play has met, be they its chart's or not. Only a clear meets any.
    pub fn met_by(referee: &Referee) -> Self {
        let (chart, result) = (referee.field().chart(), referee.result());
        if result.lamp() < Lamp::Clear || result.arcade.is_some() {
            return Self::default();
        }
        let mut is_taken = vec![false; chart.objects().len()];
        // A sheet's tail is judged last, and is a miss whenever its head was.
        referee
            .judgements()
            .for_each(|judgement| is_taken[judgement.object] = judgement.outcome != Outcome::Miss);
        Goal::ALL.into_iter().filter(|goal| goal.is_met(chart, &result, &is_taken)).collect()
    }

    pub const fn contains(self, goal: Goal) -> bool {
        self.0 & 1 << goal as u16 != 0
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Goal> {
        Goal::ALL.into_iter().filter(move |&goal| self.contains(goal))
    }
}

impl FromIterator<Goal> for Goals {
    fn from_iter<T: IntoIterator<Item = Goal>>(goals: T) -> Self {
        Self(goals.into_iter().fold(0, |bits, goal| bits | 1 << goal as u16))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::chart::BossFight;
    use crate::engine::chart::Lane::{Air, Ground};
    use crate::engine::rules::Rules;
    use crate::testing::{any_chart, chart, check, ghost, minion, ms, taps};

    /// Twenty minions, of which the last five are a fight, and three ghosts.
    fn haunted() -> Chart {
        let ghosts = (1..=3).map(|n| ghost(Air, n * 1000 + 500));
        let mut chart = chart((1..=20).map(|n| minion(Ground, n * 1000)).chain(ghosts));
        chart.bosses = vec![BossFight { enter: ms(15_000), time: ms(15_500), end: ms(21_000) }];
        chart
    }

    fn met(skipped: &[i64], strays: i64) -> Vec<Goal> {
        let chart = Arc::new(haunted());
        let hits = chart.objects().iter().map(|object| (object.lane().unwrap(), object.time.ms()));
        let presses =
            (0..strays).map(|n| (Ground, n * 10)).chain(hits.filter(|(_, at)| !skipped.contains(at)));
        let met = Goals::met_by(&Referee::judge_all(Arc::clone(&chart), Rules::default(), &taps(presses)));
        Goals::of(&chart).iter().filter(|&goal| met.contains(goal)).collect()
    }

    #[test]
    fn a_goal_takes_its_own_deed_in_a_clear() {
        use Goal::{EveryGhost, FlawlessBoss, HighAccuracy};
        assert_eq!(met(&[], 0), [FlawlessBoss, EveryGhost, HighAccuracy]);
        assert_eq!(met(&[2500], 0), [FlawlessBoss, HighAccuracy]);
        assert_eq!(met(&[17_000], 0), [EveryGhost, HighAccuracy]);
        assert_eq!(met(&[5000, 6000], 0), [FlawlessBoss, EveryGhost]);
        assert_eq!(met(&[], 40), []);
    }

    #[test]
    fn every_chart_has_three_goals_and_none_about_what_it_lacks() {
        check(200, any_chart(), |chart| {
            let goals: Vec<_> = Goals::of(&chart).iter().collect();
            assert_eq!(goals.len(), 3);
            let is_lacking = |goal: &Goal| match goal {
                Goal::FlawlessBoss => chart.bosses().is_empty(),
                Goal::EveryGhost
                | Goal::EverySheet
                | Goal::EverySaw
                | Goal::EveryNote
                | Goal::EveryMiniBoss => goal.count_in(&chart) == 0,
                _ => false,
            };
            assert!(!goals.iter().any(is_lacking), "{goals:?}");
        });
    }
}
