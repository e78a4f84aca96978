//! In a running song the pointer is hidden. Moving it brings it back, with a button that does what Escape does.
//! For fingers the button is always there.

use macroquad::input::show_mouse;

use crate::client::context::Context;
use crate::client::devices::Zone;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, Tint, Vec2, vec2};
use crate::client::theme::{INK, TEXT};
use crate::client::widgets::{around, inset};
use crate::session::controls::Key;

const AWAKE_SECONDS: f32 = 1.5;

#[derive(Default)]
pub(crate) struct Pointer {
    awake_for: f32,
    is_hidden: bool,
}

fn button(gfx: &Gfx) -> Rect {
    around(vec2(gfx.size().x - 392.0, 48.0), Vec2::splat(48.0))
}

impl Pointer {
    /// Someone who plays with a resting mouse never pauses by accident.
    pub fn clicks_button(&self, context: &Context, frame: &Frame) -> bool {
        self.awake_for > 0.0 && frame.clicks(button(&context.gfx))
    }

    pub fn show(&mut self, context: &mut Context, frame: &Frame, icon: &str, is_running: bool) {
        if is_running && frame.uses_touch {
            context.devices.offer(inset(button(&context.gfx), -26.0), Zone::Key(Key::Escape));
        }
        self.awake_for = if frame.pointer_moved || frame.uses_touch {
            AWAKE_SECONDS
        } else {
            self.awake_for - frame.delta
        };
        if is_running && self.awake_for > 0.0 {
            let button = button(&context.gfx);
            context.gfx.circle(button.center(), button.w / 2.0, INK.fade(0.7));
            context.gfx.icon(icon, button.center(), 24.0, TEXT);
        }
        let is_hidden = is_running && self.awake_for <= 0.0;
        if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden {
            show_mouse(!is_hidden);
        }
    }
}
