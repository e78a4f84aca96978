//! Words over a running play: the countdown, the first keys, and practice's state.

use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Place, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, INK, ease_out};
use crate::client::widgets::{heading_style, key_cap, page, veil};
use crate::engine::chart::Lane;
use crate::engine::input::Action;
use crate::session::controls::Button;
use crate::session::play::{Practice, Skip};
use crate::session::view::layout::{MIDDLE_Y, lane_y, stage_top};

const LABEL_STYLE: TextStyle = TextStyle::bold(15.0).outline(2.0, INK);

/// `beats_left` runs down from 3.
pub fn countdown(gfx: &mut Gfx, beats_left: f32) {
    veil(gfx, 0.1 * beats_left);
    let swell = 1.5 - 0.5 * ease_out(beats_left.ceil() - beats_left, 0.4);
    let place = Place::at(page(gfx).center() - vec2(0.0, 140.0)).scale(swell).transform();
    gfx.transformed(place, |gfx| {
        gfx.text(&beats_left.ceil().to_string(), Vec2::ZERO, heading_style(120.0).centered())
    });
}

/// The song's name and each lane's keys, before the first object comes.
pub fn opening(context: &mut Context, title: &str, frame: &Frame, opacity: f32) {
    let (bindings, page) = (&context.settings.bindings, page(&context.gfx));
    context.gfx.faded(opacity, |gfx| {
        gfx.text(title, vec2(page.center().x, 48.0), heading_style(40.0).centered().fit(700.0));
        if frame.uses_touch {
            return super::fingers::draw_halves(gfx);
        }
        for (lane, color) in [(Lane::Air, AIR), (Lane::Ground, ACCENT)] {
            let mut left = vec2(405.0, stage_top(gfx.size()) + lane_y(lane));
            left.x +=
                gfx.text(
                    &lane.name().to_uppercase(),
                    left,
                    TextStyle::display(22.0).color(color).outline(3.0, INK),
                )
                .x + 12.0;
            let buttons = bindings.buttons(lane.into()).iter();
            for button in buttons.filter(|button| matches!(button, Button::Pad(_)) == frame.uses_pad) {
                left.x += key_cap(gfx, button.label(), left) + 5.0;
            }
        }
    });
}

pub(super) fn skip(context: &mut Context, skip: Skip, uses_pad: bool) {
    let label = match skip {
        Skip::Intro { .. } => "Skip the intro",
        Skip::Break { .. } => "Skip the break",
        Skip::Outro => "Skip the outro",
    };
    let key = context.key_label(Action::Fever, uses_pad);
    // Between the lanes, which are empty then.
    let place = vec2(context.gfx.size().x - 230.0, stage_top(context.gfx.size()) + MIDDLE_Y);
    keyed(&mut context.gfx, place, &[key], label);
}

pub(super) fn practice(gfx: &mut Gfx, frame: &Frame, practice: &Practice, speed: f64) {
    let until = practice.until().map_or(String::new(), |until| format!(" to {}", until.clock_form()));
    gfx.rounded(Rect::new(18.0, 108.0, 232.0, 60.0), 14.0, INK.fade(0.6));
    gfx.text("PRACTICE", vec2(30.0, 128.0), TextStyle::display(18.0).color(GOLD));
    gfx.text(&format!("{speed:.2}×"), vec2(238.0, 128.0), LABEL_STYLE.right());
    gfx.text(&format!("from {}{until}", practice.from().clock_form()), vec2(30.0, 151.0), LABEL_STYLE);
    if frame.uses_touch {
        gfx.text("Pause to set the stretch and the speed", vec2(18.0, gfx.size().y - 110.0), LABEL_STYLE);
        return;
    }
    let corner = vec2(18.0, gfx.size().y - 110.0);
    keyed(gfx, corner, &["←", "→"], "Rewind, skip");
    keyed(gfx, corner + vec2(170.0, 0.0), &["↑", "↓"], "Speed");
    keyed(gfx, corner + vec2(292.0, 0.0), &["[", "]"], "Loop");
}

fn keyed(gfx: &mut Gfx, mut left: Vec2, keys: &[&str], label: &str) {
    for key in keys {
        left.x += key_cap(gfx, key, left) + 4.0;
    }
    gfx.text(label, left + vec2(4.0, 0.0), LABEL_STYLE);
}
