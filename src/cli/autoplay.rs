//! `beatlane autoplay`.

use super::Status;
use super::args::{MapArgs, RuleArgs};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::engine::input::inputs_to_csv;
use crate::engine::{autoplay, whole_play};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane autoplay map.osu > inputs.csv
  beatlane autoplay map.osu --mods mirror | beatlane judge map.osu --mods mirror --inputs -")]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let rules = args.rules.rules()?;
    let map = args.map.load()?;
    autoplay::check_limit(&map.chart).map_err(|problem| problem.in_file(map.path()))?;
    console::print(&inputs_to_csv(&whole_play::autoplay(&map.chart, &rules)))?;
    Ok(Status::Fine)
}
