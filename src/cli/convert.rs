//! `beatlane convert`.

use super::Status;
use crate::diagnostic::Problem;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> Result<Status, Problem> {
    Err(Problem::new("`convert` is not built yet", "wait for it"))
}
