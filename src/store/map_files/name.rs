//! File names as maps and archives write them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::base::text::{legacy_encodings, legacy_readings};

/// The folders and file of a relative name, or nothing if it is empty or would leave its folder.
pub(super) fn parts(name: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    for part in name.trim().trim_matches('"').split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            // On Windows, `C:` starts over at a drive and `.. ` is `..`.
            _ if part.get(1..2) == Some(":") && cfg!(windows) => return None,
            _ if part.trim_matches(['.', ' ']).is_empty() || part.contains('\0') => return None,
            _ => parts.push(part),
        }
    }
    (!parts.is_empty()).then_some(parts)
}

/// What all spellings of a name have in common. macOS stores an accent apart from its letter.
pub(super) fn key(parts: &[&str]) -> String {
    let name = parts.join("/").to_lowercase();
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// Finds a name that was stored in a legacy code page, or garbled by a tool that took it for another.
///
/// A name is too short to tell its code page by, but the map says what it should be.
#[derive(Debug)]
pub(super) struct Recoded<T>(HashMap<Vec<u8>, T>);

impl<T: Clone> Recoded<T> {
    pub fn of<'a>(stored: impl Iterator<Item = (&'a [u8], T)>) -> Self {
        let mut index = HashMap::new();
        for (name, value) in stored.filter(|(name, _)| !name.is_ascii()) {
            for form in forms(name) {
                index.entry(form).or_insert_with(|| value.clone());
            }
        }
        Self(index)
    }

    pub fn find(&self, name: &str) -> Option<&T> {
        forms(name.as_bytes()).iter().find_map(|form| self.0.get(form))
    }
}

/// The bytes that a name may once have been. Two names that share any are taken for one.
fn forms(name: &[u8]) -> Vec<Vec<u8>> {
    /// No file system takes a longer one, and each form costs memory.
    const MAX_BYTES: usize = 1024;
    let mut forms = match str::from_utf8(name) {
        _ if name.len() > MAX_BYTES => Vec::new(),
        Ok(text) => {
            let composed: String = text.nfc().collect();
            [vec![key(&[text]).into_bytes(), name.into()], legacy_encodings(&composed)].concat()
        }
        Err(_) => {
            let readings = legacy_readings(name).into_iter().map(|text| key(&[&text]).into_bytes());
            readings.chain([name.into()]).collect()
        }
    };
    // This also changes the second byte of some letters, but on both sides alike.
    for byte in forms.iter_mut().flatten() {
        *byte = if *byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
    }
    forms
}
