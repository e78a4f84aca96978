//! What the player did since the last frame.

use std::path::PathBuf;

use crate::client::devices::{Devices, Event};
use crate::client::gfx::{Rect, Vec2};
use crate::session::controls::{Button, Key, Mouse, Pad};

/// A step in a menu, from the keyboard or a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    /// Tab, or the right bumper.
    Next,
    /// Shift and Tab, or the left bumper.
    Previous,
    Confirm,
    Back,
}

impl Nav {
    pub fn of(button: Button, shift: bool) -> Option<Self> {
        Some(match button {
            Button::Key(Key::Up) | Button::Pad(Pad::Up) => Self::Up,
            Button::Key(Key::Down) | Button::Pad(Pad::Down) => Self::Down,
            Button::Key(Key::Left) | Button::Pad(Pad::Left) => Self::Left,
            Button::Key(Key::Right) | Button::Pad(Pad::Right) => Self::Right,
            Button::Key(Key::PageUp) => Self::PageUp,
            Button::Key(Key::PageDown) => Self::PageDown,
            Button::Key(Key::Home) => Self::Home,
            Button::Key(Key::End) => Self::End,
            Button::Key(Key::Tab) if shift => Self::Previous,
            Button::Pad(Pad::LeftBumper) => Self::Previous,
            Button::Key(Key::Tab) | Button::Pad(Pad::RightBumper) => Self::Next,
            Button::Key(Key::Enter | Key::NumpadEnter) | Button::Pad(Pad::South) => Self::Confirm,
            Button::Key(Key::Escape) | Button::Pad(Pad::East) | Button::Mouse(Mouse::Back) => Self::Back,
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// In the order in which they happened.
    pub events: Vec<Event>,
    /// Directions repeat while they are held.
    pub navs: Vec<Nav>,
    /// Since the window opened.
    pub seconds: f32,
    /// Since the last frame, in seconds. A stall counts as a short frame, so that animations are seen.
    pub delta: f32,
    /// In design units.
    pub pointer: Vec2,
    pub pointer_moved: bool,
    pub is_mouse_down: bool,
    /// Whether the latest press was on a pad.
    pub uses_pad: bool,
    /// Whether it was a finger's.
    pub uses_touch: bool,
    /// From a loss of the focus until it is back.
    pub has_lost_focus: bool,
    /// The sound device has just gone. The song is paused already.
    pub lost_sound: bool,
}

impl Frame {
    /// The frame after this one.
    pub(crate) fn next(&self, devices: &mut Devices, pointer: Vec2, seconds: f32) -> Self {
        const LONGEST_DELTA: f32 = 0.1;
        let events = devices.poll();
        let nav = |event: &Event| match *event {
            Event::Press(button, _) | Event::Repeat(button) => Nav::of(button, devices.shift()),
            _ => None,
        };
        let is_pad = |event: &Event| match event {
            Event::Press(button, _) => Some(matches!(button, Button::Pad(_))),
            _ => None,
        };
        let is_loss = |event: &Event| match event {
            Event::FocusLost => Some(true),
            Event::FocusGained => Some(false),
            _ => None,
        };
        Self {
            has_lost_focus: events.iter().rev().find_map(is_loss).unwrap_or(self.has_lost_focus),
            navs: events.iter().filter_map(nav).collect(),
            uses_pad: events.iter().rev().find_map(is_pad).unwrap_or(self.uses_pad),
            uses_touch: devices.uses_touch(),
            events,
            seconds,
            delta: (seconds - self.seconds).min(LONGEST_DELTA),
            pointer,
            pointer_moved: pointer != self.pointer && self.seconds > 0.0,
            is_mouse_down: devices.is_held(Button::Mouse(Mouse::Left)),
            lost_sound: false,
        }
    }

    pub fn has(&self, nav: Nav) -> bool {
        self.navs.contains(&nav)
    }

    pub fn presses(&self) -> impl Iterator<Item = Button> + '_ {
        self.events
            .iter()
            .filter_map(|event| if let Event::Press(button, _) = event { Some(*button) } else { None })
    }

    pub fn pressed(&self, button: Button) -> bool {
        self.presses().any(|pressed| pressed == button)
    }

    /// Whether the pointer has just moved over `area`. A resting pointer never takes the focus from the keys.
    pub fn hovers(&self, area: Rect) -> bool {
        self.pointer_moved && area.contains(self.pointer)
    }

    pub fn clicks(&self, area: Rect) -> bool {
        self.pressed(Button::Mouse(Mouse::Left)) && area.contains(self.pointer)
    }

    /// Notches of the wheel; up is positive.
    pub fn wheel(&self) -> f32 {
        self.events.iter().map(|event| if let Event::Wheel(notches) = event { *notches } else { 0.0 }).sum()
    }

    pub fn dropped(&self) -> impl Iterator<Item = &PathBuf> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Dropped(path) = event { Some(path) } else { None })
    }
}
