//! What people and scripts get wrong when they write our JSON.

use std::cell::Cell;
use std::io::{self, Read};

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_ignored::Path;
use serde_json::Value;

use crate::base::diagnostic::Warning;
use crate::base::text::closest;

/// Further ones are only counted.
const MAX_WARNINGS: usize = 1000;

/// For `deserialize_with`: reads an integer, also from `1.0`.
pub(crate) fn whole<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let integer = value.as_f64().filter(|&number| value.is_f64() && number as i64 as f64 == number);
    T::deserialize(integer.map_or(value, |number| Value::from(number as i64))).map_err(de::Error::custom)
}

/// Where reading `text` fails, as in `objects[3].hits`.
pub(super) fn key_at_fault<T: DeserializeOwned>(text: &str) -> Option<String> {
    let error =
        serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)).err()?;
    error.path().iter().next().map(|_| error.path().to_string())
}

/// A message of serde's, without Rust's names for numbers.
pub(super) fn in_plain_words(message: &str) -> String {
    match message.rsplit_once("expected ") {
        Some((found, "f64")) => format!("{found}expected a number"),
        Some((found, "u32")) => format!("{found}expected a whole number from 0 to {}", u32::MAX),
        Some((found, "u64" | "usize" | "i64")) => format!("{found}expected a whole number"),
        _ => message.into(),
    }
}

/// A warning for each key that `T` passes over, with the one of `known` that may be meant.
pub(crate) fn unknown_keys<T: DeserializeOwned>(text: &str, known: &[&str]) -> Vec<Warning> {
    // The parser has read no further than the key's value when it reports it.
    let (line, mut warnings, mut unlisted) = (Cell::new(1), Vec::new(), 0);
    let reader =
        CountingLines { rest: text.trim_start_matches('\u{feff}').as_bytes(), line: &line, is_new: false };
    let _ =
        serde_ignored::deserialize::<_, _, T>(&mut serde_json::Deserializer::from_reader(reader), |path| {
            let Path::Map { key, .. } = path else { return };
            if warnings.len() == MAX_WARNINGS {
                return unlisted += 1;
            }
            let hint = match closest(&key, known.iter().copied()) {
                Some(meant) if meant == key => "; it belongs elsewhere".into(),
                Some(meant) => format!("; did you mean `{meant}`?"),
                None => String::new(),
            };
            warnings.push(Warning::at_line(
                line.get(),
                format!("the key `{key}` is unknown here, and is left out{hint}"),
            ));
        });
    warnings.extend((unlisted > 0).then(|| Warning::whole_file(format!("{unlisted} more keys are unknown"))));
    warnings
}

struct CountingLines<'a> {
    rest: &'a [u8],
    /// That of the latest byte.
    line: &'a Cell<u32>,
    /// Whether the next byte starts a line.
    is_new: bool,
}

impl Read for CountingLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.rest.read(buffer)?;
        for &byte in &buffer[..length] {
            self.line.update(|line| line + u32::from(self.is_new));
            self.is_new = byte == b'\n';
        }
        Ok(length)
    }
}
