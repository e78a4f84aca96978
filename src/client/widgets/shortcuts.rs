//! The strip at the foot of a screen that names its keys. Each entry is also a button for the mouse.

use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{INK, MUTED, PANEL_LIGHT, TEXT};
use crate::session::controls::{Button, Key, Mouse, Pad};

pub(crate) const SHORTCUTS_HEIGHT: f32 = 46.0;
const CAP_STYLE: TextStyle = TextStyle::bold(13.0).color(INK);
const LABEL_STYLE: TextStyle = TextStyle::bold(16.0);
const GAP: f32 = 22.0;

pub(crate) struct Shortcut<T> {
    id: T,
    key: Key,
    pad: Option<Pad>,
    label: String,
}

impl<T> Shortcut<T> {
    pub fn new(id: T, key: Key, pad: impl Into<Option<Pad>>, label: impl Into<String>) -> Self {
        Self { id, key, pad: pad.into(), label: label.into() }
    }

    fn buttons(&self) -> impl Iterator<Item = Button> {
        let twin = match self.key {
            Key::Enter => Some(Button::Key(Key::NumpadEnter)),
            Key::Escape => Some(Button::Mouse(Mouse::Back)),
            _ => None,
        };
        [Some(Button::Key(self.key)), twin, self.pad.map(Button::Pad)].into_iter().flatten()
    }

    /// Directions repeat while they are held.
    fn is_struck(&self, frame: &Frame) -> bool {
        let repeats = matches!(self.key, Key::Left | Key::Right | Key::Up | Key::Down);
        self.buttons().any(|button| frame.pressed(button) || repeats && frame.repeated(button))
    }

    fn cap(&self, frame: &Frame) -> &'static str {
        let pad = self
            .pad
            .filter(|_| frame.uses_pad)
            .map(|pad| Button::Pad(pad).label().trim_start_matches("Pad "));
        pad.unwrap_or(match self.key {
            Key::Left => "←",
            Key::Right => "→",
            Key::Up => "↑",
            Key::Down => "↓",
            Key::Escape => "Esc",
            key => Button::Key(key).label(),
        })
    }
}

fn cap_width(gfx: &mut Gfx, name: &str) -> f32 {
    (gfx.measure(name, CAP_STYLE).x + 14.0).max(24.0)
}

/// Draws a key with this name from `left`, and gives its width.
pub(crate) fn key_cap(gfx: &mut Gfx, name: &str, left: Vec2) -> f32 {
    let cap = Rect::new(left.x, left.y - 12.0, cap_width(gfx, name), 22.0);
    gfx.rounded(Rect { h: cap.h + 3.0, ..cap }, 6.0, MUTED);
    gfx.rounded(cap, 6.0, TEXT);
    gfx.text(name, cap.center(), CAP_STYLE.centered());
    cap.w
}

/// Draws the strip, and gives the entry whose key, pad button or place was pressed.
pub(crate) fn shortcuts<T: Copy>(gfx: &mut Gfx, frame: &Frame, entries: &[Shortcut<T>]) -> Option<T> {
    let strip = Rect::new(0.0, gfx.size().y - SHORTCUTS_HEIGHT, gfx.size().x, SHORTCUTS_HEIGHT);
    gfx.rect(strip, INK.fade(0.88));
    let label_width = |gfx: &mut Gfx, label: &str| {
        if label.is_empty() { 4.0 - GAP } else { 8.0 + gfx.measure(label, LABEL_STYLE).x }
    };
    let widths: Vec<f32> = entries
        .iter()
        .map(|entry| cap_width(gfx, entry.cap(frame)) + label_width(gfx, &entry.label) + GAP)
        .collect();

    let mut left = vec2(strip.center().x - (widths.iter().sum::<f32>() - GAP) / 2.0, strip.center().y);
    let mut chosen = None;
    for (entry, width) in entries.iter().zip(widths) {
        let area = Rect::new(
            left.x - 2.0,
            strip.y + 5.0,
            width - if entry.label.is_empty() { 0.0 } else { GAP / 2.0 },
            strip.h - 10.0,
        );
        if area.contains(frame.pointer) {
            gfx.rounded(area, 8.0, PANEL_LIGHT);
        }
        let cap = key_cap(gfx, entry.cap(frame), left);
        gfx.text(&entry.label, left + vec2(cap + 8.0, 0.0), LABEL_STYLE.color(TEXT));
        if entry.is_struck(frame) || frame.clicks(area) {
            chosen.get_or_insert(entry.id);
        }
        left.x += width;
    }
    chosen
}
