//! The time bar and the power bar.

use crate::base::time::{SongTime, Span};
use crate::engine::rules::{HOLOS_PER_CHARGE, MAX_POWER, MAX_REWIND};

/// With less in the bar, its key does nothing.
pub(crate) const MIN_REWIND: Span = Span::from_ms(1000);
/// This many seconds of song put one in the bar.
const FILL_DIVISOR: i64 = 12;
const TIME_PICKUP: Span = Span::from_ms(1000);

/// What a goal or a set of holo pickups gives, and what a booster costs.
pub(crate) const POWER_CHARGE: u32 = 4;

/// Only song that is played for the first time fills it, so rewinds cannot pay for each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeBar {
    stored: Span,
    /// It grows from `stored` after this instant.
    fills_from: SongTime,
    /// The furthest point from which the play has been rewound.
    seen_until: SongTime,
}

impl TimeBar {
    pub(super) fn new(stored: Span, start: SongTime) -> Self {
        Self { stored, fills_from: start, seen_until: SongTime::DAWN }
    }

    pub(super) fn level(&self, time: SongTime) -> Span {
        (self.stored + (time - self.fills_from).max(Span::ZERO) / FILL_DIVISOR).min(MAX_REWIND)
    }

    /// Adds a pickup that has been within reach since `reachable_from`, unless an earlier pass could have had it.
    pub(super) fn add_pickup(&mut self, reachable_from: SongTime, time: SongTime) -> bool {
        let is_fresh = reachable_from > self.seen_until;
        if is_fresh {
            self.stored = self.level(time) + TIME_PICKUP;
            self.fills_from = self.fills_from.max(time);
        }
        is_fresh
    }

    pub(super) fn emptied_at(time: SongTime) -> Self {
        Self { stored: Span::ZERO, fills_from: time, seen_until: time }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PowerBar {
    pub points: u32,
    /// Holo pickups towards the next charge.
    pub holos: u32,
    /// Boosters bought.
    pub(super) spent: usize,
}

impl PowerBar {
    pub(super) fn charge(&mut self) {
        self.points = (self.points + POWER_CHARGE).min(MAX_POWER);
    }

    /// Whether this holo pickup completes a set.
    pub(super) fn add_holo(&mut self) -> bool {
        self.holos = (self.holos + 1) % HOLOS_PER_CHARGE;
        self.holos == 0
    }

    pub fn can_spend(&self) -> bool {
        self.points >= POWER_CHARGE
    }

    pub(super) fn spend(&mut self) {
        self.points -= POWER_CHARGE;
        self.spent += 1;
    }
}
