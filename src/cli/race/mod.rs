//! `beatlane race`.

mod script;
mod standings;
#[cfg(feature = "client")]
mod window;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use script::Script;

use super::Status;
use super::args::{MapArgs, RuleArgs};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::race::address::{Address, parse_listen};
use crate::race::course::Terms;
use crate::race::discovery::Finder;
use crate::race::guest::{Connection, Guest, Offer};
use crate::race::limits::MAX_PLAYERS;
use crate::race::protocol::Opening;
use crate::race::visit::{Venue, Visit, Visitor};
use crate::store::choices::Choices;
use crate::store::home::Home;
use crate::store::map::Map;

const SEARCH_TIME: Duration = Duration::from_millis(2500);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane race host song.osz --difficulty Hard
  beatlane race find
  beatlane race join 'ws://192.168.1.5:4747/?room=…'
  beatlane race host map.osu --server wss://race.example.org --players 3 --inputs run.csv --json")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Open a room, and print its address
    Host(Box<HostArgs>),
    /// Join a room
    Join(JoinArgs),
    /// Print the address and host of each room on the local network
    Find,
}

#[derive(clap::Args)]
struct HostArgs {
    #[command(flatten)]
    map: MapArgs,
    /// Open the room on this server [default: on one of its own]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Where its own server listens [default: as in the settings, or with --inputs on loopback]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_listen, conflicts_with = "server")]
    listen: Option<SocketAddr>,
    /// Start when so many are ready, the host among them [default: when all are, and at least two]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: Option<u8>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(clap::Args)]
struct JoinArgs {
    /// The room's address, as its host was given it
    address: String,
    /// A bundled avatar's name
    #[arg(long, value_name = "NAME")]
    avatar: Option<String>,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(clap::Args)]
struct PlayerArgs {
    /// The name that the others see [default: your profile's]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Open no window: accept the song, play this input file in real time, and exit
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Print the standings as one line of JSON
    #[arg(long)]
    json: bool,
}

/// Who is at the keys.
enum Player {
    Script(Script),
    #[cfg(feature = "client")]
    Person(Box<window::Person>),
}

impl Player {
    /// Reads all that can be wrong before any room is opened or joined.
    fn prepare(args: &PlayerArgs, avatar: Option<&str>) -> Result<(Self, Visitor), Problem> {
        let home = Home::locate()?;
        let of_profile = || Choices::load(&home.choices()).unwrap_or_default().shown_name().to_owned();
        let name = args.name.clone().unwrap_or_else(of_profile).into();
        let (player, avatar) = match &args.inputs {
            Some(file) => (Self::Script(Script::read(home, file, args.json)?), script::avatar(avatar)?),
            #[cfg(feature = "client")]
            None => window::Person::load(avatar, args.json)
                .map(|(person, avatar)| (Self::Person(person.into()), avatar))?,
            #[cfg(not(feature = "client"))]
            None => return Err(Problem::new("this build has no window or sound", "race with --inputs FILE")),
        };
        Ok((player, Visitor { name, avatar }))
    }

    fn usual_listen(&self) -> SocketAddr {
        match self {
            Self::Script(_) => (Ipv4Addr::LOCALHOST, 0).into(),
            #[cfg(feature = "client")]
            Self::Person(person) => person.listen(),
        }
    }

    /// `hosted` is the map of a room that was opened here.
    fn race(self, visit: Visit, hosted: Option<Map>) -> Result<Status, Problem> {
        match self {
            Self::Script(script) => script.race(&visit, hosted.as_ref()),
            #[cfg(feature = "client")]
            Self::Person(person) => person.race(visit, hosted),
        }
        .map(|()| Status::Fine)
    }
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    match args.command {
        Command::Host(args) => host(&args),
        Command::Join(args) => {
            let address: Address = args.address.parse()?;
            let (player, visitor) = Player::prepare(&args.player, args.avatar.as_deref())?;
            let visit = Visit::join(address, visitor)?;
            wait(&visit, |guest| (!guest.room.players.is_empty()).then_some(()))?;
            player.race(visit, None)
        }
        Command::Find => find(),
    }
}

fn host(args: &HostArgs) -> Result<Status, Problem> {
    let (terms, map) = (Terms::of(&args.rules.without_avatar()?), args.map.load()?);
    let (offer, lack) = Offer::of(&map, terms)?;
    let (player, visitor) = Player::prepare(&args.player, args.rules.avatar.as_deref())?;
    let venue = match &args.server {
        Some(server) => Venue::Server(server.parse()?),
        None => Venue::Own(args.listen.unwrap_or_else(|| player.usual_listen())),
    };
    let visit = Visit::host(venue, visitor, Opening { players: args.players.map(usize::from) })?;
    visit.guest().offer(offer);
    let refusal = wait(&visit, |guest| (!guest.is_offering()).then(|| guest.problems.pop()))?;
    refusal.map_or(Ok(()), |problem| Err(problem.in_file(map.path())))?;
    console::print(&format!("{}\n", visit.address))?;
    visit.port_notice().into_iter().for_each(console::note);
    lack.iter().for_each(console::warning);
    player.race(visit, Some(map))
}

fn find() -> Result<Status, Problem> {
    let mut finder = Finder::on(Ipv4Addr::UNSPECIFIED.into()).ok_or_else(|| {
        Problem::new("the local network cannot be searched", "ask the host for the room's address")
    })?;
    sleep(SEARCH_TIME);
    let rooms = finder.rooms();
    if rooms.is_empty() {
        console::note("No room was found on the local network.");
    }
    rooms.iter().try_for_each(|room| console::print(&format!("{}\t{}\n", room.address, room.host)))?;
    Ok(Status::Fine)
}

/// Looks at the guest until `look` gives something, or the room is closed to it.
fn wait<T>(visit: &Visit, mut look: impl FnMut(&mut Guest) -> Option<T>) -> Result<T, Problem> {
    loop {
        let mut guest = visit.guest();
        if let Some(found) = look(&mut guest) {
            return Ok(found);
        }
        if let Connection::Closed(Some(problem)) = &guest.connection {
            return Err(problem.clone().in_file(visit.address.server()));
        }
        drop(guest);
        sleep(script::GLANCE);
    }
}
