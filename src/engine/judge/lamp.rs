//! Lamps: how well a chart was cleared. They follow from a result's counts, so no replay stores one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PlayResult;

/// What a miss and a stray cost, in hits.
const MISS_COST: i64 = 4;
const STRAY_COST: i64 = 2;

/// How well a chart was cleared, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lamp {
    /// The play ended early.
    Failed,
    /// It reached the end, and is no clear.
    Finished,
    /// It has four hits for every miss, and two more for every stray.
    Clear,
    /// It has the full-combo badge.
    FullCombo,
    /// It has no miss and no great, and no more strays than hits and pickups.
    AllPerfect,
}

impl Lamp {
    pub(crate) const ALL: [Self; 5] =
        [Self::Failed, Self::Finished, Self::Clear, Self::FullCombo, Self::AllPerfect];

    /// The name that JSON and searches use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Finished => "finished",
            Self::Clear => "clear",
            Self::FullCombo => "full-combo",
            Self::AllPerfect => "all-perfect",
        }
    }
}

/// A result as the commands print it.
#[derive(Serialize, JsonSchema)]
#[schemars(description = "The result of a play, as commands print it.")]
pub(crate) struct WithLamp<'a> {
    #[serde(flatten)]
    result: &'a PlayResult,
    lamp: Lamp,
}

impl PlayResult {
    /// The lamp that it earns.
    pub fn lamp(&self) -> Lamp {
        // A jump over a saw blade or to a pickup is a stray too, and a chart may hold little else.
        let taken = [self.perfect, self.notes, self.hearts].map(u64::from).iter().sum();
        if self.failed {
            Lamp::Failed
        } else if self.miss == 0 && self.great == 0 && u64::from(self.stray) <= taken {
            Lamp::AllPerfect
        } else if self.full_combo {
            Lamp::FullCombo
        } else if self.hits_to_spare() >= 0 {
            Lamp::Clear
        } else {
            Lamp::Finished
        }
    }

    /// How many more hits it has than a clear takes. Below zero, how many it lacks.
    pub(crate) fn hits_to_spare(&self) -> i64 {
        let [perfect, great, miss, stray] = [self.perfect, self.great, self.miss, self.stray].map(i64::from);
        perfect + great - MISS_COST * miss - STRAY_COST * stray
    }

    pub(crate) fn with_lamp(&self) -> WithLamp<'_> {
        WithLamp { result: self, lamp: self.lamp() }
    }
}
