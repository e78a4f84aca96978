//! Each screen of the game. Any of them can be the first.

pub(crate) mod calibration;
mod intake;
pub(crate) mod journey;
pub(crate) mod loading;
mod modifiers;
mod name;
pub(crate) mod play;
#[cfg(not(web))]
pub(crate) mod preview;
mod profile;
pub(crate) mod race;
#[cfg(not(web))]
pub(crate) mod render;
mod results;
#[cfg(not(web))]
pub(crate) mod screenshot;
pub(crate) mod select;
mod settings;
mod share;
pub(crate) mod watch;
mod welcome;
