//! `beatlane import`, and the waiting that the library's commands share.

use std::path::PathBuf;

use super::{Status, output};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::library::{Checks, Imported, Library, News};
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
    /// An .osz, .olz, .mdm or .zip, a .osu or .bms, a friend's .blr, a folder of them, osu!lazer's data folder, a collection.db, or an export
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let home = Home::locate()?;
    let mut library = Library::open(&home)?;
    let was_broken = library.catalog().broken.clone();
    super::wildcards::expanded(args.paths).into_iter().for_each(|path| library.import(path));
    let (status, imported) = finish(&mut library);
    let mut scores = open_scores(&home, library.database.clone());
    check_with_scan(&mut scores, &mut library);
    imported.iter().try_for_each(|imported| console::print(&format!("{}\n", imported.outcome(&scores))))?;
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

/// Checks replays from elsewhere against the maps that the library has.
pub(super) fn check(scores: &mut Scores, library: &Library) {
    if let Some(checks) = Checks::due(scores, library.catalog()) {
        scores.settle(&checks.run());
    }
}

/// The same, and then scans for the maps that replays still wait for.
pub(super) fn check_with_scan(scores: &mut Scores, library: &mut Library) {
    check(scores, library);
    if !scores.claims().is_empty() {
        library.scan();
        library.wait(drop);
        check(scores, library);
    }
}

/// The library and the scores as they are on the disk now.
pub(super) fn scanned(home: &Home) -> Result<(Library, Scores), Problem> {
    let mut library = Library::open(home)?;
    library.scan();
    finish(&mut library);
    let mut scores = open_scores(home, library.database.clone());
    check(&mut scores, &library);
    Ok((library, scores))
}

/// Waits for the library's work, with a progress bar. It prints the problems, and gives what came in.
fn finish(library: &mut Library) -> (Status, Vec<Imported>) {
    let bar = output::progress("reading maps", 0);
    let news = library.wait(|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    });
    bar.finish_and_clear();
    let (mut status, mut arrivals) = (Status::Fine, Vec::new());
    for item in news {
        match item {
            News::Imported(imported) => arrivals.push(imported),
            News::Warning(problem) => console::warning(&problem),
            // The commands print it with the broken maps.
            News::Unreadable(_problem) => {}
            News::NotImported(problem) => {
                console::error(&problem);
                status = Status::BadInput;
            }
        }
    }
    (status, arrivals)
}
