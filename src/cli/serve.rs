//! `beatlane serve`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::Status;
use crate::base::diagnostic::Problem;
use crate::base::{background, console, escape, wall_clock};
use crate::race::address::{Address, USUAL_PORT, parse_listen};
use crate::race::discovery::reachable_at;
use crate::race::protocol::VERSION;
use crate::race::server::{Config, Page, Server};

/// More are dropped, so that a log which nobody reads holds up no race.
const LINES_QUEUED: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  beatlane serve                         for this computer only
  beatlane serve --listen 0.0.0.0:4747   for every network that it is on

The log goes to standard error. GET /health answers 200. Ctrl+C or SIGTERM stops it.")]
pub(super) struct Args {
    /// The address and port to listen on; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS", value_parser = parse_listen, default_value_t = ([127, 0, 0, 1], USUAL_PORT).into())]
    listen: SocketAddr,
    /// Take each client's address from X-Forwarded-For. Only the proxy must be able to reach the server
    #[arg(long)]
    behind_proxy: bool,
    /// Serve the browser's game from this folder [default: the one that came with the program, if any]
    #[arg(long, value_name = "FOLDER")]
    web: Option<PathBuf>,
    /// The most rooms
    #[arg(long, value_name = "N", default_value_t = Config::default().rooms)]
    max_rooms: usize,
    /// The most players
    #[arg(long, value_name = "N", default_value_t = Config::default().connections)]
    max_connections: usize,
    /// The most players from one address
    #[arg(long, value_name = "N", default_value_t = Config::default().per_address)]
    max_per_address: usize,
    /// The most memory for songs, charts and inputs
    #[arg(long, value_name = "MIB", default_value_t = Config::default().memory_bytes >> 20)]
    max_memory: usize,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    // Many systems start with room for only a thousand connections.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let ((lines, queue), (logging, logged)) =
        (mpsc::sync_channel::<String>(LINES_QUEUED), mpsc::channel::<()>());
    background::spawn("log", move || {
        queue.into_iter().for_each(console::note);
        drop(logging);
    });
    let log = Arc::new(move |line: &str| {
        let _ = lines.try_send(format!(
            "{} {}",
            wall_clock::utc_text(wall_clock::seconds_now()),
            escape::terminal(line)
        ));
    });
    let config = Config {
        rooms: args.max_rooms,
        connections: args.max_connections,
        per_address: args.max_per_address,
        memory_bytes: args.max_memory.saturating_mul(1 << 20),
        is_behind_proxy: args.behind_proxy,
        page: args.web.map_or_else(Page::installed, |folder| Page::read(&folder).map(Some))?,
        log: log.clone(),
    };
    let server = Server::start(args.listen, config)?;
    let address = Address::of(reachable_at(server.address));
    let page = if server.has_page() {
        format!("To play in a browser, open {}\n", address.link())
    } else {
        String::new()
    };
    let first = format!("Beatlane's race server, protocol {VERSION}, is at {address}\n{page}");
    server.run_until_stopped(|| _ = console::print(&first)).map_err(|error| {
        Problem::new(format!("the server cannot catch the signals that stop it: {error}"), "start it again")
    })?;
    log("stopped");
    drop(log);
    let _ = logged.recv_timeout(Duration::from_millis(500));
    Ok(Status::Fine)
}
