//! The figures of a play.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::judge::ArcadeResult;
use crate::engine::rules::Ruleset;

/// A play's grade, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Grade {
    /// Failed.
    F,
    /// Under 70 % accuracy.
    D,
    /// From 70 %.
    C,
    /// From 80 %.
    B,
    /// From 90 %.
    A,
    /// From 95 %.
    S,
    /// Exactly 100 %.
    SS,
}

impl Grade {
    /// Its letters.
    pub const fn name(self) -> &'static str {
        match self {
            Self::F => "F",
            Self::D => "D",
            Self::C => "C",
            Self::B => "B",
            Self::A => "A",
            Self::S => "S",
            Self::SS => "SS",
        }
    }
}

/// How often each thing has happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub perfect: u32,
    pub great: u32,
    pub miss: u32,
    pub stray: u32,
    pub notes: u32,
    pub hearts: u32,
}

impl Counts {
    /// Accuracy as an exact fraction.
    fn fraction(&self) -> (u64, u64) {
        let [perfect, great, miss] = [self.perfect, self.great, self.miss].map(u64::from);
        match perfect + great + miss {
            0 => (1, 1),
            judged => (2 * perfect + great, 2 * judged),
        }
    }

    /// To four decimals, for showing only. A tie goes to the even digit, as in most printing.
    pub fn accuracy(&self) -> f64 {
        let (earned, possible) = self.fraction();
        ((earned * 10_000) as f64 / possible as f64).round_ties_even() / 10_000.0
    }

    pub fn grade(&self) -> Grade {
        let (earned, possible) = self.fraction();
        [(100, Grade::SS), (95, Grade::S), (90, Grade::A), (80, Grade::B), (70, Grade::C)]
            .into_iter()
            .find(|(percent, _)| earned * 100 >= percent * possible)
            .map_or(Grade::D, |(_, grade)| grade)
    }

    /// No miss, and few enough strays that mashing does not earn it.
    pub fn is_full_combo(&self) -> bool {
        self.miss == 0 && 2 * u64::from(self.stray) <= u64::from(self.perfect) + u64::from(self.great)
    }
}

/// The result of a play, as `beatlane judge --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayResult {
    /// The rule set that judged it.
    pub ruleset: Ruleset,
    /// The version of those rules.
    pub rules: u32,
    /// The score, after all score factors.
    pub score: u64,
    /// From 0 to 1, to four decimals.
    pub accuracy: f64,
    /// The grade, from the exact accuracy.
    pub grade: Grade,
    /// Perfect judgements.
    pub perfect: u32,
    /// Great judgements.
    pub great: u32,
    /// Misses.
    pub miss: u32,
    /// Presses that found nothing to hit.
    pub stray: u32,
    /// Notes collected.
    pub notes: u32,
    /// Hearts collected.
    pub hearts: u32,
    /// The combo at the end.
    pub combo: u32,
    /// The longest combo.
    pub max_combo: u32,
    /// Health at the end.
    pub health: u32,
    /// The full value of every blow, added up.
    pub damage: u64,
    /// Whether the play failed.
    pub failed: bool,
    /// Whether it earned the full-combo badge.
    #[serde(default)]
    pub full_combo: bool,
    /// The figures that only Arcade has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arcade: Option<ArcadeResult>,
}
