//! `beatlane verify`.

mod case;
mod junit;
mod report;
mod sources;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Instant;

use super::args::ConversionArgs;
use super::{Status, output, wildcards};
use crate::base::background::Pool;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::engine::chart::Level;

use crate::store::files;
use crate::store::scores::is_replay;
use case::{Case, Remedy};
use sources::Sources;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane verify tests/golden --junit report.xml
  beatlane verify tests/golden --shard 2/4       the second of four CI jobs
  beatlane verify tests/golden --maps maps       has an edit of a map changed a chart?
  beatlane verify tests/golden --maps maps --converter 2    what would converter 2 change?
    beatlane verify tests/golden --maps maps --rerecord       accept the charts as they are now
  beatlane verify tests/golden --bless           accept the results as they are now")]
pub(super) struct Args {
    /// Replays, and folders to search for .blr files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Check only part I of N, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Rewrite the stored judgements and result of each replay that differs
    #[arg(long)]
    bless: bool,
    /// Also convert each replay's source map from this folder anew, and report where the chart has changed
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// With --maps, judge each replay's inputs on its map's present chart, and rewrite it
    #[arg(long, requires = "maps", conflicts_with = "bless")]
    rerecord: bool,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
    /// Print what differs as annotations for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// With --maps, convert at this level [default: each replay's own]
    #[arg(long, value_name = "easy|normal|hard", requires = "maps")]
    level: Option<Level>,
    /// With --maps, convert with this converter, 1 or 2 [default: each replay's own]
    #[arg(long, value_name = "N", requires = "maps")]
    converter: Option<u32>,
}

#[derive(Clone, Copy)]
struct Shard {
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard =
            text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("write I/N with I from 1 to N, as in 2/4")
    }
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let paths: Vec<_> = find_replays(&wildcards::expanded(args.paths))?
        .into_iter()
        .skip(args.shard.number - 1)
        .step_by(args.shard.count)
        .collect();
    let asked = ConversionArgs { level: args.level, converter: args.converter };
    let sources = args.maps.as_deref().map(|folder| Sources::index(folder, asked)).transpose()?;
    let progress = output::progress("verifying", paths.len());
    let remedy = args.bless.then_some(Remedy::Bless).or(args.rerecord.then_some(Remedy::Rerecord));
    let case = |path: PathBuf| {
        let start = Instant::now();
        let findings = case::verify(&path, remedy, sources.as_ref());
        progress.inc(1);
        Case { path, findings, took: start.elapsed() }
    };
    let cases = Pool::SHARED.map(paths, case);
    progress.finish_and_clear();

    if args.json {
        cases.iter().filter_map(|case| case.findings.as_ref().err()).for_each(console::error);
        console::print_json(&report::json(&cases))?;
    } else {
        report::print(&cases, args.github)?;
    }
    if let Some(path) = &args.junit {
        output::save(path, "xml", junit::report(&cases).as_bytes())?;
    }
    Ok(cases.iter().map(Case::status).max().unwrap_or(Status::Fine))
}

/// Sorted, so that every job of a CI matrix splits them alike. A missing path is kept, to fail as its own case.
fn find_replays(paths: &[PathBuf]) -> Result<BTreeSet<PathBuf>, Problem> {
    let mut replays = BTreeSet::new();
    for path in paths {
        if path.is_dir() {
            let found = files::find_below(path, is_replay).into_iter().collect::<Result<Vec<_>, _>>()?;
            if found.is_empty() {
                let fix = "name a folder with .blr files; `beatlane judge --record FILE.blr` makes one";
                return Err(Problem::new("there is no replay in this folder", fix).in_file(path));
            }
            replays.extend(found);
        } else {
            replays.insert(path.clone());
        }
    }
    Ok(replays)
}
