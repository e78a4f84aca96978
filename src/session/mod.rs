//! The game as it goes on in time: the song clock, controls, plays, what is in view, previews and settings.
//!
//! It holds state and may touch the disk, but no window, device or socket, so all of it is tested without one.

pub(crate) mod clock;
pub(crate) mod controls;
pub(crate) mod play;
#[cfg(not(web))]
pub(crate) mod preview;
pub(crate) mod settings;
pub(crate) mod text_line;
pub(crate) mod view;
