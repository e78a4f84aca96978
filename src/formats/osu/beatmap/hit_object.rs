//! The objects of a beatmap, with osu!'s unrounded times in milliseconds.

use std::ops::Range;

use super::sound::{Bank, Sounds};

/// A place on osu!'s playfield, which is 512 wide and 384 high. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Circle,
    Slider,
    Spinner,
    Hold,
}

impl Shape {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Circle => "circle",
            Self::Slider => "slider",
            Self::Spinner => "spinner",
            Self::Hold => "hold",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HitObject {
    pub shape: Shape,
    /// The line of the file, counted from 1.
    pub line: u32,
    pub time: f64,
    /// Never before `time`.
    pub end: f64,
    pub position: Point,
    /// A slider's last control point; otherwise `position`.
    pub far_point: Point,
    /// 1 plus a slider's repeats.
    pub spans: u16,
    pub starts_combo: bool,
    pub sounds: Sounds,
    /// The length of one span of a slider, in osu! pixels.
    pub(super) length: f64,
    pub(super) bank: Bank,
    /// Its part of the beatmap's `edges`.
    pub(super) edges: Range<u32>,
}

impl HitObject {
    /// The time of its head (0), a repeat, or its tail (`spans`).
    pub fn edge_time(&self, edge: u16) -> f64 {
        self.time + (self.end - self.time) * f64::from(edge) / f64::from(self.spans)
    }
}
