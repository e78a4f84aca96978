//! What osu!lazer's database says of its sets and collections. The files themselves are kept by their SHA-256.
//!
//! Tables and columns are found by name, so lazer's own schema version does not matter.

#[cfg(test)]
mod tests;

use std::io::{Read, Seek};

use super::collections::Collection;
use crate::base::hash::{from_hex, sha256};
use crate::formats::realm::{Fault, Key, Realm, Table};

const SETS: &str = "class_BeatmapSet";
const MAPS: &str = "class_Beatmap";

type Sha256 = [u8; 32];

/// What tells which sets have come, gone or changed. It leaves out their files, which are most of a database.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Contents {
    /// By key, without those that the player has deleted or wholly hidden.
    pub sets: Vec<Set>,
    pub collections: Vec<Collection>,
    /// Sets that were left out, since their rows cannot be read.
    pub damaged_sets: usize,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Set {
    pub key: Key,
    /// Seconds since 1970.
    pub added: Option<i64>,
    /// It changes when a file is added or removed, or a difficulty is edited, hidden or shown.
    pub fingerprint: i64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct NamedFile {
    pub name: String,
    pub hash: Sha256,
}

impl Contents {
    pub fn read(source: impl Read + Seek) -> Result<Self, Fault> {
        let realm = &mut Realm::open(source)?;
        let sets = realm.table(SETS)?;
        let deleted = realm.bools(&sets, "DeletePending")?;
        let added = optional(realm.times(&sets, "DateAdded"))?;
        let usages = realm.link_lists(&sets, "Files")?;
        let members = optional(realm.link_lists(&sets, "Beatmaps"))?;
        let maps = optional(realm.table(MAPS).and_then(|table| Maps::read(realm, table)))?;

        let mut contents = Self { collections: optional(collections(realm))?, ..Self::default() };
        for (row, usages) in usages.into_iter().enumerate().filter(|(row, _)| deleted[*row] != Some(true)) {
            let Some(usages) = usages.filter(|_| deleted[row].is_some()) else {
                contents.damaged_sets += 1;
                continue;
            };
            let own: Vec<_> = maps.of(members.get(row)).collect();
            if usages.is_empty() || !own.is_empty() && own.iter().all(|(_, is_hidden)| *is_hidden) {
                continue;
            }
            let mut facts: Vec<_> = usages.into_iter().flat_map(Key::to_le_bytes).collect();
            facts.extend(own.iter().filter(|(_, is_hidden)| !is_hidden).flat_map(|(hash, _)| hash));
            contents.sets.push(Set {
                key: sets.keys()[row],
                added: added.get(row).copied().flatten(),
                fingerprint: i64::from_le_bytes(sha256(&facts).as_chunks().0[0]),
            });
        }
        Ok(contents)
    }
}

/// The files of one set, without the difficulties that the player has hidden. Nothing if it has gone.
pub(crate) fn files_of(source: impl Read + Seek, set: Key) -> Result<Option<Vec<NamedFile>>, Fault> {
    let realm = &mut Realm::open(source)?;
    let set = realm.rows(SETS, [set])?;
    let Some(usages) = realm.link_lists(&set, "Files")?.pop() else { return Ok(None) };
    let usages = usages.ok_or(Fault::Damaged("the list of this set's files is lost"))?;
    let usages = realm.rows("class_RealmNamedFileUsage", usages)?;
    let names = realm.texts(&usages, "Filename", |name| Some(name.to_owned()))?;
    let links = realm.links(&usages, "File")?;
    let files = realm.rows("class_File", links.iter().flatten().copied())?;
    let hashes = realm.texts(&files, "Hash", from_hex)?;

    let members = optional(realm.link_lists(&set, "Beatmaps"))?;
    let keys = members.iter().flatten().flatten().copied();
    let maps = optional(realm.rows(MAPS, keys).and_then(|table| Maps::read(realm, table)))?;
    let mut hidden: Vec<_> = maps.of(members.first()).filter(|map| map.1).map(|(hash, _)| hash).collect();
    hidden.sort_unstable();

    let named = |(name, link): (Option<String>, Option<Key>)| {
        Some(NamedFile { name: name?, hash: hashes[files.row(link?)?]? })
    };
    let is_shown = |file: &NamedFile| hidden.binary_search(&file.hash).is_err();
    Ok(Some(names.into_iter().zip(links).filter_map(named).filter(is_shown).collect()))
}

/// For what older databases lack, and songs can do without.
fn optional<T: Default>(outcome: Result<T, Fault>) -> Result<T, Fault> {
    match outcome {
        Err(Fault::Missing(_)) => Ok(T::default()),
        other => other,
    }
}

#[derive(Default)]
struct Maps {
    table: Table,
    hashes: Vec<Option<Sha256>>,
    hidden: Vec<Option<bool>>,
}

impl Maps {
    fn read(realm: &mut Realm<impl Read + Seek>, table: Table) -> Result<Self, Fault> {
        let hashes = realm.texts(&table, "Hash", from_hex)?;
        Ok(Self { hashes, hidden: optional(realm.bools(&table, "Hidden"))?, table })
    }

    /// The hash of each in a set's list, and whether it is hidden.
    fn of(&self, list: Option<&Option<Vec<Key>>>) -> impl Iterator<Item = (Sha256, bool)> {
        let rows = list.into_iter().flatten().flatten().filter_map(|&key| self.table.row(key));
        rows.filter_map(|row| Some((self.hashes[row]?, self.hidden.get(row) == Some(&Some(true)))))
    }
}

fn collections(realm: &mut Realm<impl Read + Seek>) -> Result<Vec<Collection>, Fault> {
    let table = realm.table("class_BeatmapCollection")?;
    let names = realm.texts(&table, "Name", |name| Some(name.to_owned()))?;
    let lists = realm.text_lists(&table, "BeatmapMD5Hashes", from_hex)?;
    let rows = names.into_iter().zip(lists);
    Ok(rows
        .filter_map(|(name, maps)| Some(Collection::new(&name?, maps?.into_iter().flatten().collect())))
        .collect())
}
