//! JSON laid out so that it diffs well.

use std::io;

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::base::escape;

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
    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        out.write_all(escape::json(text).as_bytes())
    }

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
