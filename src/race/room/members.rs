//! Who is in a room, and who of them is the host.

use super::ConnectionId;
use crate::base::time::Span;
use crate::race::address::Code;
use crate::race::clock::ClockTime;
use crate::race::limits::{HOST_AWAY, MAX_PLAYERS};
use crate::race::parcel::Want;
use crate::race::protocol::{Hello, Name, Player, PlayerId};
use crate::race::refusal::Reason;
use crate::store::choices::MAX_NAME_CHARS;

/// Clients ping twice a second.
const PRESENT_FOR: Span = Span::from_ms(5000);
const REMOVED_KEPT: usize = 64;

pub(super) struct Member {
    pub player: Player,
    pub connection: Option<ConnectionId>,
    pub heard: ClockTime,
    /// Pieces that the room does not have yet.
    pub wants: Vec<Want>,
    /// Whose inputs are passed on, and the number of the next.
    pub watches: Option<(PlayerId, usize)>,
    key: Code,
}

impl Member {
    pub fn is_present(&self, now: ClockTime) -> bool {
        self.connection.is_some() && now - self.heard < PRESENT_FOR
    }
}

#[derive(Default)]
pub(super) struct Members {
    /// In the order in which they came.
    pub all: Vec<Member>,
    pub host: PlayerId,
    latest: PlayerId,
    /// Someone who is removed while cut off must not come back by reconnecting.
    removed: Vec<Code>,
}

impl Members {
    pub fn get(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.all.iter_mut().find(|member| member.player.id == id)
    }

    pub fn on(&mut self, connection: ConnectionId) -> Option<&mut Member> {
        self.all.iter_mut().find(|member| member.connection == Some(connection))
    }

    /// The place that goes with the hello's key, or a new one.
    pub fn admit(&mut self, now: ClockTime, hello: Hello) -> Result<&mut Member, Reason> {
        if let Some(known) = self.all.iter().position(|member| member.key == hello.key) {
            return Ok(&mut self.all[known]);
        }
        if self.removed.contains(&hello.key) {
            return Err(Reason::Removed);
        }
        if self.all.len() >= MAX_PLAYERS {
            return Err(Reason::RoomFull);
        }
        self.latest.0 += 1;
        if self.all.is_empty() {
            self.host = self.latest;
        }
        let player = Player { id: self.latest, name: self.free_name(&hello.name), ..Player::default() };
        let member =
            Member { player, connection: None, heard: now, wants: Vec::new(), watches: None, key: hello.key };
        Ok(self.all.push_mut(member))
    }

    fn free_name(&self, wanted: &str) -> Name {
        let wanted = if wanted.is_empty() { "Player" } else { wanted };
        let stem: String = wanted.chars().take(MAX_NAME_CHARS - 3).collect();
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let is_taken = |name: &str| self.all.iter().any(|member| *member.player.name == *name);
        names.find(|name| !is_taken(name)).unwrap_or_default().into()
    }

    pub fn bar(&mut self, id: PlayerId) {
        let key = self.get(id).map(|member| member.key.clone());
        self.removed.drain(..self.removed.len().saturating_sub(REMOVED_KEPT));
        self.removed.extend(key);
    }

    /// Whoever came first takes over from a host who has gone or is away.
    pub fn keep_a_host(&mut self, now: ClockTime) {
        let heard = self.get(self.host).map(|host| host.heard);
        let present = self.all.iter().find(|member| member.is_present(now));
        let heir = match heard {
            Some(heard) => present.filter(|_| now - heard >= HOST_AWAY),
            None => present.or(self.all.first()),
        };
        self.host = heir.map_or(self.host, |heir| heir.player.id);
    }
}
