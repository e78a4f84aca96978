//! Whether anybody reads what the game prints.

#![cfg_attr(windows, allow(unsafe_code, reason = "calls into the Windows API"))]

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(windows)]
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList,
};

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

/// How the game was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// By `open`, as the desktop's menu and its file types do.
    Desktop,
    /// With no command, as by a double click.
    Bare,
    Command,
}

/// Call it before anything is printed. A program that opens no console of its own has to ask for its parent's.
pub(crate) fn attach() {
    #[cfg(windows)]
    // SAFETY: the call takes no pointer. It fails to no harm where there is a console already, or none to join.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

pub(crate) fn note_start(start: Start) {
    IS_UNREAD.store(is_unread(start), Ordering::Relaxed);
}

pub(super) fn is_read() -> bool {
    !IS_UNREAD.load(Ordering::Relaxed)
}

/// A build for the terminal gets a console at a double click, which is closed here.
#[cfg(windows)]
fn is_unread(start: Start) -> bool {
    use std::os::windows::io::AsRawHandle;

    let mut processes = [0; 2];
    // SAFETY: the count is that of the list.
    let is_alone = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1;
    // SAFETY: the call takes no argument.
    let is_closed = start != Start::Command && is_alone && unsafe { FreeConsole() } != 0;
    is_closed || std::io::stderr().as_raw_handle().is_null()
}

/// A file or a pipe is somebody's, unless the desktop has started the game and keeps its own log there.
#[cfg(unix)]
fn is_unread(start: Start) -> bool {
    use std::io::IsTerminal;
    use std::os::unix::fs::FileTypeExt;

    let is_kept =
        std::fs::metadata("/dev/stderr").is_ok_and(|about| about.is_file() || about.file_type().is_fifo());
    !std::io::stderr().is_terminal() && (start == Start::Desktop || start == Start::Bare && !is_kept)
}
