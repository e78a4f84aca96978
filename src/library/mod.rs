//! The player's songs.

mod sort;

pub(crate) use sort::Sort;
