//! The window's size and place. The window library knows nothing of scaling or of a second display, and forgets
//! where the window was before it filled the screen.

use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, PoisonError};

use windows_sys::Win32::Foundation::{HWND, LPARAM, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, SC_SCREENSAVE,
};
use windows_sys::Win32::UI::HiDpi::GetDpiForWindow;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetClientRect, GetWindowLongW, GetWindowPlacement, GetWindowRect, IsZoomed, PostMessageW,
    SC_MONITORPOWER, SW_RESTORE, SWP_FRAMECHANGED, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER,
    SetWindowLongW, SetWindowPlacement, SetWindowPos, ShowWindow, USER_DEFAULT_SCREEN_DPI, WINDOWPLACEMENT,
    WM_APP, WM_DPICHANGED, WM_SYSCOMMAND, WS_OVERLAPPEDWINDOW,
};

use crate::client::devices::Placing;

const SET_SIZE: u32 = WM_APP;
const FILL_SCREEN: u32 = WM_APP + 1;
const LEAVE_SCREEN: u32 = WM_APP + 2;
const QUIETLY: u32 = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;

/// Where the window was, while it fills the screen.
static BEFORE: Mutex<Option<WINDOWPLACEMENT>> = Mutex::new(None);

fn before() -> MutexGuard<'static, Option<WINDOWPLACEMENT>> {
    BEFORE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is done between two frames, since the window library is not ready for a resize within one.
pub fn ask(window: HWND, placing: Placing) {
    let (message, (width, height)) = match placing {
        Placing::Size(size) => (SET_SIZE, size),
        Placing::FullScreen => (FILL_SCREEN, (0, 0)),
        Placing::Windowed(_) => (LEAVE_SCREEN, (0, 0)),
    };
    // SAFETY: the parameters are plain numbers.
    unsafe { PostMessageW(window, message, width as WPARAM, height as LPARAM) };
}

/// Gives whether the message is dealt with.
///
/// # Safety
/// The arguments are those of a message to the window's procedure.
pub unsafe fn answer(window: HWND, message: u32, w: WPARAM, l: LPARAM) -> bool {
    let is_full = before().is_some();
    match message {
        SET_SIZE => set_size(window, [w as i32, l as i32]),
        FILL_SCREEN if !is_full => fill_screen(window),
        LEAVE_SCREEN => leave_screen(window),
        WM_DPICHANGED if is_full => move_to(window, monitor_of(window).rcMonitor),
        // SAFETY: this message points to the rectangle that suits the new scale.
        WM_DPICHANGED => move_to(window, unsafe { *(l as *const RECT) }),
        WM_SYSCOMMAND => return is_full && matches!(w as u32 & 0xfff0, SC_SCREENSAVE | SC_MONITORPOWER),
        _ => return false,
    }
    true
}

fn monitor_of(window: HWND) -> MONITORINFO {
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the pointer is to a live local that states its size.
    unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut monitor) };
    monitor
}

fn size_of_rect(rect: RECT) -> [i32; 2] {
    [rect.right - rect.left, rect.bottom - rect.top]
}

fn move_to(window: HWND, rect: RECT) {
    let [width, height] = size_of_rect(rect);
    // SAFETY: with these flags the call needs no other window.
    unsafe { SetWindowPos(window, null_mut(), rect.left, rect.top, width, height, QUIETLY) };
}

/// At the display's scale, or as large as fits in that shape, and in the middle.
fn set_size(window: HWND, wanted: [i32; 2]) {
    let (mut outer, mut inner) = Default::default();
    // SAFETY: the pointers are to live locals.
    let dpi = unsafe {
        if IsZoomed(window) != 0 {
            ShowWindow(window, SW_RESTORE);
        }
        GetWindowRect(window, &mut outer);
        GetClientRect(window, &mut inner);
        GetDpiForWindow(window)
    };
    let work = monitor_of(window).rcWork;
    let [outer, inner, room] = [outer, inner, work].map(size_of_rect);
    let frame = [0, 1].map(|axis| outer[axis] - inner[axis]);
    let most = [0, 1].map(|axis| f64::from(room[axis] - frame[axis]) / f64::from(wanted[axis].max(1)));
    let scale = (f64::from(dpi) / f64::from(USER_DEFAULT_SCREEN_DPI)).min(most[0]).min(most[1]);
    let [width, height] = [0, 1].map(|axis| (f64::from(wanted[axis]) * scale).round() as i32 + frame[axis]);
    let (left, top) = (work.left + (room[0] - width) / 2, work.top + (room[1] - height) / 2);
    move_to(window, RECT { left, top, right: left + width, bottom: top + height });
}

fn set_frame(window: HWND, has_frame: bool) {
    let frame = WS_OVERLAPPEDWINDOW as i32;
    // SAFETY: the calls take no pointer.
    unsafe {
        SetWindowLongW(
            window,
            GWL_STYLE,
            GetWindowLongW(window, GWL_STYLE) & !frame | if has_frame { frame } else { 0 },
        )
    };
}

fn fill_screen(window: HWND) {
    let mut placement = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
    // SAFETY: the pointer is to a live local that states its size.
    unsafe { GetWindowPlacement(window, &mut placement) };
    *before() = Some(placement);
    set_frame(window, false);
    move_to(window, monitor_of(window).rcMonitor);
}

fn leave_screen(window: HWND) {
    let Some(placement) = before().take() else { return };
    set_frame(window, true);
    // SAFETY: the placement is one that the system gave, and with these flags no other window is needed.
    unsafe {
        SetWindowPlacement(window, &placement);
        SetWindowPos(window, null_mut(), 0, 0, 0, 0, QUIETLY | SWP_NOMOVE | SWP_NOSIZE);
    }
}
