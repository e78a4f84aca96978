//! A mapset in a folder, read as Windows would: without regard to letter case.

use std::collections::HashMap;
use std::ffi::OsString;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Storage;
use super::name::{self, Recoded};
use crate::base::diagnostic::Problem;
use crate::store::disk;
use crate::store::files;

#[derive(Debug)]
pub(super) struct Folder {
    root: PathBuf,
    /// Each folder is listed once, since a storyboard may ask for thousands of files.
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

#[derive(Debug)]
struct Listing {
    /// Sorted, so that the same file is found each time.
    names: Vec<OsString>,
    by_key: HashMap<String, usize>,
    recoded: OnceLock<Recoded<usize>>,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let mut names: Vec<_> = entries(folder).collect();
        names.sort();
        let by_key = names.iter().map(|name| name::key(&[&name.to_string_lossy()])).zip(0..).collect();
        Self { names, by_key, recoded: OnceLock::new() }
    }

    fn find(&self, name: &str) -> Option<&OsString> {
        let index = || Recoded::of(self.names.iter().map(|name| name.as_encoded_bytes()).zip(0..));
        let recoded = || (!name.is_ascii()).then(|| self.recoded.get_or_init(index).find(name))?;
        self.by_key.get(&name::key(&[name])).or_else(recoded).map(|&place| &self.names[place])
    }
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), listings: Mutex::default() }
    }

    /// Only ordinary files are found: reading a pipe or a device could hang.
    fn find(&self, parts: &[&str]) -> Option<PathBuf> {
        let path = parts.iter().try_fold(self.root.clone(), |folder, part| self.child(folder, part))?;
        disk::is_file(&path).then_some(path)
    }

    fn child(&self, folder: PathBuf, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if disk::exists(&exact) {
            return Some(exact);
        }
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.clone()).or_insert_with(|| Listing::of(&folder));
        listing.find(name).map(|name| folder.join(name))
    }
}

impl Storage for Folder {
    fn top_names(&self) -> Vec<String> {
        entries(&self.root).map(|name| name.to_string_lossy().into_owned()).collect()
    }

    fn contains(&self, parts: &[&str]) -> bool {
        self.find(parts).is_some()
    }

    fn read(&self, parts: &[&str], max_bytes: u64) -> Option<Result<Vec<u8>, Problem>> {
        self.find(parts).map(|path| files::read(&path, max_bytes))
    }

    fn on_disk(&self, parts: &[&str]) -> Option<PathBuf> {
        self.find(parts)
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    disk::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name())
}
