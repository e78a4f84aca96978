//! Plumbing that any program needs: time, errors, text, JSON, the console and threads.
//!
//! It may touch the operating system's clock, threads and standard streams, and knows nothing of the game.

pub(crate) mod background;
pub(crate) mod console;
pub(crate) mod diagnostic;
pub(crate) mod escape;
pub(crate) mod file_name;
pub(crate) mod hash;
pub(crate) mod instant;
pub(crate) mod json;
#[cfg(web)]
pub(crate) mod page;
pub(crate) mod text;
pub(crate) mod time;
pub(crate) mod wall_clock;
