//! The strip at the foot of a screen that names its keys. Each entry is also a button for the mouse or a finger.

use crate::client::devices::Event;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{INK, MUTED, PANEL_LIGHT, TEXT};
use crate::session::controls::{Button, Key, Pad};

pub(crate) const SHORTCUTS_HEIGHT: f32 = 46.0;
const CAP_STYLE: TextStyle = TextStyle::bold(13.0).color(INK);
const LABEL_STYLE: TextStyle = TextStyle::bold(16.0);
/// Between entries. It narrows where they would not fit.
const GAP: f32 = 22.0;

pub(crate) struct Shortcut<T> {
    id: T,
    key: Key,
    pad: Option<Pad>,
    label: String,
}

impl<T> Shortcut<T> {
    pub fn new(id: T, key: Key, pad: Pad, label: impl Into<String>) -> Self {
        Self { id, key, pad: Some(pad), label: label.into() }
    }

    /// One that a pad reaches in another way. It is not shown while a pad is in use.
    pub fn keyboard(id: T, key: Key, label: impl Into<String>) -> Self {
        Self { id, key, pad: None, label: label.into() }
    }

    /// What takes the same step in a menu counts as its key. Directions repeat while they are held.
    fn is_struck(&self, frame: &Frame) -> bool {
        let nav = Nav::of(Button::Key(self.key), false);
        let is_own = |button| match button {
            Button::Pad(pad) => Some(pad) == self.pad,
            _ => button == Button::Key(self.key) || nav.is_some() && Nav::of(button, false) == nav,
        };
        let repeats = matches!(self.key, Key::Left | Key::Right | Key::Up | Key::Down);
        frame.events.iter().any(|event| match *event {
            Event::Press(button, _) => is_own(button),
            Event::Repeat(button) => repeats && is_own(button),
            _ => false,
        })
    }

    fn cap(&self, frame: &Frame) -> &'static str {
        if let Some(pad) = self.pad.filter(|_| frame.uses_pad) {
            return Button::Pad(pad).label().trim_start_matches("Pad ");
        }
        match self.key {
            Key::Left => "←",
            Key::Right => "→",
            Key::Up => "↑",
            Key::Down => "↓",
            key => Button::Key(key).label(),
        }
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
    if frame.uses_touch {
        return buttons(gfx, frame, strip, entries);
    }
    let entries: Vec<_> = entries.iter().filter(|entry| entry.pad.is_some() || !frame.uses_pad).collect();
    let label_width = |gfx: &mut Gfx, label: &str| {
        if label.is_empty() { 4.0 } else { 8.0 + gfx.measure(label, LABEL_STYLE).x }
    };
    let bare: Vec<f32> = entries
        .iter()
        .map(|entry| cap_width(gfx, entry.cap(frame)) + label_width(gfx, &entry.label))
        .collect();
    let gap = ((strip.w - bare.iter().sum::<f32>()) / (entries.len() + 1) as f32).clamp(0.0, GAP);
    let widths: Vec<f32> = entries
        .iter()
        .zip(bare)
        .map(|(entry, bare)| if entry.label.is_empty() { bare } else { bare + gap })
        .collect();

    let mut left = vec2(strip.center().x - (widths.iter().sum::<f32>() - gap) / 2.0, strip.center().y);
    let mut chosen = None;
    for (entry, width) in entries.iter().zip(widths) {
        let area = Rect::new(
            left.x - 2.0,
            strip.y + 5.0,
            width - if entry.label.is_empty() { 0.0 } else { gap / 2.0 },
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

/// For fingers: as wide as there is room, and with no key but an arrow.
fn buttons<T: Copy>(gfx: &mut Gfx, frame: &Frame, strip: Rect, entries: &[Shortcut<T>]) -> Option<T> {
    const STYLE: TextStyle = TextStyle::bold(21.0).centered();
    const MOST_PADDING: f32 = 150.0;
    let label = |entry: &Shortcut<T>| match entry.key {
        Key::Left | Key::Right | Key::Up | Key::Down => {
            format!("{}  {}", entry.cap(frame), entry.label).trim().into()
        }
        _ => entry.label.clone(),
    };
    let labels: Vec<_> =
        entries.iter().map(label).map(|label: String| (gfx.measure(&label, STYLE).x, label)).collect();
    let (bare, count) = (labels.iter().map(|(width, _)| width).sum::<f32>(), entries.len() as f32);
    let padding = ((strip.w - bare) / count).min(MOST_PADDING);
    let (mut left, mut chosen) = (strip.center().x - (bare + padding * count) / 2.0, None);
    for (entry, (width, label)) in entries.iter().zip(labels) {
        let area = Rect { x: left, w: width + padding, ..strip };
        gfx.rounded(super::inset(area, 3.0), 12.0, PANEL_LIGHT);
        gfx.text(&label, area.center(), STYLE);
        if entry.is_struck(frame) || frame.clicks(Rect { y: area.y - 8.0, h: area.h + 8.0, ..area }) {
            chosen.get_or_insert(entry.id);
        }
        left += area.w;
    }
    chosen
}
