//! The made-up network. Like TCP it keeps each connection's order, and loses what is under way at a drop.

use std::collections::{BTreeMap, VecDeque};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::engine::input::Input;
use crate::engine::replay::Replay;
use crate::race::address::Code;
use crate::race::allowance::Allowance;
use crate::race::clock::ClockTime;
use crate::race::guest::{Connection, Guest, Offer};
use crate::race::limits::MAX_MESSAGE_BYTES;
use crate::race::protocol::{
    Hello, Name, Opening, Packet, Report, Results, Round, SongState, Standings, VERSION,
};
use crate::race::room::{Budget, ConnectionId, Order, Room, TICK};

const RETRY: Span = Span::from_ms(400);

struct Wire {
    id: ConnectionId,
    up: VecDeque<(ClockTime, Packet)>,
    /// None closes it.
    down: VecDeque<(ClockTime, Option<Packet>)>,
    has_greeted: bool,
    allowance: Allowance,
}

/// Unless told to wait, one who fetches the song, is ready for every race, and plays `inputs`.
pub struct Person {
    pub guest: Guest,
    pub inputs: Vec<Input>,
    pub waits: bool,
    /// How far their clock is from the server's.
    pub skew: Span,
    pub cut_until: ClockTime,
    pub songs: Vec<Vec<u8>>,
    pub standings: Vec<Standings>,
    pub results: BTreeMap<Round, Results>,
    pub replays: Vec<Replay>,
    wire: Option<Wire>,
    retry_at: ClockTime,
}

pub struct Network {
    pub now: ClockTime,
    pub room: Room,
    pub budget: Budget,
    pub people: Vec<Person>,
    /// What a host picks while the room has no song.
    pub offer: Option<Offer>,
    pub step: Span,
    pub delay_ms: i64,
    pub jitter_ms: i64,
    pub repeats: f64,
    /// All that has been sent, either way.
    pub tapped: Vec<Packet>,
    rng: ChaCha8Rng,
    ticked: ClockTime,
    connections: u64,
}

impl Network {
    pub fn new(seed: u64, players: Option<usize>, offer: Offer) -> Self {
        Self::with_budget(seed, players, offer, Budget::new(1 << 30))
    }

    pub fn with_budget(seed: u64, players: Option<usize>, offer: Offer, budget: Budget) -> Self {
        let now = ClockTime::default() + Span::from_ms(1_000_000);
        Self {
            now,
            room: Room::new(now, Opening { players }, budget.clone()),
            budget,
            people: Vec::new(),
            offer: Some(offer),
            step: Span::from_ms(10),
            delay_ms: 0,
            jitter_ms: 0,
            repeats: 0.0,
            tapped: Vec::new(),
            rng: ChaCha8Rng::seed_from_u64(seed),
            ticked: now,
            connections: 0,
        }
    }

    pub fn add(&mut self, name: &str, inputs: Vec<Input>) -> &mut Person {
        let key = Code::try_from(format!("{:016}", self.people.len())).unwrap();
        let hello = Hello { protocol: VERSION, key, name: name.to_owned().into(), open: None };
        self.people.push_mut(Person {
            guest: Guest::new(hello, Name::default()),
            inputs,
            waits: false,
            skew: Span::from_micros(self.rng.random_range(-900_000_000..900_000_000)),
            cut_until: self.now,
            songs: Vec::new(),
            standings: Vec::new(),
            results: BTreeMap::new(),
            replays: Vec::new(),
            wire: None,
            retry_at: self.now,
        })
    }

    /// Ends a connection at both ends.
    pub fn reset(&mut self, who: usize) {
        self.people[who].wire.iter().for_each(|wire| self.room.disconnect(wire.id));
        self.people[who].hang_up(self.now);
    }

    /// Hands the room a packet as if that person had sent it.
    pub fn inject(&mut self, who: usize, packet: Packet) {
        self.people[who].wire.iter().for_each(|wire| self.room.receive(self.now, wire.id, packet.clone()));
    }

    pub fn run_for(&mut self, ms: i64) {
        let end = self.now + Span::from_ms(ms);
        while self.now < end {
            self.advance();
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let end = self.now + Span::from_ms(150_000);
        while !holds(self) {
            assert!(self.now < end, "the room is stuck: {:?}", self.people.last().unwrap().guest.room);
            self.advance();
        }
    }

    pub fn run_to_results(&mut self, who: usize) -> Results {
        let known = self.people[who].results.len();
        self.run_until(|network| network.people[who].results.len() > known);
        self.people[who].guest.results.clone().unwrap()
    }

    /// When each copy of a packet that is sent now arrives.
    fn arrivals(&mut self, packet: &Packet, may_repeat: bool) -> Vec<ClockTime> {
        let (Packet::Json(bytes) | Packet::Piece(bytes)) = packet;
        assert!(bytes.len() <= MAX_MESSAGE_BYTES);
        self.tapped.push(packet.clone());
        let copies = 1 + usize::from(may_repeat && self.rng.random_bool(self.repeats));
        let mut delay = || {
            Span::from_micros(
                1000 * self.delay_ms + self.rng.random_range(-1000 * self.jitter_ms..=1000 * self.jitter_ms),
            )
        };
        (0..copies).map(|_| self.now + delay()).collect()
    }

    pub fn advance(&mut self) {
        self.now = self.now + self.step;
        for who in 0..self.people.len() {
            self.carry(who);
        }
        if self.now - self.ticked >= TICK {
            self.ticked = self.now;
            if self.room.is_due_to_turn(self.now) {
                self.room.turn(self.now);
            }
            self.room.tick(self.now);
        }
        for order in self.room.take_orders() {
            let (id, packet) = match order {
                Order::Send(id, packet) => (id, Some(packet)),
                Order::Close(id) => (id, None),
                Order::Log(_) => continue,
            };
            let times = packet.as_ref().map_or(vec![self.now], |packet| self.arrivals(packet, true));
            let wires =
                self.people.iter_mut().filter_map(|person| person.wire.as_mut()).filter(|wire| wire.id == id);
            wires.for_each(|wire| wire.down.extend(times.iter().map(|&time| (time, packet.clone()))));
        }
    }

    fn carry(&mut self, who: usize) {
        let (now, person) = (self.now, &mut self.people[who]);
        let (local, is_cut) = (now + person.skew, now < person.cut_until);
        if person.wire.is_none() && !person.guest.is_closed() && now >= person.retry_at {
            self.connections += 1;
            let (up, down, allowance) = Default::default();
            person.wire =
                Some(Wire { id: ConnectionId(self.connections), up, down, has_greeted: false, allowance });
            person.guest.connect(local);
        }
        while let Some((_, packet)) =
            person.wire.as_mut().and_then(|wire| wire.down.pop_front_if(|(at, _)| *at <= now && !is_cut))
        {
            match packet {
                Some(packet) => person.receive(local, packet),
                None => person.hang_up(now),
            }
        }
        person.act(local, self.offer.as_ref());
        if person.wire.is_some() && person.guest.is_dead(local) {
            person.hang_up(now);
        }
        for packet in person.guest.take_packets() {
            let has_joined = self.people[who].guest.connection == Connection::Joined;
            let times = self.arrivals(&packet, has_joined);
            let Some(wire) = &mut self.people[who].wire else { continue };
            let text_bytes = if let Packet::Json(json) = &packet { json.len() } else { 0 };
            assert!(wire.allowance.admits(now, text_bytes), "a guest keeps to the limit on messages");
            wire.up.extend(times.into_iter().map(|time| (time, packet.clone())));
        }
        let Some(wire) = &mut self.people[who].wire else { return };
        while let Some((_, packet)) = wire.up.pop_front_if(|(at, _)| *at <= now && !is_cut) {
            match (std::mem::replace(&mut wire.has_greeted, true), packet) {
                (false, Packet::Json(json)) => self.room.join(now, wire.id, Hello::read(&json).unwrap()),
                (_, packet) => self.room.receive(now, wire.id, packet),
            }
        }
    }
}

impl Person {
    fn hang_up(&mut self, now: ClockTime) {
        (self.wire, self.retry_at) = (None, now + RETRY);
        self.guest.disconnect(now + self.skew, Problem::new("cut off", ""));
    }

    fn receive(&mut self, local: ClockTime, packet: Packet) {
        if let Packet::Json(json) = &packet {
            match serde_json::from_slice(json).unwrap() {
                Report::Standings(standings) => self.standings.push(standings),
                Report::Results(results) => _ = self.results.insert(results.round, results),
                _ => {}
            }
        }
        self.guest.receive(local, packet);
    }

    fn act(&mut self, local: ClockTime, offer: Option<&Offer>) {
        let guest = &mut self.guest;
        if let Some(offer) = offer.filter(|_| {
            guest.you == Some(guest.room.host) && guest.room.pick.is_none() && !guest.is_offering()
        }) {
            guest.offer(offer.clone());
        }
        match guest.status().song {
            SongState::Looking if guest.course.is_some() && guest.you == Some(guest.room.host) => {
                guest.set_song(SongState::Has)
            }
            SongState::Looking if guest.course.is_some() => guest.set_song(SongState::Fetching),
            SongState::Lacks => guest.set_song(SongState::Silent),
            _ => {}
        }
        if let Some(song) = guest.take_song() {
            self.songs.push(song.contents());
            guest.set_song(SongState::Has);
        }
        guest.set_ready(!self.waits && matches!(guest.status().song, SongState::Has | SongState::Silent));
        if let Some((round, schedule)) =
            guest.start.as_ref().map(|start| (start.round, start.lineup.schedule))
        {
            let time = schedule.song_time(guest.server_time(local));
            guest.play(round, &self.inputs[..self.inputs.partition_point(|input| input.time < time)], time);
        }
        self.replays.extend(guest.take_record().into_iter().flat_map(|record| record.replays().unwrap()));
        guest.tick(local);
    }

    /// Why the room is closed to them, or nothing.
    pub fn refusal(&self) -> &str {
        if let Connection::Closed(Some(problem)) = &self.guest.connection { &problem.cause } else { "" }
    }
}
