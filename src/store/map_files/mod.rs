//! A mapset's files, found by name wherever they lie.

mod archive;
mod folder;
#[cfg_attr(web, allow(clippy::disallowed_methods, reason = "a page has no osu!lazer to find"))]
mod lazer;
mod memory;
mod name;
mod named;
mod pack;
#[cfg(test)]
mod tests;
mod zip_file;

use std::fmt::Debug;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use archive::Archive;
use folder::Folder;
use include_dir::{Dir, include_dir};
use lazer::Lazer;
use memory::Memory;
pub(crate) use pack::{PackedSet, each_set};
pub(crate) use zip_file::is_archive;
pub(super) use zip_file::{MAX_ENTRIES, MAX_UNPACKED_BYTES, ZipFile, damaged};

#[cfg(feature = "client")]
use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::base::file_name::{has_extension, is_litter};
#[cfg(web)]
use crate::base::page;
use crate::formats::original::FileSet;
use crate::formats::osu::storyboard;
use crate::formats::{edits, table};
use crate::store::disk;

#[cfg(web)]
static BUNDLED: Dir<'static> = include_dir!("$OUT_DIR/beatmaps");
#[cfg(not(web))]
static BUNDLED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/beatmaps");
const BUNDLED_PREFIX: &str = "bundled:";

/// How an archive spells a name that a map gives. Nothing for one that would leave the set.
pub(crate) fn entry_name(name: &str) -> Option<String> {
    name::parts(name).map(|parts| parts.join("/"))
}

/// Where a mapset is, by which it is known and opened again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Location {
    Folder(PathBuf),
    Archive(PathBuf),
    /// The [path of a set](super::lazer) in osu!lazer's library.
    Lazer(PathBuf),
    /// The name of a set inside the program.
    Bundled(&'static Path),
}

impl Location {
    /// The sets inside the program, by name.
    pub fn bundled() -> impl Iterator<Item = Self> {
        BUNDLED.dirs().map(|set| Self::Bundled(set.path()))
    }

    /// The bundled set with this name, such as `tutorial`, or this [`Self::path`].
    pub fn bundled_named(name: &str) -> Option<Self> {
        let name = Path::new(name.trim_start_matches(BUNDLED_PREFIX));
        BUNDLED.dirs().map(Dir::path).find(|set| *set == name).map(Self::Bundled)
    }

    /// How messages and lists name it.
    pub fn path(&self) -> PathBuf {
        match self {
            Self::Folder(path) | Self::Archive(path) | Self::Lazer(path) => path.clone(),
            Self::Bundled(name) => format!("{BUNDLED_PREFIX}{}", name.display()).into(),
        }
    }

    /// Starts `work` once the song can be played. A page has to download the game's sounds first, and a bundled song.
    #[cfg(feature = "client")]
    pub fn when_at_hand<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        #[cfg(web)]
        {
            let mut parts = vec!["common".into(), self.path()];
            let have_come = move || {
                parts.retain(|part| !page::ask::<bool>("downloads.fetch", [part]));
                parts.is_empty()
            };
            Task::start_when("loading", have_come, work)
        }
        #[cfg(not(web))]
        Task::start("loading", work)
    }

    /// Whether its pictures can be read yet.
    #[cfg(feature = "client")]
    pub fn has_pictures(&self) -> bool {
        #[cfg(web)]
        return !matches!(self, Self::Bundled(_)) || page::ask("downloads.has", ["common"]);
        #[cfg(not(web))]
        true
    }

    pub fn open(&self) -> Result<MapFiles, Problem> {
        let storage: Arc<dyn Storage> = match self {
            Self::Folder(path) => {
                disk::metadata(path).map_err(|error| Problem::reading(path, &error))?;
                Arc::new(Folder::new(path))
            }
            Self::Archive(path) => Arc::new(Archive::open(path).map_err(|problem| problem.in_file(path))?),
            Self::Lazer(path) => Arc::new(Lazer::open(path)?),
            Self::Bundled(name) => Arc::new(BUNDLED.get_dir(name).map(Memory::embedded).unwrap_or_default()),
        };
        Ok(MapFiles { location: self.clone(), storage, held: None })
    }
}

/// How closely a set's files are looked at for damage.
#[derive(Clone, Copy)]
pub(crate) enum Scrutiny {
    Headers,
    /// This unpacks them all.
    Contents,
}

/// A way to keep a set. `parts` are a name's folders and its file, in any letter case.
trait Storage: Debug + Send + Sync {
    /// The files that lie beside the maps.
    fn top_names(&self) -> Vec<String>;

    fn contains(&self, parts: &[&str]) -> bool;

    /// Nothing if there is no such file.
    fn read(&self, parts: &[&str], max_bytes: u64) -> Option<Result<Vec<u8>, Problem>>;

    /// By name.
    fn damaged(&self, _scrutiny: Scrutiny) -> Vec<(String, Problem)> {
        Vec::new()
    }

    fn on_disk(&self, _parts: &[&str]) -> Option<PathBuf> {
        None
    }
}

/// An open set. Clones are cheap.
#[derive(Clone, Debug)]
pub(crate) struct MapFiles {
    pub location: Location,
    storage: Arc<dyn Storage>,
    held: Option<Arc<(String, Vec<u8>)>>,
}

impl MapFiles {
    /// The set with one file as it has been read: a pipe cannot be read twice, and a map may be saved again.
    pub fn holding(self, name: &str, bytes: Vec<u8>) -> Self {
        Self { held: Some(Arc::new((name.into(), bytes))), ..self }
    }

    /// How a message names the file `name`.
    pub fn path_of(&self, name: &str) -> PathBuf {
        let folder = self.location.path();
        if folder == Path::new(".") { name.into() } else { folder.join(name) }
    }

    /// The wanted files at the top of the set, sorted.
    pub fn names(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<String> {
        let mut names = self.storage.top_names();
        names.retain(|name| is_wanted(name.as_ref()) && !is_litter(name.as_ref()));
        names.sort();
        names
    }

    pub fn maps(&self) -> Vec<String> {
        self.names(table::is_map)
    }

    /// The storyboard scripts that its maps share.
    pub fn scripts(&self) -> Vec<String> {
        self.names(|name| has_extension(name, &[storyboard::EXTENSION]))
    }

    /// Files of edits that no map goes with, as osu! leaves them when it renames one.
    pub fn stray_edits(&self) -> Vec<Problem> {
        let mut names = self.names(edits::is_named_so);
        if !names.is_empty() {
            let owned: Vec<_> = self.maps().iter().map(|map| name::key(&[&edits::file_name(map)])).collect();
            names.retain(|name| !owned.contains(&name::key(&[name])));
        }
        let cause = "no map has the name of these edits, so they are not applied";
        let fix = "name the file as its map is now named, with .edits.json in place of .osu, or delete it";
        names.iter().map(|name| Problem::new(cause, fix).in_file(self.path_of(name))).collect()
    }

    pub fn contains(&self, name: &str) -> bool {
        name::parts(name).is_some_and(|parts| self.storage.contains(&parts))
    }

    /// The files beside the maps that are there and cannot be read. Each costs only itself.
    pub fn damaged(&self, scrutiny: Scrutiny) -> Vec<Problem> {
        const MAX_NAMED: usize = 20;
        let mut damaged = self.storage.damaged(scrutiny).into_iter();
        let named = damaged.by_ref().take(MAX_NAMED);
        let mut problems: Vec<_> =
            named.map(|(name, problem)| problem.in_file(self.path_of(&name))).collect();
        if let more @ 1.. = damaged.len() {
            let cause = format!("{more} more of its files cannot be read");
            problems.push(Problem::new(cause, "download or export it again").in_file(self.location.path()));
        }
        problems
    }

    /// The file itself, where it has one of its own.
    pub fn on_disk(&self, name: &str) -> Option<PathBuf> {
        self.storage.on_disk(&name::parts(name)?)
    }
}

impl FileSet for MapFiles {
    fn has(&self, name: &str) -> bool {
        self.contains(name)
    }

    fn read(&self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        if let Some((_, bytes)) = self.held.as_deref().filter(|(held, _)| held == name) {
            return Ok(bytes.clone());
        }
        let Some(parts) = name::parts(name) else {
            let cause = format!("the file name \"{name}\" does not stay inside the map's folder");
            return Err(Problem::new(cause, "move the file beside the map").in_file(self.location.path()));
        };
        let missing = || {
            Err(Problem::new("the mapset has no such file", "add the file, or correct its name in the map"))
        };
        let bytes = self.storage.read(&parts, max_bytes).unwrap_or_else(missing);
        bytes.map_err(|problem| problem.in_file(self.path_of(name)))
    }
}
