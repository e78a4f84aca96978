//! The row below the modifiers: the rate, and what it does to the pitch.

use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, Tint, WHITE, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, INK, MUTED, PANEL_LIGHT, RADIUS, TEXT};
use crate::client::widgets::inset;
use crate::engine::rules::PlaybackRate;

/// The mouse drags the rate, and clicks the pitch. `is_dragged` lasts from frame to frame.
pub(super) fn show(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    is_focused: bool,
    is_dragged: &mut bool,
) {
    let (y, rates) = (area.center().y, PlaybackRate::all().collect::<Vec<_>>());
    let (track, pitch) = (
        Rect::new(area.x + 170.0, y - 4.0, area.w - 390.0, 8.0),
        Rect::new(area.right() - 180.0, area.y, 180.0, area.h),
    );
    let x_of = |rate: PlaybackRate| {
        track.x + track.w * rates.partition_point(|&each| each < rate) as f32 / (rates.len() - 1) as f32
    };
    *is_dragged = frame.clicks(inset(track, -18.0)) || *is_dragged && frame.is_mouse_down;
    if *is_dragged {
        let share = ((frame.pointer.x - track.x) / track.w).clamp(0.0, 1.0);
        context.settings.play.set_rate(rates[(share * (rates.len() - 1) as f32).round() as usize]);
    }
    context.settings.play.keep_pitch ^= frame.clicks(pitch);

    let rules = context.chosen_rules();
    let (gfx, rate, style) = (&mut context.gfx, rules.steady_rate(), TextStyle::bold(19.0));
    gfx.rounded(area, RADIUS, PANEL_LIGHT.fade(0.95));
    if is_focused {
        gfx.rounded_outline(area, RADIUS, 3.5, WHITE);
    }
    gfx.text("Rate", vec2(area.x + 16.0, y), style);
    gfx.text(
        &format!("{rate}×"),
        vec2(area.x + 76.0, y),
        style.color(if rate.is_normal() { TEXT } else { GOLD }).tabular(),
    );
    let [normal, x] = [PlaybackRate::NORMAL, rate].map(x_of);
    gfx.rounded(track, 4.0, INK);
    gfx.rounded(Rect { x: normal.min(x), w: (x - normal).abs(), ..track }, 4.0, AIR);
    gfx.circle(vec2(x, y), 12.0, INK);
    gfx.circle(vec2(x, y), 9.5, WHITE);

    let (mark, keeps_pitch) = (vec2(pitch.x + 14.0, y), context.settings.play.keep_pitch);
    gfx.circle(mark, 11.0, if keeps_pitch { WHITE } else { INK });
    if keeps_pitch {
        gfx.icon("icons/check", mark, 14.0, ACCENT);
    }
    // A rate modifier has a pitch of its own.
    let color = if rules.modifiers().of_rate().is_some() { MUTED } else { TEXT };
    gfx.text("Keep the pitch", mark + vec2(19.0, 0.0), TextStyle::bold(17.0).color(color));
}
