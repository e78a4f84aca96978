//! A mapset in osu!lazer's store, whose files have their names only in its database.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Storage, name};
use crate::base::diagnostic::Problem;
use crate::store::{files, lazer};

#[derive(Debug)]
pub(super) struct Lazer {
    /// Each file's name and where it is stored, by [`name::key`].
    files: HashMap<String, Vec<(String, PathBuf)>>,
}

impl Lazer {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let gone = || Problem::new("osu!lazer no longer has this set", "import it there again").in_file(path);
        let mut files = HashMap::<_, Vec<_>>::new();
        for (name, stored) in lazer::files_of(path)?.ok_or_else(gone)? {
            if let Some(parts) = name::parts(&name) {
                files.entry(name::key(&parts)).or_default().push((parts.join("/"), stored));
            }
        }
        Ok(Self { files })
    }

    /// Of names that differ only in letter case, the exact one is preferred.
    fn find(&self, parts: &[&str]) -> Option<&Path> {
        let (spellings, exact) = (self.files.get(&name::key(parts))?, parts.join("/"));
        let (_, path) = spellings.iter().find(|(name, _)| *name == exact).or(spellings.first())?;
        Some(path)
    }
}

impl Storage for Lazer {
    fn top_names(&self) -> Vec<String> {
        self.files
            .values()
            .flatten()
            .map(|(name, _)| name)
            .filter(|name| !name.contains('/'))
            .cloned()
            .collect()
    }

    fn contains(&self, parts: &[&str]) -> bool {
        self.find(parts).is_some_and(Path::is_file)
    }

    fn read(&self, parts: &[&str], max_bytes: u64) -> Option<Result<Vec<u8>, Problem>> {
        let path = self.find(parts)?;
        if !path.is_file() {
            return Some(Err(Problem::new(
                "osu!lazer's store lacks this file",
                "import the set there again",
            )));
        }
        // A message is to name the file as the map does, and not by its hash.
        Some(files::read(path, max_bytes).map_err(|problem| Problem { file: None, ..problem }))
    }

    fn on_disk(&self, parts: &[&str]) -> Option<PathBuf> {
        self.find(parts).filter(|path| path.is_file()).map(Path::to_owned)
    }
}
