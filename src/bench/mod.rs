//! Benchmarks of private code, run from `benches/`. Not part of the stable interface.

pub mod arcade;
pub mod frame;
pub mod library;
pub mod preview;
mod reading;
pub mod scores;
#[cfg(any(target_os = "linux", windows))]
mod statistics;
pub mod timing;
#[cfg(windows)]
pub mod windows_keys;
