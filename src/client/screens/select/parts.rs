//! Small pieces that the menu screens share.

use std::ops::Range;

use crate::client::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::widgets::theme::{ACCENT, AIR, BAD, GOLD, GOOD, INK, VIOLET};
use crate::client::widgets::{heading_style, page};
use crate::rules::Modifier;

/// The item `step` places from `current`, going round at the ends.
pub(crate) fn cycled<'a, T: PartialEq>(items: &'a [T], current: &T, step: isize) -> &'a T {
    let index = items.iter().position(|item| item == current).unwrap_or(0);
    &items[(index as isize + step).rem_euclid(items.len() as isize) as usize]
}

/// The rows to draw of `count`, when `room` fit: `first` moves just enough to keep `focus` among them.
pub(crate) fn rows_in_view(first: &mut usize, focus: usize, count: usize, room: usize) -> Range<usize> {
    *first = (*first).min(focus).max((focus + 1).saturating_sub(room)).min(count.saturating_sub(room));
    *first..count.min(*first + room)
}

/// Draws where `shown` lies among `count` rows, unless all of them show.
pub(crate) fn scroll_bar(gfx: &mut Gfx, track: Rect, shown: Range<f32>, count: f32) {
    let length = shown.end - shown.start;
    if count > length {
        let height = (track.h * length / count).max(28.0);
        let top = track.y + (track.h - height) * (shown.start / (count - length)).clamp(0.0, 1.0);
        gfx.rounded(track, track.w / 2.0, WHITE.fade(0.12));
        gfx.rounded(Rect { y: top, h: height, ..track }, track.w / 2.0, WHITE.fade(0.75));
    }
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

/// From cool to hot as a map gets harder.
pub(super) fn star_color(stars: f64) -> Color {
    const STOPS: [Color; 6] = [AIR, GOOD, GOLD, BAD, ACCENT, VIOLET];
    let place = ((stars as f32 - 1.0) / 1.3).clamp(0.0, 4.999);
    STOPS[place as usize].mix(STOPS[place as usize + 1], place.fract())
}

/// A star rating on its colour, starting at `left`.
pub(super) fn star_badge(gfx: &mut Gfx, stars: f64, left: Vec2) {
    gfx.rounded(Rect::new(left.x, left.y - 11.0, 68.0, 22.0), 11.0, star_color(stars));
    gfx.icon("icons/star", left + vec2(14.0, -0.5), 14.0, INK);
    let decimals = if stars < 10.0 { 2 } else { 1 };
    gfx.text(
        &format!("{stars:.decimals$}"),
        left + vec2(25.0, 0.0),
        TextStyle::bold(15.0).color(INK).tabular(),
    );
}

/// `double-time` as "Double time".
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn modifier_names(modifiers: impl Iterator<Item = Modifier>) -> String {
    modifiers.map(|modifier| capitalised(modifier.name())).collect::<Vec<_>>().join(", ")
}
