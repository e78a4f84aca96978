//! Results go to standard output; warnings and progress to standard error. A closed pipe is no error.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;

use serde::Serialize;

use crate::base::diagnostic::{Problem, Warning};
use crate::base::json;

/// More would bury the result; `check` prints them all.
const MAX_WARNINGS_SHOWN: usize = 10;
const KEPT_NOTES: usize = 100;

static LATEST_NOTES: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

/// Writes `text` as it is. Text from maps goes through [`crate::base::escape::terminal`] first.
pub fn print(text: &str) -> Result<(), Problem> {
    print_bytes(text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Result<(), Problem> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::writing("standard output", &error))
        }
        _ => Ok(()),
    }
}

/// JSON with a line for each key, and for each row of a list.
pub fn print_json(value: &impl Serialize) -> Result<(), Problem> {
    print(&json::to_rows(value))
}

/// A line on standard error.
pub fn note(line: impl Display) {
    let line = line.to_string();
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
    #[cfg(web)]
    super::page::tell("console.note", [&line]);
    if let Ok(mut notes) = LATEST_NOTES.try_lock() {
        notes.push_back(line);
        let excess = notes.len().saturating_sub(KEPT_NOTES);
        notes.drain(..excess);
    }
}

/// For the log of a crash.
#[cfg(feature = "client")]
pub fn latest_notes() -> Vec<String> {
    LATEST_NOTES.try_lock().map(|notes| notes.iter().cloned().collect()).unwrap_or_default()
}

pub fn error(problem: &Problem) {
    note(format_args!("error: {problem}"));
}

/// Something went wrong, and the command goes on.
pub fn warning(problem: &Problem) {
    note(format_args!("warning: {problem}"));
}

pub fn warnings(warnings: impl Iterator<Item = impl Display>) {
    let mut warnings = warnings.fuse();
    warnings.by_ref().take(MAX_WARNINGS_SHOWN).for_each(|warning| note(format_args!("warning: {warning}")));
    if let more @ 1.. = warnings.count() {
        note(format_args!("warning: and {more} more"));
    }
}

pub fn file_warnings<'a>(file: &str, of_file: impl Iterator<Item = &'a Warning>) {
    warnings(of_file.map(|warning| warning.located(file)));
}

/// "1 replay", "2 replays".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
