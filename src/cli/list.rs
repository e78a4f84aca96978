//! `beatlane list`.

use serde::Serialize;
use serde_json::json;

use super::{Status, import};
use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::base::{console, escape};
use crate::engine::goals::Goal;
use crate::engine::judge::{Grade, Lamp};
use crate::store::home::Home;
use crate::store::library::{Entry, Library, Sort};
use crate::store::scores::Scores;

const EXAMPLES: &str = "\
Examples:
  beatlane list
  beatlane list 'stars>4 bpm<180' --json
  beatlane list collection=practice";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Words and comparisons, as in song select
    search: Vec<String>,
    /// Print an array with an entry for each difficulty
    #[arg(long)]
    json: bool,
    /// List the collections instead, each with how many of the difficulties it holds
    #[arg(long)]
    collections: bool,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let (library, scores) = import::scanned(&Home::locate()?)?;
    library.catalog().broken.iter().for_each(console::warning);

    let sets = library.search(&args.search.join(" "), Sort::Title, false, &scores);
    let entries = sets.iter().flat_map(|set| &set.0);
    if args.collections {
        print_collections(&library.catalog().collections.count(entries.map(AsRef::as_ref)), args.json)?;
    } else if args.json {
        console::print_json(&entries.map(|entry| record(&library, &scores, entry)).collect::<Vec<_>>())?;
    } else {
        let rows: String = entries.map(|entry| row(&scores, entry)).collect();
        console::print(&format!("stars   bpm  length  best  song\n{rows}"))?;
    }
    Ok(Status::Fine)
}

fn print_collections(counts: &[(&str, usize)], as_json: bool) -> Result<(), Problem> {
    if as_json {
        let rows = counts.iter().map(|(name, count)| json!({"name": name, "difficulties": count}));
        return console::print_json(&rows.collect::<Vec<_>>());
    }
    let rows = counts.iter().map(|(name, count)| format!("{count:12}  {}\n", escape::terminal(name)));
    console::print(&format!("difficulties  collection\n{}", rows.collect::<String>()))
}

fn row(scores: &Scores, entry: &Entry) -> String {
    let Entry { stars, bpm, difficulty, .. } = entry;
    let (length, best) =
        (entry.length_text(), scores.best(&entry.hash, None).map_or("-", |best| best.grade.name()));
    let song = format!("{} - {} [{difficulty}]", entry.artist, entry.title);
    format!("{stars:5.2}  {bpm:4.0}  {length:>6}  {best:4}  {}\n", escape::terminal(&song))
}

#[derive(Serialize)]
struct Record<'a> {
    title: &'a str,
    artist: &'a str,
    creator: &'a str,
    difficulty: &'a str,
    mode: &'a str,
    stars: f64,
    bpm: f64,
    length_ms: Span,
    objects: u32,
    best_grade: Option<Grade>,
    favourite: bool,
    offset_ms: Span,
    source_hash: &'a str,
    location: String,
    file: &'a str,
    has_audio: bool,
    collections: Vec<&'a str>,
    lamp: Option<Lamp>,
    goals: Vec<GoalRecord>,
}

#[derive(Serialize)]
struct GoalRecord {
    goal: Goal,
    met: bool,
}

fn record<'a>(library: &'a Library, scores: &Scores, entry: &'a Entry) -> Record<'a> {
    let best = scores.best(&entry.hash, None);
    let goal = |goal| GoalRecord { goal, met: best.is_some_and(|best| best.goals.contains(goal)) };
    Record {
        title: &entry.title,
        artist: &entry.artist,
        creator: &entry.creator,
        difficulty: &entry.difficulty,
        mode: &entry.mode,
        stars: entry.stars,
        bpm: entry.bpm,
        length_ms: entry.length,
        objects: entry.objects,
        best_grade: best.map(|best| best.grade),
        favourite: library.is_favourite(entry),
        offset_ms: library.choices.offset(&entry.hash),
        source_hash: &entry.hash,
        location: entry.location.path().to_string_lossy().into(),
        file: &entry.name,
        has_audio: entry.has_audio,
        collections: library.catalog().collections.of(entry),
        lamp: best.map(|best| best.lamp),
        goals: entry.goals.iter().map(goal).collect(),
    }
}
