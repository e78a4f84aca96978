//! What is kept: maps, the library, scores, what they add up to, and content.
//!
//! It may touch the disk, and needs no window.

pub(crate) mod career;
pub(crate) mod choices;
pub(crate) mod content;
pub(crate) mod database;
#[cfg(feature = "client")]
pub(crate) mod edit_files;
pub(crate) mod files;
pub(crate) mod home;
pub(crate) mod lazer;
pub(crate) mod library;
pub(crate) mod map;
pub(crate) mod map_files;
pub(crate) mod needs;
pub(crate) mod pack;
pub(crate) mod scores;
