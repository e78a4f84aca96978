//! macOS: files that are dropped on the window or opened with the app.
//!
//! The window library hears of no opened file, and loses a dropped folder, since it tries to read what is dropped.

#![allow(unsafe_code, reason = "calls into the Objective-C runtime")]

use std::ffi::{CStr, OsStr, c_char};
use std::mem::transmute;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use objc2::runtime::{AnyClass, AnyObject, Bool, Imp, Sel};
use objc2::{class, ffi, msg_send, sel};

type Id = *mut AnyObject;
type OpenUrls = unsafe extern "C-unwind" fn(Id, Sel, Id, Id);
type PerformDrop = unsafe extern "C-unwind" fn(Id, Sel, Id) -> Bool;

static ARRIVED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn arrived() -> Vec<PathBuf> {
    std::mem::take(&mut ARRIVED.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Call it before the window opens. The application's delegate is yet to be made, and inherits this.
pub fn take_opened_files() {
    // SAFETY: the function has the signature that the types spell, and that AppKit calls this method with.
    unsafe {
        define(class!(NSObject), sel!(application:openURLs:), transmute::<OpenUrls, Imp>(open_urls), c"v@:@@")
    };
}

/// Call it once the window is open.
pub fn take_drops() {
    // SAFETY: the view lives as long as the window. The function has the signature of the method that it replaces.
    unsafe {
        let view = &*macroquad::miniquad::window::apple_view().cast::<AnyObject>();
        define(
            view.class(),
            sel!(performDragOperation:),
            transmute::<PerformDrop, Imp>(perform_drop),
            c"B@:@",
        );
    }
}

unsafe fn define(class: &AnyClass, name: Sel, method: Imp, types: &CStr) {
    // SAFETY: a class lives for ever, and the caller vouches for the method's types.
    unsafe { ffi::class_replaceMethod(std::ptr::from_ref(class).cast_mut(), name, method, types.as_ptr()) };
}

unsafe extern "C-unwind" fn open_urls(_: Id, _: Sel, _application: Id, urls: Id) {
    // SAFETY: AppKit gives an array of URLs.
    unsafe { take(urls) };
}

unsafe extern "C-unwind" fn perform_drop(_: Id, _: Sel, drag: Id) -> Bool {
    // SAFETY: AppKit gives a dragging info, whose pasteboard gives an array of URLs, or nil.
    unsafe {
        let board: Id = msg_send![drag, draggingPasteboard];
        let classes: Id = msg_send![class!(NSArray), arrayWithObject: std::ptr::from_ref(class!(NSURL)).cast::<AnyObject>()];
        Bool::new(take(
            msg_send![board, readObjectsForClasses: classes, options: std::ptr::null_mut::<AnyObject>()],
        ))
    }
}

/// `urls` is an array of URLs, or nil. Gives whether it held any.
unsafe fn take(urls: Id) -> bool {
    // SAFETY: these are methods of NSArray and NSURL. A file's URL gives a C string, which is copied at once.
    unsafe {
        let count: usize = if urls.is_null() { 0 } else { msg_send![urls, count] };
        for index in 0..count {
            let url: Id = msg_send![urls, objectAtIndex: index];
            if msg_send![url, isFileURL] {
                let path: *const c_char = msg_send![url, fileSystemRepresentation];
                let path = OsStr::from_bytes(CStr::from_ptr(path).to_bytes()).into();
                ARRIVED.lock().unwrap_or_else(PoisonError::into_inner).push(path);
            }
        }
        count > 0
    }
}
