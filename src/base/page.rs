//! Calls the page's scripts. `web/src/bridge.js` is the other end, and `web/src/main.js` lists the names.
//!
//! Arguments and answers travel as JSON, and contents as bytes.

#![allow(unsafe_code, reason = "the functions that the page gives to the program")]

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// `performance.now()`.
    pub(super) safe fn milliseconds() -> f64;
    /// Gives the length of the answer, or of a failure's text with its bits inverted.
    fn call(request: *const u8, request_length: usize, data: *const u8, data_length: usize) -> isize;
    fn take_answer(into: *mut u8);
}

/// `arguments` is a tuple or an array. `data` follows them.
pub(crate) fn exchange(name: &str, arguments: impl Serialize, data: &[u8]) -> Result<Vec<u8>, String> {
    let request = serde_json::to_vec(&(name, arguments)).map_err(|error| error.to_string())?;
    // SAFETY: the page only reads the two slices, and within the call.
    let length = unsafe { call(request.as_ptr(), request.len(), data.as_ptr(), data.len()) };
    let mut answer = vec![0; length.max(!length) as usize];
    // SAFETY: the page writes as many bytes as it has just announced.
    unsafe { take_answer(answer.as_mut_ptr()) };
    if length < 0 { Err(String::from_utf8_lossy(&answer).into()) } else { Ok(answer) }
}

pub(crate) fn ask<T: DeserializeOwned>(name: &str, arguments: impl Serialize) -> T {
    let read = |answer: Vec<u8>| serde_json::from_slice(&answer).map_err(|error| error.to_string());
    exchange(name, arguments, &[])
        .and_then(read)
        .unwrap_or_else(|why| panic!("the page's `{name}` has failed: {why}"))
}

/// The page logs a failure itself.
pub(crate) fn send(name: &str, arguments: impl Serialize, data: &[u8]) {
    let _ = exchange(name, arguments, data);
}

pub(crate) fn tell(name: &str, arguments: impl Serialize) {
    send(name, arguments, &[]);
}
