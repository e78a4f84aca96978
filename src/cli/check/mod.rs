//! `beatlane check`: warnings and breaches of fair play, as a compiler prints them.

mod map;
mod media;
mod report;

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::args::ConversionArgs;
use super::{Status, output, wildcards};
use crate::base::background::Pool;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::store::content::OwnFolder;
use crate::store::files;
use crate::store::map::MapSet;
use crate::store::map_files::Scrutiny;
use media::Decoder;
use report::{Finding, Report, Severity};

const EXAMPLES: &str = "\
Examples:
  beatlane check map.osu
  beatlane check Songs --json
  beatlane check Songs --level easy
  beatlane check avatars/moss

Exit status: 0 fair, 1 a breach of fair play, 2 a file could not be read.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Maps, archives, chart files, avatars, skins, environments, or folders to search for them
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
    /// Print the problems as annotations for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Do not look for audio, samples and pictures, as for maps that are kept without them
    #[arg(long)]
    no_media: bool,
    /// Exit with 1 for warnings too
    #[arg(long)]
    deny_warnings: bool,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let args = Args { paths: wildcards::expanded(args.paths), ..args };
    let converter = args.conversion.converter()?;
    // A chart that a folder merely holds is checked as it is. Only one that is named refuses a level.
    let converter_for = |path: &PathBuf| {
        if table::holds_maps(path) || args.paths.contains(path) { converter } else { Converter::NEWEST }
    };
    // The loose maps of a folder share its .osb file, which is checked with the first of them.
    let mut folders = HashSet::new();
    let mut with_duty = |set: Result<PathBuf, Problem>| {
        let loose = set.as_ref().ok().filter(|path| table::is_map(path));
        (loose.is_none_or(|path| folders.insert(files::folder_of(path).to_owned())), set)
    };
    let (mut sets, mut content) = (Vec::new(), Vec::new());
    for found in args.paths.iter().flat_map(|path| sets_at(path)) {
        match found.as_deref().ok().and_then(OwnFolder::at) {
            Some(folder) => content.push(folder),
            None => sets.push(with_duty(found)),
        }
    }
    let decoder = (!args.no_media).then(Decoder::default);
    let progress = output::progress("checking", sets.len());
    let check = |(with_script, set): (bool, Result<PathBuf, Problem>)| {
        let set = set.and_then(|path| MapSet::open(&path, converter_for(&path)));
        let checked = check_set(set, args.difficulty.as_deref(), with_script, decoder.as_ref());
        progress.inc(1);
        checked
    };
    let checked = Pool::SHARED.map(sets, check);
    progress.finish_and_clear();

    let maps = checked.iter().map(|(maps, _)| maps).sum();
    let findings =
        checked.into_iter().flat_map(|(_, findings)| findings).chain(content.iter().flat_map(check_content));
    // The difficulties of a set share its script and its media.
    let mut known = HashSet::new();
    let findings =
        findings.filter(|it| it.time.is_some() || known.insert((it.file.clone(), it.line, it.cause.clone())));
    let report = Report::of(maps, content.len(), findings.collect());
    if let Some(name) = args.difficulty.filter(|_| maps == 0 && report.unreadable == 0) {
        return Err(Problem::new(
            format!("no map has the difficulty \"{name}\""),
            "check its spelling, or leave --difficulty out",
        ));
    }
    if args.json { console::print_json(&report) } else { console::print(&report.text(args.github)) }?;
    if report.unreadable > 0 {
        // Standard error names the first, for whoever has sent the report elsewhere.
        let first = report.problems.iter().find(|finding| finding.severity == Severity::Unreadable);
        first.filter(|_| !io::stdout().is_terminal()).into_iter().for_each(console::note);
        return Ok(Status::BadInput);
    }
    let expected = report.problems.iter().filter(|finding| finding.is_expected).count();
    if args.deny_warnings && expected > 0 {
        console::note(
            "note: a map that has none of its media is not failed for that; --no-media leaves these warnings out",
        );
    }
    let has_failed = report.errors > 0 || (args.deny_warnings && report.warnings > expected);
    Ok(if has_failed { Status::Failed } else { Status::Fine })
}

/// A folder stands for every map and archive below it.
fn sets_at(path: &Path) -> Vec<Result<PathBuf, Problem>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let found = files::find_below(path, |file| {
        table::is_archive(file) || is_map(file) || OwnFolder::is_manifest(file)
    });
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
    decoder: Option<&Decoder>,
) -> (usize, Vec<Finding>) {
    let MapSet { mut maps, broken } =
        set.unwrap_or_else(|problem| MapSet { maps: Vec::new(), broken: vec![problem] });
    let mut findings: Vec<_> = broken.into_iter().map(Finding::unreadable).collect();
    let damaged = maps.iter().take(1).flat_map(|map| map.files.damaged(Scrutiny::Contents));

    let stray = maps
        .iter()
        .take(1)
        .filter(|map| with_script && !map.is_chart_file())
        .flat_map(|map| map.files.stray_edits());
    findings.extend(damaged.chain(stray).map(Finding::doubt));
    if let Some(map) = maps.first().filter(|map| with_script && map.original.has_storyboard()) {
        findings.extend(map.files.scripts().iter().flat_map(|name| map::check_storyboard(map, name)));
    }
    maps.retain(|map| difficulty.is_none_or(|name| map.is_named(name)));
    for map in &maps {
        // A chart file is pinned apart from its song.
        let of_media = decoder.filter(|_| !map.is_chart_file()).map(|decoder| decoder.findings_of(map));
        findings.extend(map::check(map).chain(of_media.into_iter().flatten()));
    }
    (maps.len(), findings)
}

fn check_content(folder: &OwnFolder) -> Vec<Finding> {
    match folder.read() {
        Ok(content) => {
            content.warnings().iter().cloned().chain(folder.name_problem()).map(Finding::doubt).collect()
        }
        Err(problem) => vec![Finding::unreadable(problem)],
    }
}
