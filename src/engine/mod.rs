//! The game's rules: charts, inputs, the judge and replays.
//!
//! Whatever decides a result does so in integers, and touches no file, clock, thread or hash-map order.

pub(crate) mod arcade;
pub(crate) mod autoplay;
pub(crate) mod chart;
pub(crate) mod fair;
pub(crate) mod goals;
pub(crate) mod input;
pub(crate) mod judge;
pub(crate) mod rating;
pub(crate) mod referee;
pub(crate) mod replay;
pub(crate) mod rules;
pub(crate) mod simple;
pub(crate) mod whole_play;
