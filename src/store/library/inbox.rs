//! The folder that archives and replays are dropped into.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::base::file_name::has_extension;
use crate::engine::replay;
use crate::formats::table;
use crate::store::files::{Stamp, children};

/// Looked at now and then, which also works on network drives.
pub(super) struct Inbox {
    folder: PathBuf,
    /// Each file at the last look, and whether it was offered in that state.
    seen: HashMap<PathBuf, (Stamp, bool)>,
}

impl Inbox {
    #[cfg(feature = "client")]
    pub fn new(folder: PathBuf) -> Self {
        // In a read-only home there is simply no inbox.
        let _ = std::fs::create_dir_all(&folder);
        Self { folder, seen: HashMap::new() }
    }

    /// The files that have stopped growing since the last look. Each is offered once, until it changes.
    pub fn arrivals(&mut self) -> Vec<PathBuf> {
        let before = std::mem::take(&mut self.seen);
        let paths = children(&self.folder).into_iter();
        let mut arrivals = Vec::new();
        // Only what an import copies, so that the original may go.
        for path in
            paths.filter(|path| table::is_archive(path) || has_extension(path, &["zip", replay::EXTENSION]))
        {
            let Ok(stamp) = Stamp::of(&path) else { continue };
            let unchanged = before.get(&path).filter(|(earlier, _)| *earlier == stamp);
            if unchanged.is_some_and(|(_, was_offered)| !was_offered) {
                arrivals.push(path.clone());
            }
            self.seen.insert(path, (stamp, unchanged.is_some()));
        }
        arrivals
    }
}

#[cfg(all(test, feature = "client"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_offered_once_and_only_when_it_has_stopped_growing() {
        let scratch = tempfile::tempdir().unwrap();
        let mut inbox = Inbox::new(scratch.path().into());
        let path = scratch.path().join("song.OSZ");
        std::fs::write(scratch.path().join("song.osz.part"), "other").unwrap();
        for contents in ["half", "half, and the rest"] {
            std::fs::write(&path, contents).unwrap();
            assert!(inbox.arrivals().is_empty());
        }
        assert_eq!(inbox.arrivals(), [path]);
        assert!(inbox.arrivals().is_empty());
    }
}
