//! The disk: reads with a limit, the one way to write, and searches of folders.

#[cfg_attr(not(web), path = "system.rs")]
#[cfg_attr(web, path = "web.rs")]
mod platform;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

pub(crate) use platform::{Scratch, find_below, write_atomically};
pub(super) use platform::{lock_beside, remove_abandoned_drafts};

use super::disk::{self, File};
use crate::base::diagnostic::Problem;

pub(crate) const MIB: u64 = 1 << 20;

/// What tells that a file has changed, without reading it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub size: i64,
    /// Nanoseconds since 1970.
    pub modified: i64,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        Self::of_metadata(&disk::metadata(path)?)
    }

    /// That of two files together. It changes with either, also when that is replaced by an older one.
    pub fn with(self, other: Self) -> Self {
        const SECOND: i64 = 1_000_000_000;
        let earlier = self.modified.min(other.modified).rem_euclid(SECOND - 1);
        Self {
            size: self.size + other.size,
            modified: self.modified.max(other.modified).saturating_add(earlier),
        }
    }

    pub fn of_metadata(metadata: &disk::Metadata) -> io::Result<Self> {
        let since = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Ok(Self { size: metadata.len() as i64, modified: since.as_nanos() as i64 })
    }
}

/// The folder that a file is in, also when the path is a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Reads a whole file, unless it is larger than `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Problem> {
    let file = File::open(path).map_err(|error| Problem::reading(path, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(file, size, max_bytes, |error| Problem::reading(path, error))
        .map_err(|problem| problem.in_file(path))
}

/// `stated_size` is only believed for refusing early; a stream may run on past it.
pub(crate) fn read_limited(
    source: impl Read,
    stated_size: u64,
    max_bytes: u64,
    explain: impl Fn(&io::Error) -> Problem,
) -> Result<Vec<u8>, Problem> {
    const MAX_RESERVED: u64 = 64 * MIB;
    let mut bytes = Vec::new();
    if stated_size <= max_bytes {
        bytes.reserve(stated_size.min(MAX_RESERVED) as usize);
        source.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(|error| explain(&error))?;
    }
    if stated_size.max(bytes.len() as u64) > max_bytes {
        let cause = format!("it is larger than the limit of {} MiB for such a file", max_bytes.div_ceil(MIB));
        return Err(Problem::new(cause, "check that it is the right file, or make it smaller"));
    }
    Ok(bytes)
}

/// The same for every spelling of a real path. Windows minds no letter case, and may give back the one that it was given.
pub(super) fn identity(real: &Path) -> PathBuf {
    if cfg!(windows) { real.to_string_lossy().to_lowercase().into() } else { real.into() }
}

/// What lies in `folder`, sorted. One that cannot be read is empty.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = disk::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
