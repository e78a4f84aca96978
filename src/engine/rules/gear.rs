//! What a runner can carry in Arcade, and how much of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::time::Span;

pub(crate) const BOOSTER_TIME: Span = Span::from_ms(15_000);
pub(crate) const MAX_SHIELDS: u32 = 2;
/// A full time bar.
pub(crate) const MAX_REWIND: Span = Span::from_ms(4000);
pub(crate) const MAX_POWER: u32 = 12;
pub(crate) const HOLOS_PER_CHARGE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Booster {
    Rapid,
    Spread,
    Pierce,
    Drone,
    Shield,
    Heal,
    Bomb,
}

impl Booster {
    pub const ALL: [Self; 7] =
        [Self::Rapid, Self::Spread, Self::Pierce, Self::Drone, Self::Shield, Self::Heal, Self::Bomb];

    /// Whether it has a timer and tiers.
    pub const fn lasts(self) -> bool {
        matches!(self, Self::Rapid | Self::Spread | Self::Pierce | Self::Drone)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[allow(clippy::upper_case_acronyms, reason = "Roman numerals, as on the chip")]
pub(crate) enum Tier {
    I,
    II,
    III,
}

impl Tier {
    /// This tier's entry in a list of three.
    pub fn pick<T: Copy>(self, by_tier: [T; 3]) -> T {
        by_tier[self as usize]
    }

    pub fn pierces(self) -> u32 {
        self.pick([3, 5, 8])
    }

    pub fn drones(self) -> usize {
        self.pick([1, 2, 2])
    }
}
