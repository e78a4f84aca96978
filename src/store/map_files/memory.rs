//! A mapset in memory.

use std::collections::BTreeMap;

use include_dir::{Dir, File};

use super::{Storage, name};
use crate::base::diagnostic::Problem;

/// By [`name::key`].
#[derive(Debug, Default)]
pub(super) struct Memory(BTreeMap<String, &'static File<'static>>);

impl Memory {
    pub fn embedded(set: &'static Dir<'static>) -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), vec![set]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let parts: Vec<_> = file.path().iter().skip(1).filter_map(|part| part.to_str()).collect();
                files.insert(name::key(&parts), file);
            }
        }
        Self(files)
    }
}

impl Storage for Memory {
    fn top_names(&self) -> Vec<String> {
        self.0.keys().filter(|name| !name.contains('/')).cloned().collect()
    }

    fn contains(&self, parts: &[&str]) -> bool {
        self.0.contains_key(&name::key(parts))
    }

    fn read(&self, parts: &[&str], _max_bytes: u64) -> Option<Result<Vec<u8>, Problem>> {
        self.0.get(&name::key(parts)).map(|file| contents(file))
    }
}

#[cfg(not(web))]
fn contents(file: &File<'_>) -> Result<Vec<u8>, Problem> {
    Ok(file.contents().to_vec())
}

#[cfg(all(feature = "client", not(web)))]
pub(super) fn is_at_hand(_set: &Dir<'_>) -> bool {
    true
}

/// The page's program holds an empty file in each song's place.
#[cfg(web)]
fn contents(file: &File<'_>) -> Result<Vec<u8>, Problem> {
    if !file.contents().is_empty() {
        return Ok(file.contents().to_vec());
    }
    crate::store::disk::read(&std::path::Path::new("/beatmaps").join(file.path())).map_err(|_| {
        Problem::new("it could not be downloaded", "check your network, and choose the song again")
    })
}

/// Starts the download, and says when it has ended, well or not.
#[cfg(web)]
pub(super) fn is_at_hand(set: &Dir<'_>) -> bool {
    let mut songs = set.files().filter(|file| file.contents().is_empty());
    songs.all(|song| crate::base::page::ask("songs.fetch", [song.path()]))
}
