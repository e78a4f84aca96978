//! Asks for the player's name.

use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, vec2};
use crate::client::theme::{AIR, INK, MUTED};
use crate::client::widgets::{Shortcut, TextField, around, inset, panel, shortcuts, titled_page};
use crate::session::controls::{Key, Pad};
use crate::session::text_line::{Direction, Reach, TextLine};
use crate::store::choices::MAX_NAME_CHARS;

type Then = Box<dyn FnOnce(&mut Context)>;

pub(super) struct NameScreen {
    line: TextLine,
    field: TextField,
    then: Option<Then>,
}

impl NameScreen {
    /// It does `then` unless the player backs out.
    pub fn new(context: &Context, then: impl FnOnce(&mut Context) + 'static) -> Self {
        let mut line = TextLine::default();
        line.insert(context.choices().name().unwrap_or_default());
        line.select_all();
        Self { line, field: TextField::edited(), then: Some(Box::new(then)) }
    }
}

impl Screen for NameScreen {
    fn title(&self) -> String {
        format!("Your name: {}", self.line.text())
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.field.take_keys(&mut self.line, &context.devices, frame);
        while self.line.text().chars().count() > MAX_NAME_CHARS && self.line.caret() > 0 {
            self.line.erase(Direction::Back, Reach::Character);
        }
        let gfx = &mut context.gfx;
        let card = around(
            titled_page(gfx, "Your name", frame.seconds).center() - vec2(0.0, 40.0),
            vec2(600.0, 190.0),
        );
        panel(gfx, card);
        let advice = "Your profile shows it, and friends see it on the scores that you send.";
        gfx.text(advice, vec2(card.center().x, card.y + 48.0), TextStyle::body(16.0).color(MUTED).centered());
        let field = Rect::new(card.x + 50.0, card.y + 92.0, card.w - 100.0, 52.0);
        gfx.rounded(field, 26.0, INK);
        gfx.rounded_outline(field, 26.0, 2.0, AIR);
        self.field.show(gfx, frame, Rect { y: field.y, h: field.h, ..inset(field, 22.0) }, &mut self.line);

        let keys = [
            Shortcut::new(true, Key::Enter, Pad::South, "Done"),
            Shortcut::new(false, Key::Escape, Pad::East, "Cancel"),
        ];
        let Some(is_done) = shortcuts(gfx, frame, &keys) else { return Transition::Stay };
        context.play_sound(if is_done { Sound::MenuSelect } else { Sound::MenuBack });
        if let Some(then) = self.then.take().filter(|_| is_done) {
            context.set_player_name(self.line.text());
            then(context);
        }
        Transition::Pop
    }

    fn keeps_the_song(&self) -> bool {
        true
    }
}
