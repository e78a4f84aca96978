//! The game in a window: devices, drawing and screens.

pub(crate) mod app;
pub(crate) mod arcade;
pub(crate) mod audio;
pub(crate) mod backdrop;
pub(crate) mod context;
#[cfg_attr(web, path = "desktop/web.rs")]
pub(crate) mod desktop;
pub(crate) mod devices;
pub(crate) mod frame;
pub(crate) mod gfx;
#[cfg(any(test, feature = "bench"))]
pub(crate) mod legibility;
pub(crate) mod pacing;
mod priority;
pub(crate) mod screens;
pub(crate) mod show;
mod skipped;
pub(crate) mod stage;
pub(crate) mod theme;
pub(crate) mod toasts;
pub(crate) mod widgets;
