//! `beatlane new`: an avatar, skin or environment to start from.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Status;
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::store::content::{Kind, OwnFolder};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane new avatar moss
  beatlane new environment dunes --from rooftops")]
pub(super) struct Args {
    /// What to make
    #[arg(value_parser = kinds())]
    kind: Kind,
    /// The folder to write; its name becomes the name of what you make
    folder: PathBuf,
    /// The bundled one to copy [default: the one that the game starts with]
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let named =
        |noun: String| Kind::ALL.into_iter().find(|kind| kind.noun() == noun).ok_or("there is no such kind");
    PossibleValuesParser::new(Kind::ALL.map(Kind::noun)).try_map(named)
}

pub(super) fn run(Args { kind, folder, from }: Args) -> Result<Status, Problem> {
    let folder = OwnFolder { kind, path: folder };
    let files = console::count(folder.start_from(from.as_deref())?, "file");
    let path = folder.path.to_string_lossy();
    let (path, among) = (escape::terminal(&path), kind.folder());
    console::print(&format!(
        "{path}: {files}\n\
         To see it at every save:  beatlane preview \"{path}\"\n\
         To play with it, put it in `{among}` in the data folder, which `beatlane doctor` names.\n"
    ))?;
    Ok(Status::Fine)
}
