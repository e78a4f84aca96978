//! `beatlane import`, and the waiting that the library's commands share.

use std::path::PathBuf;

use super::{Status, output};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::library::{Library, News};
use crate::store::scores::Scores;

const EXAMPLES: &str = "\
Examples:
  beatlane import song.osz other.olz   copy archives into the library
  beatlane import ~/osu/Songs          read a folder in place, now and at every start
  beatlane import ~/.local/share/osu   the same for osu!lazer's data folder
  beatlane import friend.blr           race a friend's replay";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// An .osz, .olz, .mdm or .zip, a .osu or .bms, a friend's .blr, a folder of them, osu!lazer's data folder, or a collection.db
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let home = Home::locate()?;
    let mut library = Library::open(&home)?;
    let was_broken = library.catalog().broken.clone();
    args.paths.into_iter().for_each(|path| library.import(path));
    let status = finish(&mut library)?;
    // This indexes the replays that came in.
    open_scores(&home, library.database.clone());
    library
        .catalog()
        .broken
        .iter()
        .filter(|problem| !was_broken.contains(problem))
        .for_each(console::warning);
    Ok(status)
}

/// Warns of replays that cannot be read.
pub(super) fn open_scores(home: &Home, database: Database) -> Scores {
    let mut scores = Scores::open(home.replays(), database);
    scores.take_problems().iter().for_each(console::warning);
    scores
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
            News::Imported(imported) => console::print(&format!("{imported}\n"))?,
            News::Warning(problem) => console::warning(&problem),
            // The commands print it with the broken maps.
            News::Unreadable(_problem) => {}
            News::NotImported(problem) => {
                console::error(&problem);
                status = Status::BadInput;
            }
        }
    }
    Ok(status)
}
