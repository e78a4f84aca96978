//! The system's files.

pub(crate) use std::fs::{
    DirEntry, File, Metadata, canonicalize, create_dir_all, metadata, read, read_dir, read_to_string,
    remove_file,
};
use std::io;
use std::path::Path;

use crate::base::wall_clock;

/// Dates a file now.
pub(crate) fn touch(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(wall_clock::now())
}
