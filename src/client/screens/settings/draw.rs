//! The look of the settings screen's tabs and rows, and where the mouse can touch them.

use super::rows::{Page, Row};
use super::value;
use crate::client::context::Context;
use crate::client::gfx::{Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{ACCENT, AIR, BAD, GOLD, GOOD, INK, MUTED, PANEL, PANEL_LIGHT, RADIUS, TEXT};
use crate::client::widgets::{around, key_cap, plate};
use crate::session::controls::Button;
use crate::session::settings::Kind;

const CONTROL_WIDTH: f32 = 400.0;
/// Room at the right of a slider for its value.
const NUMBER_WIDTH: f32 = 110.0;

/// What a click on a row means.
pub(super) enum Touch {
    Whole,
    Step(isize),
    Slide(f32),
}

fn control(row: Rect) -> Rect {
    Rect::new(row.right() - CONTROL_WIDTH - 22.0, row.y, CONTROL_WIDTH, row.h)
}

fn slider(row: Rect) -> Rect {
    Rect::new(control(row).x, row.center().y - 4.0, CONTROL_WIDTH - NUMBER_WIDTH, 8.0)
}

pub(super) fn touch(place: Rect, row: &Row, pointer: Vec2, is_held: bool) -> Touch {
    let track = slider(place);
    let fraction = (pointer.x - track.x) / track.w;
    match row {
        Row::Field(field) if is_held || pointer.x > track.x - 20.0 => match field.kind {
            Kind::Number { .. } if is_held || fraction < 1.06 => Touch::Slide(fraction),
            Kind::Number { .. } | Kind::Switch => Touch::Whole,
            _ => Touch::Step(if pointer.x < control(place).center().x { -1 } else { 1 }),
        },
        _ => Touch::Whole,
    }
}

pub(super) fn tab(gfx: &mut Gfx, area: Rect, page: Page, is_open: bool, is_pointed_at: bool) {
    if is_open {
        gfx.rounded(area, RADIUS, Fill::horizontal(AIR, AIR.mix(WHITE, 0.35)));
    } else {
        gfx.rounded(area, RADIUS, if is_pointed_at { PANEL_LIGHT } else { PANEL.fade(0.85) });
        gfx.rounded_outline(area, RADIUS, 1.5, PANEL_LIGHT);
    }
    gfx.icon(page.icon(), vec2(area.x + 32.0, area.center().y), 24.0, if is_open { INK } else { AIR });
    let style = TextStyle::bold(21.0).color(if is_open { INK } else { TEXT });
    gfx.text(page.label(), vec2(area.x + 60.0, area.center().y), style);
}

pub(super) fn row(context: &mut Context, place: Rect, row: &Row, is_focused: bool, is_listening: bool) {
    let (y, right) = (place.center().y, control(place).right());
    let value = if let Row::Field(field) = row {
        context.settings.get(field.key).map(|value| (field, value))
    } else {
        None
    };
    let words =
        value.as_ref().map(|(field, value)| value::in_words(context, field, value)).unwrap_or_default();
    let (gfx, style) = (&mut context.gfx, TextStyle::bold(19.0));
    plate(gfx, place, is_focused);
    gfx.text(&row.label(), vec2(place.x + 20.0, y), style.fit(place.w - 150.0));

    let accent = style.color(if is_focused { TEXT } else { GOLD }).tabular();
    match (row, value.map(|(field, value)| (field.kind, value))) {
        (_, Some((Kind::Switch, value))) => switch(gfx, vec2(right - 28.0, y), value.as_bool() == Some(true)),
        (_, Some((Kind::Number { min, max, .. }, value))) => {
            let share = |number: i64| (number - min) as f32 / (max - min) as f32;
            draw_slider(gfx, slider(place), share(min.max(0)), share(value.as_integer().unwrap_or(min)));
            gfx.text(&words, vec2(right, y), accent.right());
        }
        (_, Some(_)) => {
            let area = control(place);
            gfx.text(&words, area.center(), accent.centered().fit(area.w - 50.0));
            for (tip, base) in [(area.x, area.x + 11.0), (right, right - 11.0)] {
                gfx.polygon(&[vec2(tip, y), vec2(base, y - 9.0), vec2(base, y + 9.0)], TEXT);
            }
        }
        (Row::Binding(_), _) if is_listening => {
            _ = gfx.text("Press a key or button…", vec2(right, y), accent.right())
        }
        (Row::Binding(control), _) => buttons(gfx, place, context.settings.bindings.buttons_of(*control)),
        (Row::Folder(_) | Row::Set(_), _) => _ = gfx.text("Remove", vec2(right, y), accent.right()),
        (Row::OsuFolder(_), _) => _ = gfx.text("Add", vec2(right, y), accent.right()),
        _ => gfx.icon("icons/arrow", vec2(right - 9.0, y), 20.0, TEXT),
    }
}

fn switch(gfx: &mut Gfx, center: Vec2, is_on: bool) {
    gfx.rounded(around(center, vec2(56.0, 28.0)), 14.0, if is_on { GOOD } else { INK });
    gfx.circle(center + vec2(if is_on { 14.0 } else { -14.0 }, 0.0), 10.0, if is_on { INK } else { MUTED });
}

/// It is filled from `zero` to `value`, both shares of its length.
fn draw_slider(gfx: &mut Gfx, track: Rect, zero: f32, value: f32) {
    let x = |share: f32| track.x + track.w * share;
    gfx.rounded(track, 4.0, INK);
    gfx.rounded(Rect { x: x(zero.min(value)), w: track.w * (value - zero).abs(), ..track }, 4.0, AIR);
    gfx.circle(vec2(x(value), track.center().y), 12.0, INK);
    gfx.circle(vec2(x(value), track.center().y), 9.5, WHITE);
}

/// Keys as caps, then the pad's buttons after its icon.
fn buttons(gfx: &mut Gfx, place: Rect, buttons: &[Button]) {
    let mut at = vec2(place.x + 130.0, place.center().y);
    if buttons.is_empty() {
        gfx.text("No button", at, TextStyle::bold(16.0).color(BAD.mix(WHITE, 0.5)));
    }
    let (pad, others): (Vec<Button>, _) = buttons.iter().partition(|button| matches!(button, Button::Pad(_)));
    gfx.clipped(place, |gfx| {
        others.iter().for_each(|button| at.x += key_cap(gfx, button.label(), at) + 6.0);
        at.x = at.x.max(place.x + 500.0) + 16.0;
        if !pad.is_empty() {
            gfx.icon("icons/gamepad", at, 26.0, ACCENT.mix(WHITE, 0.7));
            at.x += 24.0;
        }
        pad.iter()
            .for_each(|button| at.x += key_cap(gfx, button.label().trim_start_matches("Pad "), at) + 6.0);
    });
}
