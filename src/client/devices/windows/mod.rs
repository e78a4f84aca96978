//! Windows: Raw Input, received by a hidden window on a thread of its own.

#![allow(unsafe_code, reason = "calls into the Windows API")]

mod messages;
mod placement;
pub mod xinput;

use std::num::NonZero;
use std::ptr::{null, null_mut};
use std::sync::mpsc;
use std::time::Instant;

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, Win32WindowHandle, WindowHandle,
};
use windows_sys::Win32::Foundation::{HWND, LPARAM, POINT};
use windows_sys::Win32::Graphics::Gdi::{PtInRect, ScreenToClient};

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VK_TO_VSC_EX, MAPVK_VSC_TO_VK, MapVirtualKeyW, VK_DELETE, VK_DOWN, VK_INSERT,
    VK_PRIOR,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RAWKEYBOARD, RID_INPUT, RIDEV_INPUTSINK,
    RIM_TYPEKEYBOARD, RIM_TYPEMOUSE, RegisterRawInputDevices,
};

use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DispatchMessageW, FindWindowW, GetClientRect, GetCursorPos, GetForegroundWindow,
    GetMessageW, GetSystemMetrics, HWND_MESSAGE, MSG, RI_KEY_BREAK, RI_KEY_E0, RI_KEY_E1, SM_SWAPBUTTON,
    SetWindowTextW, WM_INPUT, WindowFromPoint,
};

use super::Placing;
use super::hub::Hub;
use crate::base::background;
use crate::client::priority;
use crate::session::controls::{Button, Key, Mouse};

pub const NAME: &str = "Raw Input";
const DESKTOP_USAGE_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;
const KEYBOARD_USAGE: u16 = 6;
/// The virtual key of the extra codes that some keys send around their own.
const FAKE_KEY: u16 = 0xff;
/// The high byte of an extended key's scan code.
const EXTENDED: u8 = 0xe0;
/// Up to here, a plain scan code is the Linux event code too.
const LAST_SHARED_CODE: u16 = 88;

/// The game's window. Its handle is kept as a number, so that it can go to another thread.
#[derive(Clone, Copy)]
pub struct Native(usize);

pub fn check_display() -> Result<(), String> {
    Ok(())
}

pub fn check_raw_input() -> Result<(), String> {
    if register() { Ok(()) } else { Err(std::io::Error::last_os_error().to_string()) }
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

impl Native {
    pub fn find(title: &str) -> Option<Self> {
        // SAFETY: the title ends in a zero and outlives the call.
        let window = unsafe { FindWindowW(null(), wide(title).as_ptr()) };
        (!window.is_null()).then_some(Self(window as usize))
    }

    fn handle(self) -> HWND {
        self.0 as HWND
    }

    pub fn set_title(&self, title: &str) {
        // SAFETY: the title ends in a zero and outlives the call.
        unsafe { SetWindowTextW(self.handle(), wide(title).as_ptr()) };
    }

    pub fn place(self, placing: Placing) {
        placement::ask(self.handle(), placing);
    }

    pub fn letter_on(&self, key: Key) -> Option<char> {
        let code = Some(key as u32).filter(|&code| code <= LAST_SHARED_CODE.into())?;
        // SAFETY: the calls take no pointer.
        char::from_u32(unsafe { MapVirtualKeyW(MapVirtualKeyW(code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) })
    }

    /// Starts the thread, and says whether that worked. Call it on the window's own thread.
    pub fn watch(&self, hub: Hub) -> bool {
        let (native, thread_hub, (answer, started)) = (*self, hub.clone(), mpsc::channel());
        background::spawn("keys", move || {
            let is_registered = register();
            let _ = answer.send(is_registered);
            if is_registered {
                native.read_for_ever(&thread_hub);
            }
        });
        let is_started = started.recv() == Ok(true);
        hub.lock().start_focused(has_focus(self.handle()));
        messages::watch(self.handle(), hub);
        is_started
    }

    fn read_for_ever(self, hub: &Hub) {
        let mut message = MSG::default();
        priority::hasten_this_thread();
        // SAFETY: the pointer is to a live message.
        while unsafe { GetMessageW(&mut message, null_mut(), 0, 0) } > 0 {
            let at = Instant::now();
            // Input that is meant for another program is never fetched.
            if message.message == WM_INPUT && self.follow_focus(hub, at) {
                self.read(message.lParam, at, hub);
            }
            // SAFETY: the message is the one just received. Dispatching frees its input.
            unsafe { DispatchMessageW(&message) };
        }
    }

    fn read(self, handle: LPARAM, at: Instant, hub: &Hub) {
        let (mut input, mut size) = (RAWINPUT::default(), size_of::<RAWINPUT>() as u32);
        let header_size = size_of::<RAWINPUTHEADER>() as u32;
        // SAFETY: the handle comes from a `WM_INPUT` that is not dispatched yet, and `size` is the buffer's.
        if unsafe { GetRawInputData(handle as _, RID_INPUT, (&raw mut input).cast(), &mut size, header_size) }
            == u32::MAX
        {
            return;
        }
        if input.header.dwType == RIM_TYPEKEYBOARD {
            // SAFETY: the header says that the union holds a keyboard's data.
            let data = unsafe { input.data.keyboard };
            let is_down = u32::from(data.Flags) & RI_KEY_BREAK == 0;
            if let Some(key) = key_of(&data).filter(|_| !(is_down && messages::is_composing())) {
                hub.lock().button(Button::Key(key), is_down, at);
            }
        } else if input.header.dwType == RIM_TYPEMOUSE {
            // SAFETY: the header says that the union holds a mouse's data.
            let flags = unsafe { input.data.mouse.Anonymous.Anonymous.usButtonFlags };
            if flags != 0 {
                self.click(flags, !input.header.hDevice.is_null(), at, hub);
            }
        }
    }

    /// `flags` has two bits for each button: went down, came up. A left-handed player's buttons come unswapped
    /// from a mouse, and swapped from a touchpad, which names no device.
    fn click(self, flags: u16, is_mouse: bool, at: Instant, hub: &Hub) {
        let mut buttons = [Mouse::Left, Mouse::Right, Mouse::Middle, Mouse::Back, Mouse::Forward];
        // SAFETY: the call takes no pointer.
        if is_mouse && unsafe { GetSystemMetrics(SM_SWAPBUTTON) } != 0 {
            buttons.swap(0, 1);
        }
        for (index, button) in buttons.map(Button::Mouse).into_iter().enumerate() {
            if flags >> (2 * index) & 1 != 0 && self.has_pointer() {
                hub.lock().button(button, true, at);
            }
            if flags >> (2 * index) & 2 != 0 {
                hub.lock().button(button, false, at);
            }
        }
    }

    /// Gives whether the window has the focus. Its own messages wait for a frame, and one that opened behind
    /// another program may get none when it comes to the front.
    fn follow_focus(self, hub: &Hub, at: Instant) -> bool {
        let mut inbox = hub.lock();
        let is_focused = has_focus(self.handle());
        inbox.focus(is_focused, at);
        is_focused
    }

    /// Whether a click would land in the picture, and not on the title bar or another window.
    fn has_pointer(self) -> bool {
        let (mut point, mut area) = (POINT::default(), Default::default());
        // SAFETY: the pointers are to live locals.
        unsafe {
            GetCursorPos(&mut point) != 0
                && WindowFromPoint(point) == self.handle()
                && ScreenToClient(self.handle(), &mut point) != 0
                && GetClientRect(self.handle(), &mut area) != 0
                && PtInRect(&area, point) != 0
        }
    }
}

impl HasWindowHandle for Native {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let handle = Win32WindowHandle::new(NonZero::new(self.0 as isize).ok_or(HandleError::Unavailable)?);
        // SAFETY: the window lasts as long as the process.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

impl HasDisplayHandle for Native {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::windows())
    }
}

fn has_focus(window: HWND) -> bool {
    // SAFETY: the call takes no argument.
    unsafe { GetForegroundWindow() == window }
}

/// Sends raw keyboard and mouse input to a new hidden window of this thread.
fn register() -> bool {
    let (class, none) = (wide("STATIC"), null_mut());
    // SAFETY: the class is a system one whose name outlives the call; every other pointer may be null.
    let window = unsafe {
        CreateWindowExW(0, class.as_ptr(), null(), 0, 0, 0, 0, 0, HWND_MESSAGE, none, none, null())
    };
    let devices = [KEYBOARD_USAGE, MOUSE_USAGE].map(|usage| RAWINPUTDEVICE {
        usUsagePage: DESKTOP_USAGE_PAGE,
        usUsage: usage,
        dwFlags: RIDEV_INPUTSINK,
        hwndTarget: window,
    });
    let size = size_of::<RAWINPUTDEVICE>() as u32;
    // SAFETY: the count and the size are those of `devices`.
    !window.is_null() && unsafe { RegisterRawInputDevices(devices.as_ptr(), devices.len() as u32, size) } != 0
}

fn key_of(data: &RAWKEYBOARD) -> Option<Key> {
    let has = |flag: u32| u32::from(data.Flags) & flag != 0;
    if data.VKey == FAKE_KEY || has(RI_KEY_E1) {
        return None;
    }
    if data.MakeCode != 0 {
        return key_at(data.MakeCode, has(RI_KEY_E0));
    }
    // Programs that press keys, such as on-screen keyboards, may name only the virtual key.
    // SAFETY: the call takes no pointer.
    let [code, prefix, ..] = unsafe { MapVirtualKeyW(data.VKey.into(), MAPVK_VK_TO_VSC_EX) }.to_le_bytes();
    // It gives the arrows and the keys above them the codes of their twins on the number pad.
    let moves = (VK_PRIOR..=VK_DOWN).contains(&data.VKey) || matches!(data.VKey, VK_INSERT | VK_DELETE);
    key_at(code.into(), moves || prefix == EXTENDED || has(RI_KEY_E0))
}

fn key_at(scan_code: u16, is_extended: bool) -> Option<Key> {
    if !is_extended {
        return Key::from_code(scan_code.into()).filter(|_| scan_code <= LAST_SHARED_CODE);
    }
    Some(match scan_code {
        0x1c => Key::NumpadEnter,
        0x1d => Key::RightControl,
        0x35 => Key::NumpadSlash,
        0x38 => Key::RightAlt,
        0x47 => Key::Home,
        0x48 => Key::Up,
        0x49 => Key::PageUp,
        0x4b => Key::Left,
        0x4d => Key::Right,
        0x4f => Key::End,
        0x50 => Key::Down,
        0x51 => Key::PageDown,
        0x52 => Key::Insert,
        0x53 => Key::Delete,
        0x5b => Key::LeftSuper,
        0x5c => Key::RightSuper,
        0x5d => Key::Menu,
        _ => return None,
    })
}
