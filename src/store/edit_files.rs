//! Writes a map's edits: beside the map when they are saved, and in the data folder until then.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files;
use super::home::Home;
use super::map::Map;
use crate::base::diagnostic::Problem;
use crate::base::file_name::safe_name;
use crate::base::hash::sha256_hex;
use crate::base::text::decode_text;
use crate::formats::edits::{self, Edits};

fn path_beside(map: &Map) -> PathBuf {
    map.files.on_disk(&map.edits_name()).unwrap_or_else(|| map.files.path_of(&map.edits_name()))
}

fn remove(path: &Path) -> Result<(), Problem> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Problem::writing(path, &error)),
        _ => Ok(()),
    }
}

/// A map with no edits has no such file.
pub(crate) fn save(map: &Map, edits: &Edits) -> Result<(), Problem> {
    let path = path_beside(map);
    if *edits == Edits::default() {
        remove(&path)
    } else {
        files::write_atomically(&path, edits.to_json().as_bytes())
    }
}

/// Takes the edits along to the map's new name. If that fails, they are reported as belonging to no map.
pub(crate) fn follow_renaming(folder: &Path, old_map: &str, new_map: &str) {
    let [old, new] = [old_map, new_map].map(|map| folder.join(edits::file_name(map)));
    if !new.exists() {
        let _ = fs::rename(old, new);
    }
}

/// Where one map's unsaved edits outlive the preview.
#[derive(PartialEq, Eq)]
pub(crate) struct Unsaved(PathBuf);

impl Unsaved {
    pub fn of(map: &Map, home: &Home) -> Self {
        let path = map.files.path_of(&map.name);
        let hash = sha256_hex(path.canonicalize().unwrap_or(path).as_os_str().as_encoded_bytes());
        Self(home.unsaved().join(edits::file_name(&format!("{}.{}.osu", safe_name(&map.name), &hash[..12]))))
    }

    pub fn read(&self) -> Result<Option<Edits>, Problem> {
        let read = || Edits::from_json(&decode_text(&files::read(&self.0, edits::MAX_BYTES)?));
        self.0.exists().then(read).transpose().map_err(|problem| problem.in_file(&self.0))
    }

    /// Nothing says that all is saved.
    pub fn write(&self, edits: Option<&Edits>) -> Result<(), Problem> {
        let Some(edits) = edits else { return remove(&self.0) };
        let folder = files::folder_of(&self.0);
        fs::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
        files::write_atomically(&self.0, edits.to_json().as_bytes())
    }
}
