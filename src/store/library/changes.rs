//! How a folder differs from what the index has of it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::index::Index;
use super::known::{AudioSearch, Known};
use crate::store::files::Stamp;

/// A source that is there, by its name in its folder.
pub(super) type Present = (OsString, Stamp);

#[derive(Default)]
pub(super) struct Changes {
    /// New or changed, and so to be read.
    pub stale: Vec<(PathBuf, Stamp)>,
    pub gone: Vec<PathBuf>,
}

impl Changes {
    pub fn of(index: &Index, folder: &Path, present: &[Present]) -> Self {
        let known = index.in_folder(folder);
        Self { stale: stale(known, folder, present), gone: gone(known, folder, present) }
    }

    pub fn is_empty(&self) -> bool {
        self.stale.is_empty() && self.gone.is_empty()
    }
}

pub(super) fn stale(known: &[Known], folder: &Path, present: &[Present]) -> Vec<(PathBuf, Stamp)> {
    let mut audio = AudioSearch::default();
    let is_stale = |(name, stamp): &&Present| {
        !Index::named(known, name).is_some_and(|source| source.is_current(*stamp, &mut audio))
    };
    present.iter().filter(is_stale).map(|(name, stamp)| (folder.join(name), *stamp)).collect()
}

pub(super) fn gone(known: &[Known], folder: &Path, present: &[Present]) -> Vec<PathBuf> {
    let mut names: Vec<&OsStr> = present.iter().map(|(name, _)| &**name).collect();
    names.sort_unstable();
    let gone = known.iter().map(Known::name).filter(|name| names.binary_search(name).is_err());
    gone.map(|name| folder.join(name)).collect()
}
