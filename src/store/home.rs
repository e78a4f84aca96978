//! Where the player's own things are kept.

use std::env;
use std::path::PathBuf;

use super::files::remove_abandoned_drafts;
use crate::base::diagnostic::Problem;

/// The folder, inside that of the replays, of those that others played.
pub(super) const FRIENDS: &str = "friends";

/// The platform's data and config folders, or `BEATLANE_HOME` for both. Neither need exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Home {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Home {
    /// What is below it is kept in the browser's storage.
    #[cfg(web)]
    pub fn locate() -> Result<Self, Problem> {
        Ok(Self::at("/home"))
    }

    #[cfg(not(web))]
    pub fn locate() -> Result<Self, Problem> {
        if let Some(folder) = env::var_os("BEATLANE_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder));
        }
        let folders = directories::ProjectDirs::from("", "", "beatlane").ok_or_else(|| {
            Problem::new("this user has no home folder", "set BEATLANE_HOME to a folder of yours")
        })?;
        Ok(Self { data: folders.data_dir().into(), config: folders.config_dir().into() })
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let data = folder.into();
        Self { config: data.clone(), data }
    }

    pub fn database(&self) -> PathBuf {
        self.data.join("library.db")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn choices(&self) -> PathBuf {
        self.data.join("shelf.json")
    }

    /// Imported archives.
    pub fn songs(&self) -> PathBuf {
        self.data.join("songs")
    }

    #[cfg(feature = "client")]
    pub fn inbox(&self) -> PathBuf {
        self.data.join("inbox")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Scores that are saved to be sent.
    #[cfg(feature = "client")]
    pub fn outbox(&self) -> PathBuf {
        self.data.join("outbox")
    }

    /// Edits that a preview has not saved beside their map.
    #[cfg(feature = "client")]
    pub fn unsaved(&self) -> PathBuf {
        self.data.join("unsaved-edits")
    }

    #[cfg(feature = "client")]
    pub fn logs(&self) -> PathBuf {
        self.data.join("logs")
    }

    /// Removes what killed writes have left.
    pub(super) fn tidy(&self) {
        let folders = [
            self.data.clone(),
            self.config.clone(),
            self.songs(),
            self.replays(),
            self.replays().join(FRIENDS),
        ];
        folders.iter().for_each(|folder| remove_abandoned_drafts(folder));
    }
}
