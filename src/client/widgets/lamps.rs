//! How lamps and goals look.

use super::{around, capitalised, grade};
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{GOOD, INK, MUTED, TEXT, lamp_color};
use crate::engine::goals::Goal;
use crate::engine::judge::Lamp;
use crate::store::scores::Best;

const CHIP_STYLE: TextStyle = TextStyle::bold(12.0).color(INK);

pub(crate) fn lamp_label(lamp: Lamp) -> String {
    capitalised(lamp.name())
}

/// A light that fills `area`, and is dark where there is no lamp.
pub(crate) fn lamp_light(gfx: &mut Gfx, area: Rect, lamp: Option<Lamp>) {
    let radius = area.w.min(area.h) / 2.0;
    if let Some(lamp) = lamp.filter(|&lamp| lamp >= Lamp::Clear) {
        gfx.shadow(area, radius, 6.0, lamp_color(lamp).fade(0.7));
    }
    gfx.rounded(area, radius, lamp.map_or(INK, lamp_color));
    gfx.rounded_outline(area, radius, 1.0, if lamp.is_some() { INK.fade(0.6) } else { WHITE.fade(0.14) });
}

/// Its name on its colour, ending at `right`. Gives its width.
pub(crate) fn lamp_chip(gfx: &mut Gfx, lamp: Lamp, right: Vec2) -> f32 {
    let label = lamp_label(lamp).to_uppercase();
    let width = gfx.measure(&label, CHIP_STYLE).x + 16.0;
    let area = Rect::new(right.x - width, right.y - 10.0, width, 20.0);
    gfx.rounded(area, 10.0, lamp_color(lamp));
    gfx.rounded_outline(area, 10.0, 1.0, INK.fade(0.6));
    gfx.text(&label, area.center(), CHIP_STYLE.centered());
    width
}

/// A grade, with its lamp beneath it.
pub(crate) fn best_mark(gfx: &mut Gfx, best: Best, center: Vec2, size: f32) {
    grade(gfx, best.grade, center - vec2(0.0, 4.0), size);
    lamp_light(gfx, around(center + vec2(0.0, size / 2.0), vec2(size + 4.0, 6.0)), Some(best.lamp));
}

/// A ring that is ticked once the goal is met, and the goal's name after it. Gives the width.
pub(crate) fn goal_line(gfx: &mut Gfx, goal: Goal, is_met: bool, left: Vec2, size: f32) -> f32 {
    let (center, color): (_, Color) =
        (left + vec2(8.0, 0.0), if is_met { TEXT } else { MUTED.mix(WHITE, 0.3) });
    if is_met {
        gfx.circle(center, 8.0, GOOD);
        gfx.icon("icons/check", center, 11.0, INK);
    } else {
        gfx.arc(center, 7.0, 0.0, std::f32::consts::TAU, 1.5, MUTED);
    }
    23.0 + gfx.text(goal.label(), left + vec2(23.0, 0.0), TextStyle::bold(size).color(color)).x
}
