//! The page's files, with as much of the interface of `std::fs` as the game uses. See `web/src/files.js`.

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Deserialize;

use crate::base::page;

/// Each read of a large file is a round trip to the browser's own process.
const BLOCK_BYTES: usize = 256 << 10;

/// It stands for a file's type too.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Metadata {
    /// None for a folder.
    size: Option<u64>,
    modified_ms: u64,
}

impl Metadata {
    pub fn len(&self) -> u64 {
        self.size.unwrap_or(0)
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::UNIX_EPOCH + Duration::from_millis(self.modified_ms))
    }

    pub fn file_type(&self) -> Self {
        *self
    }

    pub fn is_file(&self) -> bool {
        self.size.is_some()
    }

    pub fn is_dir(&self) -> bool {
        self.size.is_none()
    }

    pub fn is_symlink(&self) -> bool {
        false
    }
}

pub(crate) struct DirEntry(PathBuf);

impl DirEntry {
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    pub fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().into()
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.0)
    }

    pub fn file_type(&self) -> io::Result<Metadata> {
        self.metadata()
    }
}

pub(crate) fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    page::ask::<Option<_>>("files.about", [path.as_ref()]).ok_or_else(|| ErrorKind::NotFound.into())
}

/// There are no links, and every path starts at the root.
pub(crate) fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    metadata(&path).map(|_| path.as_ref().into())
}

pub(crate) fn read_dir(folder: &Path) -> io::Result<std::vec::IntoIter<io::Result<DirEntry>>> {
    let names = page::ask::<Option<Vec<String>>>("files.list", [folder]).ok_or(ErrorKind::NotFound)?;
    Ok(Vec::from_iter(names.iter().map(|name| Ok(DirEntry(folder.join(name))))).into_iter())
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

pub(crate) fn read_to_string(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?)
}

/// An empty folder is not stored.
pub(crate) fn create_dir_all(folder: &Path) -> io::Result<()> {
    change("files.makeFolder", [folder], &[])
}

fn change(name: &str, arguments: impl serde::Serialize, data: &[u8]) -> io::Result<()> {
    page::exchange(name, arguments, data).map(drop).map_err(io::Error::other)
}

pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    metadata(&path).and_then(|_| change("files.remove", [path.as_ref()], &[]))
}

/// Only now is a new file stored.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    change("files.rename", (from, to), &[])
}

pub(crate) fn touch(path: &Path) -> io::Result<()> {
    rename(path, path)
}

/// It is either opened to be read, or created to be written.
#[derive(Debug)]
pub(crate) struct File {
    path: PathBuf,
    size: Cell<u64>,
    position: Cell<u64>,
    /// What was read last, and from where.
    block: (u64, Vec<u8>),
}

impl File {
    fn at(path: &Path, size: u64) -> Self {
        Self { path: path.into(), size: size.into(), position: 0.into(), block: (0, Vec::new()) }
    }

    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self::at(path.as_ref(), metadata(&path)?.size.ok_or(ErrorKind::IsADirectory)?))
    }

    pub fn create_new(path: &Path) -> io::Result<Self> {
        change("files.write", (path, 0), &[]).map(|()| Self::at(path, 0))
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.path)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (position, (start, block)) = (self.position.get(), &mut self.block);
        if position >= self.size.get() {
            return Ok(0);
        }
        if !(*start..*start + block.len() as u64).contains(&position) {
            // An archive is searched backwards from its end, so blocks lie on a grid.
            *start = position - position % BLOCK_BYTES as u64;
            *block = page::exchange("files.read", (&self.path, *start, BLOCK_BYTES), &[])
                .map_err(io::Error::other)?;
        }
        let length = block.get((position - *start) as usize..).unwrap_or_default().read(buffer)?;
        self.position.set(position + length as u64);
        Ok(length)
    }
}

impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        change("files.write", (&self.path, self.position.get()), bytes)?;
        self.position.update(|position| position + bytes.len() as u64);
        self.size.update(|size| size.max(self.position.get()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for &File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.get().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.get().checked_add_signed(offset),
        };
        position
            .inspect(|&position| self.position.set(position))
            .ok_or_else(|| ErrorKind::InvalidInput.into())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        (&*self).seek(to)
    }
}
