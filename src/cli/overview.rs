//! `beatlane overview`: the whole chart as a picture.

use std::path::PathBuf;

use super::Status;
use super::args::MapArgs;
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::formats::overview;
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
    if !has_extension(&args.output, &["png", "svg"]) {
        let problem =
            Problem::new("its extension names no format of an overview", "end the name in .png or .svg");
        return Err(problem.in_file(&args.output));
    }
    let chart = args.map.load()?.chart;
    let bytes = if has_extension(&args.output, &["svg"]) {
        overview::svg(&chart).into_bytes()
    } else {
        overview::png(&chart).map_err(|problem| problem.in_file(&args.output))?
    };
    files::write_atomically(&args.output, &bytes[..])?;
    Ok(Status::Fine)
}
