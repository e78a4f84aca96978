//! Playing by touch: half the screen for each lane, and buttons in the middle, where no thumb rests.

use crate::client::context::Context;
use crate::client::devices::Zone;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, INK};
use crate::client::widgets::{around, inset};
use crate::engine::input::Action;
use crate::engine::rules::{Modifier, Rules, Ruleset};

const BUTTON: Vec2 = vec2(150.0, 62.0);
const LABEL: TextStyle = TextStyle::display(24.0).centered();

/// What can be pressed beside the lanes.
#[derive(Clone, Copy)]
pub(crate) struct Fingers<'a> {
    pub rules: &'a Rules,
    pub can_rewind: bool,
    /// The fever's button does that.
    pub can_skip: bool,
}

impl Fingers<'_> {
    /// It also listens while another device is in use, so that the first touch counts.
    pub fn show(self, context: &mut Context, frame: &Frame) {
        let (gfx, is_arcade) = (&mut context.gfx, self.rules.ruleset() == Ruleset::Arcade);
        let has_fever = self.can_skip || self.rules.modifiers().contains(Modifier::ManualFever);
        let buttons = [
            (Action::Rewind, "REWIND", AIR, is_arcade && self.can_rewind),
            (Action::Fever, if self.can_skip { "SKIP" } else { "FEVER" }, ACCENT, has_fever),
            (Action::Power, "POWER", GOLD, is_arcade),
        ];
        for ((action, label, color, is_offered), place) in buttons.into_iter().zip([-1.0, 0.0, 1.0]) {
            let area =
                around(vec2(gfx.size().x / 2.0 + place * (BUTTON.x + 24.0), gfx.size().y - 116.0), BUTTON);
            if is_offered && frame.uses_touch {
                context.devices.offer(inset(area, -12.0), Zone::Action(action));
                draw_button(gfx, area, label, color);
            }
        }
        for (action, half) in [Action::Air, Action::Ground].into_iter().zip(halves(gfx)) {
            context.devices.offer(half, Zone::Action(action));
        }
    }
}

fn halves(gfx: &Gfx) -> [Rect; 2] {
    let half = Rect { w: gfx.size().x / 2.0, ..gfx.bounds() };
    [half, Rect { x: half.w, ..half }]
}

fn draw_button(gfx: &mut Gfx, area: Rect, label: &str, color: Color) {
    gfx.rounded(area, area.h / 2.0, INK.fade(0.6));
    gfx.rounded_outline(area, area.h / 2.0, 3.0, color);
    gfx.text(label, area.center(), LABEL.color(color));
}

/// Shows which half is which.
pub(super) fn draw_halves(gfx: &mut Gfx) {
    for ((name, color), half) in [("AIR", AIR), ("GROUND", ACCENT)].into_iter().zip(halves(gfx)) {
        let area = Rect::new(half.x + 16.0, 110.0, half.w - 32.0, half.h - 190.0);
        gfx.rounded(area, 28.0, color.fade(0.16));
        gfx.rounded_outline(area, 28.0, 3.0, color.fade(0.8));
        let style = TextStyle::display(40.0).color(color).centered();
        gfx.text(&format!("TAP: {name}"), vec2(area.center().x, area.y + 90.0), style);
    }
}
