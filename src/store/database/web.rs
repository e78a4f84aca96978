//! A browser has no database. As on a desktop without one, the files are read at each start.

use std::path::Path;

use crate::base::diagnostic::Problem;

#[derive(Clone, Default)]
pub(crate) struct Database(());

impl Database {
    pub fn open(_path: &Path) -> Result<Self, Problem> {
        Ok(Self::default())
    }

    pub fn open_anyway(_path: &Path) -> Self {
        Self::default()
    }

    pub fn take_problems(&self) -> Vec<Problem> {
        Vec::new()
    }
}
