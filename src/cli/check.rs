//! `beatlane check`: warnings and breaches of fair play, as a compiler prints them.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::ConversionArgs;
use super::{Status, output};
use crate::base::background::Pool;
use crate::base::diagnostic::{Problem, Warning};
use crate::base::text::decode_text;
use crate::base::time::SongTime;
use crate::base::{console, escape};
use crate::engine::fair;
use crate::formats::convert::Converter;
use crate::formats::original::FileSet;
use crate::formats::osu::storyboard;
use crate::formats::table;
use crate::store::files;
use crate::store::map::{Map, MapSet};
use crate::store::map_files::Scrutiny;

const EXAMPLES: &str = "\
Examples:
  beatlane check map.osu
  beatlane check Songs --json
  beatlane check Songs --level easy

Exit status: 0 fair, 1 a breach of fair play, 2 a file could not be read.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Maps, archives, chart files, or folders to search for maps and archives
    #[arg(value_name = "MAP", required = true)]
    paths: Vec<PathBuf>,
    /// Check only the difficulties of this name
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    #[command(flatten)]
    conversion: ConversionArgs,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
    /// Exit with 1 for warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Severity {
    Warning,
    /// A breach of fair play.
    Error,
    Unreadable,
}

#[derive(Serialize)]
struct Finding {
    severity: Severity,
    file: String,
    line: Option<u32>,
    time: Option<SongTime>,
    editor_time: Option<String>,
    rule: Option<u8>,
    cause: String,
    fix: String,
}

#[derive(Serialize)]
struct Report {
    maps: usize,
    errors: usize,
    warnings: usize,
    unreadable: usize,
    problems: Vec<Finding>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let converter = args.conversion.converter()?;
    // A chart that a folder merely holds is checked as it is. Only one that is named refuses a level.
    let converter_for = |path: &PathBuf| {
        if table::holds_maps(path) || args.paths.contains(path) { converter } else { Converter::NEWEST }
    };
    // The loose maps of a folder share its .osb file, which is checked with the first of them.
    let mut folders = HashSet::new();
    let with_duty = |set: Result<PathBuf, Problem>| {
        let loose = set.as_ref().ok().filter(|path| table::is_map(path));
        (loose.is_none_or(|path| folders.insert(files::folder_of(path).to_owned())), set)
    };
    let sets: Vec<_> = args.paths.iter().flat_map(|path| sets_at(path)).map(with_duty).collect();
    let progress = output::progress("checking", sets.len());
    let check = |(with_script, set): (bool, Result<PathBuf, Problem>)| {
        let set = set.and_then(|path| MapSet::open(&path, converter_for(&path)));
        let checked = check_set(set, args.difficulty.as_deref(), with_script);
        progress.inc(1);
        checked
    };
    let checked = Pool::SHARED.map(sets, check);
    progress.finish_and_clear();

    let maps = checked.iter().map(|(maps, _)| maps).sum();
    let report = Report::of(maps, checked.into_iter().flat_map(|(_, findings)| findings).collect());
    if let Some(name) = args.difficulty.filter(|_| maps == 0 && report.unreadable == 0) {
        return Err(Problem::new(
            format!("no map has the difficulty \"{name}\""),
            "check its spelling, or leave --difficulty out",
        ));
    }
    if args.json { console::print_json(&report) } else { console::print(&report.to_string()) }?;
    if report.unreadable > 0 {
        // Standard error names the first, for whoever has sent the report elsewhere.
        let first = report.problems.iter().find(|finding| finding.severity == Severity::Unreadable);
        first.filter(|_| !io::stdout().is_terminal()).into_iter().for_each(console::note);
        return Ok(Status::BadInput);
    }
    let has_failed = report.errors > 0 || (args.deny_warnings && report.warnings > 0);
    Ok(if has_failed { Status::Failed } else { Status::Fine })
}

/// A folder stands for every map and archive below it.
fn sets_at(path: &Path) -> Vec<Result<PathBuf, Problem>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let found = files::find_below(path, |file| table::is_archive(file) || is_map(file));
    if found.is_empty() {
        let problem = Problem::new(
            "there is no .osu, .osz, .olz, album or chart in or below it",
            "name a folder of mapsets",
        );
        return vec![Err(problem.in_file(path))];
    }
    found
}

/// A folder may hold results, settings and other JSON beside its charts.
fn is_map(path: &Path) -> bool {
    let Some(format) = table::by_name(path) else { return false };
    let holds = |signature| {
        files::read(path, format.max_bytes).is_ok_and(|bytes| decode_text(&bytes).contains(signature))
    };
    format.signature.is_none_or(holds)
}

/// The number of maps that were checked, and what was found.
fn check_set(
    set: Result<MapSet, Problem>,
    difficulty: Option<&str>,
    with_script: bool,
) -> (usize, Vec<Finding>) {
    let MapSet { mut maps, broken } =
        set.unwrap_or_else(|problem| MapSet { maps: Vec::new(), broken: vec![problem] });
    let mut findings: Vec<_> = broken.into_iter().map(Finding::unreadable).collect();
    let damaged = maps.iter().take(1).flat_map(|map| map.files.damaged(Scrutiny::Contents));
    findings.extend(
        damaged.map(|problem| Finding { severity: Severity::Warning, ..Finding::unreadable(problem) }),
    );
    if let Some(map) = maps.first().filter(|map| with_script && map.original.has_storyboard()) {
        findings.extend(map.files.scripts().iter().flat_map(|name| check_storyboard(map, name)));
    }
    maps.retain(|map| difficulty.is_none_or(|name| map.is_named(name)));
    findings.extend(maps.iter().flat_map(|map| check_lines(map).into_iter().chain(check_fair_play(map))));
    (maps.len(), findings)
}

/// The lines of a `.osu` or `.osb` file that its storyboard skips.
fn check_storyboard(map: &Map, name: &str) -> Vec<Finding> {
    let file = map.files.path_of(name).display().to_string();
    let finding =
        |warning: &Warning| Finding::warning(&file, warning, "correct the storyboard's line, or delete it");
    match map.files.read(name, map.format.max_bytes) {
        Ok(bytes) => storyboard::Reader::default().read(&decode_text(&bytes)).iter().map(finding).collect(),
        Err(problem) => vec![Finding { severity: Severity::Warning, ..Finding::unreadable(problem) }],
    }
}

/// One warning for each line, where both the beatmap's reader and the storyboard's have one.
fn check_lines(map: &Map) -> Vec<Finding> {
    let own =
        map.original.warnings().into_iter().map(|(warning, fix)| Finding::warning(&map.path(), warning, fix));
    let events = map.original.has_storyboard().then(|| check_storyboard(map, &map.name));
    let mut findings: Vec<_> = own.chain(events.into_iter().flatten()).collect();
    findings.sort_by_key(|finding| finding.line.unwrap_or(u32::MAX));
    if map.original.has_storyboard() {
        findings.dedup_by(|next, kept| next.line.is_some() && next.line == kept.line);
    }
    findings
}

fn check_fair_play(map: &Map) -> Vec<Finding> {
    let errors = fair::check(&map.chart).into_iter().map(|breach| {
        let line = map.origins.get(breach.object).map(|origin| origin.line);
        Finding {
            time: Some(breach.time),
            editor_time: Some(breach.time.editor_form()),
            rule: Some(breach.rule()),
            ..Finding::new(
                Severity::Error,
                map.path(),
                line,
                breach.cause(&map.chart),
                breach.fix(&map.chart),
            )
        }
    });
    let mut findings: Vec<_> = errors.collect();
    findings.extend(doubt_crafted_tag(map, findings.len()));
    findings
}

/// Only a crafted beatmap has breaches. One that is full of them may be an ordinary map with an unlucky tag.
fn doubt_crafted_tag(map: &Map, breaches: usize) -> Option<Finding> {
    let is_full = breaches >= 10 || (breaches >= 3 && breaches * 4 >= map.chart.objects().len());
    let cause =
        format!("the tag `crafted` has this map converted as placed, which gives {breaches} breaches");
    let fix = "if it is an ordinary map, take the word `crafted` out of its tags";
    (is_full && map.original.beatmap().is_some())
        .then(|| Finding::new(Severity::Warning, map.path(), None, cause, fix.into()))
}

impl Finding {
    fn new(severity: Severity, file: String, line: Option<u32>, cause: String, fix: String) -> Self {
        Self { severity, file, line, time: None, editor_time: None, rule: None, cause, fix }
    }

    fn warning(file: &str, warning: &Warning, fix: &str) -> Self {
        Self::new(Severity::Warning, file.into(), warning.line_number(), warning.message.clone(), fix.into())
    }

    fn unreadable(Problem { file, line, cause, fix }: Problem) -> Self {
        Self::new(Severity::Unreadable, file.unwrap_or_default(), line, cause, fix)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let severity = if self.severity == Severity::Warning { "warning" } else { "error" };
        let time = self.editor_time.as_ref().map_or(String::new(), |time| format!("{time} - "));
        let rule = self.rule.map_or(String::new(), |rule| format!(" (fair play, rule {rule})"));
        let headline = format!("{}{line}: {severity}: {time}{}{rule}", self.file, self.cause);
        write!(f, "{}\n  fix: {}", escape::terminal(&headline), escape::terminal(&self.fix))
    }
}

impl Report {
    fn of(maps: usize, problems: Vec<Finding>) -> Self {
        let count = |severity| problems.iter().filter(|finding| finding.severity == severity).count();
        Self {
            maps,
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            unreadable: count(Severity::Unreadable),
            problems,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problems.iter().try_for_each(|finding| writeln!(f, "{finding}"))?;
        let (errors, warnings) =
            (console::count(self.errors, "fair-play error"), console::count(self.warnings, "warning"));
        write!(f, "checked {}: {errors}, {warnings}", console::count(self.maps, "map"))?;
        if self.unreadable > 0 {
            write!(f, ", {}", console::count(self.unreadable, "unreadable file"))?;
        }
        writeln!(f)
    }
}
