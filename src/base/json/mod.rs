//! What the versioned JSON files share: a header, plain errors, and a layout that diffs well.

mod by_hand;
mod long_strings;
mod rows;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

pub(crate) use by_hand::{unknown_keys, whole};
pub(crate) use long_strings::with_short_strings;
pub(crate) use rows::to_rows;

use crate::base::diagnostic::Problem;

/// A kind of file, as its `format` and `version` keys name it.
pub(crate) struct Format {
    pub name: &'static str,
    /// The newest version that this program reads, and the one that it writes.
    pub version: u32,
    /// What people call such a file.
    pub noun: &'static str,
    /// How to get a sound one.
    pub remedy: &'static str,
    pub mix_up: Option<MixUp>,
}

/// Another kind that people give in its place, and what to do with that.
pub(crate) struct MixUp {
    pub name: &'static str,
    pub noun: &'static str,
    pub usage: &'static str,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    #[serde(default, deserialize_with = "whole")]
    version: Option<u64>,
}

impl Format {
    /// Parses a whole file. `header` gives its `format` and `version`.
    pub fn parse<T: DeserializeOwned>(
        &self,
        text: &str,
        header: fn(&T) -> (&str, u64),
    ) -> Result<T, Problem> {
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text) {
            Ok(file) => {
                let (name, version) = header(&file);
                self.check(name, version).map(|()| file)
            }
            Err(error) => {
                // Another format, or a later version, explains the failure better than its first odd key.
                if let Ok(Header { format, version }) = serde_json::from_str(text) {
                    self.check(&format.unwrap_or_default(), version.unwrap_or(1))?;
                }
                Err(Problem::unmarked_utf16(text.as_bytes())
                    .unwrap_or_else(|| self.damaged::<T>(text, &error)))
            }
        }
    }

    pub fn check(&self, name: &str, version: u64) -> Result<(), Problem> {
        let Self { noun, remedy, .. } = *self;
        if let Some(other) = self.mix_up.as_ref().filter(|other| other.name == name) {
            Err(Problem::new(format!("this is a {}, not a {noun}", other.noun), other.usage))
        } else if name != self.name {
            let found = if name.is_empty() {
                "it has no `format`".into()
            } else {
                format!("its `format` is \"{name}\"")
            };
            Err(Problem::new(
                format!("this is not a {noun}: {found}, where \"{}\" belongs", self.name),
                remedy,
            ))
        } else if version > self.version.into() {
            let cause = format!(
                "this {noun} has version {version}, and this Beatlane reads up to version {}",
                self.version
            );
            Err(Problem::new(cause, "update Beatlane"))
        } else if version == 0 {
            Err(Problem::new(format!("this {noun} has version 0, which does not exist"), remedy))
        } else {
            Ok(())
        }
    }

    fn damaged<T: DeserializeOwned>(&self, text: &str, error: &serde_json::Error) -> Problem {
        let noun = self.noun;
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
        let cause = match error.classify() {
            _ if text.trim().is_empty() => return Problem::new("the file is empty", self.remedy),
            Category::Eof => format!("the {noun} is truncated: the file ends in the middle of its JSON"),
            Category::Data => {
                let key = by_hand::key_at_fault::<T>(text).map(|key| format!("in `{key}`, "));
                format!(
                    "the {noun} is damaged: {}{}",
                    key.unwrap_or_default(),
                    by_hand::in_plain_words(message)
                )
            }
            Category::Syntax | Category::Io => {
                format!("this is not valid JSON, as a {noun} must be: {message}")
            }
        };
        Problem::new(cause, self.remedy).at_line(u32::try_from(error.line()).unwrap_or(u32::MAX))
    }
}
