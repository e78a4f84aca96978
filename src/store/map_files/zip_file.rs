//! A zip file: its limits, the names of its files, and their contents by any method that tools write.

use std::fmt::Display;

use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::name;
use crate::base::diagnostic::Problem;
use crate::base::file_name::is_litter;
use crate::base::text::decode_name;
use crate::formats::table;
use crate::store::disk::{self, File};
use crate::store::files::MIB;

/// The largest storyboarded sets have a few thousand.
pub(crate) const MAX_ENTRIES: usize = 60_000;
pub(crate) const MAX_UNPACKED_BYTES: u64 = 8192 * MIB;

#[derive(Debug)]
pub(crate) struct ZipFile(ZipArchive<BufReader<File>>);

/// A file in a zip.
#[derive(Debug)]
pub(crate) struct Member {
    pub index: usize,
    /// With `/` between its folders, and never leading outside.
    pub name: String,
    /// As the archive states it.
    pub size: u64,
}

impl Member {
    pub fn is_map(&self) -> bool {
        table::is_map(self.name.as_ref())
    }

    /// Empty at the top.
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

impl ZipFile {
    /// Gives its files too, without what macOS adds.
    pub fn open(path: &Path) -> Result<(Self, Vec<Member>), Problem> {
        let file = File::open(path).map_err(|error| Problem::reading(path, &error))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| explain_unopened(path, &error))?;
        let too_much =
            |cause: String| Err(Problem::new(cause, "remove what the maps do not use, and export it again"));
        if zip.len() > MAX_ENTRIES {
            return too_much(format!(
                "the archive has {} entries, and the limit is {MAX_ENTRIES}",
                zip.len()
            ));
        }
        let member = |index| {
            let entry = zip.by_index_data(index).ok().filter(|entry| entry.is_file())?;
            let stored = decode_name(entry.name_raw());
            let parts = name::parts(&stored).filter(|parts| parts[0] != "__MACOSX")?;
            let name = parts.join("/");
            (!is_litter(name.as_ref())).then_some(Member { index, name, size: entry.size() })
        };
        let members: Vec<_> = (0..zip.len()).filter_map(member).collect();
        // One that is too large by itself is never unpacked.
        let total: u64 =
            members.iter().map(|file| file.size).filter(|&size| size <= MAX_UNPACKED_BYTES).sum();
        if total > MAX_UNPACKED_BYTES {
            let (size, limit) = (total / MIB, MAX_UNPACKED_BYTES / MIB);
            return too_much(format!("the archive unpacks to {size} MiB, and the limit is {limit} MiB"));
        }
        Ok((Self(zip), members))
    }

    /// The names as they are stored, by index.
    pub fn raw_names(&self) -> Vec<&[u8]> {
        self.0.file_names_raw().collect()
    }

    /// Why a file cannot be read, as far as its headers tell.
    pub fn check(&mut self, index: usize) -> Result<(), Problem> {
        let entry = self.0.by_index_raw(index).map_err(damaged)?;
        #[allow(deprecated, reason = "it is the one name for a method that the crate does not know")]
        let is_unknown = |method| matches!(method, CompressionMethod::Unsupported(_));
        let cause = match entry.compression() {
            _ if entry.encrypted() => "it is locked with a password".into(),
            _ if entry.size() > MAX_UNPACKED_BYTES => return Err(damaged("it states an impossible size")),
            method if is_unknown(method) && method != CompressionMethod::ZSTD => {
                format!("it is packed by a method that Beatlane does not know ({method})")
            }
            _ => return Ok(()),
        };
        Err(Problem::new(cause, "unzip the archive, and use the folder"))
    }

    /// A file's contents, no longer than stated. [`damaged`] explains an error in reading them.
    pub fn contents(&mut self, index: usize) -> Result<Box<dyn Read + '_>, Problem> {
        self.check(index)?;
        let stated = self.0.by_index_data(index).map_err(damaged)?;
        let (method, left, expected) = (stated.compression(), stated.size(), stated.crc32());
        let source: Box<dyn Read> = if method == CompressionMethod::ZSTD {
            let packed = self.0.by_index_raw(index).map_err(damaged)?;
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?)
        } else {
            Box::new(self.0.by_index(index).map_err(damaged)?)
        };
        Ok(Box::new(Checked { source, left, expected, sum: crc32fast::Hasher::new() }))
    }

    pub fn packed_size(&self, index: usize) -> u64 {
        self.0.by_index_data(index).map_or(0, |entry| entry.compressed_size())
    }

    /// Copies a file as it is packed, with its name as it is stored.
    pub fn copy(&mut self, index: usize, into: &mut ZipWriter<impl Write + Seek>) -> Result<(), ZipError> {
        into.raw_copy_file(self.0.by_index_raw(index)?)
    }
}

/// Holds contents to their stated size and checksum.
struct Checked<R> {
    source: R,
    left: u64,
    expected: u32,
    sum: crc32fast::Hasher,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let invalid = |cause| io::Error::new(io::ErrorKind::InvalidData, cause);
        let length = self.source.read(buffer)?;
        self.left =
            self.left.checked_sub(length as u64).ok_or_else(|| invalid("it is longer than stated"))?;
        self.sum.update(&buffer[..length]);
        if length == 0 && !buffer.is_empty() && self.sum.clone().finalize() != self.expected {
            return Err(invalid("its checksum is wrong"));
        }
        Ok(length)
    }
}

/// By its extension, or else by its first bytes: browsers rename downloads.
pub(crate) fn is_archive(path: &Path) -> bool {
    table::is_archive(path) || disk::is_file(path) && start_of(path).starts_with(b"PK\x03\x04")
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    start
}

pub(crate) fn damaged(error: impl Display) -> Problem {
    Problem::new(
        format!("this file of the archive is broken ({error})"),
        "download or export the archive again",
    )
}

fn explain_unopened(path: &Path, error: &ZipError) -> Problem {
    let reason = match start_of(path).trim_ascii_start() {
        [] => "the file is empty".into(),
        [b'<', ..] => "it looks like an HTML page".into(),
        [b'P', b'K', ..] => format!("it is cut short or damaged: {error}"),
        _ => "it does not start as one".into(),
    };
    Problem::new(
        format!("the archive is broken, or is no ZIP archive ({reason})"),
        "download or export it again",
    )
}
