//! Every source that has been read, by its folder: what the database holds, in memory.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(not(web))]
use rusqlite::{Connection, Row};

use super::Entry;
use super::common::Sharing;
use super::known::{Known, is_file_of, is_newest};
use super::source::{self, Source};
use crate::base::diagnostic::Problem;
use crate::store::files::Stamp;

/// Each folder's sources are sorted by name. Its path is a key as it is spelt, which is quicker to hash.
#[derive(Default)]
pub(super) struct Index(HashMap<Box<OsStr>, Vec<Known>>);

fn split(path: &Path) -> (&OsStr, &OsStr) {
    (path.parent().unwrap_or(path).as_os_str(), path.file_name().unwrap_or_default())
}

fn place(sources: &[Known], name: &OsStr) -> Option<usize> {
    sources.binary_search_by(|other| other.name().cmp(name)).ok()
}

fn tidy(sources: &mut Vec<Known>) {
    sources.sort_by(|a, b| a.name().cmp(b.name()));
    sources.shrink_to_fit();
}

impl Index {
    #[cfg(not(web))]
    pub fn load(connection: &mut Connection) -> rusqlite::Result<Self> {
        // One transaction, so that another copy's scan cannot come between the three queries.
        let transaction = connection.transaction()?;
        let (mut index, mut sharing) = (Self::default(), Sharing::default());
        let mut others = HashMap::<Box<OsStr>, Source>::new();
        each_row(&transaction, "SELECT * FROM maps", |path, row| {
            let entry = Arc::new(source::entry_of(row, path, &mut sharing)?);
            let (folder, name) = split(path);
            if is_file_of(&entry, name) {
                index.push(folder, Known::Map { entry, size: 0, is_converted: false });
            } else {
                others.entry(path.as_os_str().into()).or_default().entries.push(entry);
            }
            Ok(())
        })?;
        each_row(&transaction, "SELECT * FROM broken", |path, row| {
            let problem =
                Problem { file: row.get(1)?, line: row.get(2)?, cause: row.get(3)?, fix: row.get(4)? };
            others.entry(path.as_os_str().into()).or_default().broken.push(problem);
            Ok(())
        })?;
        index.0.values_mut().for_each(tidy);
        each_row(&transaction, "SELECT * FROM sources", |path, row| {
            let (stamp, converter) = (Stamp { size: row.get(1)?, modified: row.get(2)? }, row.get(3)?);
            let date = |entry| {
                Arc::get_mut(entry).into_iter().for_each(|entry: &mut Entry| entry.added = stamp.modified)
            };
            if let Some(Known::Map { entry, size, is_converted }) = index.get_mut(path) {
                date(entry);
                (*size, *is_converted) = (stamp.size as u32, is_newest(converter));
            } else if let Some(source) = others.get_mut(path.as_os_str()) {
                source.entries.iter_mut().for_each(date);
                (source.stamp, source.converter) = (stamp, converter);
            }
            Ok(())
        })?;
        index.add(others.into_iter().map(|(path, source)| (path.into_os_string().into(), source)).collect());
        Ok(index)
    }

    fn push(&mut self, folder: &OsStr, source: Known) {
        match self.0.get_mut(folder) {
            Some(sources) => sources.push(source),
            None => self.0.entry(folder.into()).or_default().push(source),
        }
    }

    pub fn in_folder(&self, folder: &Path) -> &[Known] {
        self.0.get(folder.as_os_str()).map_or(&[], Vec::as_slice)
    }

    pub fn named<'a>(sources: &'a [Known], name: &OsStr) -> Option<&'a Known> {
        place(sources, name).map(|at| &sources[at])
    }

    pub fn get(&self, path: &Path) -> Option<&Known> {
        let (folder, name) = split(path);
        Self::named(self.0.get(folder)?, name)
    }

    fn get_mut(&mut self, path: &Path) -> Option<&mut Known> {
        let (folder, name) = split(path);
        let sources = self.0.get_mut(folder)?;
        place(sources, name).map(|at| &mut sources[at])
    }

    pub fn folders(&self) -> impl Iterator<Item = (&Path, &[Known])> {
        self.0.iter().map(|(folder, sources)| (Path::new(&**folder), sources.as_slice()))
    }

    /// Those that are none of the `hidden` files, and lie in none of the `hidden` folders.
    pub fn sources<'a>(&'a self, hidden: &HashSet<&Path>) -> Vec<&'a Known> {
        let parents: HashSet<_> = hidden.iter().filter_map(|path| path.parent()).collect();
        let mut shown = Vec::new();
        for (folder, sources) in self.folders().filter(|(folder, _)| !is_within(folder, hidden)) {
            let has_hidden = parents.contains(folder);
            shown.extend(
                sources
                    .iter()
                    .filter(|source| !(has_hidden && hidden.contains(&*folder.join(source.name())))),
            );
        }
        shown
    }

    /// Adds or replaces them. No path comes twice.
    pub fn insert(&mut self, sources: Vec<(PathBuf, Source)>) {
        self.remove(sources.iter().map(|(path, _)| path));
        self.add(sources);
    }

    fn add(&mut self, sources: Vec<(PathBuf, Source)>) {
        let mut folders = HashSet::<Box<OsStr>>::new();
        for (path, source) in sources {
            let (folder, name) = split(&path);
            self.push(folder, Known::new(name, source));
            folders.insert(folder.into());
        }
        folders.iter().for_each(|folder| self.0.get_mut(folder).into_iter().for_each(tidy));
    }

    pub fn remove<'a>(&mut self, paths: impl Iterator<Item = &'a PathBuf>) {
        let mut by_folder = HashMap::<_, HashSet<_>>::new();
        for (folder, name) in paths.filter(|path| self.get(path).is_some()).map(|path| split(path)) {
            by_folder.entry(folder).or_default().insert(name);
        }
        for (folder, names) in by_folder {
            let Some(sources) = self.0.get_mut(folder) else { continue };
            sources.retain(|source| !names.contains(source.name()));
            if sources.is_empty() {
                self.0.remove(folder);
            }
        }
    }
}

/// Whether it is one of these places, or lies below one.
pub(super) fn is_within(path: &Path, places: &HashSet<&Path>) -> bool {
    !places.is_empty() && path.ancestors().any(|above| places.contains(above))
}

#[cfg(not(web))]
fn each_row(
    connection: &Connection,
    query: &str,
    mut take: impl FnMut(&Path, &Row) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let mut statement = connection.prepare(query)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        take(&source::path_of(row.get_ref(0)?.as_blob()?), row)?;
    }
    Ok(())
}
