//! `beatlane export`.

use std::path::PathBuf;

use super::{Status, output};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::store::backup;
use crate::store::home::Home;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  beatlane export -o mine.zip

Drop the file onto the game, in a browser or on another computer, or give it to `beatlane import`.
Song folders that are read in place are not copied.")]
pub(super) struct Args {
    /// The zip to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
}

pub(super) fn run(Args { output }: Args) -> Result<Status, Problem> {
    output::check_replaceable(&output, "zip")?;
    let tally = backup::export(&Home::locate()?, &output)?;
    console::print(&format!("Exported {}\n", tally.words())).map(|()| Status::Fine)
}
