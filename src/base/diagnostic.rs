//! What people are told when input is wrong.

use std::path::Path;
use std::{fmt, io};

use serde::Serialize;

use crate::base::escape;

/// A message may quote a file, and a file may hold anything.
fn within_limit(mut message: String) -> String {
    const KEPT_BYTES: usize = 4000;
    if message.len() > 2 * KEPT_BYTES {
        let [from, to] = [KEPT_BYTES, message.len() - KEPT_BYTES].map(|at| message.floor_char_boundary(at));
        message.replace_range(from..to, "…");
        message.shrink_to_fit();
    }
    message
}

/// An error that names the file, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Problem {
    /// The file at fault, where one is known.
    pub file: Option<String>,
    /// The line in that file, counted from 1.
    pub line: Option<u32>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: String,
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { file: None, line: None, cause: within_limit(cause.into()), fix: within_limit(fix.into()) }
    }

    /// Names the file, unless a more exact one is named already.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| within_limit(file.as_ref().display().to_string()));
        self
    }

    pub(crate) fn at_line(mut self, line: u32) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn reading(path: impl AsRef<Path>, error: &io::Error) -> Self {
        let (cause, fix) = match error.kind() {
            // Windows says the second of a wildcard that fits nothing.
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => {
                ("there is no such file or folder".into(), "check the path and its spelling")
            }
            io::ErrorKind::PermissionDenied => ("you may not read it".into(), "change its permissions"),
            io::ErrorKind::IsADirectory => ("it is a folder".into(), "name a file inside it"),
            _ => (format!("it cannot be read: {error}"), "check the file and the disk that it is on"),
        };
        Self::new(cause, fix).in_file(path)
    }

    pub(crate) fn writing(path: impl AsRef<Path>, error: &io::Error) -> Self {
        let (cause, fix) = match error.kind() {
            io::ErrorKind::NotFound => {
                ("its folder does not exist".into(), "create the folder, or choose another")
            }
            io::ErrorKind::StorageFull => ("the disk is full".into(), "free some space and try again"),
            io::ErrorKind::IsADirectory => ("it is a folder".into(), "name a file inside it"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                ("you may not write there".into(), "change the folder's permissions, or choose another")
            }
            _ => (format!("it cannot be written: {error}"), "check the path and the disk that it is on"),
        };
        Self::new(cause, fix).in_file(path)
    }

    /// Explains why text could not be parsed, where a zero stands beside each of its first letters.
    pub(crate) fn unmarked_utf16(text: &[u8]) -> Option<Self> {
        let is_letter = |unit: &[u8; 2]| matches!(unit, [0, 1..=255] | [1..=255, 0]);
        let is_utf16 = text.as_chunks().0.first_chunk::<8>()?.iter().all(is_letter);
        is_utf16.then(|| Self::new("the text is UTF-16 with no byte-order mark", "save it as UTF-8"))
    }

    /// File, line and cause, without the fix.
    pub(crate) fn headline(&self) -> String {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        escape::terminal(&(place + &self.cause)).into_owned()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  fix: {}", self.headline(), escape::terminal(&self.fix))
    }
}

/// Something odd in a file that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// The line, counted from 1, or 0 when the warning is about the whole file.
    pub line: u32,
    /// What is odd, and what was done about it.
    pub message: String,
}

/// As in `line 41: the time is no number`, safe to print on a terminal.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line_number() {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&escape::terminal(&self.message))
    }
}

impl Warning {
    pub(crate) fn at_line(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: within_limit(message.into()) }
    }

    pub(crate) fn whole_file(message: impl Into<String>) -> Self {
        Self::at_line(0, message)
    }

    /// Nothing for one about the whole file.
    pub(crate) fn line_number(&self) -> Option<u32> {
        (self.line > 0).then_some(self.line)
    }

    /// `file:line: message`, safe to print on a terminal.
    pub(crate) fn located(&self, file: &str) -> String {
        let line = self.line_number().map_or(String::new(), |line| format!(":{line}"));
        escape::terminal(&format!("{file}{line}: {}", self.message)).into_owned()
    }
}

/// With a capital first letter.
#[cfg(feature = "client")]
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
