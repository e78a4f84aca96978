//! The pieces that screens are made of. Each is drawn and answered in one call.

mod lamps;
mod list;
mod menu;
mod shortcuts;
mod stars;
mod text_field;
mod timeline;
mod words;

pub(crate) use lamps::{best_mark, goal_line, lamp_chip, lamp_label, lamp_light};
pub(crate) use list::{cycled, neighbour, rows_in_view, scroll_bar, wrapped};
pub(crate) use menu::{Menu, MenuAction, MenuRow};
pub(crate) use shortcuts::{SHORTCUTS_HEIGHT, Shortcut, key_cap, shortcuts};
pub(crate) use stars::{star_badge, star_color};
pub(crate) use text_field::TextField;
pub(crate) use timeline::Timeline;
pub(crate) use words::{capitalised, grouped, modifier_names, percent};

use super::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use super::theme::{self, ACCENT, AIR, INK, MUTED, PANEL, PANEL_LIGHT, RADIUS, TEXT};
use crate::engine::judge::Grade;

/// A rectangle of `size` around `center`.
pub(crate) fn around(center: Vec2, size: Vec2) -> Rect {
    Rect::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
}

pub(crate) fn inset(area: Rect, margin: f32) -> Rect {
    around(area.center(), area.size() - Vec2::splat(2.0 * margin))
}

/// The 1280 by 720 that every window shows, in its middle.
pub(crate) fn page(gfx: &Gfx) -> Rect {
    around(gfx.bounds().center(), super::gfx::DESIGN_SIZE)
}

/// Covers the window with drifting stripes under a screen's name, and gives the page to lay it out on.
pub(crate) fn titled_page(gfx: &mut Gfx, title: &str, seconds: f32) -> Rect {
    const PITCH: f32 = 260.0;
    let (size, page) = (gfx.size(), page(gfx));
    gfx.rect(gfx.bounds(), Fill::vertical(rgb(0x3a1c78), rgb(0x120b28)));
    let slant = size.y * 0.45;
    for stripe in -1..((size.x + slant) / PITCH) as i32 + 2 {
        let x = stripe as f32 * PITCH - (seconds * 14.0) % PITCH;
        let corners =
            [vec2(x, 0.0), vec2(x + 70.0, 0.0), vec2(x + 70.0 - slant, size.y), vec2(x - slant, size.y)];
        gfx.polygon(&corners, Fill::vertical(ACCENT.fade(0.09), AIR.fade(0.02)));
    }
    gfx.text(title, page.point() + vec2(44.0, 52.0), heading_style(44.0));
    page
}

/// Darkens whatever has been drawn, behind a menu.
pub(crate) fn veil(gfx: &mut Gfx, opacity: f32) {
    gfx.rect(gfx.bounds(), INK.fade(opacity));
}

pub(crate) fn panel(gfx: &mut Gfx, area: Rect) {
    gfx.rounded(area, RADIUS, PANEL.fade(0.92));
    gfx.rounded_outline(area, RADIUS, 2.0, PANEL_LIGHT);
}

/// A panel with a caption. Gives the room below the caption.
pub(crate) fn titled_panel(gfx: &mut Gfx, area: Rect, caption: &str) -> Rect {
    panel(gfx, area);
    gfx.text(caption, area.point() + vec2(20.0, 26.0), TextStyle::display(17.0).color(MUTED));
    Rect::new(area.x + 20.0, area.y + 50.0, area.w - 40.0, area.h - 66.0)
}

/// The plate of a button or of a row in a list.
pub(crate) fn plate(gfx: &mut Gfx, area: Rect, is_focused: bool) {
    if is_focused {
        gfx.rounded(area, RADIUS, Fill::horizontal(ACCENT, ACCENT.mix(theme::VIOLET, 0.6)));
        gfx.rounded_outline(area, RADIUS, 3.0, WHITE);
    } else {
        gfx.rounded(area, RADIUS, PANEL_LIGHT.fade(0.92));
    }
}

/// A screen's name, in the display face.
pub(crate) fn heading_style(size: f32) -> TextStyle {
    TextStyle::display(size).gradient(WHITE, AIR).outline(size / 10.0, INK)
}

/// A small label, such as a modifier's name, that starts at `left`. Gives its width.
pub(crate) fn chip(gfx: &mut Gfx, text: &str, left: Vec2, color: Color) -> f32 {
    let style = TextStyle::bold(14.0).color(INK);
    let width = gfx.measure(text, style).x + 20.0;
    gfx.rounded(Rect::new(left.x, left.y - 12.0, width, 24.0), 12.0, color);
    gfx.text(text, left + vec2(10.0, 0.0), style);
    width
}

pub(crate) fn grade(gfx: &mut Gfx, grade: Grade, center: Vec2, size: f32) {
    let color = theme::grade_color(grade);
    let style = TextStyle::display(size).gradient(color.mix(TEXT, 0.7), color).outline(size / 12.0, INK);
    gfx.text(grade.name(), center, style.centered());
}
