//! Sees the messages of the game's window before the window library does.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_MENU, VK_PROCESSKEY, VK_SHIFT};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    WA_INACTIVE, WM_ACTIVATE, WM_DROPFILES, WM_IME_ENDCOMPOSITION, WM_IME_STARTCOMPOSITION, WM_KEYDOWN,
    WM_KILLFOCUS, WM_NCACTIVATE,
};

use super::{has_focus, placement};
use crate::client::devices::hub::Hub;

/// There is one window in a process.
static HUB: OnceLock<Hub> = OnceLock::new();
static IS_COMPOSING: AtomicBool = AtomicBool::new(false);

/// Call it on the window's own thread.
pub fn watch(window: HWND, hub: Hub) {
    let _ = HUB.set(hub);
    // SAFETY: the procedure lives for ever, and this is the thread that made the window.
    unsafe { SetWindowSubclass(window, Some(intercept), 0, 0) };
}

/// Whether keys are the input method's, which is putting a word together. Raw Input gets them all the same, and
/// before the window does, so the Enter that commits the word still finds this set.
pub fn is_composing() -> bool {
    IS_COMPOSING.load(Ordering::Relaxed)
}

/// The library would send no event for a change of the focus, and panic on a dropped folder.
unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    w: WPARAM,
    l: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    match (message, HUB.get()) {
        // A window can be active without being in front. Both messages have zero here when it is not active.
        (WM_ACTIVATE | WM_NCACTIVATE, Some(hub)) => {
            let is_active = w as u32 & 0xffff != WA_INACTIVE;
            hub.lock().focus(is_active && has_focus(window), Instant::now());
        }
        (WM_DROPFILES, Some(hub)) => {
            let drop = w as HDROP;
            // SAFETY: the message's parameter is a drop handle, which is ours to read and then to finish.
            // Each buffer is as long as the call is told.
            unsafe {
                for index in 0..DragQueryFileW(drop, u32::MAX, null_mut(), 0) {
                    let mut path = vec![0; DragQueryFileW(drop, index, null_mut(), 0) as usize + 1];
                    let length = DragQueryFileW(drop, index, path.as_mut_ptr(), path.len() as u32);
                    hub.lock().dropped(OsString::from_wide(&path[..length as usize]).into());
                }
                DragFinish(drop);
            }
            return 0;
        }
        (WM_IME_STARTCOMPOSITION, _) => IS_COMPOSING.store(true, Ordering::Relaxed),
        (WM_IME_ENDCOMPOSITION | WM_KILLFOCUS, _) => IS_COMPOSING.store(false, Ordering::Relaxed),
        // Should the end have been missed, a key that the input method lets through says so too.
        (WM_KEYDOWN, _) if w != WPARAM::from(VK_PROCESSKEY) && !is_modifier(w) => {
            IS_COMPOSING.store(false, Ordering::Relaxed)
        }
        // SAFETY: the arguments are those that the system gave.
        _ if unsafe { placement::answer(window, message, w, l) } => return 0,
        _ => {}
    }
    // SAFETY: the arguments are those that the system gave.
    unsafe { DefSubclassProc(window, message, w, l) }
}

fn is_modifier(key: WPARAM) -> bool {
    (VK_SHIFT.into()..=VK_MENU.into()).contains(&key)
}
