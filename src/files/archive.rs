//! A mapset in an `.osz` or `.olz`, read in place. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use super::{MIB, has_extension, name, read_limited};
use crate::diagnostic::Problem;

/// The largest storyboarded sets have a few thousand.
pub(super) const MAX_ENTRIES: usize = 60_000;
const MAX_UNPACKED_BYTES: u64 = 8192 * MIB;

#[derive(Debug)]
pub(super) struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// By [`name::key`], relative to the folder that holds the beatmaps.
    entries: BTreeMap<String, Entry>,
}

#[derive(Debug)]
struct Entry {
    index: usize,
    name: String,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let file = File::open(path).map_err(|error| Problem::reading(path, &error))?;
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(broken)?;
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

        let root = beatmap_folder(&names);
        let mut entries = BTreeMap::new();
        for (index, name) in &names {
            if let Some(name) = name.strip_prefix(root) {
                entries.entry(name.to_lowercase()).or_insert(Entry { index: *index, name: name.into() });
            }
        }
        Ok(Self { zip: Mutex::new(zip), entries })
    }

    pub fn top_names(&self) -> Vec<String> {
        self.entries
            .values()
            .filter(|entry| !entry.name.contains('/'))
            .map(|entry| entry.name.clone())
            .collect()
    }

    pub fn find(&self, parts: &[&str]) -> Option<usize> {
        self.entries.get(&name::key(parts)).map(|entry| entry.index)
    }

    pub fn read(&self, index: usize, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index).map_err(broken)?;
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
    let beatmaps = names.iter().map(|(_, name)| name).filter(|name| has_extension(Path::new(name), &["osu"]));
    let shallowest = beatmaps.min_by_key(|name| name.matches('/').count());
    shallowest.and_then(|name| Some(&name[..=name.rfind('/')?])).unwrap_or("")
}
