//! Arcade: a second rule set over the Classic judge, as deterministic as that is.
//!
//! A [`Plan`] holds what chart and seed decide before the play. A [`Run`] is the ledger that the Classic
//! field reports to, a `World` steps the two through time, and [`Arcade`] can take a world back.

mod bars;
mod boosters;
mod boss;
mod dice;
mod goals;
mod heat;
mod medals;
mod moment;
pub(crate) mod pilot;
mod plan;
mod run;
#[cfg(all(test, feature = "client"))]
mod tests;
mod timeline;
mod world;

pub(crate) use boss::Part;
pub(crate) use timeline::Arcade;
// What the picture of a play is drawn from.
#[cfg(feature = "client")]
pub(crate) use {
    bars::{MIN_REWIND, POWER_CHARGE},
    goals::{Deed, Goal},
    medals::{MEDAL_LIFE, Medal, Point, fan_slopes},
    moment::{Moment, Occurrence},
    plan::{Form, WARP_TIME, WaveKind},
    run::{Mark, Run},
};
