//! Packs maps into an `.osz`, with the files that they need and no others.

mod difficulty;
mod for_osu;
mod set;

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

pub(crate) use difficulty::difficulty;
pub(crate) use set::set;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::map::Map;
use super::map_files::{MapFiles, entry_name};
use crate::base::diagnostic::Problem;
use crate::formats::original::FileSet;
use crate::formats::{edits, table};

/// Both headers of an entry, beside its name, and enough for the archive's end.
const ENTRY_BYTES: usize = 256;

/// An archive being written. The same files give the same bytes.
struct Packer<'a> {
    files: &'a MapFiles,
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// In bytes, before compression.
    room: usize,
    method: CompressionMethod,
    /// In lower case.
    entries: BTreeSet<String>,
}

impl<'a> Packer<'a> {
    fn new(files: &'a MapFiles, room: usize, method: CompressionMethod) -> Self {
        Self { files, zip: ZipWriter::new(Cursor::new(Vec::new())), room, method, entries: BTreeSet::new() }
    }

    /// A map that was named by itself may have any extension, and then gets a name that is listed.
    fn add_map(&mut self, map: &Map) -> Result<(), Problem> {
        let is_listed = table::is_map(map.name.as_ref());
        let entry = if is_listed { map.name.clone() } else { format!("map.{}", map.format.extension) };
        self.add_as(&map.name, &entry)?;
        if !is_listed && self.files.contains(&map.edits_name()) {
            self.add_as(&map.edits_name(), &edits::file_name(&entry))?;
            self.entries.insert(map.edits_name().to_lowercase());
        }
        Ok(())
    }

    fn add(&mut self, name: &str) -> Result<(), Problem> {
        entry_name(name).map_or(Ok(()), |entry| self.add_as(name, &entry))
    }

    fn add_as(&mut self, name: &str, entry: &str) -> Result<(), Problem> {
        if !self.entries.insert(entry.to_lowercase()) {
            return Ok(());
        }
        let left = self.room.saturating_sub(ENTRY_BYTES + 2 * entry.len());
        let bytes = self.files.read(name, left as u64)?;
        self.room = left - bytes.len();
        let options = SimpleFileOptions::default().compression_method(self.method);
        self.zip.start_file(entry, options).map_err(|error| failed(self.files, &error))?;
        self.zip.write_all(&bytes).map_err(|error| failed(self.files, &error))
    }

    fn finish(self) -> Result<Vec<u8>, Problem> {
        self.zip.finish().map(Cursor::into_inner).map_err(|error| failed(self.files, &error))
    }
}

fn failed(files: &MapFiles, error: &dyn std::error::Error) -> Problem {
    Problem::new(format!("it cannot be packed: {error}"), "export it anew").in_file(files.location.path())
}
