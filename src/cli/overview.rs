//! `beatlane overview`: the whole chart as a picture.

use std::path::{Path, PathBuf};

use super::Status;
use super::args::MapArgs;
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::engine::chart::Chart;
use crate::formats::overview::{self, Comparison};
use crate::store::files;

const EXAMPLES: &str = "\
Examples:
  beatlane overview map.osu -o chart.png
  beatlane overview tidepool --difficulty hard -o chart.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The picture to write: a .png or an .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    check_name(&args.output)?;
    save(&args.output, &args.map.load()?.chart, None).map(|()| Status::Fine)
}

pub(super) fn check_name(path: &Path) -> Result<(), Problem> {
    if has_extension(path, &["png", "svg"]) {
        return Ok(());
    }
    Err(Problem::new("its extension names no format of an overview", "end the name in .png or .svg")
        .in_file(path))
}

pub(super) fn save(path: &Path, chart: &Chart, comparison: Option<&Comparison>) -> Result<(), Problem> {
    let bytes = if has_extension(path, &["svg"]) {
        overview::svg(chart, comparison).into_bytes()
    } else {
        overview::png(chart, comparison).map_err(|problem| problem.in_file(path))?
    };
    files::write_atomically(path, &bytes[..])
}
