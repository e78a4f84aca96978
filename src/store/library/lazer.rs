//! One of osu!lazer's libraries, followed as its sets come and go.

use std::path::PathBuf;

use super::changes::{self, Changes, Present};
use super::index::Index;
use crate::base::background::Pool;
use crate::base::diagnostic::Problem;
use crate::formats::osu::collections::Collection;
use crate::formats::osu::lazer::Set;
use crate::store::files::Stamp;
use crate::store::lazer::{self, DATABASE, Version};

const SETS_AT_ONCE: usize = 256;

#[derive(Default)]
pub(super) struct Lazer {
    pub folder: PathBuf,
    pub collections: Vec<Collection>,
    pub problem: Option<Problem>,
    /// Its songs are hidden, and their rows kept.
    pub is_unreadable: bool,
    /// From just before the last look.
    version: Option<Version>,
}

impl Lazer {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    /// What its sets lie in, as files do in a folder.
    pub fn database(&self) -> PathBuf {
        self.folder.join(DATABASE)
    }

    pub fn has_changed(&self) -> bool {
        Version::of(&self.folder).ok() != self.version
    }

    /// While lazer is too busy to be read, the index stays as it is.
    pub fn look(&mut self, index: &Index, pool: &Pool) -> Changes {
        let database = self.database();
        let known = index.in_folder(&database);
        self.version = Version::of(&self.folder).ok();
        let outcome = lazer::contents(&self.folder);
        self.is_unreadable = outcome.is_err();
        match outcome {
            Ok(Some(contents)) => {
                self.problem = lazer::damage(&self.folder, &contents);
                self.collections = contents.collections;
                let present: Vec<_> = contents.sets.iter().map(as_file).collect();
                let chunks = present.chunks(SETS_AT_ONCE).collect();
                let stale = pool.map(chunks, |chunk| changes::stale(known, &database, chunk)).concat();
                return Changes { stale, gone: changes::gone(known, &database, &present) };
            }
            Ok(None) => self.problem = known.is_empty().then(|| lazer::busy(&self.folder)),
            Err(problem) => (self.problem, self.collections) = (Some(problem), Vec::new()),
        }
        Changes::default()
    }
}

/// A set has no size, so its fingerprint stands in.
fn as_file(set: &Set) -> Present {
    // A time of 0 would make it a bundled one.
    let modified = set.added.unwrap_or(0).saturating_mul(1_000_000_000).max(1);
    (set.key.to_string().into(), Stamp { size: set.fingerprint, modified })
}
