//! A mapset in an `.osz` or `.olz`, read in place. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Storage, name};
use crate::base::diagnostic::Problem;
use crate::base::file_name::is_litter;
use crate::base::text::decode_name;
use crate::formats::table;
use crate::store::files::{MIB, read_limited};

/// The largest storyboarded sets have a few thousand.
pub(super) const MAX_ENTRIES: usize = 60_000;
const MAX_UNPACKED_BYTES: u64 = 8192 * MIB;

#[derive(Debug)]
pub(super) struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// By [`name::key`], relative to the folder that holds the beatmaps.
    entries: BTreeMap<String, Vec<Entry>>,
}

#[derive(Debug)]
struct Entry {
    /// None for a beatmap of another set, in another folder.
    index: Option<usize>,
    name: String,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let file = File::open(path).map_err(|error| Problem::reading(path, &error))?;
        let mut zip =
            ZipArchive::new(BufReader::new(file)).map_err(|error| explain_unopened(path, &error))?;
        let too_much =
            |cause: String| Err(Problem::new(cause, "remove what the maps do not use, and export it again"));
        if zip.len() > MAX_ENTRIES {
            return too_much(format!(
                "the archive has {} entries, and the limit is {MAX_ENTRIES}",
                zip.len()
            ));
        }

        let mut names = Vec::new();
        let mut unpacked_bytes = 0_u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(broken)?;
            unpacked_bytes = unpacked_bytes.saturating_add(entry.size());
            let stored = decode_name(entry.name_raw());
            if let Some(parts) =
                name::parts(&stored).filter(|parts| entry.is_file() && parts[0] != "__MACOSX")
            {
                names.push((index, parts.join("/")));
            }
        }
        if unpacked_bytes > MAX_UNPACKED_BYTES {
            let (size, limit) = (unpacked_bytes / MIB, MAX_UNPACKED_BYTES / MIB);
            return too_much(format!("the archive unpacks to {size} MiB, and the limit is {limit} MiB"));
        }

        let has_archive = names.iter().any(|(_, name)| table::is_archive(name.as_ref()));
        if has_archive && !names.iter().any(|(_, name)| is_map(name)) {
            return Err(Problem::new("it is a pack of mapsets", "unzip it, and use the archives inside"));
        }

        let root: Vec<_> = beatmap_folder(&names).split_terminator('/').collect();
        let (mut entries, root_key) = (BTreeMap::<_, Vec<_>>::new(), name::key(&root));
        for (index, name) in &names {
            let parts: Vec<_> = name.split('/').collect();
            let (folder, rest) = parts.split_at(root.len().min(parts.len() - 1));
            let is_inside = name::key(folder) == root_key;
            let (index, name) = if is_map(name) && !(is_inside && rest.len() == 1) {
                (None, name.clone())
            } else if is_inside {
                (Some(*index), rest.join("/"))
            } else {
                continue;
            };
            entries.entry(name.to_lowercase()).or_default().push(Entry { index, name });
        }
        Ok(Self { zip: Mutex::new(zip), entries })
    }

    /// Of names that differ only in letter case, the exact one is preferred.
    fn find(&self, parts: &[&str]) -> Option<&Entry> {
        let (spellings, exact) = (self.entries.get(&name::key(parts))?, parts.join("/"));
        spellings.iter().find(|entry| entry.name == exact).or(spellings.first())
    }

    fn read_entry(&self, entry: &Entry, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        let index = entry.index.ok_or_else(|| {
            Problem::new(
                "the archive holds several mapsets, and only the first is read",
                "unzip it, and use the folders",
            )
        })?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index).map_err(|error| match error {
            ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => Problem::new(
                format!("it is packed in a way that osu! does not use ({error})"),
                "unzip it, and use the folder",
            ),
            _ => broken(error),
        })?;
        let size = entry.size();
        read_limited(entry, size, max_bytes, |error| broken(error))
    }
}

impl Storage for Archive {
    /// With the beatmaps of other sets, so that nobody loses those in silence: reading one says what to do.
    fn top_names(&self) -> Vec<String> {
        let listed = self
            .entries
            .values()
            .flatten()
            .filter(|entry| entry.index.is_none() || !entry.name.contains('/'));
        listed.map(|entry| entry.name.clone()).collect()
    }

    fn contains(&self, parts: &[&str]) -> bool {
        self.find(parts).is_some()
    }

    fn read(&self, parts: &[&str], max_bytes: u64) -> Option<Result<Vec<u8>, Problem>> {
        self.find(parts).map(|entry| self.read_entry(entry, max_bytes))
    }
}

/// By its extension, or else by its first bytes: browsers rename downloads.
pub(crate) fn is_archive(path: &Path) -> bool {
    table::is_archive(path) || path.is_file() && start_of(path).starts_with(b"PK\x03\x04")
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    start
}

fn is_map(name: &str) -> bool {
    table::is_map(name.as_ref()) && !is_litter(name.as_ref())
}

fn broken(error: impl Display) -> Problem {
    Problem::new(
        format!("the archive is broken, or is no ZIP archive ({error})"),
        "download or export it again",
    )
}

fn explain_unopened(path: &Path, error: &ZipError) -> Problem {
    match start_of(path).trim_ascii_start() {
        [] => broken("the file is empty"),
        [b'<', ..] => broken("it looks like an HTML page"),
        [b'P', b'K', ..] => broken(format!("it is cut short or damaged: {error}")),
        _ => broken("it does not start as one"),
    }
}

/// The folder of the shallowest beatmap, with its final slash: people zip the folder as often as its contents.
fn beatmap_folder(names: &[(usize, String)]) -> &str {
    let beatmaps = names.iter().map(|(_, name)| name).filter(|name| is_map(name));
    let shallowest = beatmaps.min_by_key(|name| name.matches('/').count());
    shallowest.and_then(|name| Some(&name[..=name.rfind('/')?])).unwrap_or("")
}
