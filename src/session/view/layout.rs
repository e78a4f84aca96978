//! Where things stand on the stage, in design units.

use macroquad::math::{Vec2, vec2};

use crate::base::time::Span;
use crate::engine::chart::Lane;

pub(crate) const STAGE_HEIGHT: f32 = 720.0;
pub(crate) const FLOOR_Y: f32 = 585.0;
pub(crate) const RUNNER_X: f32 = 190.0;
pub(crate) const MARKER_X: f32 = 330.0;
/// Half way between the lanes.
pub(crate) const MIDDLE_Y: f32 = 425.0;
/// However an object enters, it is in sight and flies straight and evenly for this many seconds.
pub(super) const STRAIGHT_SECONDS: f32 = 0.4;
/// A boss's side guns end this far from the right edge, which is where its shots come into sight.
pub(crate) const MUZZLE_FROM_EDGE: f32 = 360.0;
/// Of the height that a tall window adds, this share is sky and the rest is floor.
const SKY_SHARE: f32 = 0.65;

pub(crate) const fn lane_y(lane: Lane) -> f32 {
    match lane {
        Lane::Air => 330.0,
        Lane::Ground => 520.0,
    }
}

pub(crate) const fn marker(lane: Lane) -> Vec2 {
    vec2(MARKER_X, lane_y(lane))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub width: f32,
    /// Where the top of the stage is in the window.
    pub top: f32,
    /// Units a second. In any window, an object takes the approach time from the right edge to the markers.
    pub speed: f32,
}

impl Layout {
    pub fn new(size: Vec2, approach: Span) -> Self {
        Self { width: size.x, top: stage_top(size), speed: (size.x - MARKER_X) / approach.secs_f32() }
    }

    /// Where an object is when it has `until_hit` to go.
    pub fn x_of(&self, until_hit: Span) -> f32 {
        MARKER_X + until_hit.secs_f32() * self.speed
    }

    /// How long an object at `x` has to go.
    pub fn until_hit(&self, x: f32) -> Span {
        Span::from_secs_f64(f64::from((x - MARKER_X) / self.speed))
    }

    /// For the objects of a boss fight. It is slower only where a bullet would else be seen too briefly.
    pub fn in_fight(self) -> Self {
        Self { speed: self.speed.min(top_speed(self.width - MUZZLE_FROM_EDGE)), ..self }
    }

    pub fn to_window(self, point: Vec2) -> Vec2 {
        point + vec2(0.0, self.top)
    }
}

/// The speed that nothing which comes into sight at `x` exceeds.
pub(super) fn top_speed(x: f32) -> f32 {
    (x - MARKER_X) / STRAIGHT_SECONDS
}

/// Where the top of the stage is in a window of `size`.
pub(crate) fn stage_top(size: Vec2) -> f32 {
    ((size.y - STAGE_HEIGHT) * SKY_SHARE).round()
}
