//! `beatlane schema`: JSON Schemas, made from the types that read and write the files.

use schemars::schema_for;

use super::Status;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::engine::chart::Chart;
use crate::engine::judge::WithLamp;
use crate::engine::replay::ReplayFile;
use crate::formats::edits::EditsFile;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Chart,
    Replay,
    Result,
    Edits,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  beatlane schema chart > chart.schema.json")]
pub(super) struct Args {
    /// The file or output to describe
    format: Format,
}

pub(super) fn run(Args { format }: Args) -> Result<Status, Problem> {
    let mut schema = match format {
        Format::Chart => schema_for!(Chart),
        Format::Replay => schema_for!(ReplayFile),
        Format::Result => schema_for!(WithLamp),
        Format::Edits => schema_for!(EditsFile),
    };
    schema.insert("title".into(), format!("Beatlane {}", format!("{format:?}").to_lowercase()).into());
    console::print_json(&schema).map(|()| Status::Fine)
}
