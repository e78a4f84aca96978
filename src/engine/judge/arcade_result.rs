//! What Arcade adds to a result.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The figures that only an Arcade play has. What a rewind took back is not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ArcadeResult {
    /// The seed that was played.
    pub seed: u64,
    /// The area in which the play ended.
    pub area: String,
    /// The points that Arcade's own systems gave, before score factors.
    pub bonus: u64,
    /// Waves begun.
    pub waves: u32,
    /// Waves with no damage.
    pub perfect_waves: u32,
    /// Medals caught.
    pub medals: u32,
    /// Boosters taken or bought.
    pub boosters: u32,
    /// Boss parts destroyed, cannons included.
    pub parts: u32,
    /// Bosses beaten.
    pub bosses: u32,
    /// Wormholes entered.
    pub wormholes: u32,
    /// Goals finished in time.
    pub goals: u32,
    /// Rewinds granted.
    pub rewinds: u32,
}
