//! The player's collections from osu!lazer and osu!stable, by name.

use std::collections::BTreeMap;
use std::path::Path;

use super::Entry;
use super::text::fold;
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::base::hash::Md5;
use crate::formats::osu::collections::{self, Collection};
use crate::store::files;

const UNNAMED: &str = "Unnamed";

/// Whether a file that the player names is meant as osu!stable's collections, as copies and backups are too.
pub(super) fn is_named_so(path: &Path) -> bool {
    has_extension(path, &["db"])
}

/// Reads osu!stable's `collection.db`.
pub(super) fn read(path: &Path) -> Result<Vec<Collection>, Problem> {
    collections::parse(&files::read(path, collections::MAX_FILE_BYTES)?)
        .map_err(|problem| problem.in_file(path))
}

/// A name as a search has it, where quotes and the number of spaces are lost.
fn key(name: &str) -> String {
    fold(name).replace('"', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The maps of one or more collections.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Members(Vec<u128>);

impl Members {
    fn new(mut maps: Vec<u128>) -> Self {
        maps.sort_unstable();
        maps.dedup();
        Self(maps)
    }

    pub fn has(&self, entry: &Entry) -> bool {
        self.0.binary_search(&number(&entry.md5)).is_ok()
    }
}

fn number(md5: &Md5) -> u128 {
    u128::from_le_bytes(*md5)
}

/// Those of one name are one, since osu!lazer imports osu!stable's.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Collections(BTreeMap<String, (String, Members)>);

impl Collections {
    pub(super) fn new<'a>(all: impl Iterator<Item = &'a Collection>) -> Self {
        let mut merged = BTreeMap::<_, (_, Vec<_>)>::new();
        for Collection { name, maps } in all {
            let name = if key(name).is_empty() { UNNAMED } else { name };
            merged
                .entry(key(name))
                .or_insert_with(|| (name.into(), Vec::new()))
                .1
                .extend(maps.iter().map(number));
        }
        Self(merged.into_iter().map(|(key, (name, maps))| (key, (name, Members::new(maps)))).collect())
    }

    /// In alphabetical order.
    #[cfg(feature = "client")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|(name, _)| name.as_str())
    }

    /// The names of those that hold this map.
    pub fn of(&self, entry: &Entry) -> Vec<&str> {
        self.0.values().filter(|(_, members)| members.has(entry)).map(|(name, _)| name.as_str()).collect()
    }

    /// Each name, with how many of `entries` it holds.
    pub fn count<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Vec<(&str, usize)> {
        let listed = Members::new(entries.map(|entry| number(&entry.md5)).collect());
        let count =
            |members: &Members| members.0.iter().filter(|map| listed.0.binary_search(map).is_ok()).count();
        self.0.values().map(|(name, members)| (name.as_str(), count(members))).collect()
    }

    /// The search for the collection of this name, and no other.
    #[cfg(feature = "client")]
    pub fn term(name: &str) -> String {
        format!("collection=\"{}\"", key(name))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(&key(name))
    }

    /// Those of the collection with this name, or else of all whose names hold it.
    pub(super) fn members(&self, name: &str) -> Members {
        let name = key(name);
        let alike = self.0.iter().filter(|(key, _)| key.contains(&name));
        let of_alike = || Members::new(alike.flat_map(|(_, (_, members))| &members.0).copied().collect());
        self.0.get(&name).map_or_else(of_alike, |(_, members)| members.clone())
    }
}
