//! A sprite or animation, as it was read.

use super::Layer;
use super::timeline::{Script, Timeline};
use crate::base::time::{SongTime, Span};

#[derive(Debug, PartialEq)]
pub(super) struct Frames {
    /// Never empty.
    pub images: Box<[usize]>,
    pub delay: Span,
    pub loops: bool,
}

/// A `T` group. Its commands count from the last time that it fired.
#[derive(Debug, PartialEq)]
pub(super) struct Trigger {
    /// An index into the storyboard's conditions.
    pub condition: usize,
    /// When it may fire, both ends included.
    pub window: (SongTime, SongTime),
    /// Triggers that share a group other than 0 cut each other short.
    pub group: i64,
    pub commands: Timeline,
    /// The end of the last command.
    pub length: Span,
}

#[derive(Debug, PartialEq)]
pub(super) struct Sprite {
    pub layer: Layer,
    pub origin: [f32; 2],
    pub position: [f32; 2],
    pub frames: Frames,
    pub script: Script,
    /// The script's extent.
    pub scripted: Option<(SongTime, SongTime)>,
    pub triggers: Vec<Trigger>,
}
