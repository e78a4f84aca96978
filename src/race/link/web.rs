//! The link in a page. See `web/src/sockets.js`.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde::Deserialize;

use super::{RETRY, lock, lost, patience, unanswered};
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::base::{background, page};
use crate::race::address::Address;
use crate::race::clock::ClockTime;
use crate::race::guest::Guest;
use crate::race::protocol::Packet;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum News {
    Opened,
    Json(String),
    /// Its bytes are asked for next.
    Piece,
    Closed,
    /// A secure page may not use a plain connection.
    Forbidden,
}

struct Socket {
    id: u32,
    /// Until it has opened.
    deadline: Option<Instant>,
}

impl Socket {
    fn open(address: &Address, guest: &Guest) -> Self {
        Self {
            id: page::ask("sockets.open", [address.to_string()]),
            deadline: Some(Instant::now() + patience(guest)),
        }
    }

    /// A browser does not tell why a connection has failed.
    fn failure(&self) -> Problem {
        if self.deadline.is_some() { unanswered() } else { lost() }
    }

    fn converse(&mut self, guest: &mut Guest) -> Result<(), Problem> {
        while let Some(news) = page::ask("sockets.take", [self.id]) {
            match news {
                News::Opened => {
                    self.deadline = None;
                    guest.connect(ClockTime::now());
                }
                News::Json(json) => guest.receive(ClockTime::now(), Packet::Json(json.into())),
                News::Piece => {
                    let piece = page::exchange("sockets.piece", [self.id], &[]).unwrap_or_default();
                    guest.receive(ClockTime::now(), Packet::Piece(piece.into()));
                }
                News::Closed => return Err(self.failure()),
                News::Forbidden => {
                    let cause = "this page came by HTTPS, so the browser lets it reach only wss:// and https:// addresses";
                    return Err(Problem::new(cause, "open the room's own link in a new tab"));
                }
            }
        }
        if let Some(deadline) = self.deadline {
            return if Instant::now() < deadline { Ok(()) } else { Err(self.failure()) };
        }
        guest.tick(ClockTime::now());
        for packet in guest.take_packets() {
            match packet {
                Packet::Json(json) => page::send("sockets.send", (self.id, true), &json),
                Packet::Piece(piece) => page::send("sockets.send", (self.id, false), &piece),
            }
        }
        if guest.is_closed() || guest.is_dead(ClockTime::now()) { Err(self.failure()) } else { Ok(()) }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        page::tell("sockets.close", [self.id]);
    }
}

/// Dropping it leaves the room.
pub(in crate::race) struct Link(Arc<Mutex<Guest>>);

impl Link {
    pub fn open(address: Address, guest: Guest) -> Result<Self, Problem> {
        let (guest, mut socket) = (Arc::new(Mutex::new(guest)), None);
        let carried = Arc::clone(&guest);
        let step = move || {
            let mut guest = lock(&carried);
            if guest.is_closed() && socket.as_ref().is_none_or(|socket: &Socket| socket.deadline.is_some()) {
                return None;
            }
            let Err(why) = socket.get_or_insert_with(|| Socket::open(&address, &guest)).converse(&mut guest)
            else {
                return Some(Duration::ZERO);
            };
            socket = None;
            guest.disconnect(ClockTime::now(), why.in_file(address.server()));
            Some(RETRY)
        };
        background::repeat("race", || step);
        Ok(Self(guest))
    }

    pub fn guest(&self) -> MutexGuard<'_, Guest> {
        lock(&self.0)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.guest().leave();
    }
}
