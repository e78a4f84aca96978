//! Each screen of the game. Any of them can be the first.

pub(crate) mod calibration;
mod intake;
pub(crate) mod journey;
pub(crate) mod loading;
mod modifiers;
pub(crate) mod play;
pub(crate) mod preview;
mod results;
pub(crate) mod screenshot;
pub(crate) mod select;
mod settings;
pub(crate) mod watch;
mod welcome;
