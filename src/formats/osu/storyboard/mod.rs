//! osu! storyboards: the `[Events]` of a map and of its `.osb` file.
//!
//! Positions are in osu!'s 640 by 480 frame.

mod condition;
mod fields;
#[cfg(feature = "client")]
pub(crate) mod playing;
mod read;
mod sprite;
mod timeline;
mod variables;

pub(crate) use read::Reader;

use crate::base::time::SongTime;

/// Of the script that a set's maps share.
pub(crate) const EXTENSION: &str = "osb";

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Background,
    Fail,
    Pass,
    Foreground,
    Overlay,
}

/// A sound that the storyboard plays by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub time: SongTime,
    /// An index into the storyboard's sounds.
    pub sound: usize,
    /// From 0 to 1.
    pub volume: f32,
    layer: Layer,
}
