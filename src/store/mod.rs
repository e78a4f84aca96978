//! What is kept: maps, the library, scores, what they add up to, and content.
//!
//! It may touch the disk, and needs no window.

pub(crate) mod backup;
pub(crate) mod career;
pub(crate) mod choices;
pub(crate) mod content;
#[cfg_attr(web, path = "database/web.rs")]
pub(crate) mod database;
pub(crate) mod disk;
#[cfg(all(feature = "client", not(web)))]
pub(crate) mod edit_files;
pub(crate) mod files;
pub(crate) mod home;
#[cfg_attr(web, allow(clippy::disallowed_methods, reason = "a page has no osu!lazer to find"))]
pub(crate) mod lazer;
pub(crate) mod library;
pub(crate) mod map;
pub(crate) mod map_files;
pub(crate) mod needs;
pub(crate) mod pack;
pub(crate) mod scores;
