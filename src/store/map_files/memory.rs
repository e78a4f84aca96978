//! A mapset in memory.

use std::collections::BTreeMap;

use include_dir::Dir;

use super::{Storage, name};
use crate::base::diagnostic::Problem;

/// By [`name::key`].
#[derive(Debug, Default)]
pub(super) struct Memory(BTreeMap<String, &'static [u8]>);

impl Memory {
    pub fn embedded(set: &'static Dir<'static>) -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), vec![set]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let parts: Vec<_> = file.path().iter().skip(1).filter_map(|part| part.to_str()).collect();
                files.insert(name::key(&parts), file.contents());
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
        self.0.get(&name::key(parts)).map(|bytes| Ok(bytes.to_vec()))
    }
}
