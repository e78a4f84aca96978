//! `beatlane diff`: what has changed between two charts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::args::{ConversionArgs, MapArgs};
use super::{Status, overview};
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::engine::chart::Chart;
use crate::engine::chart::diff::{self, Change, Effect};
use crate::engine::rules::Rules;
use crate::engine::{autoplay, rating, whole_play};
use crate::formats::overview::Comparison;
use crate::store::scores::{is_replay, read_replay};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane diff old.osu map.osu
  beatlane diff golden/auto.blr map.osu --json
  beatlane diff golden/auto.blr map.osu -o changes.png

Exit status: 0 the charts are the same, 1 they differ, 2 one could not be read.")]
pub(super) struct Args {
    /// A map, a chart or a replay
    old: PathBuf,
    /// Another
    new: PathBuf,
    /// Which difficulty, where OLD or NEW has several
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    #[command(flatten)]
    conversion: ConversionArgs,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
    /// Also draw NEW with the changes marked: a .png or an .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Figures {
    file: String,
    hash: String,
    environment: Option<String>,
    stars: f64,
    /// Autoplay's, by the Classic rules.
    best_score: u64,
    objects: usize,
    /// By kind.
    counts: BTreeMap<&'static str, usize>,
    boss_fights: usize,
}

#[derive(Serialize)]
struct Report {
    differ: bool,
    old: Figures,
    new: Figures,
    changes: Vec<Change>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    args.output.as_deref().map(overview::check_name).transpose()?;
    let (old, new) = (args.chart(&args.old)?, args.chart(&args.new)?);
    let (changes, figures) =
        (diff::as_seen(&old, &new), [Figures::of(&args.old, &old)?, Figures::of(&args.new, &new)?]);
    if let Some(path) = &args.output {
        overview::save(path, &new, Some(&Comparison { old: &old, changes: &changes }))?;
    }
    let [old, new] = figures;
    let report =
        Report { differ: !changes.is_empty() || old.environment != new.environment, old, new, changes };
    if args.json { console::print_json(&report) } else { console::print(&report.text()) }?;
    Ok(if report.differ { Status::Failed } else { Status::Fine })
}

impl Args {
    /// The flags are for whichever side they can mean: a chart is not converted, and a lone map is not chosen.
    fn chart(&self, path: &Path) -> Result<Arc<Chart>, Problem> {
        if is_replay(path) {
            return Ok(read_replay(path)?.chart);
        }
        let mut args = MapArgs { path: path.into(), difficulty: None, conversion: self.conversion };
        let set = args.open_set()?;
        args.difficulty = self.difficulty.clone().filter(|_| set.maps.len() > 1);
        args.conversion.level = args.conversion.level.filter(|_| !set.maps[0].is_chart_file());
        Ok(args.choose(&set)?.chart)
    }
}

impl Figures {
    fn of(path: &Path, chart: &Chart) -> Result<Self, Problem> {
        autoplay::check_limit(chart).map_err(|problem| problem.in_file(path))?;
        let (rules, mut counts) = (Rules::default(), BTreeMap::new());
        chart.objects().iter().for_each(|object| *counts.entry(object.kind.name()).or_default() += 1);
        Ok(Self {
            file: path.display().to_string(),
            hash: chart.hash(),
            environment: chart.environment.clone(),
            stars: rating::stars(chart),
            best_score: whole_play::judge(chart, &rules, &whole_play::autoplay(chart, &rules)).result().score,
            objects: chart.objects().len(),
            counts,
            boss_fights: chart.bosses().len(),
        })
    }
}

impl Report {
    fn text(&self) -> String {
        if !self.differ {
            return "the charts are the same\n".into();
        }
        let mut lines: Vec<_> = self.changes.iter().map(Change::to_string).collect();
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend(self.table());
        let count = |effect| self.changes.iter().filter(|change| change.change == effect).count();
        let [added, changed, removed] = [Effect::Added, Effect::Changed, Effect::Removed].map(count);
        let places = console::count(self.changes.len(), "place");
        lines.push(String::new());
        lines.push(format!(
            "the charts differ in {places}: {added} added, {changed} changed, {removed} removed"
        ));
        lines.iter().map(|line| format!("{}\n", escape::terminal(line))).collect()
    }

    /// Stars, score and objects, and whatever else has moved.
    fn table(&self) -> Vec<String> {
        let row = |name: &str, old: &str, new: &str, change: &str| {
            format!("{name:<13}{old:>10}{new:>10}{change:>10}").trim_end().to_owned()
        };
        let numbers = |name: &str, decimals: usize, of: &dyn Fn(&Figures) -> f64| {
            let (old, new) = (of(&self.old), of(&self.new));
            let change = if old == new { String::new() } else { format!("{:+.decimals$}", new - old) };
            (old != new, row(name, &format!("{old:.decimals$}"), &format!("{new:.decimals$}"), &change))
        };
        let mut kinds = self.old.counts.clone();
        kinds.extend(&self.new.counts);
        let of_kinds = kinds.keys().map(|kind| {
            numbers(&format!("  {}", kind.replace('_', " ")), 0, &|it| {
                it.counts.get(kind).map_or(0.0, |&n| n as f64)
            })
        });
        let [old, new] =
            [&self.old, &self.new].map(|figures| figures.environment.as_deref().unwrap_or("none"));
        let others = [
            numbers("boss fights", 0, &|it| it.boss_fights as f64),
            (old != new, row("environment", old, new, "")),
        ];
        let always = [
            numbers("stars", 2, &|it| it.stars),
            numbers("best score", 0, &|it| it.best_score as f64),
            numbers("objects", 0, &|it| it.objects as f64),
        ];
        let rows = always.into_iter().chain(of_kinds.chain(others).filter(|(has_moved, _)| *has_moved));
        [row("", "old", "new", "change")].into_iter().chain(rows.map(|(_, row)| row)).collect()
    }
}
