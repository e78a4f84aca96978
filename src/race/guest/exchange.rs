//! What a guest makes of each packet, and what it sends as time passes.

use std::sync::Arc;

use super::{Connection, Guest, Outgoing, Record, Start};
use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::race::clock::ClockTime;
use crate::race::course::Course;
use crate::race::limits::{
    MAX_CHART_BYTES, MAX_INPUTS, MAX_LEAD, MAX_PLAYERS, MAX_RECORD_BYTES, MAX_SONG_BYTES, RESULTS_WAIT,
};
use crate::race::parcel::Parcel;
use crate::race::protocol::{
    Packet, Report, Request, Results, RoomState, SongState, Status, VERSION, check_versions,
};
use crate::race::refusal::Reason;

/// The server answers pings, so a connection that is silent for this long is dead.
const DEAD_AFTER: Span = Span::from_ms(4000);
/// On a slow line one piece takes seconds, and the answers queue behind it.
const DEAD_IN_A_DOWNLOAD: Span = Span::from_ms(12_000);
/// Pings come quickly at first and in a countdown, where the comparison of the clocks counts.
const QUICK_PINGS: usize = 40;
const QUICK_PING: Span = Span::from_ms(40);
const USUAL_PING: Span = Span::from_ms(500);
const ASK_EVERY: Span = Span::from_ms(50);

fn broken(what: impl std::fmt::Display) -> Problem {
    Problem::new(
        format!("the server has sent {what}"),
        "check the address, and that the server runs Beatlane",
    )
}

impl Guest {
    /// A connection is open.
    pub(in crate::race) fn connect(&mut self, now: ClockTime) {
        (self.outbox, self.pinged) = (vec![Packet::of(&Request::Hello(self.hello.clone()))], now);
    }

    /// A connection has ended, or could not be made.
    pub(in crate::race) fn disconnect(&mut self, now: ClockTime, why: Problem) {
        let song_time = |start: &Start| start.lineup.schedule.song_time(self.clock.at(now));
        let racing = self.start.as_ref().filter(|start| start.own.is_some());
        let is_in_song = racing.is_some_and(|start| song_time(start) < start.lineup.schedule.until);
        if self.connection == Connection::Opening || now - self.heard >= RESULTS_WAIT && !is_in_song {
            self.close(Some(why));
        } else if !self.is_closed() {
            self.connection = Connection::Lost;
        }
    }

    pub(in crate::race) fn is_dead(&self, now: ClockTime) -> bool {
        let since = if self.connection == Connection::Joined { self.heard } else { self.pinged };
        now - since >= if self.song.is_some() { DEAD_IN_A_DOWNLOAD } else { DEAD_AFTER }
    }

    pub(in crate::race) fn take_packets(&mut self) -> Vec<Packet> {
        std::mem::take(&mut self.outbox)
    }

    pub(in crate::race) fn receive(&mut self, now: ClockTime, packet: Packet) {
        self.heard = now;
        let outcome = match packet {
            _ if self.is_closed() => Ok(()),
            Packet::Json(json) => serde_json::from_slice(&json)
                .map_err(|error| broken(format_args!("a message that cannot be read: {error}")))
                .and_then(|report| self.take_report(now, report)),
            Packet::Piece(piece) => self.take_piece(&piece),
        };
        if let Err(problem) = outcome {
            self.send(&Request::Leave);
            self.close(Some(problem));
        }
    }

    fn take_report(&mut self, now: ClockTime, report: Report) -> Result<(), Problem> {
        match report {
            Report::Welcome { protocol, you, round, inputs } => {
                check_versions(VERSION.into(), protocol.into()).map_err(|refusal| refusal.problem())?;
                (self.connection, self.you, self.told, self.hello.open) =
                    (Connection::Joined, Some(you), None, None);
                self.outgoing.resume(if self.start.as_ref().is_some_and(|start| start.round == round) {
                    inputs
                } else {
                    0
                });
                // The clocks are compared before anything can depend on it.
                self.send(&Request::Ping { sent_us: now, ping_ms: None });
                self.downloads().for_each(Parcel::ask_again);
                if let Some(offer) = &self.offering {
                    self.send(&Request::Pick(offer.pick()));
                }
                self.ask_to_watch();
            }
            Report::Pong { sent_us, server_us } => self.clock.observe(sent_us, server_us, now),
            Report::Room(room) => self.take_room(room)?,
            Report::Want(want) => {
                let parcels = self.offering.iter().chain(&self.offered).flat_map(|offer| offer.parcels());
                self.outbox
                    .extend(parcels.filter_map(|parcel| parcel.piece(want)).take(1).map(Packet::Piece));
            }
            Report::Standings(mut standings) => {
                standings.rows.truncate(MAX_PLAYERS);
                self.standings = Some(standings);
            }
            Report::Watched { player, batch } => {
                if let Some((watched, count, batches)) = &mut self.watched
                    && (*watched, *count, self.room.round) == (player, batch.first, batch.round)
                    && *count <= MAX_INPUTS
                {
                    *count += batch.inputs.len();
                    batches.push(batch);
                }
            }
            Report::Results(results) => self.take_results(results)?,
            Report::Refused(refusal) if refusal.is_final => return Err(refusal.problem()),
            Report::Refused(refusal) => {
                self.offering.take_if(|_| refusal.reason != Reason::Unknown);
                self.problems.push(refusal.problem());
            }
            Report::Unknown => {}
        }
        Ok(())
    }

    fn take_room(&mut self, room: RoomState) -> Result<(), Problem> {
        let is_too_large = room.pick.as_ref().is_some_and(|pick| {
            pick.chart.size > MAX_CHART_BYTES || pick.song.is_some_and(|song| song.size > MAX_SONG_BYTES)
        });
        if is_too_large || room.players.len() > MAX_PLAYERS {
            return Err(broken("more than the limits allow"));
        }
        let before = std::mem::replace(&mut self.room, room);
        if self.room.round != before.round {
            self.status =
                Status { round: self.room.round, ready: false, gave_up: false, ..self.status.clone() };
            self.watched = None;
        }
        if let Some(offer) = self.offering.take_if(|offer| Some(offer.pick()) == self.room.pick) {
            self.offered = Some(offer);
        }
        self.offering.take_if(|_| self.you != Some(self.room.host));

        let [was, is] = [&before, &self.room].map(|room| room.pick.as_ref());
        if was.map(|pick| pick.song) != is.map(|pick| pick.song) && self.song.take().is_some() {
            self.status.song = SongState::Lacks;
        }
        if was.map(|pick| (pick.chart, &pick.terms)) != is.map(|pick| (pick.chart, &pick.terms)) {
            let own = self.offered.as_ref().map(|offer| &offer.chart);
            self.chart = is.map(|pick| {
                own.filter(|own| own.label == pick.chart)
                    .cloned()
                    .unwrap_or_else(|| Parcel::expected(pick.chart))
            });
            (self.course, self.song, self.status.song, self.status.ready) =
                (None, None, SongState::Looking, false);
        }
        self.read_chart()
    }

    /// Also takes up a race that could not be followed without it.
    fn read_chart(&mut self) -> Result<(), Problem> {
        if let Some((chart, pick)) = self.chart.take_if(|chart| chart.is_whole()).zip(self.room.pick.as_ref())
        {
            let course = Course::read(&chart.contents(), pick.terms.clone());
            let unfit =
                |problem: Problem| broken(format_args!("a song that cannot be raced: {}", problem.cause));
            self.course = Some(Arc::new(course.map_err(unfit)?));
        }
        if let Some((lineup, course)) = self.room.race.as_ref().zip(self.course.as_ref())
            && self.start.as_ref().is_none_or(|start| start.round != self.room.round)
        {
            if lineup.schedule != course.schedule(lineup.schedule.start) {
                return Err(broken("a schedule that does not fit the song"));
            }
            let own = lineup.racers.iter().find(|racer| Some(racer.player) == self.you).cloned();
            self.start = Some(Start {
                round: self.room.round,
                course: Arc::clone(course),
                lineup: lineup.clone(),
                own,
            });
            (self.outgoing, self.standings) = (Outgoing::new(), None);
        }
        Ok(())
    }

    fn take_results(&mut self, results: Results) -> Result<(), Problem> {
        if results.finishers.len() > MAX_PLAYERS || results.record.size > MAX_RECORD_BYTES {
            return Err(broken("more than the limits allow"));
        }
        if self.results.as_ref().is_none_or(|known| known.round != results.round) {
            self.record =
                self.start.as_ref().filter(|start| start.round == results.round).map(|start| Record {
                    course: Arc::clone(&start.course),
                    inputs: Parcel::expected(results.record),
                    results: results.clone(),
                    own: start.own.as_ref().map(|own| own.player),
                });
            self.results = Some(results);
        }
        Ok(())
    }

    fn downloads(&mut self) -> impl Iterator<Item = &mut Parcel> {
        self.chart
            .iter_mut()
            .chain(&mut self.song)
            .chain(self.record.as_mut().map(|record| &mut record.inputs))
    }

    fn take_piece(&mut self, piece: &[u8]) -> Result<(), Problem> {
        let Some(parcel) = self.downloads().find(|parcel| parcel.awaits(piece)) else { return Ok(()) };
        parcel.take(piece).map_err(|_| broken("a file that has not the announced hash"))?;
        self.read_chart()
    }

    pub(super) fn ask_to_watch(&mut self) {
        if let Some(&(player, first, _)) = self.watched.as_ref() {
            self.send(&Request::Watch { round: self.room.round, player, first });
        }
    }

    /// Call it every few milliseconds.
    pub(in crate::race) fn tick(&mut self, now: ClockTime) {
        if self.connection != Connection::Joined {
            return;
        }
        let on_server = self.clock.at(now);
        let is_counting_down = self.room.race.as_ref().is_some_and(|race| on_server < race.schedule.start);
        let is_quick = is_counting_down || self.clock.samples() < QUICK_PINGS;
        if now - self.pinged >= if is_quick { QUICK_PING } else { USUAL_PING } {
            self.pinged = now;
            let ping_ms = self.clock.round_trip().and_then(|trip| trip.ms().try_into().ok());
            self.send(&Request::Ping { sent_us: now, ping_ms });
        }
        if now - self.asked < ASK_EVERY {
            return;
        }
        let outbox_before = self.outbox.len();
        if let Some(start) =
            self.start.as_ref().filter(|start| start.own.is_some() && start.round == self.room.round)
        {
            // A song that runs ahead must not get its player refused.
            let latest = start.lineup.schedule.song_time(on_server + MAX_LEAD / 4);
            let batch = self.outgoing.batch(start.round, &start.lineup.schedule, latest);
            batch.into_iter().for_each(|batch| self.send(&Request::Batch(batch)));
        }
        let wants: Vec<_> = self.downloads().flat_map(Parcel::wants).collect();
        wants.into_iter().for_each(|want| self.send(&Request::Want(want)));
        self.status.percent = self.song.as_ref().map_or(self.status.percent, Parcel::percent);
        if self.told.as_ref() != Some(&self.status) {
            self.told = Some(self.status.clone());
            self.send(&Request::Status(self.status.clone()));
        }
        if self.outbox.len() > outbox_before {
            self.asked = now;
        }
    }
}
