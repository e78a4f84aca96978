//! Benchmarks of private code, run from `benches/`. Not part of the stable interface.

pub mod arcade;
pub mod frame;
pub mod library;
pub mod preview;
mod reading;
pub mod scores;
pub mod timing;
