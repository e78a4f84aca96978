//! `beatlane scores`.

use super::{Status, import};
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::library::Library;
use crate::store::scores::{self, Score};

const EXAMPLES: &str = "\
Examples:
  beatlane scores
  beatlane scores --csv > scores.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print an array with an entry for each score
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the same fields as CSV
    #[arg(long)]
    csv: bool,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let home = Home::locate()?;
    let database = Database::open(&home.database())?;
    let mut scores = import::open_scores(&home, database.clone());
    if !scores.claims().is_empty() {
        import::check_with_scan(&mut scores, &mut Library::start(&home, database));
    }
    let text = if args.json {
        scores::to_json(&scores)
    } else if args.csv {
        scores::to_csv(&scores)
    } else {
        let rows: String = scores.all().into_iter().map(row).collect();
        format!("date            score  accuracy  grade  lamp         play\n{rows}")
    };
    console::print(&text).map(|()| Status::Fine)
}

fn row(score: &Score) -> String {
    let Score { artist, title, modifiers, result, .. } = score;
    let difficulty = score.difficulty_label();
    let notes = [
        score.friend.as_ref().map(|friend| format!("by {friend}")),
        Some(modifiers.to_string()).filter(|names| !names.is_empty()),
        (!score.rate.is_normal()).then(|| format!("rate {}", score.rate)),
        score.unranked.map(|why| format!("not ranked: {}", why.reason())),
        score.is_older_conversion().then(|| "older conversion".into()),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!(" ({note})")).collect();
    let play = format!("{artist} - {title} [{difficulty}]{notes}");
    let (date, percent, grade) = (score.date(), result.accuracy * 100.0, result.grade.name());
    format!(
        "{date}  {:9}  {percent:7.2}%  {grade:5}  {:11}  {}\n",
        result.score,
        result.lamp().name(),
        escape::terminal(&play)
    )
}
