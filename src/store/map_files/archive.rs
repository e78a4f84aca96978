//! A mapset or album in a zip archive, read in place.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::name::{self, Recoded};
use super::zip_file::{Member, ZipFile, damaged};
use super::{Scrutiny, Storage, pack};
use crate::base::diagnostic::Problem;
use crate::store::files::read_limited;

const IMPORT_IT: &str = "bring all of them into the library with `beatlane import`, or unzip it";

#[derive(Debug)]
pub(super) struct Archive {
    zip: Mutex<ZipFile>,
    /// By [`name::key`], relative to the folder that holds the maps.
    entries: BTreeMap<String, Vec<Entry>>,
    /// How deep that folder lies.
    depth: usize,
    /// The keys of `entries`.
    recoded: OnceLock<Recoded<String>>,
}

#[derive(Debug)]
struct Entry {
    file: Member,
    /// A map in another folder.
    is_of_other_set: bool,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let (zip, members) = ZipFile::open(path)?;
        // People zip the folder as often as its contents.
        let maps = members.iter().filter(|file| file.is_map());
        let folder =
            maps.min_by_key(|file| file.name.matches('/').count()).map(|map| map.folder().to_owned());
        if folder.is_none() && !pack::inner_archives(&members).is_empty() {
            return Err(Problem::new("it is a pack of mapsets", IMPORT_IT));
        }

        let root: Vec<_> = folder.iter().flat_map(|folder| folder.split_terminator('/')).collect();
        let (mut entries, root_key) = (BTreeMap::<_, Vec<_>>::new(), name::key(&root));
        for mut file in members {
            let parts: Vec<_> = file.name.split('/').collect();
            let (folder, rest) = parts.split_at(root.len().min(parts.len() - 1));
            let is_inside = name::key(folder) == root_key;
            let is_of_other_set = file.is_map() && !(is_inside && rest.len() == 1);
            if !is_of_other_set {
                if !is_inside {
                    continue;
                }
                file.name = rest.join("/");
            }
            entries.entry(name::key(&[&file.name])).or_default().push(Entry { file, is_of_other_set });
        }
        Ok(Self { zip: Mutex::new(zip), entries, depth: root.len(), recoded: OnceLock::new() })
    }

    fn zip(&self) -> MutexGuard<'_, ZipFile> {
        self.zip.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Of names that differ only in spelling, the exact one is preferred.
    fn find(&self, parts: &[&str]) -> Option<&Entry> {
        let exact = parts.join("/");
        let recoded = || {
            let index = (!exact.is_ascii()).then(|| self.recoded.get_or_init(|| self.index_raw_names()))?;
            self.entries.get(index.find(&exact)?)
        };
        let spellings = self.entries.get(&name::key(parts)).or_else(recoded)?;
        spellings.iter().find(|entry| entry.file.name == exact).or(spellings.first())
    }

    fn index_raw_names(&self) -> Recoded<String> {
        let zip = self.zip();
        let raw_names = zip.raw_names();
        Recoded::of(self.entries.iter().filter_map(|(key, spellings)| {
            let raw = raw_names[spellings[0].file.index];
            // In Asian code pages a backslash is also the second byte of some letters.
            let separator = if raw.contains(&b'/') { b'/' } else { b'\\' };
            let raw = raw.strip_prefix(b"./").unwrap_or(raw);
            Some((raw.splitn(self.depth + 1, |&byte| byte == separator).last()?, key.clone()))
        }))
    }

    fn read_entry(&self, entry: &Entry, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        if entry.is_of_other_set {
            return Err(Problem::new(
                "the archive holds several mapsets, and only the first is read",
                IMPORT_IT,
            ));
        }
        read_limited(self.zip().contents(entry.file.index)?, entry.file.size, max_bytes, |error| {
            damaged(error)
        })
    }
}

impl Storage for Archive {
    /// With the maps of other sets, so that nobody loses those in silence: reading one says what to do.
    fn top_names(&self) -> Vec<String> {
        let entries = self.entries.values().flatten();
        let listed = entries.filter(|entry| entry.is_of_other_set || !entry.file.name.contains('/'));
        listed.map(|entry| entry.file.name.clone()).collect()
    }

    fn contains(&self, parts: &[&str]) -> bool {
        self.find(parts).is_some()
    }

    fn read(&self, parts: &[&str], max_bytes: u64) -> Option<Result<Vec<u8>, Problem>> {
        self.find(parts).map(|entry| self.read_entry(entry, max_bytes))
    }

    fn damaged(&self, scrutiny: Scrutiny) -> Vec<(String, Problem)> {
        let mut zip = self.zip();
        let mut check = |index| match scrutiny {
            Scrutiny::Headers => zip.check(index),
            Scrutiny::Contents => {
                io::copy(&mut zip.contents(index)?, &mut io::sink()).map(drop).map_err(damaged)
            }
        };
        let files = self.entries.values().flatten().map(|entry| &entry.file).filter(|file| !file.is_map());
        files.filter_map(|file| Some((file.name.clone(), check(file.index).err()?))).collect()
    }
}
