//! Races: several people play one song at once, and a server judges their inputs.
//!
//! ```text
//! screens or a script -- Guest -- link ~~ WebSocket ~~ server -- Room
//! ```
//!
//! `Guest` and `Room` hold every rule, and have no socket or clock, so tests drive them with made-up ones.

pub(crate) mod address;
mod allowance;
pub(crate) mod clock;
pub(crate) mod course;
#[cfg_attr(web, path = "discovery/web.rs")]
pub(crate) mod discovery;
pub(crate) mod guest;
pub(crate) mod limits;
mod link;
pub(crate) mod parcel;
pub(crate) mod protocol;
pub(crate) mod refusal;
mod room;
#[cfg(not(web))]
pub(crate) mod server;
#[cfg(all(test, feature = "client"))]
mod tests;
pub(crate) mod visit;
