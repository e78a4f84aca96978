//! The game in a window: devices, drawing and screens.

pub(crate) mod audio;
pub(crate) mod backdrop;
pub(crate) mod devices;
pub(crate) mod gfx;
pub(crate) mod pacing;
pub(crate) mod stage;
