//! What a room does with each message, and the files that go through it.

use super::choice::Choice;
use super::{ConnectionId, Order, Room};
use crate::race::clock::ClockTime;
use crate::race::limits::{LONGEST_SILENCE, MAX_OPEN_WANTS};
use crate::race::protocol::{Packet, Pick, PlayerId, Report, Request, Status};
use crate::race::refusal::{Reason, Refusal};

impl Room {
    pub fn receive(&mut self, now: ClockTime, connection: ConnectionId, packet: Packet) {
        let Some(member) = self.members.on(connection) else { return };
        member.heard = now;
        let from = member.player.id;
        let outcome = match packet {
            Packet::Json(json) => Request::read(&json).and_then(|request| self.answer(now, from, request)),
            Packet::Piece(piece) => self.take_piece(now, from, &piece),
        };
        if let Err(refusal) = outcome {
            self.refuse(connection, refusal);
        }
    }

    fn answer(&mut self, now: ClockTime, from: PlayerId, request: Request) -> Result<(), Refusal> {
        let is_host = from == self.members.host;
        let Some(member) = self.members.get(from) else { return Ok(()) };
        match request {
            Request::Hello(_) => {
                return Err(Refusal::because(Reason::Unreadable, "only the first may be a hello"));
            }
            Request::Pick(_) | Request::Start { .. } | Request::Remove { .. } if !is_host => {
                return Err(Reason::NotTheHost.into());
            }
            Request::Ping { sent_us, ping_ms } => {
                member.player.ping_ms = ping_ms.or(member.player.ping_ms);
                self.tell(from, &Report::Pong { sent_us, server_us: now });
            }
            Request::Status(status) if status.round == self.round => {
                self.race.iter_mut().filter(|_| status.gave_up).for_each(|race| race.retire(from));
                member.player.status = Status { percent: status.percent.min(100), ..status };
            }
            Request::Pick(pick) => self.take_pick(now, from, pick)?,
            Request::Start { round } if round == self.round => self.is_hurried = self.race.is_none(),
            Request::Remove { player } if player != from => {
                self.members.bar(player);
                self.dismiss(player, Some(Reason::Removed.into()));
            }
            Request::Want(_) if member.wants.len() >= MAX_OPEN_WANTS => return Err(Reason::TooFast.into()),
            Request::Want(want) => {
                member.wants.push(want);
                self.pass_on_pieces();
            }
            Request::Batch(batch) => {
                self.race.iter_mut().try_for_each(|race| race.take(now, from, &batch))?;
                self.tell_standings(now);
            }
            Request::Watch { round, player, first } if round == self.round => {
                member.watches = Some((player, first))
            }
            Request::Leave => self.dismiss(from, None),
            Request::Status(_) | Request::Start { .. } | Request::Remove { .. } | Request::Watch { .. } => {}
        }
        Ok(())
    }

    fn take_pick(&mut self, now: ClockTime, host: PlayerId, pick: Pick) -> Result<(), Refusal> {
        if self.chosen.as_ref().is_some_and(|(choice, _)| choice.pick() == pick) {
            self.incoming = None;
        } else if self.incoming.as_ref().is_none_or(|choice| choice.source != host || choice.pick() != pick) {
            self.incoming = Some(Choice::new(now, host, pick, &self.budget)?);
        }
        Ok(())
    }

    fn take_piece(&mut self, now: ClockTime, from: PlayerId, piece: &[u8]) -> Result<(), Refusal> {
        if let Some(choice) = self.incoming.as_mut().filter(|choice| choice.source == from) {
            choice.take_chart(now, piece).inspect_err(|_| self.incoming = None)?;
        }
        if let Some((choice, _)) = self.chosen.as_mut().filter(|(choice, _)| choice.source == from) {
            choice.take_song(now, piece)?;
        }
        self.pass_on_pieces();
        Ok(())
    }

    /// Only a piece that the room lacks stays wanted, and nothing is fetched during a race, where it would hold up the
    /// host's inputs.
    fn is_song_awaited(&self) -> bool {
        self.race.is_none()
            && self.members.all.iter().any(|member| member.connection.is_some() && !member.wants.is_empty())
    }

    /// Else a host who sends nothing would keep the room from starting.
    pub(super) fn drop_what_has_stalled(&mut self, now: ClockTime) {
        let is_song_awaited = self.is_song_awaited();
        if let Some((choice, _)) = &mut self.chosen {
            choice.moved = if is_song_awaited { choice.moved } else { now };
            choice.song.take_if(|_| now - choice.moved >= LONGEST_SILENCE);
        }
        self.incoming.iter_mut().filter(|_| self.race.is_some()).for_each(|choice| choice.moved = now);
        if let Some(choice) = self.incoming.take_if(|choice| now - choice.moved >= LONGEST_SILENCE) {
            self.tell(
                choice.source,
                &Report::Refused(Refusal::because(Reason::BadPick, "its chart has not come")),
            );
        }
    }

    pub(super) fn ask_for_files(&mut self) {
        let (mut asks, is_song_awaited) = (Vec::new(), self.is_song_awaited());
        if let Some(choice) = self.incoming.as_mut().filter(|_| self.race.is_none()) {
            asks.extend(choice.chart.parcel.wants().map(|want| (choice.source, want)));
        }
        if let Some((Choice { source, song: Some(song), .. }, _)) = &mut self.chosen
            && is_song_awaited
        {
            asks.extend(song.parcel.wants().map(|want| (*source, want)));
        }
        asks.into_iter().for_each(|(source, want)| self.tell(source, &Report::Want(want)));
    }

    /// A want for what the room will never have is dropped.
    pub(super) fn pass_on_pieces(&mut self) {
        let of_song = self.chosen.iter().flat_map(|(choice, _)| choice.parcels());
        let parcels: Vec<_> = of_song.chain(self.outcome.as_ref().map(|outcome| &outcome.record)).collect();
        for member in &mut self.members.all {
            let Some(connection) = member.connection else { continue };
            member.wants.retain(|&want| {
                let Some(parcel) = parcels.iter().find(|parcel| parcel.holds_in_the_end(want)) else {
                    return false;
                };
                let Some(piece) = parcel.piece(want) else { return true };
                self.orders.push(Order::Send(connection, Packet::Piece(piece)));
                false
            });
        }
    }
}
