//! Arcade: a second rule set over the Classic judge, as deterministic as that is.
//!
//! A [`Plan`] holds what chart and seed decide before the play. A [`Run`] is the ledger that the Classic
//! field reports to, a `World` steps the two through time, and [`Arcade`] can take a world back.

mod area;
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
mod result;
mod run;
mod setup;
#[cfg(test)]
mod tests;
mod timeline;
mod world;

pub(crate) use area::Area;
pub(crate) use bars::{HOLOS_PER_CHARGE, MAX_POWER, MAX_REWIND, MIN_REWIND, POWER_CHARGE};
pub(crate) use boosters::{BOOSTER_TIME, Booster, Tier};
pub(crate) use boss::Part;
pub(crate) use goals::{Deed, Goal};
pub(crate) use medals::{MEDAL_LIFE, Medal, Point, fan_slopes};
pub(crate) use moment::{Moment, Occurrence};
pub(crate) use plan::{Form, WARP_TIME, WaveKind};
pub use result::ArcadeResult;
pub(crate) use run::{Mark, Run};
pub(crate) use setup::{Carried, Setup};
pub(crate) use timeline::Arcade;
