//! The command line.

mod args;
mod autoplay;
mod check;
mod convert;
mod diff;
#[cfg(feature = "client")]
mod doctor;
mod export;
mod github;
mod import;
mod inspect;
mod judge;
mod list;
mod new;
mod output;
mod overview;
mod pack;
mod profile;
mod race;
mod schema;
mod scores;
mod serve;
mod verify;
mod wildcards;
mod window;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::base::console;
#[cfg(not(feature = "client"))]
use crate::base::console::error as tell;
use crate::base::diagnostic::Problem;
#[cfg(feature = "client")]
use crate::client::desktop::{
    crash::tell,
    file_types,
    terminal::{self, Start},
};
use crate::store::map_files::Location;

/// How a command ended, if it was not stopped by a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// A check or comparison failed.
    Failed = 1,
    /// Bad usage or unreadable input, which has been reported.
    BadInput = 2,
}

const EXAMPLES: &str = "\
Examples:
  beatlane                                   choose a song and play
  beatlane play song.osz --difficulty Hard   play your own map
  beatlane preview map.osu                   see what a map becomes, again at every save
  beatlane autoplay map.osu | beatlane judge map.osu --inputs -
  beatlane verify tests/golden               check recorded plays against their scores

Exit status: 0 fine, 1 a check or comparison failed, 2 bad usage or unreadable input.
BEATLANE_HOME replaces the data and config folders.";

/// A two-lane rhythm action game that turns any osu! beatmap into a run.
#[derive(Parser)]
#[command(name = "beatlane", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    select: window::SelectArgs,
}

#[derive(Parser)]
#[command(name = "beatlane")]
enum Command {
    /// Play a map
    Play(window::PlayArgs),
    /// Watch a replay, with seeking
    Watch(window::WatchArgs),
    /// Import files and open song select, or watch a replay, as a double click does
    Open(window::OpenArgs),
    /// Show and edit what a map becomes, or show an avatar, skin or environment, again at every save
    Preview(window::PreviewArgs),
    /// Save one frame of autoplay, as the game draws it
    Screenshot(window::ScreenshotArgs),
    /// Make a video of autoplay or of a replay, with sound
    Render(window::RenderArgs),
    /// Show a beatmap as it was read
    Inspect(inspect::Args),
    /// Write the chart that a map becomes
    Convert(convert::Args),
    /// Draw the whole chart as a picture
    Overview(overview::Args),
    /// Report warnings and fair-play problems
    Check(check::Args),
    /// List what has changed between two maps, charts or replays
    Diff(diff::Args),
    /// Write a mapset as an .osz, with the files that it needs
    Pack(pack::Args),
    /// Write out a bundled avatar, skin or environment to start from
    New(new::Args),
    /// Print perfect inputs, as an input file
    Autoplay(autoplay::Args),
    /// Judge an input file, and print the result
    Judge(judge::Args),
    /// Judge replays anew, and compare each with the result stored in it
    Verify(verify::Args),
    /// Print the JSON Schema of a chart, replay, result or file of edits
    Schema(schema::Args),
    /// Add mapsets and friends' replays to the library
    Import(import::Args),
    /// Write your imported sets, scores and settings as one zip, for a browser or another computer
    Export(export::Args),
    /// List the library's difficulties
    List(list::Args),
    /// List or export the scores
    Scores(scores::Args),
    /// Show your rating, top plays and lamps, and what to play next
    Profile(profile::Args),
    /// Race friends: open, find or join a room
    Race(race::Args),
    /// Run a race server
    Serve(serve::Args),
    /// Have the desktop open .blr and .mdm files with Beatlane, and offer it for .osz
    #[command(after_help = "Examples:\n  beatlane register\n  beatlane register --remove")]
    Register {
        /// Undo it
        #[arg(long)]
        remove: bool,
    },
    #[cfg(all(windows, feature = "client"))]
    #[command(hide = true)]
    Alert { text: String },
    /// Report the audio device and its latency, the input source and the folders
    Doctor,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  beatlane completions bash > ~/.local/share/bash-completion/completions/beatlane"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the `beatlane` command with the arguments of this process. It is there for the binary only.
pub fn run_command_line() -> ExitCode {
    #[cfg(feature = "client")]
    terminal::attach();
    let cli = parse();
    #[cfg(feature = "client")]
    terminal::note_start(match cli.command {
        Some(Command::Open(_)) => Start::Desktop,
        Some(_) => Start::Command,
        None => Start::Bare,
    });
    ExitCode::from(dispatch(cli).inspect_err(tell).unwrap_or(Status::BadInput) as u8)
}

#[cfg(feature = "client")]
fn register(remove: bool) -> Result<Status, Problem> {
    let news = if remove {
        file_types::unregister().map(|()| "Beatlane opens no files by itself")?
    } else {
        file_types::register()?
    };
    console::print(&format!("{news}\n")).map(|()| Status::Fine)
}

/// A first word that can be no map is taken for a command, so that a slip in one gets a suggestion.
fn parse() -> Cli {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase()) && word != "help";
    let is_no_map =
        |word: &str| is_plain(word) && !Path::new(word).exists() && Location::bundled_named(word).is_none();
    if std::env::args_os().nth(1).is_some_and(|word| word.to_str().is_some_and(is_no_map)) {
        Cli { command: Some(Command::parse()), select: window::SelectArgs::default() }
    } else {
        Cli::parse()
    }
}

#[cfg(feature = "client")]
macro_rules! with_client {
    ($call:expr) => {
        $call
    };
}

#[cfg(not(feature = "client"))]
macro_rules! with_client {
    ($call:expr) => {
        Err(Problem::new("this build has no window or sound", "use one built without --no-default-features"))
    };
}

#[cfg_attr(not(feature = "client"), allow(unused_variables))]
fn dispatch(cli: Cli) -> Result<Status, Problem> {
    let Some(command) = cli.command else { return with_client!(window::launch::select(cli.select)) };
    match command {
        Command::Play(args) => with_client!(window::launch::play(args)),
        Command::Watch(args) => with_client!(window::launch::watch(args)),
        Command::Preview(args) => with_client!(window::launch::preview(args)),
        Command::Screenshot(args) => with_client!(window::launch::screenshot(args)),
        Command::Render(args) => with_client!(window::render::run(args)),
        Command::Inspect(args) => inspect::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Overview(args) => overview::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Pack(args) => pack::run(args),
        Command::New(args) => new::run(args),
        Command::Autoplay(args) => autoplay::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
        Command::List(args) => list::run(args),
        Command::Scores(args) => scores::run(args),
        Command::Profile(args) => profile::run(args),
        Command::Race(args) => race::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Open(args) => with_client!(window::launch::open_files(args)),
        Command::Register { remove } => with_client!(register(remove)),
        #[cfg(all(windows, feature = "client"))]
        Command::Alert { text } => {
            crate::client::desktop::dialogs::show_alert(&text);
            Ok(Status::Fine)
        }
        Command::Doctor => with_client!(doctor::run()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "beatlane", &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    }
}
