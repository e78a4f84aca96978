//! A player's side of a room, as a state machine. A screen or a script says what the player does, and a link
//! carries the packets.
//!
//! It holds what it wants and not what it has sent, so after a drop it says it all again.

mod exchange;
#[cfg(feature = "client")]
mod lobby;
mod offer;
mod outgoing;
mod record;

use std::sync::Arc;

pub(crate) use offer::Offer;
use outgoing::Outgoing;
pub(crate) use record::Record;

use super::clock::{ClockTime, ServerClock};
use super::course::Course;
use super::parcel::Parcel;
use super::protocol::{
    Batch, Hello, Lineup, Name, Packet, PlayerId, Racer, Request, Results, RoomState, Round, SongState,
    Standings, Status,
};
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::engine::input::Input;
use crate::engine::replay::Replay;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Connection {
    /// For the first time.
    Opening,
    Joined,
    /// It is being made again.
    Lost,
    /// For good, and why, unless the player has left.
    Closed(Option<Problem>),
}

/// A race as it was announced. It outlasts the connection, so that its song can end as a solo play.
#[derive(Clone)]
pub(crate) struct Start {
    pub round: Round,
    pub course: Arc<Course>,
    pub lineup: Lineup,
    /// None for someone who watches.
    pub own: Option<Racer>,
}

impl Start {
    /// The player's own. Like the server, it takes nothing from after the end.
    pub fn replay(&self, own: &Racer, inputs: &[Input]) -> Replay {
        let in_time = inputs.partition_point(|input| input.time < self.lineup.schedule.until);
        self.course.replay(&own.avatar, inputs[..in_time].to_vec())
    }
}

pub(crate) struct Guest {
    pub connection: Connection,
    pub you: Option<PlayerId>,
    pub room: RoomState,
    /// That of the room's pick, once its chart has come.
    pub course: Option<Arc<Course>>,
    /// The latest, running or not.
    pub start: Option<Start>,
    pub standings: Option<Standings>,
    pub results: Option<Results>,
    /// What the player is to be told.
    pub problems: Vec<Problem>,
    hello: Hello,
    outbox: Vec<Packet>,
    heard: ClockTime,
    clock: ServerClock,
    /// When the latest ping, and the latest wants and batch, were sent.
    pinged: ClockTime,
    asked: ClockTime,
    status: Status,
    told: Option<Status>,
    /// The host's offer that the room has taken up, and the one that it has not yet.
    offered: Option<Offer>,
    offering: Option<Offer>,
    chart: Option<Parcel>,
    song: Option<Parcel>,
    record: Option<Record>,
    outgoing: Outgoing,
    /// Whose inputs are asked for, how many have come, and the batches that have not been taken.
    watched: Option<(PlayerId, usize, Vec<Batch>)>,
}

impl Guest {
    pub fn new(hello: Hello, avatar: Name) -> Self {
        Self {
            connection: Connection::Opening,
            you: None,
            room: RoomState::default(),
            course: None,
            start: None,
            standings: None,
            results: None,
            problems: Vec::new(),
            hello,
            outbox: Vec::new(),
            heard: ClockTime::default(),
            clock: ServerClock::default(),
            pinged: ClockTime::default(),
            asked: ClockTime::default(),
            status: Status { avatar, ..Status::default() },
            told: None,
            offered: None,
            offering: None,
            chart: None,
            song: None,
            record: None,
            outgoing: Outgoing::new(),
            watched: None,
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.connection, Connection::Closed(_))
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Picks a song, as the host.
    pub fn offer(&mut self, offer: Offer) {
        self.send(&Request::Pick(offer.pick()));
        self.offering = Some(offer);
    }

    /// Whether a pick has been neither taken up nor refused yet.
    pub fn is_offering(&self) -> bool {
        self.offering.is_some()
    }

    /// `Fetching` is the player's agreement to be sent it. With none on offer it stays `Lacks`.
    pub fn set_song(&mut self, state: SongState) {
        let label =
            self.room.pick.as_ref().and_then(|pick| pick.song).filter(|_| state == SongState::Fetching);
        self.song = label.map(|label| self.song.take().unwrap_or_else(|| Parcel::expected(label)));
        self.status.song =
            if state == SongState::Fetching && label.is_none() { SongState::Lacks } else { state };
    }

    /// The song's archive, once it has all come and has the announced hash.
    pub fn take_song(&mut self) -> Option<Parcel> {
        self.song.take_if(|song| song.is_whole()).inspect(|_| self.status.percent = 100)
    }

    /// It holds for one round, and only with the chart at hand.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.status.ready = is_ready && self.course.is_some();
    }

    /// What the server's clock shows.
    pub fn server_time(&self, now: ClockTime) -> ClockTime {
        self.clock.at(now)
    }

    /// Takes all the player's inputs so far, of which none is still to come before `complete`.
    pub fn play(&mut self, round: Round, inputs: &[Input], complete: SongTime) {
        if self.start.as_ref().is_some_and(|start| start.round == round) {
            self.outgoing.follow(inputs, complete);
        }
    }

    /// That of the latest results, once.
    pub fn take_record(&mut self) -> Option<Record> {
        self.record.take_if(|record| record.inputs.is_whole())
    }

    pub fn leave(&mut self) {
        self.send(&Request::Leave);
        self.close(None);
    }

    fn close(&mut self, why: Option<Problem>) {
        if !self.is_closed() {
            self.connection = Connection::Closed(why);
        }
    }

    fn send(&mut self, request: &Request) {
        if self.connection == Connection::Joined {
            self.outbox.push(Packet::of(request));
        }
    }
}
