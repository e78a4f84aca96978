//! Faults outside Rust's own checks, as in a graphics driver.

#![allow(unsafe_code, reason = "calls into the Windows API")]

use std::backtrace::Backtrace;

use windows_sys::Win32::System::Diagnostics::Debug::{EXCEPTION_POINTERS, SetUnhandledExceptionFilter};

pub fn watch() {
    // SAFETY: the filter lives for ever.
    unsafe { SetUnhandledExceptionFilter(Some(filter)) };
}

unsafe extern "system" fn filter(pointers: *const EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system gives a filter both structures, for the length of the call.
    let record = unsafe { *(*pointers).ExceptionRecord };
    let why = format!("exception {:#x} at {:?}", record.ExceptionCode, record.ExceptionAddress);
    super::crashed(&why, &Backtrace::force_capture().to_string()).end()
}
