//! Keyboard, mouse, gamepads and fingers, stamped as they arrive and not when a frame gets round to them.

mod hub;
#[cfg(target_os = "macos")]
mod macos;
mod merge;
#[cfg(not(web))]
mod pads;
#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(web, path = "web.rs")]
#[cfg_attr(not(any(target_os = "linux", windows, web)), path = "elsewhere.rs")]
mod platform;
#[cfg(any(windows, test))]
mod polled_pads;
#[cfg(test)]
mod tests;
#[cfg(any(web, test))]
mod touch;
mod window;

use std::path::PathBuf;

use hub::Hub;
use macroquad::miniquad::window::{set_fullscreen, set_window_size};
use merge::Merge;
#[cfg(not(web))]
pub(crate) use pads::pad_names;
use platform::Native;
#[cfg(web)]
pub(crate) use platform::{edit_text, take_input};
use window::Subscriber;

use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::client::gfx::{Rect, Vec2};
use crate::engine::input::Action;
use crate::session::controls::{Button, Key};

const TITLE: &str = "Beatlane";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Press(Button, Instant),
    /// Every press gets one, when the focus or the pad goes away too.
    Release(Button, Instant),
    /// The last button is still held, for menus. Those that confirm or go back do not repeat.
    Repeat(Button),
    /// Typed text, by the layout in use.
    Char(char),
    /// The whole of a line, as it has been edited in the page's own field.
    #[cfg(web)]
    Line(String),
    #[cfg(web)]
    LeftFullScreen,
    /// Notches; up is positive.
    Wheel(f32),
    /// It comes before the releases of what was held.
    FocusLost,
    FocusGained,
    Dropped(PathBuf),
}

/// What a finger does on a part of the screen. Elsewhere it works the menus, as a mouse does.
#[derive(Clone, Copy, Debug, PartialEq)]

pub(crate) enum Zone {
    Action(Action),
    Key(Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// As the settings have it. Windows and macOS scale it as they do everything on that display.
    Size((u32, u32)),
    FullScreen,
    /// Back to where it was. These are the pixels that it had, for a system that has forgotten.
    Windowed((u32, u32)),
}

/// The window that a dialog belongs to, and stays in front of. It can go to another thread.
#[derive(Clone, Copy)]
pub(crate) struct Owner(#[cfg(windows)] Option<Native>);

impl Owner {
    #[cfg(not(any(target_os = "macos", web)))]
    pub fn of(self, dialog: rfd::FileDialog) -> rfd::FileDialog {
        #[cfg(windows)]
        if let Some(window) = &self.0 {
            return dialog.set_parent(window);
        }
        dialog
    }
}

/// Hears of each press on the thread that read it. It should return quickly.
pub(crate) type Listener = Box<dyn FnMut(Button, Instant) + Send>;

/// The title that the window must open with. The window library gives no handle, so this is how it is found.
pub(crate) fn window_title() -> String {
    if cfg!(any(target_os = "linux", windows)) {
        format!("{TITLE} [{}]", std::process::id())
    } else {
        TITLE.into()
    }
}

/// Call it before opening a window, which would panic with no display.
pub(crate) fn check_display() -> Result<(), Problem> {
    #[cfg(target_os = "macos")]
    macos::take_opened_files();
    platform::check_display().map_err(|why| {
        Problem::new(
            format!("there is no display to open a window on ({why})"),
            "run this on a desktop (X11, or Wayland with XWayland), or under xvfb-run",
        )
    })
}

/// What stamps keys off the frame here, or why nothing can.
pub(crate) fn raw_input() -> Result<&'static str, String> {
    platform::check_raw_input().map(|()| platform::NAME)
}

pub(crate) struct Devices {
    merge: Merge,
    subscriber: Subscriber,
    native: Option<Native>,
}

impl Devices {
    /// Call it once, inside the window. Its threads last as long as the process.
    pub(crate) fn open() -> Self {
        let now = Instant::now();
        let (hub, native) = (Hub::new(now), Native::find(&window_title()));
        let is_off_frame = native.as_ref().is_some_and(|native| native.watch(hub.clone()));
        #[cfg(target_os = "macos")]
        macos::take_drops();
        #[cfg(windows)]
        polled_pads::watch(hub.clone(), platform::xinput::read);
        #[cfg(windows)]
        pads::watch(hub.clone(), polled_pads::has_any);
        #[cfg(not(any(windows, web)))]
        pads::watch(hub.clone(), || false);
        super::priority::let_software_gl_be_interrupted();
        let devices =
            Self { merge: Merge::new(hub, is_off_frame, now), subscriber: Subscriber::register(), native };
        devices.set_title(TITLE);
        devices
    }

    /// What has happened since the last call, in order. Call it once a frame.
    pub(crate) fn poll(&mut self) -> Vec<Event> {
        let paths = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        #[cfg(target_os = "macos")]
        let paths = paths.chain(macos::arrived());
        paths.for_each(|path| self.merge.hub.lock().dropped(path));
        #[cfg(web)]
        return platform::poll(&mut self.merge);
        #[cfg(not(web))]
        self.merge.poll(&self.subscriber.take(), Instant::now())
    }

    /// In pixels.
    pub(crate) fn pointer(&self) -> Vec2 {
        #[cfg(web)]
        return platform::pointer();
        #[cfg(not(web))]
        {
            Vec2::from(macroquad::input::mouse_position()) * macroquad::window::screen_dpi_scale()
        }
    }

    /// Whether the latest press was a finger's.
    pub(crate) fn uses_touch(&self) -> bool {
        #[cfg(web)]
        return platform::uses_touch();
        #[cfg(not(web))]
        false
    }

    /// Until the next poll. Of two that overlap, the first counts.
    #[cfg_attr(not(web), expect(unused_variables, reason = "only a page has fingers"))]
    pub(crate) fn offer(&self, area: Rect, zone: Zone) {
        #[cfg(web)]
        platform::offer(area, zone);
    }

    /// No event of a later poll is stamped before this, so the judge may advance up to it.
    pub(crate) fn polled_at(&self) -> Instant {
        self.merge.settled
    }

    /// Whether keys are stamped as they arrive. If not, they are stamped mid-frame.
    pub(crate) fn is_off_frame(&self) -> bool {
        self.merge.is_off_frame
    }

    /// As of the last poll's end.
    pub(crate) fn is_held(&self, button: Button) -> bool {
        self.merge.held.contains(&button)
    }

    /// The key that a US keyboard has for the letter on this one, for commands that go by their letter.
    pub(crate) fn as_labelled(&self, key: Key) -> Key {
        self.native.as_ref().and_then(|native| Key::for_letter(native.letter_on(key)?)).unwrap_or(key)
    }

    pub(crate) fn shift(&self) -> bool {
        self.is_in_use(&[Key::LeftShift, Key::RightShift])
    }

    /// Ctrl, or Command on macOS.
    pub(crate) fn control(&self) -> bool {
        self.is_in_use(&[Key::LeftControl, Key::RightControl])
            || (cfg!(target_os = "macos") && self.is_in_use(&[Key::LeftSuper, Key::RightSuper]))
    }

    pub(crate) fn alt(&self) -> bool {
        self.is_in_use(&[Key::LeftAlt, Key::RightAlt])
    }

    /// A quick chord begins and ends within one frame, so what was held at the last press counts.
    fn is_in_use(&self, keys: &[Key]) -> bool {
        let held = self.merge.held_at_press.as_ref().unwrap_or(&self.merge.held);
        keys.iter().any(|&key| held.contains(&Button::Key(key)))
    }

    /// In play the input method is off, and no press waits for its typed character.
    pub(crate) fn set_playing(&mut self, is_playing: bool) {
        if std::mem::replace(&mut self.merge.is_playing, is_playing) != is_playing {
            macroquad::miniquad::window::set_ime_enabled(!is_playing);
        }
    }

    pub(crate) fn set_listener(&mut self, listener: Option<Listener>) {
        self.merge.hub.lock().listener = listener;
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner(
            #[cfg(windows)]
            self.native,
        )
    }

    pub(crate) fn place(&self, placing: Placing) {
        #[cfg(any(windows, web))]
        if let Some(native) = self.native {
            return native.place(placing);
        }
        match placing {
            Placing::Size((width, height)) => set_window_size(width, height),
            Placing::FullScreen => set_fullscreen(true),
            Placing::Windowed((width, height)) => {
                set_fullscreen(false);
                // macOS restores the size itself, and would take these pixels for points.
                if !cfg!(target_os = "macos") {
                    set_window_size(width, height);
                }
            }
        }
    }

    /// It has no effect on macOS.
    pub(crate) fn set_title(&self, title: &str) {
        self.native.iter().for_each(|native| native.set_title(title));
    }
}
