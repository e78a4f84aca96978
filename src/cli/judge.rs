//! `beatlane judge`.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::{MapArgs, RuleArgs};
use super::{Status, output};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::engine::chart::Lane;
use crate::engine::input::{Input, inputs_from_csv};
use crate::engine::judge::{ArcadeResult, Judgement, PlayResult};
use crate::engine::replay::{self, Replay};
use crate::engine::rules::Ruleset;
use crate::engine::whole_play;
use crate::store::files;
use crate::store::scores::read_replay;

/// A dense 90-minute marathon makes about 6 MiB.
const MAX_INPUT_BYTES: u64 = 64 * files::MIB;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane judge map.osu --inputs run.csv --json
  beatlane judge map.osu --inputs run.csv --record golden/run.blr
  beatlane autoplay map.osu | beatlane judge map.osu --inputs - --events")]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The input file, with rows such as 571,air,press; - reads standard input
    #[arg(long, value_name = "FILE")]
    inputs: PathBuf,
    #[command(flatten)]
    rules: RuleArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print every judgement as JSON Lines; with --json, the result follows as the last line
    #[arg(long)]
    events: bool,
    /// Also write a replay; - prints it in place of the result
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let rules = args.rules.rules()?;
    let map = args.map.load()?;
    let replay = whole_play::judge(&map.chart, &rules, &read_inputs(&args.inputs, rules.ruleset())?);
    if let Some(path) = &args.record {
        if replay.inputs().is_empty() {
            check_empty_play(path)?;
        }
        output::save(path, replay::EXTENSION, replay.to_json().as_bytes())?;
        if path == Path::new("-") {
            return Ok(Status::Fine);
        }
    }
    match (args.events, args.json) {
        (true, true) => console::print(&(event_lines(&replay) + &json_line(&replay.result().with_lamp()))),
        (true, false) => console::print(&event_lines(&replay)),
        (false, true) => console::print_json(&replay.result().with_lamp()),
        (false, false) => console::print(&summary(replay.result())),
    }?;
    Ok(Status::Fine)
}

/// A producer that fails gives no inputs, and the shell goes on all the same.
fn check_empty_play(record: &Path) -> Result<(), Problem> {
    if record.is_file() && read_replay(record).is_ok_and(|replay| !replay.inputs().is_empty()) {
        let cause = "there are no inputs, so the play in this file is not replaced";
        let fix = "see why the command that makes them failed; to record a play with no inputs, delete the file first";
        return Err(Problem::new(cause, fix).in_file(record));
    }
    console::note("warning: there are no inputs, so an empty play is recorded");
    Ok(())
}

pub(super) fn read_inputs(path: &Path, ruleset: Ruleset) -> Result<Vec<Input>, Problem> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { Path::new("standard input") } else { path };
    let bytes = if is_stdin {
        files::read_limited(io::stdin().lock(), 0, MAX_INPUT_BYTES, |error| Problem::reading(name, error))
    } else {
        files::read(path, MAX_INPUT_BYTES)
    };
    let (inputs, warnings) = bytes
        .and_then(|bytes| inputs_from_csv(&decode_text(&bytes), ruleset))
        .map_err(|problem| problem.in_file(name))?;
    console::file_warnings(&name.display().to_string(), warnings.iter());
    Ok(inputs)
}

#[derive(Serialize)]
struct EventLine {
    #[serde(flatten)]
    judgement: Judgement,
    kind: &'static str,
    lane: Option<Lane>,
    score: u64,
    combo: u32,
    health: u32,
}

fn event_lines(replay: &Replay) -> String {
    let referee = replay.referee_at_end();
    let lines = referee.events().iter().filter_map(|event| {
        let judgement = event.judgement()?;
        let object = referee.field().chart().objects()[judgement.object];
        let (score, combo, health) = (replay.rules().scaled_score(event.points), event.combo, event.health);
        Some(json_line(&EventLine {
            judgement,
            kind: object.kind.name(),
            lane: object.lane(),
            score,
            combo,
            health,
        }))
    });
    lines.collect()
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have string keys") + "\n"
}

fn summary(result: &PlayResult) -> String {
    let PlayResult { score, perfect, great, miss, stray, notes, hearts, max_combo, health, damage, .. } =
        *result;
    let badge = match (result.failed, result.full_combo) {
        (true, _) => " (failed)",
        (_, true) => " (full combo)",
        _ => "",
    };
    let arcade = result.arcade.as_ref().map_or(String::new(), arcade_summary);
    format!(
        "score     {score}\n\
         grade     {}{badge}\n\
         lamp      {}\n\
         accuracy  {:.2} %\n\
         judged    {perfect} perfect, {great} great, {miss} miss, {stray} stray\n\
         combo     {max_combo} at most\n\
         picked    {}, {}\n\
         health    {health}, after {damage} damage\n{arcade}",
        result.grade.name(),
        result.lamp().name(),
        result.accuracy * 100.0,
        console::count(notes as usize, "note"),
        console::count(hearts as usize, "heart"),
    )
}

fn arcade_summary(result: &ArcadeResult) -> String {
    let ArcadeResult { seed, bonus, waves, perfect_waves, medals, boosters, parts, bosses, .. } = *result;
    let ArcadeResult { wormholes, goals, rewinds, .. } = *result;
    format!(
        "seed      {seed}\n\
         bonus     {bonus}, with {} and {}\n\
         waves     {perfect_waves} perfect, of {waves}\n\
         bosses    {bosses} beaten, {} destroyed\n\
         used      {}, {}, {}\n",
        console::count(medals as usize, "medal"),
        console::count(goals as usize, "goal"),
        console::count(parts as usize, "part"),
        console::count(boosters as usize, "booster"),
        console::count(wormholes as usize, "wormhole"),
        console::count(rewinds as usize, "rewind"),
    )
}
