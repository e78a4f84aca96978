//! Writes and searches in a page. It stores a file in one step when that is renamed, and has no links or locks.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::base::diagnostic::Problem;
use crate::base::file_name::is_litter;
use crate::store::disk::{self, File};
use crate::store::files::children;

pub(crate) fn write_atomically(path: &Path, mut contents: impl Read) -> Result<(), Problem> {
    let draft = Scratch::new(path)?;
    let copied = io::copy(&mut contents, &mut draft.file());
    copied.and_then(|_| disk::rename(draft.path(), path)).map_err(|error| Problem::writing(path, &error))
}

/// It is never stored, and is removed when this is dropped.
pub(crate) struct Scratch(PathBuf, File);

impl Scratch {
    pub fn new(folder: &Path) -> Result<Self, Problem> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let path = PathBuf::from(format!("/scratch/{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        File::create_new(&path).map(|file| Self(path, file)).map_err(|error| Problem::writing(folder, &error))
    }

    pub fn file(&self) -> &File {
        &self.1
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = disk::remove_file(&self.0);
    }
}

pub(crate) fn find_below(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf, Problem>> {
    let (mut found, mut ahead) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(path) = ahead.pop() {
        if !disk::is_file(&path) {
            ahead.extend(children(&path).into_iter().rev());
        } else if is_wanted(&path) && !is_litter(&path) {
            found.push(Ok(path));
        }
    }
    found
}

pub(crate) fn remove_abandoned_drafts(_folder: &Path) {}

pub(crate) fn lock_beside(_path: &Path) -> Option<File> {
    None
}
