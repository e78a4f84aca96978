//! Scroll speed, offset, dim and volumes, changed without leaving the song: by keys, or from the pause menu.

use crate::base::time::Span;
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::devices::Event;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::show::Show;
use crate::client::theme::{GOLD, INK, MUTED, RADIUS, ease_out};
use crate::client::widgets::{Menu, MenuAction, MenuRow, around, heading_style, key_cap, page, panel};
use crate::session::controls::{Button, Key, Pad};
use crate::session::settings::Knob;

const READOUT_SECONDS: f32 = 1.6;
/// Each change makes the music start afresh, so a key takes larger steps than the menu, and does not repeat.
const OFFSET_STEPS_BY_KEY: i32 = 5;
const LABEL_STYLE: TextStyle = TextStyle::bold(16.0);
const VALUE_STYLE: TextStyle = TextStyle::bold(16.0).color(GOLD).tabular().right();

#[derive(Clone, Copy, PartialEq)]
enum Dial {
    Setting(Knob),
    Offset,
}

/// Each with the keys that turn it down and up, unless the player has bound them.
const DIALS: [(Dial, [Key; 2]); 6] = [
    (Dial::Setting(Knob::Scroll), [Key::F3, Key::F4]),
    (Dial::Offset, [Key::Minus, Key::Equal]),
    (Dial::Setting(Knob::Dim), [Key::F5, Key::F6]),
    (Dial::Setting(Knob::Master), [Key::PageDown, Key::PageUp]),
    (Dial::Setting(Knob::Music), [Key::F1, Key::F2]),
    (Dial::Setting(Knob::Hits), [Key::F7, Key::F8]),
];

#[derive(Clone, Copy)]
enum Row {
    Dial(Dial),
    AutoScroll,
    Back,
}

impl Dial {
    fn label(self) -> &'static str {
        match self {
            Self::Setting(knob) => knob.label(),
            Self::Offset => "This map's offset",
        }
    }

    fn value(self, context: &Context, show: &Show) -> String {
        match self {
            Self::Setting(knob) => knob.value(&context.settings, show.approach(&context.settings)),
            Self::Offset => format!("{:+} ms", context.map_offset.ms()),
        }
    }
}

pub(crate) struct Tuning {
    map_key: String,
    /// What was turned last, its value, and the seconds since.
    readout: Option<(Dial, String, f32)>,
}

impl Tuning {
    pub fn new(gfx: &mut Gfx, map_key: String) -> Self {
        DIALS.iter().for_each(|(dial, _)| gfx.prepare_text(dial.label(), LABEL_STYLE));
        gfx.prepare_text("0123456789+-% ms", VALUE_STYLE);
        Self { map_key, readout: None }
    }

    /// For the window's title, while it shows.
    pub fn readout(&self) -> Option<String> {
        self.readout.as_ref().map(|(dial, value, _)| format!("{} {value}", dial.label()))
    }

    fn turn(&mut self, context: &mut Context, show: &Show, dial: Dial, steps: i32) {
        match dial {
            Dial::Setting(knob) => {
                let approach = show.approach(&context.settings);
                knob.turn(&mut context.settings, approach, steps);
            }
            Dial::Offset => {
                context.map_offset =
                    context.set_offset_of(&self.map_key, context.map_offset + Span::from_ms(steps.into()));
            }
        }
        context.apply_audio_settings();
        self.readout = Some((dial, dial.value(context, show), 0.0));
    }

    /// Call it once the frame's keys are judged, so that a new offset moves only later ones.
    pub fn take_keys(&mut self, context: &mut Context, show: &Show, frame: &Frame) {
        self.readout.iter_mut().for_each(|(.., age)| *age += frame.delta);
        self.readout.take_if(|(.., age)| *age > READOUT_SECONDS);
        for event in &frame.events {
            let (Event::Press(button, _) | Event::Repeat(button)) = *event else { continue };
            let turned = DIALS.iter().find_map(|&(dial, keys)| {
                Some((dial, [-1, 1][keys.iter().position(|&key| Button::Key(key) == button)?]))
            });
            match turned.filter(|_| context.settings.bindings.control(button).is_none()) {
                Some((Dial::Offset, _)) if matches!(event, Event::Repeat(_)) => {}
                Some((Dial::Offset, step)) => {
                    self.turn(context, show, Dial::Offset, step * OFFSET_STEPS_BY_KEY)
                }
                Some((dial, step)) => self.turn(context, show, dial, step),
                None => {}
            }
        }
    }

    /// Above the lanes, and below Arcade's goal.
    pub fn draw_readout(&self, gfx: &mut Gfx) {
        let Some((dial, value, age)) = &self.readout else { return };
        let area = Rect::new(gfx.size().x - 278.0, 162.0, 260.0, 36.0);
        gfx.faded(ease_out(READOUT_SECONDS - age, 0.3), |gfx| {
            gfx.rounded(area, 18.0, INK.fade(0.88));
            gfx.text(dial.label(), vec2(area.x + 18.0, area.center().y), LABEL_STYLE);
            gfx.text(value, vec2(area.right() - 18.0, area.center().y), VALUE_STYLE);
        });
    }

    /// It stands aside and veils nothing, so that each change is seen. Gives whether it stays open.
    pub fn show_menu(&mut self, context: &mut Context, show: &Show, frame: &Frame, menu: &mut Menu) -> bool {
        let dial_row = |&(dial, _): &(Dial, _)| {
            MenuRow::stepper(Row::Dial(dial), dial.label(), dial.value(context, show))
        };
        let mut rows: Vec<_> = DIALS.iter().map(dial_row).collect();
        let is_automatic = if context.settings.play.auto_scroll { "On" } else { "Off" };
        rows.extend([
            MenuRow::stepper(Row::AutoScroll, "Automatic scroll", is_automatic),
            MenuRow::button(Row::Back, "Back"),
        ]);

        let gfx = &mut context.gfx;
        let (width, keyed) = if frame.uses_touch { (480.0, &[][..]) } else { (612.0, &DIALS[..]) };
        let area = around(vec2(gfx.size().x - 20.0 - width / 2.0, page(gfx).center().y), vec2(width, 510.0));
        gfx.rounded(area, RADIUS, INK.fade(0.6));
        panel(gfx, area);
        gfx.text("Adjust", area.point() + vec2(24.0, 46.0), heading_style(36.0));
        let (top, keys_x) = (area.point() + vec2(240.0, 112.0), area.x + 474.0);
        if !keyed.is_empty() {
            gfx.text("In the song", vec2(keys_x, top.y - 40.0), TextStyle::bold(14.0).color(MUTED));
        }
        for (index, (_, keys)) in keyed.iter().enumerate() {
            let mut left = vec2(keys_x, menu.row_area(top, index).center().y);
            for button in keys
                .map(Button::Key)
                .into_iter()
                .filter(|&button| context.settings.bindings.control(button).is_none())
            {
                left.x += key_cap(
                    gfx,
                    &button.label().replace("Page Down", "PgDn").replace("Page Up", "PgUp"),
                    left,
                ) + 5.0;
            }
        }
        match menu.show(context, frame, top, &rows) {
            Some(MenuAction::Stepped(Row::Dial(dial), steps)) => {
                self.turn(context, show, dial, steps);
                if dial == Dial::Setting(Knob::Hits) {
                    context.play_sound(Sound::HitSmall);
                }
            }
            Some(MenuAction::Stepped(Row::AutoScroll, _)) => context.settings.play.auto_scroll ^= true,
            Some(MenuAction::Chosen(Row::Back)) => return false,
            _ => {}
        }
        !(frame.has(Nav::Back) || frame.pressed(Button::Pad(Pad::Start)))
    }
}
