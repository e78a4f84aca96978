//! `beatlane doctor`.

use super::Status;
use crate::diagnostic::Problem;

pub(super) fn run() -> Result<Status, Problem> {
    Err(Problem::new("`doctor` is not built yet", "wait for it"))
}
