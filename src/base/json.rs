//! What the versioned JSON files share: a header, plain errors, and a layout that diffs well.

use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use serde_json::ser::Formatter;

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
                Err(Problem::unmarked_utf16(text.as_bytes()).unwrap_or_else(|| self.damaged(text, &error)))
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

    fn damaged(&self, text: &str, error: &serde_json::Error) -> Problem {
        let noun = self.noun;
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
        let cause = match error.classify() {
            _ if text.trim().is_empty() => return Problem::new("the file is empty", self.remedy),
            Category::Eof => format!("the {noun} is truncated: the file ends in the middle of its JSON"),
            Category::Data => format!("the {noun} is damaged: {message}"),
            Category::Syntax | Category::Io => {
                format!("this is not valid JSON, as a {noun} must be: {message}")
            }
        };
        Problem::new(cause, self.remedy).at_line(u32::try_from(error.line()).unwrap_or(u32::MAX))
    }
}

/// JSON with a line for each top-level key and each row of a list, and a final newline.
pub(crate) fn to_rows(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, RowFormatter::default());
    value.serialize(&mut serializer).expect("our types have string keys, and memory is writable");
    bytes.push(b'\n');
    String::from_utf8(bytes).expect("serde_json writes UTF-8")
}

/// Breaks lines in every container that is not inside a list, so each row of a list is one line.
#[derive(Default)]
struct RowFormatter {
    depth: usize,
    /// The depth of the outermost open list.
    list_depth: Option<usize>,
    is_empty: bool,
}

impl RowFormatter {
    fn breaks_lines(&self) -> bool {
        self.list_depth.is_none_or(|depth| depth == self.depth)
    }

    fn open<W: ?Sized + io::Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        out.write_all(bracket)
    }

    fn close<W: ?Sized + io::Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.breaks_lines() && !self.is_empty {
            write!(out, "\n{:1$}", "", self.depth - 1)?;
        }
        self.list_depth.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
        self.is_empty = false;
        out.write_all(bracket)
    }

    fn separate<W: ?Sized + io::Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        let comma = if is_first { "" } else { "," };
        match (self.breaks_lines(), is_first) {
            (true, _) => write!(out, "{comma}\n{:1$}", "", self.depth),
            (false, false) => out.write_all(b", "),
            (false, true) => Ok(()),
        }
    }
}

impl Formatter for RowFormatter {
    fn begin_array<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.list_depth.get_or_insert(self.depth + 1);
        self.open(out, b"[")
    }

    fn end_array<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_array_value<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn begin_object<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
