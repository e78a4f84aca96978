//! `beatlane pack`: a mapset as an `.osz`, to hand to players.

use std::path::{Path, PathBuf};

use super::Status;
use super::output::check_not_source;
use crate::base::console::{self, count};
use crate::base::diagnostic::Problem;
use crate::base::escape;
use crate::base::file_name::has_extension;
use crate::engine::fair;
use crate::formats::convert::Converter;
use crate::store::map::{Map, MapSet};
use crate::store::{files, pack};

const MAX_NAMED: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane pack \"Songs/123 Artist - Title\" -o song.osz    every difficulty
  beatlane pack map.osu -o song.osz                       only this one")]
pub(super) struct Args {
    /// A mapset folder, a .osu, an .osz or .olz, or a bundled song such as `tidepool`
    #[arg(value_name = "MAP")]
    path: PathBuf,
    /// Pack only this difficulty
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// The archive to write
    #[arg(short, long, value_name = "FILE.osz")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    if !has_extension(&args.output, &["osz"]) {
        return Err(Problem::new("osu! opens only an .osz", "end the name in .osz").in_file(&args.output));
    }
    let set = MapSet::open(&args.path, Converter::NEWEST)?;
    let (maps, broken) = match &args.difficulty {
        Some(name) => (vec![set.choose(Some(name))?.clone()], Vec::new()),
        None => (set.maps, set.broken),
    };
    if let Some(map) = maps.iter().find(|map| map.original.beatmap().is_none()) {
        let fix = "pack .osu files; `beatlane convert --to-crafted` makes one of a Muse Dash chart";
        return Err(Problem::new("osu! cannot open this kind of map", fix).in_file(map.path()));
    }
    check_not_source(&maps[0], &args.output, "packed")?;
    let packed = match if broken.is_empty() { pack::set(&maps) } else { Err(broken) } {
        Ok(packed) => packed,
        Err(problems) => return Err(refusal(&args.path, &problems)),
    };
    files::write_atomically(&args.output, &packed.archive[..])?;

    console::warnings(maps[0].files.stray_edits().into_iter().chain(maps.iter().flat_map(doubts)));
    if !packed.left_out.is_empty() {
        let more = packed.left_out.len().checked_sub(MAX_NAMED + 1).map(|more| format!("{} more", more + 1));
        let names: Vec<_> = packed.left_out.iter().take(MAX_NAMED).chain(&more).map(String::as_str).collect();
        console::note(escape::terminal(&format!(
            "note: left out, as nothing needs them: {}",
            names.join(", ")
        )));
    }
    let (files, megabytes) = (count(packed.files, "file"), packed.archive.len() as f64 / 1e6);
    let line =
        format!("{}: {} in {files}, {megabytes:.1} MB", args.output.display(), count(maps.len(), "map"));
    console::print(&format!("{}\n", escape::terminal(&line))).map(|()| Status::Fine)
}

/// Prints the first of the problems, and gives the last word.
fn refusal(path: &Path, problems: &[Problem]) -> Problem {
    problems.iter().take(MAX_NAMED).for_each(console::error);
    let cause =
        format!("it is not packed, because of {}", count(problems.len(), "missing or unreadable file"));
    Problem::new(cause, "mend what is named above; `beatlane check` lists it all").in_file(path)
}

fn doubts(map: &Map) -> impl Iterator<Item = Problem> {
    let breaches = fair::check(&map.chart).len();
    let cause = format!("its chart has {}", count(breaches, "fair-play problem"));
    let unfair = Problem::new(cause, "`beatlane check` lists them").in_file(map.path());
    (breaches > 0).then_some(unfair).into_iter().chain(map.lost_edits())
}
