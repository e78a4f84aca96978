//! Each thing that a server refuses, in words for the player.

use serde::{Deserialize, Serialize};

use super::limits::{
    LONGEST_IDLE, MAX_INPUTS, MAX_MESSAGE_BYTES, MAX_PLAYERS, MAX_SONG_BYTES, MESSAGES_A_SECOND,
};
use crate::base::diagnostic::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    ClientTooOld,
    ServerTooOld,
    NoSuchRoom,
    RoomFull,
    ServerFull,
    TooManyConnections,
    Unreadable,
    TooLarge,
    TooFast,
    FromTheFuture,
    BadInputs,
    TooManyInputs,
    Removed,
    Replaced,
    Idle,
    Closing,
    NotTheHost,
    BadPick,
    SongTooLarge,
    NoMemory,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub reason: Reason,
    pub cause: String,
    pub fix: String,
    /// The player is out of the room, and the connection is closed.
    #[serde(rename = "final")]
    pub is_final: bool,
}

impl Refusal {
    /// Adds what exactly was wrong.
    pub fn because(reason: Reason, detail: impl std::fmt::Display) -> Self {
        let refusal = Self::from(reason);
        let Problem { cause, fix, .. } = Problem::new(format!("{}: {detail}", refusal.cause), refusal.fix);
        Self { cause, fix, ..refusal }
    }

    pub fn problem(&self) -> Problem {
        Problem::new(&self.cause, &self.fix)
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        const REJOIN: &str = "join again; if it happens again, update Beatlane";
        const LATER: &str = "try again later, or use another server";
        let (cause, fix): (&str, _) = match reason {
            Reason::ClientTooOld => ("this Beatlane is too old for the server", "update Beatlane"),
            Reason::ServerTooOld => {
                ("the server is too old for this Beatlane", "ask whoever runs it to update Beatlane")
            }
            Reason::NoSuchRoom => {
                ("there is no room with this code, or it has closed", "ask the host for the address again")
            }
            Reason::RoomFull => {
                (&format!("the room is full, with {MAX_PLAYERS} players"), "wait until one leaves")
            }
            Reason::ServerFull => ("the server is full", LATER),
            Reason::TooManyConnections => {
                ("your address has too many connections and rooms on this server", LATER)
            }
            Reason::Unreadable => ("the server could not read a message", REJOIN),
            Reason::TooLarge => {
                (&format!("a message was larger than {} KiB", MAX_MESSAGE_BYTES >> 10), REJOIN)
            }
            Reason::TooFast => {
                (&format!("more than {MESSAGES_A_SECOND} messages a second were sent"), REJOIN)
            }
            Reason::FromTheFuture => ("inputs were sent for a time that the song has not reached", REJOIN),
            Reason::BadInputs => ("the inputs break the rules of the race", REJOIN),
            Reason::TooManyInputs => {
                (&format!("the server holds no more inputs, and never over {MAX_INPUTS}"), LATER)
            }
            Reason::Removed => ("the host has removed you from the room", "host a room of your own"),
            Reason::Replaced => ("another connection has taken your place", "go on with that one"),
            Reason::Idle => (
                &format!("the room has had no race for {} hours", LONGEST_IDLE.ms() / 3_600_000),
                "open a new one",
            ),
            Reason::Closing => {
                ("the room has closed, since its server has stopped", "open or join another room")
            }
            Reason::NotTheHost => ("only the host may do that", "ask the host"),
            Reason::BadPick => ("the song cannot be raced", "choose another"),
            Reason::SongTooLarge => {
                (&format!("the song is larger than {} MiB", MAX_SONG_BYTES >> 20), "choose another")
            }
            Reason::NoMemory => {
                ("the server has no memory to spare", "try again later, or choose a smaller song")
            }
            Reason::Unknown => ("the server has refused", REJOIN),
        };
        let is_final =
            !matches!(reason, Reason::NotTheHost | Reason::BadPick | Reason::SongTooLarge | Reason::NoMemory);
        Self { reason, cause: cause.into(), fix: fix.into(), is_final }
    }
}
