//! Follows the folders of avatars, skins and environments as they are saved.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::fingerprints::Fingerprint;
use crate::base::background;
use crate::base::diagnostic::Problem;
use crate::store::content::{OwnContent, OwnFolder};

const POLL: Duration = Duration::from_millis(60);

/// The place of a folder among those that are followed, and what it now holds.
pub(crate) type ContentSave = (usize, Result<OwnContent, Problem>);

/// Reads each folder at once and after every save, until it is dropped.
pub(crate) struct ContentWatcher {
    news: Receiver<ContentSave>,
    _keep_going: Sender<()>,
}

impl ContentWatcher {
    pub fn start(folders: Vec<OwnFolder>) -> Self {
        let (tell, news) = mpsc::channel();
        let start = move || {
            // As each was read, and as it was last seen.
            let mut states: Vec<_> =
                folders.iter().map(|it| (None, Fingerprint::of_folder(&it.path))).collect();
            move |_| {
                for (place, (folder, (read, seen_before))) in folders.iter().zip(&mut states).enumerate() {
                    let seen = Fingerprint::of_folder(&folder.path);
                    // Two looks in a row agree once it is no longer being written.
                    if std::mem::replace(seen_before, seen) == seen && read.replace(seen) != Some(seen) {
                        let _ = tell.send((place, folder.read()));
                    }
                }
                POLL
            }
        };
        Self { news, _keep_going: background::serve("content", start) }
    }

    pub fn news(&self) -> Vec<ContentSave> {
        self.news.try_iter().collect()
    }
}
