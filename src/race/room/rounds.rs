//! A room's turns: a pick is taken up, a race starts, its standings go out, and it ends.

use super::members::Member;
use super::race::Race;
use super::{Order, Room};
use crate::base::console::count;
use crate::race::clock::ClockTime;
use crate::race::protocol::{Packet, Racer, Report, Status};
use crate::race::refusal::Reason;
use crate::store::content::bundled_avatar;

impl Room {
    /// Whether [`Self::turn`] is due. It is kept apart since it may read or judge a whole marathon.
    pub fn is_due_to_turn(&self, now: ClockTime) -> bool {
        match &self.race {
            Some(race) => race.is_over(now),
            None => self.has_a_new_chart() || self.can_start(now),
        }
    }

    pub fn turn(&mut self, now: ClockTime) {
        if let Some(race) = self.race.take() {
            self.end(now, race);
        } else if self.has_a_new_chart() {
            self.take_up_the_pick();
        } else {
            self.start(now);
        }
        self.tell_changes(now);
    }

    fn has_a_new_chart(&self) -> bool {
        self.incoming.as_ref().is_some_and(|choice| choice.chart.parcel.is_whole())
    }

    fn ready(&self, now: ClockTime) -> impl Iterator<Item = &Member> {
        self.members.all.iter().filter(move |member| member.is_present(now) && member.player.status.ready)
    }

    fn can_start(&self, now: ClockTime) -> bool {
        let present = self.members.all.iter().filter(|member| member.is_present(now)).count();
        let needed = if self.is_hurried { 1 } else { self.starts_with.unwrap_or(present.max(2)) };
        self.chosen.is_some() && self.incoming.is_none() && self.ready(now).count() >= needed
    }

    fn take_up_the_pick(&mut self) {
        let Some(mut choice) = self.incoming.take() else { return };
        match choice.course() {
            Ok(course) => {
                // What has come of the same song need not come again, and those who are fetching it go on.
                if let Some((earlier, _)) = self.chosen.take()
                    && earlier.pick().song == choice.pick().song
                {
                    choice.song = earlier.song;
                    choice.ask_again();
                }
                self.chosen = Some((choice, course));
                self.next_round();
            }
            Err(refusal) => self.tell(choice.source, &Report::Refused(refusal)),
        }
    }

    fn start(&mut self, now: ClockTime) {
        let Some((_, course)) = &self.chosen else { return };
        let racer = |Member { player, .. }: &Member| {
            let avatar = bundled_avatar(&player.status.avatar).map(|avatar| avatar.name).unwrap_or_default();
            Racer { player: player.id, name: player.name.clone(), avatar: avatar.into() }
        };
        let racers: Vec<_> = self.ready(now).map(racer).collect();
        let line = format!("a race of {} starts: {}", count(racers.len(), "player"), course.chart.label());
        self.race = Race::start(now, self.round, course, racers, &self.budget);
        if self.race.is_some() {
            self.starts_with = None;
            self.orders.push(Order::Log(line));
        } else {
            self.tell_all(&Report::Refused(Reason::NoMemory.into()));
            self.next_round();
        }
    }

    fn end(&mut self, now: ClockTime, race: Race) {
        let outcome = race.finish();
        for finisher in &outcome.results.finishers {
            if let Some(Member { player, .. }) = self.members.get(finisher.racer.player) {
                player.points += finisher.points;
                player.wins += u32::from(finisher.place == 1 && !finisher.left);
            }
        }
        self.tell_all(&Report::Results(outcome.results.clone()));
        self.orders.push(Order::Log("the race has ended".into()));
        (self.outcome, self.idle_since) = (Some(outcome), now);
        self.next_round();
    }

    fn next_round(&mut self) {
        self.round.0 += 1;
        self.is_hurried = false;
        for Member { player, watches, .. } in &mut self.members.all {
            let status = Status { round: self.round, ready: false, gave_up: false, ..player.status.clone() };
            (player.status, *watches) = (status, None);
        }
    }

    pub(super) fn tell_standings(&mut self, now: ClockTime) {
        let Some(standings) = self.race.as_mut().and_then(|race| race.standings(now)) else { return };
        self.tell_all(&Report::Standings(standings));
        for member in &mut self.members.all {
            if let (Some(connection), Some((player, next))) = (member.connection, &mut member.watches)
                && let Some(batch) = self.race.as_ref().and_then(|race| race.inputs_of(*player, *next))
            {
                *next += batch.inputs.len();
                self.orders
                    .push(Order::Send(connection, Packet::of(&Report::Watched { player: *player, batch })));
            }
        }
    }
}
