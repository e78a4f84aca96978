//! Where the runner is, and what it holds.

use std::collections::BTreeMap;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Lane, PerLane};

/// How long an air press keeps the runner up.
pub(crate) const AIR_TIME: Span = Span::from_ms(450);

#[derive(Clone, Debug, Default)]
pub(crate) struct Runner {
    /// Presses less releases.
    keys_down: PerLane<u32>,
    /// The first instant back on the ground.
    lands_at: Option<SongTime>,
    /// Held sheets by the order in which their heads were hit.
    sheets: PerLane<BTreeMap<u64, usize>>,
    /// Each held sheet's key in `sheets`.
    grips: BTreeMap<usize, u64>,
    heads_hit: u64,
}

impl Runner {
    /// Its lane at `time`, which is no earlier than its latest move.
    pub fn lane_at(&self, time: SongTime) -> Lane {
        let is_airborne = self.lands_at.is_some_and(|landing| time < landing);
        self.pinned().unwrap_or(if is_airborne { Lane::Air } else { Lane::Ground })
    }

    /// The lane of the held sheet whose head was hit first.
    pub fn pinned(&self) -> Option<Lane> {
        let first_grip = |lane: Lane| Some((*self.sheets[lane].first_key_value()?.0, lane));
        Lane::BOTH.into_iter().filter_map(first_grip).min().map(|(_, lane)| lane)
    }

    /// The sheet that has been held longest in `lane`.
    pub fn held_sheet(&self, lane: Lane) -> Option<usize> {
        self.sheets[lane].first_key_value().map(|(_, &object)| object)
    }

    pub fn keys_down(&self, lane: Lane) -> u32 {
        self.keys_down[lane]
    }

    pub(super) fn lands_at(&self) -> Option<SongTime> {
        self.lands_at
    }

    pub(super) fn press(&mut self, lane: Lane, time: SongTime) {
        self.keys_down[lane] = self.keys_down[lane].saturating_add(1);
        self.move_unless_pinned(lane, time);
    }

    pub(super) fn release(&mut self, lane: Lane) {
        self.keys_down[lane] = self.keys_down[lane].saturating_sub(1);
    }

    pub(super) fn hold(&mut self, lane: Lane, object: usize) {
        self.heads_hit += 1;
        self.sheets[lane].insert(self.heads_hit, object);
        self.grips.insert(object, self.heads_hit);
    }

    pub(super) fn let_go(&mut self, lane: Lane, object: usize, time: SongTime) {
        if let Some(grip) = self.grips.remove(&object) {
            self.sheets[lane].remove(&grip);
        }
        self.move_unless_pinned(lane, time);
    }

    fn move_unless_pinned(&mut self, lane: Lane, time: SongTime) {
        if self.grips.is_empty() {
            self.lands_at = (lane == Lane::Air).then(|| time + AIR_TIME);
        }
    }
}
