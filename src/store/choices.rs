//! What the player has chosen, and no scan could find again. It lives outside the database.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::lock_beside;
use crate::base::diagnostic::Problem;
use crate::base::json::{self, Format};
use crate::base::time::Span;
use crate::store::disk;
use crate::store::files::write_atomically;

/// Of a player.
pub(crate) const MAX_NAME_CHARS: usize = 24;

/// A player's name within [`MAX_NAME_CHARS`], with no space at either end.
pub(crate) fn short_name(typed: &str) -> String {
    typed.trim().chars().take(MAX_NAME_CHARS).collect::<String>().trim_end().into()
}

const FORMAT: Format = Format {
    name: "beatlane-shelf",
    version: 1,
    noun: "list of folders, favourites and offsets",
    remedy: "mend the file, or delete it to start anew; until then it is left alone",
    mix_up: None,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    format: String,
    version: u64,
    /// The player's, or empty.
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    /// Folders and single maps that were imported.
    pub imported: BTreeSet<PathBuf>,
    /// A copy of the settings' folders, so that commands see them without reading the settings.
    pub from_settings: BTreeSet<PathBuf>,
    /// By the key of the set.
    pub favourites: BTreeSet<String>,
    /// By the hash of the map.
    offsets_ms: BTreeMap<String, Span>,
}

impl Choices {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        match disk::read_to_string(path) {
            Ok(text) => Self::parse(&text).map_err(|problem| problem.in_file(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(Problem::reading(path, &error)),
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, Problem> {
        FORMAT.parse(text, |choices: &Self| (&choices.format, choices.version))
    }

    /// What was chosen elsewhere, where nothing is chosen here. The folders are the other machine's.
    pub(super) fn take_from(&mut self, other: &Self) {
        if self.name.is_empty() {
            self.set_name(&other.name);
        }
        self.favourites.extend(other.favourites.iter().cloned());
        for (map, &offset) in &other.offsets_ms {
            self.offsets_ms.entry(map.clone()).or_insert(offset);
        }
    }

    /// Applies `change` to the file as it is now, so that another running copy's changes stay.
    pub fn update(path: &Path, change: impl Fn(&mut Self)) -> Result<(), Problem> {
        let _lock = lock_beside(path);
        let before = Self::load(path)?;
        let mut choices = before.clone();
        change(&mut choices);
        if choices != before {
            if let Some(folder) = choices.roots().find(|folder| folder.to_str().is_none()) {
                return Err(Problem::new("its name is not valid Unicode", "rename it").in_file(folder));
            }
            (choices.format, choices.version) = (FORMAT.name.into(), FORMAT.version.into());
            write_atomically(path, json::to_rows(&choices).as_bytes())?;
        }
        Ok(())
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn shown_name(&self) -> &str {
        self.name().unwrap_or("Player")
    }

    pub fn set_name(&mut self, name: &str) {
        self.name = short_name(name);
    }

    /// The offset of one map, on top of the audio offset.
    pub fn offset(&self, source_hash: &str) -> Span {
        self.offsets_ms.get(source_hash).copied().unwrap_or_default()
    }

    #[cfg(feature = "client")]
    pub fn set_offset(&mut self, source_hash: &str, offset: Span) {
        self.offsets_ms.insert(source_hash.into(), offset);
        self.offsets_ms.retain(|_, offset| *offset != Span::ZERO);
    }

    pub fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.imported.union(&self.from_settings)
    }
}
