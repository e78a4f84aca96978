//! The race server, which `serve` runs alone and a host runs inside the game.

mod census;
mod connection;
mod http;
mod page;
mod rooms;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use http::Entrance;
pub(crate) use page::Page;
use rooms::Rooms;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::base::diagnostic::Problem;

/// For everyone to be told that the server stops.
const FAREWELL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Config {
    pub rooms: usize,
    pub connections: usize,
    pub per_address: usize,
    /// For songs, charts and inputs.
    pub memory_bytes: usize,
    /// A client's address is the last in `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    /// What a browser is given.
    pub page: Option<Page>,
    pub log: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            rooms: 1000,
            connections: 4000,
            per_address: 64,
            memory_bytes: 1 << 30,
            is_behind_proxy: false,
            page: None,
            log: Arc::new(|_| {}),
        }
    }
}

/// Dropping it closes the port and tells everyone.
pub(crate) struct Server {
    pub address: SocketAddr,
    entrance: Entrance,
    accepting: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    pub fn start(listen: SocketAddr, config: Config) -> Result<Self, Problem> {
        Self::on(&mut Builder::new_multi_thread(), listen, config).map_err(|error| explain(listen, &error))
    }

    /// It takes any free port if that one is taken, as by a second copy of the game.
    pub(super) fn for_one_room(listen: SocketAddr) -> Result<Self, Problem> {
        let config = Config { rooms: 1, connections: 64, page: Page::installed()?, ..Config::default() };
        let on = |listen| Self::on(Builder::new_multi_thread().worker_threads(1), listen, config.clone());
        let server = match on(listen) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => on((listen.ip(), 0).into()),
            other => other,
        };
        server.map_err(|error| explain(listen, &error))
    }

    fn on(threads: &mut Builder, listen: SocketAddr, config: Config) -> io::Result<Self> {
        let runtime = threads.thread_name("race server").enable_all().build()?;
        let listener = runtime.block_on(async { bind(listen) })?;
        let (address, entrance) = (listener.local_addr()?, Entrance::new(Arc::new(Rooms::new(config))));
        Ok(Self { address, accepting: runtime.spawn(entrance.clone().accept(listener)), entrance, runtime })
    }

    pub fn has_page(&self) -> bool {
        self.entrance.rooms.config.page.is_some()
    }

    /// Where a program on this computer reaches it.
    pub fn address_from_here(&self) -> SocketAddr {
        match self.address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => (Ipv4Addr::LOCALHOST, self.address.port()).into(),
            IpAddr::V6(ip) if ip.is_unspecified() => (Ipv6Addr::LOCALHOST, self.address.port()).into(),
            _ => self.address,
        }
    }

    /// Serves until Ctrl+C, or until the system asks it to stop. `ready` is called once those are caught.
    pub fn run_until_stopped(self, ready: impl FnOnce()) -> io::Result<()> {
        self.runtime.block_on(async {
            #[cfg(unix)]
            let (mut one, mut other) = {
                use tokio::signal::unix::{SignalKind, signal};
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
            };
            #[cfg(windows)]
            let (mut one, mut other) =
                (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
            ready();
            tokio::select! {
                _ = one.recv() => Ok(()),
                _ = other.recv() => Ok(()),
            }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.accepting.abort();
        self.entrance.rooms.is_stopping.store(true, Ordering::Relaxed);
        let emptied = async {
            while self.entrance.sockets.count() + self.entrance.rooms.count() > 0 {
                sleep(Duration::from_millis(5)).await;
            }
        };
        let _ = self.runtime.block_on(async { timeout(FAREWELL, emptied).await });
    }
}

fn bind(listen: SocketAddr) -> io::Result<TcpListener> {
    let socket = if listen.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(listen)?;
    socket.listen(1024)
}

fn explain(listen: SocketAddr, error: &io::Error) -> Problem {
    let (cause, fix) = match error.kind() {
        io::ErrorKind::AddrInUse => {
            ("another program listens there".into(), "choose another port, or 0 for any free one")
        }
        io::ErrorKind::AddrNotAvailable => {
            ("this computer has no such address".into(), "use 0.0.0.0 for all of its own")
        }
        io::ErrorKind::PermissionDenied => ("you may not listen there".into(), "choose a port above 1023"),
        _ => (format!("no server can be started there: {error}"), "choose another address"),
    };
    Problem::new(cause, fix).in_file(listen.to_string())
}
