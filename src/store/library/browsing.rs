//! What only the game asks of the library: a song for a replay, the inbox, folders and favourites.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, Library, News, Request};
use crate::engine::replay;
use crate::formats::table::FORMATS;
use crate::store::choices::Choices;

/// The extensions that a file dialog should offer. A `.zip` is a mapset only when someone says so.
pub(crate) fn importable_extensions() -> Vec<&'static str> {
    let formats = FORMATS.iter().filter(|format| format.signature.is_none());
    let maps = formats.flat_map(|format| [&[format.extension], format.archives].concat());
    maps.chain(["zip", replay::EXTENSION]).collect()
}

impl Library {
    /// The map whose `.osu` file has this SHA-256, as far as the last scan knew.
    pub fn find(&mut self, source_hash: &str) -> Option<&Arc<Entry>> {
        self.wait_for_index();
        self.catalog.find(source_hash)
    }

    pub fn watch_inbox(&mut self) {
        self.request(Request::WatchInbox);
    }

    /// Holds scans and the inbox back, or lets them go on.
    pub fn rest(&mut self, is_resting: bool) {
        self.request(Request::Rest(is_resting));
    }

    /// A change that cannot be written still holds until the game ends, and is reported as news.
    pub(super) fn change_choices(&mut self, change: impl Fn(&mut Choices)) {
        change(&mut self.choices);
        if let Err(problem) = Choices::update(&self.home.choices(), change) {
            self.news.push(News::Warning(problem));
        }
    }

    /// Takes the folders that the settings name, and scans.
    pub fn use_settings_folders(&mut self, folders: &[PathBuf]) {
        let folders: BTreeSet<_> = folders.iter().cloned().collect();
        self.change_choices(|choices| choices.from_settings.clone_from(&folders));
        self.scan();
    }

    /// Stops reading a folder that was imported. Its files and its scores stay.
    pub fn forget_folder(&mut self, folder: &Path) {
        self.change_choices(|choices| _ = choices.imported.remove(folder));
        self.scan();
    }

    /// Marks or unmarks the whole set.
    pub fn toggle_favourite(&mut self, entry: &Entry) {
        let (key, was_favourite) = (&entry.set_key, self.is_favourite(entry));
        self.change_choices(|choices| {
            let _ = if was_favourite {
                choices.favourites.remove(key)
            } else {
                choices.favourites.insert(key.clone())
            };
        });
    }
}
