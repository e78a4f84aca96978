//! A source as the index keeps it.

use std::ffi::OsStr;
use std::sync::Arc;

use super::Entry;
use super::source::Source;
use crate::base::diagnostic::Problem;
use crate::formats::convert::Converter;
use crate::store::files::Stamp;
use crate::store::map_files::{Location, MapFiles};

pub(super) enum Known {
    /// A map's own file, as nearly all are. Its entry has its name and its time.
    Map {
        entry: Arc<Entry>,
        size: u32,
        is_converted: bool,
    },
    Other(Box<(Box<OsStr>, Source)>),
}

impl Known {
    pub fn new(name: &OsStr, source: Source) -> Self {
        match (&source.entries[..], u32::try_from(source.stamp.size)) {
            ([entry], Ok(size)) if source.broken.is_empty() && is_file_of(entry, name) => {
                Self::Map { entry: Arc::clone(entry), size, is_converted: is_newest(source.converter) }
            }
            _ => Self::Other(Box::new((name.into(), source))),
        }
    }

    /// In its folder.
    pub fn name(&self) -> &OsStr {
        match self {
            Self::Map { entry, .. } => OsStr::new(&*entry.name),
            Self::Other(other) => &other.0,
        }
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        match self {
            Self::Map { entry, .. } => std::slice::from_ref(entry),
            Self::Other(other) => &other.1.entries,
        }
    }

    pub fn broken(&self) -> &[Problem] {
        match self {
            Self::Map { .. } => &[],
            Self::Other(other) => &other.1.broken,
        }
    }

    /// Broken ones are always tried again: mending a file's permissions does not change its stamp. Nor does
    /// audio that comes after its map, as when a folder is scanned while it is being copied.
    pub fn is_current<'a>(&'a self, stamp: Stamp, audio: &mut AudioSearch<'a>) -> bool {
        let is_unchanged = match self {
            Self::Map { entry, size, is_converted } => {
                *is_converted && stamp == Stamp { size: (*size).into(), modified: entry.added }
            }
            Self::Other(other) => is_newest(other.1.converter) && stamp == other.1.stamp,
        };
        let entries = self.entries();
        is_unchanged
            && !entries.is_empty()
            && !entries.iter().any(|entry| !entry.has_audio && audio.finds(entry))
    }
}

/// Whether the source of this name is the map itself, and no set that holds it.
pub(super) fn is_file_of(entry: &Entry, name: &OsStr) -> bool {
    matches!(entry.location, Location::Folder(_)) && *name == *entry.name
}

pub(super) fn is_newest(converter: u32) -> bool {
    converter == Converter::NEWEST.number()
}

/// Looks for audio that was missing. Maps in a row mostly share their set and their audio, so those are tried once.
#[derive(Default)]
pub(super) struct AudioSearch<'a> {
    set: Option<(&'a Location, Option<MapFiles>)>,
    missing: Option<&'a str>,
}

impl<'a> AudioSearch<'a> {
    fn finds(&mut self, entry: &'a Entry) -> bool {
        // An archive cannot gain a file and keep its stamp.
        if matches!(entry.location, Location::Archive(_)) {
            return false;
        }
        if self.set.take_if(|(location, _)| **location != entry.location).is_some() {
            self.missing = None;
        }
        let (_, files) = self.set.get_or_insert_with(|| (&entry.location, entry.location.open().ok()));
        let is_found = self.missing != Some(&*entry.audio)
            && files.as_ref().is_some_and(|files| files.contains(&entry.audio));
        self.missing = (!is_found).then_some(&entry.audio);
        is_found
    }
}
