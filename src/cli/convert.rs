//! `beatlane convert`: the chart as JSON, or as a crafted beatmap.

use std::path::{Path, PathBuf};

use super::args::MapArgs;
use super::inspect::beatmap_of;
use super::{Status, output};
use crate::base::diagnostic::Problem;
use crate::formats::convert::crafted;

use crate::formats::osu::beatmap::{self};
use crate::store::files;
use crate::store::map::Map;

const EXAMPLES: &str = "\
Examples:
  beatlane convert map.osu -o chart.json
  beatlane convert map.osu --level easy -o easy.json
  beatlane convert map.osu --explain
  beatlane convert map.osu --to-crafted -o crafted.osu";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a crafted .osu that gives the same objects, to adjust by hand in the osu! editor
    #[arg(long)]
    to_crafted: bool,
    /// Print each object with its source line and the reason for it, in place of the JSON
    #[arg(long, conflicts_with = "to_crafted")]
    explain: bool,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let map = args.map.load()?;
    let is_album = map.original.album().is_some();
    let (text, extension) = if args.to_crafted && is_album {
        (crafted::write_chart(&map.chart)?, beatmap::EXTENSION)
    } else if args.explain && is_album {
        (explanation(&map), "txt")
    } else if args.to_crafted {
        (crafted::write(&as_source(&map, &map.source()?)?, map.converter), beatmap::EXTENSION)
    } else if args.explain {
        beatmap_of(&map).map(|_| (explanation(&map), "txt"))?
    } else {
        (map.chart.to_json(), "json")
    };
    if let Some(path) = &args.output {
        output::check_not_source(&map, path, "converted")?;
        if args.to_crafted {
            keep_edits(&map, path)?;
        }
    }
    output::save(args.output.as_deref().unwrap_or(Path::new("-")), extension, text.as_bytes())?;
    Ok(Status::Fine)
}

fn as_source<'a>(map: &'a Map, file: &'a [u8]) -> Result<crafted::Source<'a>, Problem> {
    let find_sound = Box::new(|name: &str| map.files.sound_named(name));
    Ok(crafted::Source { map: beatmap_of(map)?, file, edits: &map.edits, find_sound })
}

/// A crafted copy replaces only an earlier one that nobody has edited.
fn keep_edits(map: &Map, output: &Path) -> Result<(), Problem> {
    let is_spare = |bytes: Vec<u8>| bytes.is_empty() || crafted::is_unedited(&bytes);
    if output.is_file() && !files::read(output, map.format.max_bytes).is_ok_and(is_spare) {
        let cause = "this file is not an unedited crafted copy, so the work in it would be lost";
        return Err(
            Problem::new(cause, "give -o another file name, or delete the file first").in_file(output)
        );
    }
    Ok(())
}

fn explanation(map: &Map) -> String {
    let rows = map.chart.objects().iter().zip(map.origins.iter()).map(|(object, origin)| {
        let (time, lane) = (object.time.editor_form(), object.lane().map_or("", |lane| lane.name()));
        format!("{time}  {:<11} {lane:<6}  line {:<5} {origin}\n", object.kind.name(), origin.line)
    });
    rows.collect()
}
