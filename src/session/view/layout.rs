//! Where things stand on the stage, in design units.

use macroquad::math::{Vec2, vec2};

use crate::engine::chart::Lane;

/// A wider window adds to it.
pub(crate) const STAGE_WIDTH: f32 = 1280.0;
pub(crate) const STAGE_HEIGHT: f32 = 720.0;
pub(crate) const FLOOR_Y: f32 = 585.0;
pub(crate) const RUNNER_X: f32 = 190.0;
pub(crate) const MARKER_X: f32 = 330.0;
/// Half way between the lanes.
pub(crate) const MIDDLE_Y: f32 = 425.0;
/// A lane reaches this far above and below its middle.
pub(crate) const LANE_REACH: f32 = 65.0;
/// Where the air lane begins.
pub(crate) const LANES_TOP: f32 = lane_y(Lane::Air) - LANE_REACH;
/// However an object enters, it is in sight and flies straight and evenly for this many seconds.
pub(super) const STRAIGHT_SECONDS: f32 = 0.4;
/// A boss's side guns end this far from the right edge, which is where its shots come into sight.
pub(crate) const MUZZLE_FROM_EDGE: f32 = 290.0;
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
}

impl Layout {
    pub fn new(size: Vec2) -> Self {
        Self { width: size.x, top: stage_top(size) }
    }

    pub fn to_window(self, point: Vec2) -> Vec2 {
        point + vec2(0.0, self.top)
    }
}

/// Where the top of the stage is in a window of `size`.
pub(crate) fn stage_top(size: Vec2) -> f32 {
    ((size.y - STAGE_HEIGHT) * SKY_SHARE).round()
}
