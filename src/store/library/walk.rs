//! The walk through the song folders, on all cores. It keeps only what differs from the index.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};

use std::io;
use std::path::{Path, PathBuf};

use super::changes::{Changes, Present};
use super::index::Index;
use super::osu_folder;
use crate::base::background::Pool;
use crate::base::diagnostic::Problem;
use crate::base::file_name::is_litter;
use crate::formats::osu::collections;
use crate::formats::{edits, table};
use crate::store::disk::{self, DirEntry};
use crate::store::files::{Stamp, identity};
use crate::store::lazer;

const FOLDERS_AT_ONCE: usize = 1024;

#[derive(Default)]
pub(super) struct Walk {
    /// Of each folder that has any.
    pub changes: Vec<Changes>,
    /// What could not be read, such as an unplugged drive.
    pub unreachable: BTreeMap<PathBuf, Problem>,
    /// osu!lazer's data folders, which are not walked.
    pub lazer: BTreeSet<PathBuf>,
    pub collection_files: BTreeSet<PathBuf>,
}

/// A root, or a link to a folder, with its real path. Only through these can a folder be met twice.
struct Entrance {
    path: PathBuf,
    real: PathBuf,
}

#[derive(Default)]
struct Listing {
    changes: Changes,
    folders: Vec<OsString>,
    links: Vec<PathBuf>,
    unreachable: Vec<(PathBuf, io::Error)>,
    /// By name, in lower case.
    edits: Vec<(String, Stamp)>,
    has_collections: bool,
    is_lazer: bool,
}

struct Walker<'a> {
    index: &'a Index,
    walk: Walk,
    entrances: Vec<Entrance>,
    entered: HashSet<PathBuf>,
    /// The index's folders that have not been met yet.
    unmet: HashSet<&'a OsStr>,
}

impl Walk {
    /// `roots` are folders and single files.
    pub fn through(roots: &[PathBuf], index: &Index, pool: &Pool) -> Self {
        let unmet = index.folders().map(|(folder, _)| folder.as_os_str()).collect();
        let mut walker =
            Walker { index, walk: Self::default(), entrances: Vec::new(), entered: HashSet::new(), unmet };
        let mut single_maps = BTreeMap::new();
        for root in roots {
            if let Some((folder, map)) = walker.sort_out(root.components().collect()) {
                single_maps.entry(identity(&folder)).or_insert((folder, Vec::new())).1.push(map);
            }
        }
        let mut next = 0;
        while next < walker.entrances.len() {
            walker.walk_below(next, pool, &mut single_maps);
            next += 1;
        }
        for (folder, maps) in single_maps.into_values() {
            walker.take(&folder, Changes::of(index, &folder, &maps));
        }
        for folder in &walker.walk.lazer {
            walker.unmet.remove(folder.join(lazer::DATABASE).as_os_str());
        }
        let Walker { mut walk, unmet, .. } = walker;
        walk.changes.extend(unmet.into_iter().map(|folder| Changes::of(index, folder.as_ref(), &[])));
        walk
    }
}

impl Walker<'_> {
    /// Gives a single map back, with its folder.
    fn sort_out(&mut self, root: PathBuf) -> Option<(PathBuf, Present)> {
        // A database that is away for a moment is still lazer's, and its folder none to walk.
        let was_lazer =
            || (!self.index.in_folder(&root.join(lazer::DATABASE)).is_empty()).then(|| root.clone());
        if let Some(folder) = lazer::data_folder(&root).or_else(was_lazer) {
            self.walk.lazer.insert(folder);
            return None;
        }
        match disk::canonicalize(&root).and_then(|real| Ok((disk::metadata(&real)?, real))) {
            Ok((metadata, real)) if metadata.is_dir() => {
                self.walk.collection_files.extend(osu_folder::collections_of(&root));
                self.enter(root, real);
            }
            Ok((metadata, _)) if metadata.is_file() && table::holds_maps(&root) => {
                let (name, stamp) = (root.file_name()?, Stamp::of_metadata(&metadata).ok()?);
                let of_edits = Stamp::of(&root.with_file_name(edits::file_name(&name.to_string_lossy())));
                return Some((
                    root.parent()?.into(),
                    (name.into(), of_edits.map_or(stamp, |edits| stamp.with(edits))),
                ));
            }
            Ok((metadata, _)) if metadata.is_file() && super::collections::is_named_so(&root) => {
                self.walk.collection_files.insert(root);
            }
            Ok(_) => {}
            Err(error) => self.cannot_reach(root, &error),
        }
        None
    }

    fn enter(&mut self, path: PathBuf, real: PathBuf) {
        if self.entered.insert(identity(&real)) {
            self.entrances.push(Entrance { path, real });
        }
    }

    fn cannot_reach(&mut self, path: PathBuf, error: &io::Error) {
        let problem = Problem::reading(&path, error);
        self.walk.unreachable.insert(path, problem);
    }

    fn take(&mut self, folder: &Path, changes: Changes) {
        self.unmet.remove(folder.as_os_str());
        self.walk.changes.extend(Some(changes).filter(|changes| !changes.is_empty()));
    }

    fn walk_below(
        &mut self,
        entrance: usize,
        pool: &Pool,
        single_maps: &mut BTreeMap<PathBuf, (PathBuf, Vec<Present>)>,
    ) {
        let (top, real_top) = (self.entrances[entrance].path.clone(), self.entrances[entrance].real.clone());
        let (index, mut ahead, mut links) = (self.index, vec![PathBuf::new()], Vec::new());
        while !ahead.is_empty() {
            let listed = pool.map(ahead.split_off(ahead.len().saturating_sub(FOLDERS_AT_ONCE)), |below| {
                let folder = if below.as_os_str().is_empty() { top.clone() } else { top.join(&below) };
                (list(&folder, index), folder, below)
            });
            for (listing, folder, below) in listed {
                match listing {
                    Err(error) => self.cannot_reach(folder, &error),
                    Ok(listing) if listing.is_lazer => _ = self.walk.lazer.insert(folder),
                    Ok(Listing { changes, folders, links: found, unreachable, has_collections, .. }) => {
                        single_maps.remove(&identity(&folder));
                        self.take(&folder, changes);
                        let folders = folders.iter().map(|name| below.join(name));
                        ahead.extend(
                            folders.filter(|below| !self.entered.contains(&identity(&real_top.join(below)))),
                        );
                        links.extend(found);
                        unreachable.into_iter().for_each(|(path, error)| self.cannot_reach(path, &error));
                        self.walk
                            .collection_files
                            .extend(has_collections.then(|| folder.join(collections::FILE_NAME)));
                    }
                }
            }
        }
        links.sort();
        for link in links {
            let is_new =
                |real: &PathBuf| !real.ancestors().any(|above| self.entered.contains(&identity(above)));
            if let Some(real) = disk::canonicalize(&link).ok().filter(is_new) {
                self.enter(link, real);
            }
        }
    }
}

fn list(folder: &Path, index: &Index) -> io::Result<Listing> {
    let (mut listing, mut present) = (Listing::default(), Vec::new());
    for entry in disk::read_dir(folder)? {
        let entry = entry?;
        match listing.add(&entry) {
            Ok(found) => present.extend(found),
            Err(error) => listing.unreachable.push((entry.path(), error)),
        }
    }
    for (name, stamp) in present.iter_mut().filter(|_| !listing.edits.is_empty()) {
        let wanted = edits::file_name(&name.to_string_lossy()).to_lowercase();
        listing
            .edits
            .iter()
            .filter(|(name, _)| *name == wanted)
            .for_each(|(_, edits)| *stamp = stamp.with(*edits));
    }
    Ok(Listing { changes: Changes::of(index, folder, &present), ..listing })
}

impl Listing {
    /// Gives a source back. Other files cost no call to the system.
    fn add(&mut self, entry: &DirEntry) -> io::Result<Option<Present>> {
        let (name, kind) = (entry.file_name(), entry.file_type()?);
        let target = kind.is_symlink().then(|| disk::metadata(entry.path())).transpose()?;
        match target.as_ref().map_or(kind, disk::Metadata::file_type) {
            kind if kind.is_dir() && target.is_some() => self.links.push(entry.path()),
            kind if kind.is_dir() => self.folders.push(name),
            kind if !kind.is_file() || is_litter(name.as_ref()) => {}
            _ if table::holds_maps(name.as_ref()) => {
                // One that has gone since the listing is no problem.
                let stamp = target
                    .map_or_else(|| entry.metadata(), Ok)
                    .and_then(|metadata| Stamp::of_metadata(&metadata));
                return Ok(stamp.ok().map(|stamp| (name, stamp)));
            }
            _ if edits::is_named_so(name.as_ref()) => {
                let key = name.to_string_lossy().to_lowercase();
                self.edits.extend(Stamp::of(&entry.path()).ok().map(|stamp| (key, stamp)));
            }
            _ => {
                self.is_lazer |= name == lazer::DATABASE;
                self.has_collections |= name == collections::FILE_NAME;
            }
        }
        Ok(None)
    }
}
