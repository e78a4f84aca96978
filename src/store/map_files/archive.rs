//! A mapset in an `.osz` or `.olz`, read in place. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{ARCHIVE_EXTENSIONS, MIB, is_wanted, name, read_limited};
use crate::base::diagnostic::Problem;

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
pub(super) struct Entry {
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

        let has = |extensions: &[&str]| names.iter().any(|(_, name)| is_wanted(Path::new(name), extensions));
        if !has(&["osu"]) && has(&ARCHIVE_EXTENSIONS) {
            return Err(Problem::new("it is a pack of mapsets", "unzip it, and use the archives inside"));
        }

        let root: Vec<_> = beatmap_folder(&names).split_terminator('/').collect();
        let (mut entries, root_key) = (BTreeMap::<_, Vec<_>>::new(), name::key(&root));
        for (index, name) in &names {
            let parts: Vec<_> = name.split('/').collect();
            let (folder, rest) = parts.split_at(root.len().min(parts.len() - 1));
            let is_inside = name::key(folder) == root_key;
            let (index, name) = if is_wanted(Path::new(name), &["osu"]) && !(is_inside && rest.len() == 1) {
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

    /// With the beatmaps of other sets, so that nobody loses those in silence: reading one says what to do.
    pub fn top_names(&self) -> Vec<String> {
        let listed = self
            .entries
            .values()
            .flatten()
            .filter(|entry| entry.index.is_none() || !entry.name.contains('/'));
        listed.map(|entry| entry.name.clone()).collect()
    }

    /// Of names that differ only in letter case, the exact one is preferred.
    pub fn find(&self, parts: &[&str]) -> Option<&Entry> {
        let (spellings, exact) = (self.entries.get(&name::key(parts))?, parts.join("/"));
        spellings.iter().find(|entry| entry.name == exact).or(spellings.first())
    }

    pub fn read(&self, entry: &Entry, max_bytes: u64) -> Result<Vec<u8>, Problem> {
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

fn broken(error: impl Display) -> Problem {
    Problem::new(
        format!("the archive is broken, or is no ZIP archive ({error})"),
        "download or export it again",
    )
}

fn explain_unopened(path: &Path, error: &ZipError) -> Problem {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    match start.trim_ascii_start() {
        [] => broken("the file is empty"),
        [b'<', ..] => broken("it looks like an HTML page"),
        [b'P', b'K', ..] => broken(format!("it is cut short or damaged: {error}")),
        _ => broken("it does not start as one"),
    }
}

/// The UTF-8 flag is often missing, and old Japanese sets use Shift-JIS.
fn decode_name(raw: &[u8]) -> String {
    let legacy = || {
        let japanese = encoding_rs::SHIFT_JIS.decode_without_bom_handling_and_without_replacement(raw);
        japanese.unwrap_or_else(|| encoding_rs::WINDOWS_1252.decode_without_bom_handling(raw).0).into_owned()
    };
    str::from_utf8(raw).map_or_else(|_| legacy(), String::from)
}

/// The folder of the shallowest beatmap, with its final slash: people zip the folder as often as its contents.
fn beatmap_folder(names: &[(usize, String)]) -> &str {
    let beatmaps = names.iter().map(|(_, name)| name).filter(|name| is_wanted(Path::new(name), &["osu"]));
    let shallowest = beatmaps.min_by_key(|name| name.matches('/').count());
    shallowest.and_then(|name| Some(&name[..=name.rfind('/')?])).unwrap_or("")
}
