//! X11: XInput2 raw events, on a connection and a thread of their own.

mod drops;
mod server_time;

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use drops::Drops;
use server_time::ServerTime;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, InputFocus, NotifyDetail, NotifyMode,
    PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::hub::Hub;
use crate::base::background;
use crate::client::priority;
use crate::session::controls::{Button, Key, Mouse};

pub const NAME: &str = "XInput2 raw events";
/// X numbers a key this much higher than Linux does.
const KEYCODE_BASE: u32 = 8;
/// Window managers wrap a window in a few frames.
const SEARCH_DEPTH: usize = 4;

type Fallible<T> = Result<T, Box<dyn Error>>;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_WM_NAME, UTF8_STRING, URI_LIST: b"text/uri-list",
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection, XdndStatus,
    }
}

/// The game's window, as seen from a second connection.
#[derive(Clone)]
pub struct Native {
    connection: Arc<RustConnection>,
    root: Window,
    window: Window,
    atoms: Atoms,
}

/// The connection stays open: a bare X server resets when its last client leaves, and refuses the next.
pub fn check_display() -> Result<(), String> {
    x11rb::connect(None).map(std::mem::forget).map_err(|error| error.to_string())
}

pub fn check_raw_input() -> Result<(), String> {
    let (connection, _) = x11rb::connect(None).map_err(|error| error.to_string())?;
    ask_for_xinput(&connection).map_err(|error| error.to_string())
}

/// From version 2.1 on, raw events arrive while a mouse button is held too.
fn ask_for_xinput(connection: &RustConnection) -> Fallible<()> {
    let version = connection.xinput_xi_query_version(2, 2)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 1) {
        return Err("the X server has no XInput 2.1".into());
    }
    Ok(())
}

impl Native {
    pub fn find(title: &str) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection).ok()?.reply().ok()?;
        let mut native = Self { connection: Arc::new(connection), root, window: root, atoms };
        let mut level = vec![root];
        for _ in 0..SEARCH_DEPTH {
            let children =
                |&parent: &Window| Some(native.connection.query_tree(parent).ok()?.reply().ok()?.children);
            level = level.iter().filter_map(children).flatten().collect();
            // Some window managers copy the title to their frame, but not the class.
            let is_ours = |&&window: &&Window| {
                native.property(window, atoms._NET_WM_NAME).is_ok_and(|name| name == title.as_bytes())
                    && native.property(window, AtomEnum::WM_CLASS.into()).is_ok_and(|class| !class.is_empty())
            };
            if let Some(&window) = level.iter().rev().find(is_ours) {
                native.window = window;
                return Some(native);
            }
        }
        None
    }

    fn property(&self, window: Window, name: u32) -> Fallible<Vec<u8>> {
        Ok(self.connection.get_property(false, window, name, AtomEnum::ANY, 0, u32::MAX / 4)?.reply()?.value)
    }

    pub fn set_title(&self, title: &str) {
        for name in [self.atoms._NET_WM_NAME, AtomEnum::WM_NAME.into()] {
            let (mode, kind) = (PropMode::REPLACE, self.atoms.UTF8_STRING);
            let _ = self.connection.change_property8(mode, self.window, name, kind, title.as_bytes());
        }
        let _ = self.connection.flush();
    }

    pub fn letter_on(&self, key: Key) -> Option<char> {
        let mapping =
            self.connection.get_keyboard_mapping((key as u32 + KEYCODE_BASE) as u8, 1).ok()?.reply().ok()?;
        char::from_u32(*mapping.keysyms.first()?)
    }

    /// Starts the thread, and says whether that worked.
    pub fn watch(&self, hub: Hub) -> bool {
        self.try_watch(hub).is_ok()
    }

    fn try_watch(&self, hub: Hub) -> Fallible<()> {
        ask_for_xinput(&self.connection)?;
        let crossing = EventMask::ENTER_WINDOW | EventMask::LEAVE_WINDOW;
        let wanted = crossing | EventMask::FOCUS_CHANGE | EventMask::PROPERTY_CHANGE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(wanted);
        self.connection.change_window_attributes(self.window, &attributes)?.check()?;
        let mut drops = Drops::accept(self)?;
        let is_focused = self.has_focus()?;
        self.select_raw_events(is_focused)?;
        hub.lock().start_focused(is_focused);

        let native = self.clone();
        background::try_spawn("keys", move || {
            priority::hasten_this_thread();
            let mut time = ServerTime::default();
            while let Ok(event) = native.connection.wait_for_event() {
                // A request about a window that is closing may fail, to no harm.
                let _ = native.handle(&event, Instant::now(), &mut time, &hub);
                drops.handle(&event).into_iter().flatten().for_each(|path| hub.lock().dropped(path));
            }
        })?;
        Ok(())
    }

    fn handle(&self, event: &Event, now: Instant, time: &mut ServerTime, hub: &Hub) -> Fallible<()> {
        let focus = |is_focused| {
            hub.lock().focus(is_focused, now);
            self.select_raw_events(is_focused)
        };
        match event {
            Event::XinputRawKeyPress(raw) | Event::XinputRawKeyRelease(raw) => {
                if let Some(key) = Key::from_code(raw.detail.wrapping_sub(KEYCODE_BASE)) {
                    let is_down = matches!(event, Event::XinputRawKeyPress(_));
                    hub.lock().button(Button::Key(key), is_down, time.stamp(raw.time, now));
                }
            }
            Event::XinputRawButtonPress(raw) | Event::XinputRawButtonRelease(raw) => {
                let is_down = matches!(event, Event::XinputRawButtonPress(_));
                if let Some(button) = self.mouse(raw.detail)?
                    && (!is_down || self.has_pointer()?)
                {
                    hub.lock().button(Button::Mouse(button), is_down, time.stamp(raw.time, now));
                }
            }
            // Another program's grab, such as a screen lock's, takes the focus away too.
            Event::FocusOut(out) if out.mode != NotifyMode::GRAB && out.detail == NotifyDetail::POINTER => {
                focus(self.has_focus()?)?;
            }
            Event::FocusOut(_) => focus(false)?,
            Event::FocusIn(into) if into.mode != NotifyMode::WHILE_GRABBED => focus(true)?,
            Event::EnterNotify(crossing) | Event::LeaveNotify(crossing)
                if crossing.mode == NotifyMode::NORMAL && self.focus_follows_pointer()? =>
            {
                focus(matches!(event, Event::EnterNotify(_)))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Raw events tell of keys that are meant for other programs, so they are only asked for with the focus.
    fn select_raw_events(&self, is_focused: bool) -> Fallible<()> {
        let keys = XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_KEY_RELEASE;
        let all = keys | XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE;
        let mask = vec![if is_focused { all } else { 0_u32.into() }];
        let wanted = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask };
        Ok(self.connection.xinput_xi_select_events(self.root, &[wanted])?.check()?)
    }

    fn has_focus(&self) -> Fallible<bool> {
        let is_named = self.connection.get_input_focus()?.reply()?.focus == self.window;
        Ok(is_named || (self.focus_follows_pointer()? && self.has_pointer()?))
    }

    /// As it does where there is no window manager.
    fn focus_follows_pointer(&self) -> Fallible<bool> {
        Ok(self.connection.get_input_focus()?.reply()?.focus == u32::from(InputFocus::POINTER_ROOT))
    }

    /// Whether a click would land on the window, and not beside it or on something in front.
    fn has_pointer(&self) -> Fallible<bool> {
        let mut under = self.root;
        while under != self.window && under != x11rb::NONE {
            under = self.connection.query_pointer(under)?.reply()?.child;
        }
        Ok(under == self.window)
    }

    /// Raw events ignore a left-handed mouse's swap.
    fn mouse(&self, physical: u32) -> Fallible<Option<Mouse>> {
        let mapping = self.connection.get_pointer_mapping()?.reply()?.map;
        Ok(match mapping.get((physical as usize).wrapping_sub(1)) {
            Some(1) => Some(Mouse::Left),
            Some(2) => Some(Mouse::Middle),
            Some(3) => Some(Mouse::Right),
            Some(8) => Some(Mouse::Back),
            Some(9) => Some(Mouse::Forward),
            _ => None,
        })
    }
}
