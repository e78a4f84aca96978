//! `beatlane import`, and the waiting that the library's commands share.

use std::path::PathBuf;

use super::{Status, output};
use crate::base::diagnostic::Problem;
use crate::store::files::Home;
use crate::store::library::{Library, News};

const EXAMPLES: &str = "\
Examples:
  beatlane import song.osz other.olz   copy archives into the library
  beatlane import ~/osu/Songs          read a folder in place, now and at every start
  beatlane import friend.blr           race a friend's replay";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// An .osz, .olz or .zip, a .osu, a friend's .blr, or a folder of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let mut library = Library::open(&Home::locate()?)?;
    let was_broken = library.catalog().broken.clone();
    args.paths.into_iter().for_each(|path| library.import(path));
    let status = finish(&mut library)?;
    library.catalog().broken.iter().filter(|problem| !was_broken.contains(problem)).for_each(output::warning);
    Ok(status)
}

/// Waits for the library's work, with a progress bar, and prints what came of it.
pub(super) fn finish(library: &mut Library) -> Result<Status, Problem> {
    let bar = output::progress("reading maps", 0);
    let news = library.wait(|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    });
    bar.finish_and_clear();
    let mut status = Status::Fine;
    for item in news {
        match item {
            News::Imported(imported) => output::print(&format!("{imported}\n"))?,
            News::Warning(problem) => output::warning(&problem),
            News::NotImported(problem) => {
                output::error(&problem);
                status = Status::BadInput;
            }
        }
    }
    Ok(status)
}
