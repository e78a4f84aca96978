//! How a star rating looks.

use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{ACCENT, AIR, BAD, GOLD, GOOD, INK, VIOLET};

/// From cool to hot as a map gets harder.
pub(crate) fn star_color(stars: f64) -> Color {
    const STOPS: [Color; 6] = [AIR, GOOD, GOLD, BAD, ACCENT, VIOLET];
    let place = ((stars as f32 - 1.0) / 1.3).clamp(0.0, 4.999);
    STOPS[place as usize].mix(STOPS[place as usize + 1], place.fract())
}

/// A star rating on its colour, starting at `left`.
pub(crate) fn star_badge(gfx: &mut Gfx, stars: f64, left: Vec2) {
    gfx.rounded(Rect::new(left.x, left.y - 11.0, 68.0, 22.0), 11.0, star_color(stars));
    gfx.icon("icons/star", left + vec2(14.0, -0.5), 14.0, INK);
    let decimals = if stars < 10.0 { 2 } else { 1 };
    gfx.text(
        &format!("{stars:.decimals$}"),
        left + vec2(25.0, 0.0),
        TextStyle::bold(15.0).color(INK).tabular(),
    );
}
