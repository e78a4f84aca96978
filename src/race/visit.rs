//! A stay in a room: as a guest, or as the host on a server elsewhere or on one's own.

use std::net::SocketAddr;
use std::sync::MutexGuard;

use super::address::{Address, Code};
#[cfg(not(web))]
use super::discovery::{Beacon, reachable_at};
use super::guest::Guest;
use super::link::Link;
use super::protocol::{Hello, Name, Opening, VERSION};
#[cfg(not(web))]
use super::server::Server;
use crate::base::diagnostic::Problem;

#[derive(Clone)]
pub(crate) struct Visitor {
    pub name: Name,
    pub avatar: Name,
}

/// Where a new room is opened.
pub(crate) enum Venue {
    Server(Address),
    /// A server inside this program, which listens here.
    #[cfg(not(web))]
    Own(SocketAddr),
}

/// Dropping it leaves the room, and closes the port of a server of its own.
pub(crate) struct Visit {
    /// What friends join by.
    pub address: Address,
    link: Link,
    #[cfg(not(web))]
    own: Option<(Option<Beacon>, Server)>,
}

impl Visit {
    pub fn join(address: Address, visitor: Visitor) -> Result<Self, Problem> {
        if address.room.is_none() {
            let fix = "copy the room's whole address, which ends in ?room= and its code";
            return Err(
                Problem::new("this address names a server, and no room on it", fix).in_file(address.server())
            );
        }
        Self::elsewhere(address, visitor, None)
    }

    fn elsewhere(address: Address, visitor: Visitor, opening: Option<Opening>) -> Result<Self, Problem> {
        Ok(Self {
            link: link(address.clone(), visitor, opening)?,
            address,
            #[cfg(not(web))]
            own: None,
        })
    }

    /// The host makes up the code, so that a proxy sends even this first connection to the room's server.
    pub fn host(venue: Venue, visitor: Visitor, opening: Opening) -> Result<Self, Problem> {
        let code = Code::random()?;
        match venue {
            Venue::Server(server) => Self::elsewhere(server.with_room(code), visitor, Some(opening)),
            #[cfg(not(web))]
            Venue::Own(listen) => {
                let server = Server::for_one_room(listen)?;
                let beacon = Beacon::light(server.address, &code, &visitor.name);
                let link = link(
                    Address::of(server.address_from_here()).with_room(code.clone()),
                    visitor,
                    Some(opening),
                )?;
                let address = Address::of(reachable_at(server.address)).with_room(code);
                Ok(Self { address, link, own: Some((beacon, server)) })
            }
        }
    }

    /// No packet is handled while it is held.
    pub fn guest(&self) -> MutexGuard<'_, Guest> {
        self.link.guest()
    }

    #[cfg(web)]
    pub fn port_notice(&self) -> Option<String> {
        None
    }

    /// What a host is told of the port that is open, if one is.
    #[cfg(not(web))]
    pub fn port_notice(&self) -> Option<String> {
        let (beacon, server) = self.own.as_ref()?;
        let who = match beacon {
            Some(_) => "to your network, where anyone can find the room,",
            None if server.address.ip().is_loopback() => "to this computer only,",
            None => "to your network",
        };
        let browsers = if server.has_page() { " A browser can join too." } else { "" };
        Some(format!("Port {} is open {who} until you leave.{browsers}", server.address.port()))
    }
}

fn link(address: Address, Visitor { name, avatar }: Visitor, open: Option<Opening>) -> Result<Link, Problem> {
    Link::open(address, Guest::new(Hello { protocol: VERSION, key: Code::random()?, name, open }, avatar))
}
