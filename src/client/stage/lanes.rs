//! The dark backing of the lanes, which keeps objects readable whatever is behind it.

use super::skin_sprites::SkinSprites;
use crate::client::gfx::{BLACK, Color, Fill, Gfx, Rect, Tint, WHITE};
use crate::engine::chart::Lane;
use crate::session::view::layout::{FLOOR_Y, LANE_REACH, LANES_TOP, MARKER_X, lane_y};
use crate::session::view::motion::ramp;
use crate::session::view::{Phase, Scene};

/// Covers what a shake brings into view.
const OVERSCAN: f32 = 16.0;
/// The most that white is left of its brightness. The darkest objects then have a contrast of 3:1.
const LET_THROUGH: f32 = 0.11;
/// Scenery is mostly dark, so it shows through this much. Halos deal with its lights.
const THINNEST: f32 = 0.52;
const DASH: f32 = 46.0;

/// What is behind the lanes.
#[derive(Clone, Copy)]
pub(super) enum Behind {
    Scenery,
    /// A map's own pictures, dimmed by this share.
    Art(f32),
}

/// In the stage's coordinates. `distance` is how far the ground has moved.
pub(super) fn draw(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, behind: Behind, distance: f64) {
    let across = |y: f32, height: f32| Rect::new(-OVERSCAN, y, scene.layout.width + 2.0 * OVERSCAN, height);
    let opacity = match behind {
        Behind::Scenery => THINNEST,
        Behind::Art(dim) => (1.0 - LET_THROUGH / (1.0 - dim)).max(THINNEST),
    };
    let backing = shade(skin).fade(opacity);
    gfx.rect(across(LANES_TOP, FLOOR_Y - LANES_TOP), backing);

    let glow = |lane: Lane| {
        let color = skin.lane_color(lane).mix(skin.colors.miss.into(), 0.5 * scene.menace);
        color.mix(skin.colors.reward.into(), 0.8 * scene.fever * (1.0 - scene.menace))
    };
    gfx.rect(across(LANES_TOP - 2.0, 2.0), glow(Lane::Air).fade(0.7));
    for (lane, inner_edge) in [(Lane::Air, LANE_REACH), (Lane::Ground, -LANE_REACH - 1.0)] {
        let color = skin.lane_color(lane);
        gfx.rect(across(lane_y(lane) + inner_edge, 1.0), color.fade(0.22));
        // A press lights the lane behind its marker, where nothing is left to read.
        let state = scene.markers[lane];
        let light = color.fade(0.45 * state.kick.max(0.5 * f32::from(state.is_down)));
        let spent = Rect::new(0.0, lane_y(lane) - LANE_REACH, MARKER_X, 2.0 * LANE_REACH);
        gfx.rect(spent, Fill::horizontal(light.fade(0.0), light));
    }
    if let Behind::Art(_) = behind {
        draw_floor(gfx, scene, glow(Lane::Ground), distance);
    }
}

fn shade(skin: &SkinSprites) -> Color {
    skin.colors.ink.mix(BLACK, 0.45)
}

/// A dark halo completes the backing over scenery, and does for it above the lanes and before a boss.
pub(super) fn draw_halos(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, behind: Behind) {
    const BLUR: f32 = 26.0;
    let least = match behind {
        Behind::Scenery => 1.0 - LET_THROUGH / (1.0 - THINNEST),
        Behind::Art(_) => 0.0,
    };
    for piece in scene.pieces.iter().filter(|piece| piece.phase == Phase::Coming) {
        let (center, top) = (piece.position, piece.position.y - piece.radius);
        let bosses = scene.boss.iter().chain(&scene.departing);
        let exposed = bosses
            .map(|boss| ramp(boss.pivot.x - center.x, 260.0, 215.0))
            .fold(ramp(top, LANES_TOP + 6.0, LANES_TOP - 6.0), f32::max);
        let opacity = least.max(exposed * (1.0 - LET_THROUGH)) * piece.opacity;
        if top < FLOOR_Y && opacity > 0.0 {
            let radius = piece.radius * piece.scale.y.min(1.0) + BLUR / 2.0;
            let area = Rect::new(center.x - radius, center.y - radius, 2.0 * radius, 2.0 * radius);
            gfx.shadow(area, radius, BLUR, shade(skin).fade(opacity));
        }
    }
}

/// In place of the environment's ground.
fn draw_floor(gfx: &mut Gfx, scene: &Scene, color: Color, distance: f64) {
    let width = scene.layout.width + 2.0 * OVERSCAN;
    gfx.rect(Rect::new(-OVERSCAN, FLOOR_Y, width, 16.0), color.mix(BLACK, 0.78));
    gfx.rect(Rect::new(-OVERSCAN, FLOOR_Y, width, 3.0), color.mix(WHITE, 0.15));
    gfx.rect(
        Rect::new(-OVERSCAN, FLOOR_Y + 16.0, width, 22.0),
        Fill::vertical(BLACK.fade(0.5), BLACK.fade(0.0)),
    );
    let shift = distance.rem_euclid(f64::from(3.0 * DASH)) as f32;
    for dash in 0..=(width / (3.0 * DASH)) as u32 + 1 {
        let x = 3.0 * DASH * dash as f32 - shift - OVERSCAN;
        gfx.rect(Rect::new(x, FLOOR_Y + 8.0, DASH, 3.0), color.mix(BLACK, 0.45));
    }
}
