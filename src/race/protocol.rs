//! The messages, as `docs/race-protocol.md` describes them.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::address::Code;
use super::clock::ClockTime;
use super::course::{Schedule, Terms};
use super::parcel::{Label, Want};
use super::refusal::{Reason, Refusal};
use crate::base::escape;
use crate::base::time::SongTime;
use crate::engine::input::Input;
use crate::engine::judge::PlayResult;
use crate::engine::rules::Booster;
use crate::store::choices::short_name;

pub(crate) const VERSION: u32 = 1;

/// One WebSocket message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packet {
    /// A [`Request`] or a [`Report`].
    Json(Bytes),
    /// Of a file.
    Piece(Bytes),
}

impl Packet {
    pub fn of(message: &impl Serialize) -> Self {
        Self::Json(serde_json::to_vec(message).expect("messages have string keys").into())
    }
}

/// A player's or an avatar's: short, on one line, and with nothing that a terminal acts on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Name(String);

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self(escape::terminal(&short_name(&text)).into())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub u64);

/// It rises with each pick and after each race, so that a late message counts for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Round(pub u64);

/// From a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    Hello(Hello),
    Ping { sent_us: ClockTime, ping_ms: Option<u32> },
    Status(Status),
    Pick(Pick),
    Start { round: Round },
    Remove { player: PlayerId },
    Want(Want),
    Batch(Batch),
    Watch { round: Round, player: PlayerId, first: usize },
    Leave,
}

impl Request {
    pub fn read(json: &[u8]) -> Result<Self, Refusal> {
        serde_json::from_slice(json).map_err(|error| Refusal::because(Reason::Unreadable, error))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub protocol: u32,
    /// Whoever comes with the same one again gets the same place.
    pub key: Code,
    pub name: Name,
    /// Opens the room if there is none.
    pub open: Option<Opening>,
}

impl Hello {
    /// The version is read first, since another one may have other keys.
    pub fn read(json: &[u8]) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Versioned {
            protocol: u64,
        }
        if let Ok(Versioned { protocol }) = serde_json::from_slice(json) {
            check_versions(protocol, VERSION.into())?;
        }
        match Request::read(json)? {
            Request::Hello(hello) => Ok(hello),
            _ => Err(Refusal::because(Reason::Unreadable, "the first must be a hello")),
        }
    }
}

pub(super) fn check_versions(client: u64, server: u64) -> Result<(), Refusal> {
    let reason = match client.cmp(&server) {
        Ordering::Less => Reason::ClientTooOld,
        Ordering::Equal => return Ok(()),
        Ordering::Greater => Reason::ServerTooOld,
    };
    Err(Refusal::because(reason, format!("the game speaks protocol {client}, and the server {server}")))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opening {
    /// The first race starts when so many are ready, and not when all are.
    pub players: Option<usize>,
}

/// What a player says of themselves. It is sent whole at every change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Status {
    pub round: Round,
    pub avatar: Name,
    pub song: SongState,
    /// Of a song that is being fetched.
    pub percent: u8,
    pub ready: bool,
    pub gave_up: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SongState {
    #[default]
    Looking,
    Lacks,
    Fetching,
    Has,
    /// Plays the chart without it.
    Silent,
}

/// The host's choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub chart: Label,
    pub song: Option<Label>,
    #[serde(default)]
    pub terms: Terms,
}

/// It takes no other key, so that a score or a rule beside the inputs is refused and not just passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Batch {
    pub round: Round,
    /// The number of its first input, counted from 0 over the race.
    pub first: usize,
    pub inputs: Vec<Input>,
    /// No input is still to come before this.
    pub complete: SongTime,
}

/// From the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Report {
    /// `inputs` acknowledges so many of the player's in the race of `round`.
    Welcome {
        protocol: u32,
        you: PlayerId,
        round: Round,
        inputs: usize,
    },
    Pong {
        sent_us: ClockTime,
        server_us: ClockTime,
    },
    Room(RoomState),
    Want(Want),
    Standings(Standings),
    Watched {
        player: PlayerId,
        batch: Batch,
    },
    Results(Results),
    Refused(Refusal),
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomState {
    pub round: Round,
    pub host: PlayerId,
    pub players: Vec<Player>,
    pub starts_with: Option<usize>,
    pub pick: Option<Pick>,
    pub race: Option<Lineup>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub status: Status,
    pub present: bool,
    pub ping_ms: Option<u32>,
    /// Over all the room's races.
    pub points: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    pub schedule: Schedule,
    pub racers: Vec<Racer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Racer {
    pub player: PlayerId,
    pub name: Name,
    /// A bundled one, or empty for the default runner.
    pub avatar: Name,
}

/// Everyone at one song time, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Standings {
    pub round: Round,
    pub time: SongTime,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Row {
    pub player: PlayerId,
    pub score: u64,
    pub combo: u32,
    pub health_percent: u8,
    #[serde(skip_serializing_if = "is_usual")]
    pub fever: bool,
    /// Health has run out.
    #[serde(skip_serializing_if = "is_usual")]
    pub fallen: bool,
    /// The figures are earlier ones, since the inputs have not come.
    #[serde(skip_serializing_if = "is_usual")]
    pub late: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub left: bool,
    /// Progress and target.
    #[serde(skip_serializing_if = "is_usual")]
    pub goal: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "is_usual")]
    pub boosters: Vec<Booster>,
    /// What is left of the boss, during a fight.
    #[serde(skip_serializing_if = "is_usual")]
    pub boss_percent: Option<u8>,
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Results {
    pub round: Round,
    /// Best first.
    pub finishers: Vec<Finisher>,
    /// The file of each finisher's inputs, in that order.
    pub record: Label,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finisher {
    /// From 1. Those who are level share one.
    pub place: usize,
    pub racer: Racer,
    /// What the judge gives for the inputs, which ends where health ran out.
    pub result: PlayResult,
    /// The score at the end of the song, of someone whose health ran out.
    pub played_on: Option<u64>,
    pub left: bool,
    /// For the room's table.
    pub points: u32,
}

impl Finisher {
    /// Of a song that has ended as a solo play.
    pub fn alone(racer: Racer, result: PlayResult) -> Self {
        Self { place: 1, racer, result, played_on: None, left: false, points: 0 }
    }
}
