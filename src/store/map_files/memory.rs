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

/// The page's program holds an empty file in the place of each song and background.
#[cfg(web)]
fn contents(file: &File<'_>) -> Result<Vec<u8>, Problem> {
    if !file.contents().is_empty() {
        return Ok(file.contents().to_vec());
    }
    crate::store::disk::read(&std::path::Path::new("/downloads/beatmaps").join(file.path())).map_err(|_| {
        Problem::new("it could not be downloaded", "check your network, and choose the song again")
    })
}
