//! Carries a guest's packets over a WebSocket, and connects again after a drop.

#[cfg_attr(not(web), path = "socket.rs")]
#[cfg_attr(web, path = "web.rs")]
mod platform;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(super) use platform::Link;

use super::guest::{Connection, Guest};
use crate::base::diagnostic::Problem;

const FIRST_CONNECT: Duration = Duration::from_secs(10);
const LATER_CONNECT: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(400);
const REACH: &str = "check the address, that the room is still open, and that no firewall is in the way";

fn lock(guest: &Mutex<Guest>) -> MutexGuard<'_, Guest> {
    guest.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How long its next connection may take to open.
fn patience(guest: &Guest) -> Duration {
    if guest.connection == Connection::Opening { FIRST_CONNECT } else { LATER_CONNECT }
}

fn unanswered() -> Problem {
    Problem::new("no server answers there", REACH)
}

fn lost() -> Problem {
    Problem::new("the connection to the server is lost", "check your network, and join again")
}
