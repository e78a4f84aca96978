//! A room, as a state machine: it is told what arrives and when, and says what to send.

mod budget;
mod choice;
mod members;
mod race;
mod requests;
mod rounds;
mod run;

use std::sync::Arc;

pub(super) use budget::Budget;
use choice::Choice;
use members::Members;
use race::{Outcome, Race};

use super::clock::ClockTime;
use super::course::Course;
use super::limits::{LONGEST_IDLE, LONGEST_SILENCE, MAX_PLAYERS, PLACE_KEPT};
use super::protocol::{Hello, Opening, Packet, PlayerId, Report, RoomState, Round, VERSION};
use super::refusal::{Reason, Refusal};
use crate::base::time::Span;

/// How often [`Room::tick`] is to be called.
pub(super) const TICK: Span = Span::from_ms(50);
/// A change of pings alone is not worth telling more often.
const PINGS_TOLD_EVERY: Span = Span::from_ms(2000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ConnectionId(pub u64);

#[derive(Debug)]
pub(super) enum Order {
    Send(ConnectionId, Packet),
    /// Once all before it is sent.
    Close(ConnectionId),
    Log(String),
}

pub(super) struct Room {
    members: Members,
    round: Round,
    starts_with: Option<usize>,
    /// The host has asked to start with those who are ready.
    is_hurried: bool,
    /// A pick whose chart is on its way. Nobody else hears of it yet.
    incoming: Option<Choice>,
    chosen: Option<(Choice, Arc<Course>)>,
    race: Option<Race>,
    outcome: Option<Outcome>,
    budget: Budget,
    idle_since: ClockTime,
    /// What everyone was told last, less the pings, and when.
    told: (RoomState, ClockTime),
    orders: Vec<Order>,
}

impl Room {
    pub fn new(now: ClockTime, opening: Opening, budget: Budget) -> Self {
        Self {
            members: Members::default(),
            round: Round::default(),
            starts_with: opening.players.map(|players| players.clamp(1, MAX_PLAYERS)),
            is_hurried: false,
            incoming: None,
            chosen: None,
            race: None,
            outcome: None,
            budget,
            idle_since: now,
            told: (RoomState::default(), now),
            orders: Vec::new(),
        }
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    pub fn is_empty(&self) -> bool {
        self.members.all.is_empty()
    }

    pub fn join(&mut self, now: ClockTime, connection: ConnectionId, hello: Hello) {
        let member = match self.members.admit(now, hello) {
            Ok(member) => member,
            Err(reason) => return self.turn_away(connection, reason.into()),
        };
        let (you, earlier) = (member.player.id, member.connection.replace(connection));
        (member.heard, member.wants, member.watches) = (now, Vec::new(), None);
        if let Some(earlier) = earlier {
            self.turn_away(earlier, Reason::Replaced.into());
        }
        let choices = self.incoming.iter_mut().chain(self.chosen.as_mut().map(|(choice, _)| choice));
        choices.filter(|choice| choice.source == you).for_each(Choice::ask_again);

        let inputs = self.race.as_ref().map_or(0, |race| race.inputs_held(you));
        let welcome = Report::Welcome { protocol: VERSION, you, round: self.round, inputs };
        let results = self.outcome.as_ref().map(|outcome| Report::Results(outcome.results.clone()));
        for report in [welcome].into_iter().chain(results).chain([Report::Room(self.state(now))]) {
            self.orders.push(Order::Send(connection, Packet::of(&report)));
        }
    }

    /// The player's place is kept.
    pub fn disconnect(&mut self, connection: ConnectionId) {
        self.members.on(connection).into_iter().for_each(|member| member.connection = None);
    }

    pub fn refuse(&mut self, connection: ConnectionId, refusal: Refusal) {
        let Some(id) = self.members.on(connection).map(|member| member.player.id) else { return };
        if refusal.is_final {
            self.orders.push(Order::Log(format!("player {} is out: {}", id.0, refusal.problem().headline())));
            self.dismiss(id, Some(refusal));
        } else {
            self.tell(id, &Report::Refused(refusal));
        }
    }

    /// Sends everyone away.
    pub fn close(&mut self, reason: Reason) {
        while let Some(member) = self.members.all.first() {
            self.dismiss(member.player.id, Some(reason.into()));
        }
    }

    pub fn tick(&mut self, now: ClockTime) {
        if self.race.is_none() && now - self.idle_since >= LONGEST_IDLE {
            return self.close(Reason::Idle);
        }
        self.part_with_the_silent(now);
        self.members.keep_a_host(now);
        self.incoming.take_if(|choice| choice.source != self.members.host);
        self.drop_what_has_stalled(now);
        self.ask_for_files();
        self.pass_on_pieces();
        self.tell_standings(now);
        self.tell_changes(now);
    }

    fn part_with_the_silent(&mut self, now: ClockTime) {
        let mut gone = Vec::new();
        for member in &mut self.members.all {
            let (silence, id) = (now - member.heard, member.player.id);
            self.orders.extend(member.connection.take_if(|_| silence >= LONGEST_SILENCE).map(Order::Close));
            if silence >= PLACE_KEPT && !self.race.as_ref().is_some_and(|race| race.has(id)) {
                gone.push(id);
            }
        }
        gone.into_iter().for_each(|id| self.dismiss(id, None));
    }

    fn dismiss(&mut self, id: PlayerId, refusal: Option<Refusal>) {
        match (self.members.get(id).and_then(|member| member.connection), refusal) {
            (Some(connection), Some(refusal)) => self.turn_away(connection, refusal),
            (connection, _) => self.orders.extend(connection.map(Order::Close)),
        }
        self.members.all.retain(|member| member.player.id != id);
        self.race.iter_mut().for_each(|race| race.retire(id));
        self.incoming.take_if(|choice| choice.source == id);
        if let Some((choice, _)) = self.chosen.as_mut().filter(|(choice, _)| choice.source == id) {
            choice.song.take_if(|song| !song.parcel.is_whole());
        }
    }

    fn turn_away(&mut self, connection: ConnectionId, refusal: Refusal) {
        self.orders.extend([
            Order::Send(connection, Packet::of(&Report::Refused(refusal))),
            Order::Close(connection),
        ]);
    }

    fn tell(&mut self, id: PlayerId, report: &Report) {
        let connection = self.members.get(id).and_then(|member| member.connection);
        self.orders.extend(connection.map(|connection| Order::Send(connection, Packet::of(report))));
    }

    fn tell_all(&mut self, report: &Report) {
        let (packet, connections) =
            (Packet::of(report), self.members.all.iter().filter_map(|member| member.connection));
        self.orders.extend(connections.map(|connection| Order::Send(connection, packet.clone())));
    }

    fn state(&self, now: ClockTime) -> RoomState {
        let players = self.members.all.iter().map(|member| {
            let mut player = member.player.clone();
            player.present = member.is_present(now);
            player
        });
        RoomState {
            round: self.round,
            host: self.members.host,
            players: players.collect(),
            starts_with: self.starts_with,
            pick: self.chosen.as_ref().map(|(choice, _)| choice.pick()),
            race: self.race.as_ref().map(Race::lineup),
        }
    }

    fn tell_changes(&mut self, now: ClockTime) {
        let mut state = self.state(now);
        state.players.iter_mut().for_each(|player| player.ping_ms = None);
        if state != self.told.0 || self.race.is_none() && now - self.told.1 >= PINGS_TOLD_EVERY {
            self.told = (state, now);
            self.tell_all(&Report::Room(self.state(now)));
        }
    }
}
