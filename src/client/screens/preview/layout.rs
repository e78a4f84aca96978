//! Where the panels go, in a wide window and in one that has half of the screen.

use crate::client::gfx::{DESIGN_SIZE, Gfx, Rect, TextStyle, Vec2, vec2};
use crate::client::theme::{MUTED, PANEL};
use crate::client::widgets::SHORTCUTS_HEIGHT;

pub(super) const GAP: f32 = 8.0;
pub(super) const PADDING: f32 = 12.0;
pub(super) const CAPTION: TextStyle = TextStyle::bold(12.0).color(MUTED);
pub(super) const PROSE: TextStyle = TextStyle::body(14.0);
const HEADER_HEIGHT: f32 = 50.0;
const STRIP_HEIGHT: f32 = 38.0;
const TOOLBAR_HEIGHT: f32 = 28.0;
const INSPECTOR_HEIGHT: f32 = 168.0;
/// What the zones' legend needs.
const ZONES_WIDTH: f32 = 340.0;
/// The widths, in units, that a narrow window is laid out for.
const NARROW: [f32; 2] = [760.0, 900.0];
/// A narrower window has its panels below the stage.
const WIDE: f32 = 1100.0;

pub(super) struct Layout {
    pub header: Rect,
    pub stage: Rect,
    pub strip: Rect,
    /// They are cleared away while the mapper plays, and for an avatar, skin or environment.
    pub panels: Option<Panels>,
}

pub(super) struct Panels {
    pub timeline: Rect,
    pub toolbar: Rect,
    pub inspector: Rect,
    pub remarks: Rect,
    pub zones: Option<Rect>,
}

/// How much larger than other screens this one is drawn, so that its text stays legible in a narrow window.
pub(super) fn zoom(gfx: &Gfx) -> f32 {
    let width = (Gfx::window_pixels().0 as f32).clamp(NARROW[0], NARROW[1]);
    (gfx.size() / vec2(width, DESIGN_SIZE.y)).min_element().max(1.0)
}

pub(super) fn stage_scale(area: Rect) -> f32 {
    (area.size() / DESIGN_SIZE).min_element()
}

pub(super) fn card(gfx: &mut Gfx, area: Rect) {
    gfx.rounded(area, 10.0, PANEL);
}

fn cut_bottom(area: &mut Rect, height: f32) -> Rect {
    area.h -= height + GAP;
    Rect { y: area.bottom() + GAP, h: height, ..*area }
}

fn cut_right(area: &mut Rect, width: f32) -> Rect {
    area.w -= width + GAP;
    Rect { x: area.right() + GAP, w: width, ..*area }
}

impl Layout {
    pub fn new(size: Vec2, is_crafted: bool, is_bare: bool) -> Self {
        let header = Rect::new(GAP, 0.0, size.x - 2.0 * GAP, HEADER_HEIGHT);
        let mut stage = Rect { y: header.h, h: size.y - header.h - SHORTCUTS_HEIGHT, ..header };
        let strip = cut_bottom(&mut stage, STRIP_HEIGHT);
        if is_bare {
            return Self { header, stage, strip, panels: None };
        }
        let timeline = cut_bottom(&mut stage, (size.y * 0.3).min(330.0));
        let toolbar = cut_bottom(&mut stage, TOOLBAR_HEIGHT);
        let (inspector, remarks) = if size.x >= WIDE {
            let mut inspector = cut_right(&mut stage, size.x * if is_crafted { 0.27 } else { 0.33 });
            let height = inspector.h - INSPECTOR_HEIGHT - GAP;
            let remarks = cut_bottom(&mut inspector, height);
            (inspector, remarks)
        } else {
            // The stage takes what its shape needs, and the list of problems the rest.
            let spare = stage.h - GAP - stage.w * DESIGN_SIZE.y / DESIGN_SIZE.x;
            let mut inspector = cut_bottom(&mut stage, spare.max(INSPECTOR_HEIGHT));
            let remarks = cut_right(&mut inspector, header.w / 2.0);
            (inspector, remarks)
        };
        let zones = is_crafted.then(|| cut_right(&mut stage, ZONES_WIDTH));
        Self { header, stage, strip, panels: Some(Panels { timeline, toolbar, inspector, remarks, zones }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panels_lie_apart_and_inside_a_window_of_any_shape() {
        for size in [vec2(1280.0, 720.0), vec2(2560.0, 720.0), vec2(760.0, 720.0), vec2(900.0, 1800.0)] {
            let Layout { header, stage, strip, panels } = Layout::new(size, true, false);
            let Panels { timeline, toolbar, inspector, remarks, zones } = panels.unwrap();
            let areas = [header, stage, strip, timeline, toolbar, inspector, remarks, zones.unwrap()];
            for (index, area) in areas.iter().enumerate() {
                assert!(
                    area.w > 200.0 && area.h >= TOOLBAR_HEIGHT && area.right() <= size.x,
                    "{area:?} in {size}"
                );
                let overlap = |other: &Rect| area.intersect(*other).map_or(0.0, |both| both.w * both.h);
                assert!(areas[..index].iter().all(|other| overlap(other) == 0.0), "{area:?} in {size}");
            }
        }
    }
}
