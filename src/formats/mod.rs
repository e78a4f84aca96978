//! Maps as other programs write them, their conversion to charts, and pictures of charts.
//!
//! Bytes come in and data goes out. It touches no disk, clock or thread.

pub(crate) mod convert;
pub(crate) mod muse_dash;
pub(crate) mod original;
pub(crate) mod osu;
pub(crate) mod overview;
pub(crate) mod realm;
pub(crate) mod table;
