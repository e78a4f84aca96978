//! A field for one line of text: its keys, the mouse and the clipboard.

use macroquad::miniquad::window::{clipboard_get, clipboard_set};

use crate::client::devices::{Devices, Event};
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::AIR;
use crate::session::controls::{Button, Key, Mouse};
use crate::session::text_line::{Direction, Reach, TextLine};

const STYLE: TextStyle = TextStyle::bold(19.0);
const DOUBLE_CLICK_SECONDS: f32 = 0.4;

/// It takes typed text at any time, and so shares the screen's keys. The arrows, Home and End are its own only
/// while it is being edited: from typing or a click in it until Up, Down, or Right past its end.
#[derive(Default)]
pub(crate) struct TextField {
    is_edited: bool,
    is_dragged: bool,
    /// How far a long line has slid to the left.
    slide: f32,
    /// When it was last clicked, and at which place of the line.
    last_click: Option<(f32, usize)>,
    /// When the caret last moved, so that it does not blink while it does.
    moved_at: f32,
}

impl TextField {
    /// One that has the caret keys from the start.
    pub fn edited() -> Self {
        Self { is_edited: true, ..Self::default() }
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn leave(&mut self) {
        self.is_edited = false;
    }

    /// Gives whether it has used this frame's key, so that the screen must not.
    pub fn take_keys(&mut self, line: &mut TextLine, devices: &Devices, frame: &Frame) -> bool {
        let mut has_used = false;
        for event in &frame.events {
            match *event {
                #[cfg(web)]
                Event::Line(ref text) => {
                    line.select_all();
                    line.insert(text);
                    self.is_edited = true;
                }
                Event::Char(' ') if line.text().is_empty() => {}
                Event::Char(character) => {
                    line.insert(character.encode_utf8(&mut [0; 4]));
                    (self.is_edited, self.moved_at) = (true, frame.seconds);
                }
                Event::Press(Button::Key(key), _) | Event::Repeat(Button::Key(key)) => {
                    if self.take_key(line, devices, key) {
                        (has_used, self.is_edited, self.moved_at) = (true, true, frame.seconds);
                    } else if matches!(key, Key::Up | Key::Down | Key::Right | Key::PageUp | Key::PageDown) {
                        self.leave();
                    }
                }
                Event::Press(Button::Pad(_), _) => self.leave(),
                _ => {}
            }
        }
        self.is_edited &= !line.text().is_empty();
        if !self.is_edited {
            line.put_caret(line.text().len(), false);
        }
        has_used
    }

    fn take_key(&self, line: &mut TextLine, devices: &Devices, key: Key) -> bool {
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let (shift, control) = (devices.shift(), devices.control() && !devices.alt());
        let reach = if control { Reach::Word } else { Reach::Character };
        let has_caret_keys = !line.text().is_empty() && (self.is_edited || shift || control);
        let is_at_end = line.selection().start == line.text().len();
        match key {
            Key::Backspace => line.erase(Direction::Back, reach),
            Key::Delete => line.erase(Direction::Ahead, reach),
            Key::Left if has_caret_keys => line.move_caret(Direction::Back, reach, shift),
            Key::Right if has_caret_keys && (shift || control || !is_at_end) => {
                line.move_caret(Direction::Ahead, reach, shift)
            }
            Key::Home if has_caret_keys => line.move_caret(Direction::Back, Reach::Line, shift),
            Key::End if has_caret_keys => line.move_caret(Direction::Ahead, Reach::Line, shift),
            Key::A if control => line.select_all(),
            Key::C | Key::X if control && !line.selected().is_empty() => {
                clipboard_set(line.selected());
                if key == Key::X {
                    line.insert("");
                }
            }
            _ if key == Key::V && control || key == Key::Insert && shift => {
                clipboard_get().into_iter().for_each(|text| line.insert(text.trim()));
            }
            _ => return false,
        }
        true
    }

    /// Draws the line in `area`, and lets the mouse place the caret and select.
    pub fn show(&mut self, gfx: &mut Gfx, frame: &Frame, area: Rect, line: &mut TextLine) {
        self.take_mouse(gfx, frame, area, line);
        let (selection, caret) = (line.selection(), width_to(gfx, line, line.caret()));
        let (room, whole) = (area.w - 4.0, width_to(gfx, line, line.text().len()));
        self.slide = self.slide.clamp(caret - room, caret).min(whole - room).max(0.0);
        let start = vec2(area.x + 1.0 - self.slide, area.center().y);
        let [from, to] = [selection.start, selection.end].map(|place| width_to(gfx, line, place));
        let shows_caret =
            (self.is_edited || line.text().is_empty()) && (frame.seconds - self.moved_at).fract() < 0.6;
        gfx.clipped(area, |gfx| {
            gfx.rect(Rect::new(start.x + from, start.y - 13.0, to - from, 26.0), AIR.fade(0.45));
            gfx.text(line.text(), start, STYLE);
            if shows_caret {
                gfx.rect(Rect::new(start.x + caret, start.y - 11.0, 2.0, 22.0), AIR);
            }
        });
    }

    fn take_mouse(&mut self, gfx: &mut Gfx, frame: &Frame, area: Rect, line: &mut TextLine) {
        let is_clicked = frame.clicks(area);
        #[cfg(web)]
        if is_clicked {
            crate::client::devices::edit_text(gfx, area, line.text());
        }
        if frame.pressed(Button::Mouse(Mouse::Left)) {
            self.is_edited = is_clicked;
        }
        self.is_dragged = is_clicked || self.is_dragged && frame.is_mouse_down;
        if !self.is_dragged {
            return;
        }
        let (x, places) = (frame.pointer.x - area.x + self.slide, line.places().collect::<Vec<_>>());
        let after = places.partition_point(|&place| width_to(gfx, line, place) < x).min(places.len() - 1);
        let [before, after] = [after.saturating_sub(1), after].map(|index| places[index]);
        let place =
            if 2.0 * x < width_to(gfx, line, before) + width_to(gfx, line, after) { before } else { after };
        line.put_caret(place, !is_clicked);
        self.moved_at = frame.seconds;
        if is_clicked
            && let Some((at, earlier)) = self.last_click.replace((frame.seconds, place))
            && earlier == place
            && frame.seconds - at < DOUBLE_CLICK_SECONDS
        {
            line.select_word();
            self.is_dragged = false;
        }
    }
}

/// The bar makes spaces at the end count.
fn width_to(gfx: &mut Gfx, line: &TextLine, place: usize) -> f32 {
    gfx.measure(&format!("{}|", &line.text()[..place]), STYLE).x - gfx.measure("|", STYLE).x
}
