//! What only a person at the game's screens does.

use super::Guest;
use crate::race::protocol::{Batch, Name, PlayerId, Request};

impl Guest {
    pub fn set_avatar(&mut self, avatar: Name) {
        self.status.avatar = avatar;
    }

    /// As the host: starts with those who are ready.
    pub fn hurry(&mut self) {
        self.send(&Request::Start { round: self.room.round });
    }

    /// As the host.
    pub fn remove(&mut self, player: PlayerId) {
        self.send(&Request::Remove { player });
    }

    /// Leaves the running race, and stays in the room.
    pub fn give_up(&mut self) {
        self.status.gave_up = self.room.race.is_some();
    }

    /// Asks for a racer's inputs, from the first.
    pub fn watch(&mut self, player: PlayerId) {
        self.watched = Some((player, 0, Vec::new()));
        self.ask_to_watch();
    }

    pub fn take_watched(&mut self) -> Vec<Batch> {
        self.watched.as_mut().map(|(.., batches)| std::mem::take(batches)).unwrap_or_default()
    }
}
