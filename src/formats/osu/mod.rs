//! osu!'s files.

pub(crate) mod beatmap;
pub(crate) mod collections;
pub(crate) mod lazer;
pub(crate) mod storyboard;
