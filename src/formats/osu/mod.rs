//! osu!'s text files.

pub(crate) mod beatmap;
pub(crate) mod storyboard;
