//! The disk: a map's files wherever they are, safe writes, and the player's folders.

mod archive;
mod folder;
mod name;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

pub(crate) use name::has_extension;

use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::engine::replay::{self, Replay};
use archive::Archive;
use folder::Folder;

pub(crate) const ARCHIVE_EXTENSIONS: [&str; 2] = ["osz", "olz"];
pub(crate) const MIB: u64 = 1 << 20;

static BUNDLED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/beatmaps");
/// Starts the location of a bundled mapset.
const BUNDLED_PREFIX: &str = "bundled:";

/// The files of one mapset, in a folder, an archive or the program itself. Clones are cheap.
#[derive(Clone, Debug)]
pub(crate) struct MapFiles {
    location: PathBuf,
    store: Arc<Store>,
}

#[derive(Debug)]
enum Store {
    Folder(Folder),
    Archive(Archive),
    Bundled(&'static Dir<'static>),
}

impl MapFiles {
    /// Opens a folder, an archive, or the [`Self::location`] of a bundled set.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if let Some(bundled) = Self::bundled().into_iter().find(|set| set.location == path) {
            return Ok(bundled);
        }
        let is_folder = fs::metadata(path).map_err(|error| Problem::reading(path, &error))?.is_dir();
        let store = if is_folder {
            Store::Folder(Folder::new(path))
        } else {
            Store::Archive(Archive::open(path).map_err(|problem| problem.in_file(path))?)
        };
        Ok(Self { location: path.into(), store: Arc::new(store) })
    }

    /// The mapsets inside the program, by name.
    pub fn bundled() -> Vec<Self> {
        let set = |dir: &'static Dir<'static>| Self {
            location: format!("{BUNDLED_PREFIX}{}", dir.path().display()).into(),
            store: Arc::new(Store::Bundled(dir)),
        };
        BUNDLED.dirs().map(set).collect()
    }

    /// The bundled mapset with this location or folder name, such as `tutorial`.
    pub fn bundled_named(name: &str) -> Option<Self> {
        let name = name.trim_start_matches(BUNDLED_PREFIX);
        Self::bundled().into_iter().find(|set| set.location == Path::new(&format!("{BUNDLED_PREFIX}{name}")))
    }

    /// What [`Self::open`] takes to open these files again.
    pub fn location(&self) -> &Path {
        &self.location
    }

    /// How a message names the file `name`.
    pub fn path_of(&self, name: &str) -> PathBuf {
        if self.location == Path::new(".") { name.into() } else { self.location.join(name) }
    }

    /// The files at the top of the set that have this extension, sorted.
    pub fn with_extension(&self, extension: &str) -> Vec<String> {
        let mut names: Vec<String> = match &*self.store {
            Store::Folder(folder) => folder.top_names(),
            Store::Archive(archive) => archive.top_names(),
            Store::Bundled(dir) => {
                dir.files().filter_map(|file| Some(file.path().file_name()?.to_str()?.into())).collect()
            }
        };
        names.retain(|name| is_wanted(Path::new(name), &[extension]));
        names.sort();
        names
    }

    /// The `.osu` files, sorted.
    pub fn beatmaps(&self) -> Vec<String> {
        self.with_extension("osu")
    }

    /// Whether [`Self::read`] would find `name`.
    pub fn contains(&self, name: &str) -> bool {
        name::parts(name).is_some_and(|parts| match &*self.store {
            Store::Folder(folder) => folder.find(&parts).is_some(),
            Store::Archive(archive) => archive.find(&parts).is_some(),
            Store::Bundled(dir) => find_bundled(dir, &parts).is_some(),
        })
    }

    /// The file itself, where the set is a folder.
    pub fn on_disk(&self, name: &str) -> Option<PathBuf> {
        let Store::Folder(folder) = &*self.store else { return None };
        folder.find(&name::parts(name)?)
    }

    /// Reads a file as a map names it: in any letter case, with `\`, `\\` or `/`, and never outside the set.
    pub fn read(&self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        let missing =
            || Problem::new("the mapset has no such file", "add the file, or correct its name in the map");
        let Some(parts) = name::parts(name) else {
            let cause = format!("the file name \"{name}\" does not stay inside the map's folder");
            return Err(Problem::new(cause, "move the file beside the map").in_file(&self.location));
        };
        match &*self.store {
            Store::Folder(folder) => {
                folder.find(&parts).ok_or_else(missing).and_then(|path| read(&path, max_bytes))
            }
            Store::Archive(archive) => {
                archive.find(&parts).ok_or_else(missing).and_then(|at| archive.read(at, max_bytes))
            }
            Store::Bundled(dir) => find_bundled(dir, &parts).map(<[u8]>::to_vec).ok_or_else(missing),
        }
        .map_err(|problem| problem.in_file(self.path_of(name)))
    }
}

/// macOS leaves a `._name` beside each file that it copies to a foreign disk.
fn is_wanted(path: &Path, extensions: &[&str]) -> bool {
    has_extension(path, extensions)
        && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

fn find_bundled(dir: &'static Dir<'static>, parts: &[&str]) -> Option<&'static [u8]> {
    BUNDLED.get_file(dir.path().join(name::key(parts))).map(include_dir::File::contents)
}

/// The folder that a file is in, also when the path is a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Reads a whole file, unless it is larger than `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Problem> {
    let file = File::open(path).map_err(|error| Problem::reading(path, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(file, size, max_bytes, |error| Problem::reading(path, error))
        .map_err(|problem| problem.in_file(path))
}

pub(crate) fn read_replay(path: &Path) -> Result<Replay, Problem> {
    Replay::from_json(&decode_text(&read(path, replay::MAX_BYTES)?)).map_err(|problem| problem.in_file(path))
}

/// `stated_size` is only believed for refusing early; a stream may run on past it.
pub(crate) fn read_limited(
    source: impl Read,
    stated_size: u64,
    max_bytes: u64,
    explain: impl Fn(&io::Error) -> Problem,
) -> Result<Vec<u8>, Problem> {
    const MAX_RESERVED: u64 = 64 * MIB;
    let mut bytes = Vec::new();
    if stated_size <= max_bytes {
        bytes.reserve(stated_size.min(MAX_RESERVED) as usize);
        source.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(|error| explain(&error))?;
    }
    if stated_size.max(bytes.len() as u64) > max_bytes {
        let cause = format!("it is larger than the limit of {} MiB for such a file", max_bytes.div_ceil(MIB));
        return Err(Problem::new(cause, "check that it is the right file, or make it smaller"));
    }
    Ok(bytes)
}

/// Replaces a file in one step: after a crash or a full disk it is either as it was or complete.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A pipe or a device, such as /dev/stdout, is written to and must not be replaced.
            return fs::write(path, bytes);
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut draft = tempfile::Builder::new()
            .prefix(".")
            .suffix(".tmp")
            .make_in(folder_of(&path), |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Problem::writing(path, &error))
}

/// The files below `folder` with one of these extensions, sorted, and a problem for each part that is unreadable.
pub(crate) fn find_below(folder: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, Problem>> {
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    entries
        .filter_map(|entry| match entry {
            Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path(), extensions))
                .then(|| Ok(entry.into_path())),
            // A loop of links has no I/O error, and hides no file.
            Err(error) => {
                error.io_error().map(|cause| Err(Problem::reading(error.path().unwrap_or(folder), cause)))
            }
        })
        .collect()
}
