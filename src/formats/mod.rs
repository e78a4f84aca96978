//! Maps, sounds and pictures as other programs write them, the conversion of maps to charts, and pictures of charts.
//!
//! Bytes come in and data goes out. It opens no file, and touches no clock or thread.

pub(crate) mod audio;
pub(crate) mod convert;
pub(crate) mod edits;
pub(crate) mod muse_dash;
pub(crate) mod original;
pub(crate) mod osu;
#[cfg(not(web))]
pub(crate) mod overview;
pub(crate) mod picture;
pub(crate) mod realm;
pub(crate) mod table;
