//! Faults outside Rust's own checks, as in a graphics driver.
//!
//! A signal's handler may do almost nothing, so it wakes a thread that has been waiting for it.

#![allow(unsafe_code, reason = "system calls that the standard library does not offer")]

use std::io::{self, Read};
use std::os::fd::IntoRawFd;
use std::sync::atomic::{AtomicI32, Ordering};

use crate::base::background;

const SIGNALS: [(i32, &str); 5] = [
    (libc::SIGSEGV, "a bad memory access (SIGSEGV)"),
    (libc::SIGBUS, "a bad memory access (SIGBUS)"),
    (libc::SIGILL, "an illegal instruction (SIGILL)"),
    (libc::SIGFPE, "an arithmetic fault (SIGFPE)"),
    (libc::SIGABRT, "a library has given up (SIGABRT)"),
];
/// The broken thread may hold a lock that the log needs. After this long the process ends without one.
const PATIENCE_SECONDS: u32 = 10;

static PIPE: AtomicI32 = AtomicI32::new(-1);

pub fn watch() {
    #[cfg(target_os = "linux")]
    // SAFETY: the function lives for ever.
    unsafe {
        libc::atexit(at_exit)
    };
    let Ok((mut reader, writer)) = io::pipe() else { return };
    let wait = move || {
        let mut signal = [0];
        if reader.read_exact(&mut signal).is_ok() {
            let why =
                SIGNALS.iter().find(|(number, _)| *number == i32::from(signal[0])).map_or("", |(_, why)| why);
            let report = super::crashed(why, "");
            // SAFETY: the call takes no pointer.
            unsafe { libc::alarm(0) };
            report.end();
        }
    };
    if background::try_spawn("crashes", wait).is_err() {
        return;
    }
    PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
    for (signal, _) in SIGNALS {
        // SAFETY: the action is plain numbers and a function that lives for ever, and it outlives the call.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            (action.sa_sigaction, action.sa_flags) = (handle as *const () as usize, libc::SA_ONSTACK);
            libc::sigaction(signal, &raw const action, std::ptr::null_mut());
        }
    }
}

extern "C" fn handle(signal: i32) {
    // SAFETY: a handler may call these three, and the pointer is to one live byte.
    unsafe {
        libc::alarm(PATIENCE_SECONDS);
        libc::write(PIPE.load(Ordering::Relaxed), [signal as u8].as_ptr().cast(), 1);
        loop {
            libc::pause();
        }
    }
}

/// At an error, Xlib prints it and ends the process.
#[cfg(target_os = "linux")]
extern "C" fn at_exit() {
    if !super::IS_ENDING.load(Ordering::Relaxed) {
        let report =
            if super::HAS_WINDOW.load(Ordering::Relaxed) { super::crashed } else { super::no_window };
        let report = report("the display's server has refused it, or is gone", "");
        report.show();
        // SAFETY: the call takes no pointer. Unlike `exit`, it may be made from here.
        unsafe { libc::_exit(report.status) };
    }
}
