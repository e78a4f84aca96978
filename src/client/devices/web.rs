//! The page's events, each with the browser's own stamp. See `web/src/input.js`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::hub::Hub;
use super::merge::Merge;
use super::touch::{Gesture, Phase, Touches};
use super::window::Seen;
use super::{Event, Placing, Zone};
use crate::base::instant::Instant;
use crate::base::page;
use crate::client::gfx::{DESIGN_SIZE, Gfx, Rect, Vec2};
use crate::session::controls::{Button, Key};

pub const NAME: &str = "the page's events";
/// An event may reach the page after a frame that began later. The judge stays this far behind, so that it keeps its stamp.
const ON_THEIR_WAY: Duration = Duration::from_millis(40);

/// Places are in pixels.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Input {
    /// By its name in the settings.
    Button(String, bool, Instant),
    Char(char),
    Line(String),
    Point([f32; 2]),
    Wheel(f32),
    Touch(i32, Phase, [f32; 2], f64),
    Focus(bool, Instant),
    Dropped(PathBuf),
    LeftFullScreen,
}

#[derive(Default)]
struct State {
    hub: Option<Hub>,
    seen: Vec<Seen>,
    touches: Touches,
    pointer: Vec2,
    uses_touch: bool,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

impl State {
    fn take(&mut self, hub: &Hub, input: Input) {
        match input {
            Input::Button(name, is_down, at) => {
                self.uses_touch &= !is_down;
                name.parse().into_iter().for_each(|button| self.button(hub, button, is_down, at));
            }
            Input::Char(character) => self.seen.push(Seen::Char(character)),
            Input::Point(pixels) => self.pointer = pixels.into(),
            Input::Wheel(notches) => self.seen.push(Seen::Wheel(notches)),
            Input::Touch(finger, phase, pixels, ms) => {
                self.uses_touch = true;
                let (width, height) = Gfx::window_pixels();
                let density = (Vec2::new(width as f32, height as f32) / DESIGN_SIZE).min_element();
                for gesture in
                    self.touches.take(finger, phase, Vec2::from(pixels) / density, (ms / 1000.0) as f32)
                {
                    match gesture {
                        Gesture::Point(place) => self.pointer = place * density,
                        Gesture::Button(button, is_down) => {
                            self.button(hub, button, is_down, ms.into());
                            if matches!(button, Button::Mouse(_)) {
                                page::tell("input.answerAtOnce", ());
                            }
                        }
                        Gesture::Wheel(notches) => self.seen.push(Seen::Wheel(notches)),
                    }
                }
            }
            Input::Focus(is_focused, at) => hub.lock().focus(is_focused, at),
            Input::Line(text) => hub.lock().note(Event::Line(text)),
            Input::Dropped(path) => hub.lock().dropped(path),
            Input::LeftFullScreen => hub.lock().note(Event::LeftFullScreen),
        }
    }

    fn button(&mut self, hub: &Hub, button: Button, is_down: bool, at: Instant) {
        hub.lock().button(button, is_down, at);
        if is_down && matches!(button, Button::Key(_) | Button::Mouse(_)) {
            self.seen.push(Seen::Down { button: Some(button), is_repeat: false });
        }
    }
}

/// The page calls for it within each event.
pub(crate) fn take_input() {
    STATE.with_borrow_mut(|state| {
        if let Some(hub) = state.hub.clone() {
            page::ask::<Vec<Input>>("input.take", ()).into_iter().for_each(|input| state.take(&hub, input));
        }
    });
}

pub fn poll(merge: &mut Merge) -> Vec<Event> {
    take_input();
    let seen = STATE.with_borrow_mut(|state| {
        state.touches.zones.clear();
        std::mem::take(&mut state.seen)
    });
    merge.poll(&seen, Instant::now() - ON_THEIR_WAY)
}

pub fn pointer() -> Vec2 {
    STATE.with_borrow(|state| state.pointer)
}

pub fn uses_touch() -> bool {
    STATE.with_borrow(|state| state.uses_touch)
}

pub fn offer(area: Rect, zone: Zone) {
    STATE.with_borrow_mut(|state| state.touches.zones.push((area, zone)));
}

/// Lays the page's own field over `area`, since only that brings an on-screen keyboard or an input method.
pub(crate) fn edit_text(gfx: &Gfx, area: Rect, text: &str) {
    let (corner, size) = (area.point() / gfx.size(), area.size() / gfx.size());
    page::tell("text.edit", (text, [corner.x, corner.y, size.x, size.y], uses_touch()));
}

pub fn check_display() -> Result<(), String> {
    Ok(())
}

pub fn check_raw_input() -> Result<(), String> {
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Native;

impl Native {
    pub fn find(_title: &str) -> Option<Self> {
        Some(Self)
    }

    pub fn set_title(&self, title: &str) {
        page::tell("window.title", [title]);
    }

    pub fn letter_on(&self, _key: Key) -> Option<char> {
        None
    }

    pub fn watch(&self, hub: Hub) -> bool {
        let uses_touch = page::ask("input.isByTouch", ());
        STATE.set(State { hub: Some(hub), uses_touch, ..State::default() });
        true
    }

    pub fn place(&self, placing: Placing) {
        if !matches!(placing, Placing::Size(_)) {
            page::tell("window.fill", [placing == Placing::FullScreen]);
        }
    }
}
