//! A boss's parts and their health, which is measured against what its fight offers to hit.

use super::boosters::BASE_INTERVAL;
use super::plan::Fight;
use crate::base::time::SongTime;
use crate::engine::chart::{Kind, Lane, Object, PerLane};
use crate::engine::judge::Outcome;

pub(super) const PERFECT_DAMAGE: u64 = 100;
const GREAT_DAMAGE: u64 = 40;
pub(super) const SPREAD_DAMAGE: u64 = 8;
/// A laser's health, as a share of what perfect hits in its lane can deal.
const LASER_PERCENT: u64 = 45;
/// The cannon's health, as a share of what perfect hits in both lanes can deal.
const CANNON_PERCENT: u64 = 52;
/// The share of its health that the cannon loses with each laser.
const LASER_LOSS_PERCENT: u64 = 12;
/// Shots at the base interval, all through a fight, deal this share of what its hits can.
const SHOTS_PERCENT: u64 = 12;
const BOMB_PERCENT: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Laser(Lane),
    Cannon,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Laser(Lane::Air), Self::Laser(Lane::Ground), Self::Cannon];

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        match self {
            Self::Laser(Lane::Air) => 0,
            Self::Laser(Lane::Ground) => 1,
            Self::Cannon => 2,
        }
    }
}

/// The side of the boss that a hit on `object` strikes.
pub(super) fn side_of(object: Object) -> Lane {
    object.lane().unwrap_or(Lane::Ground)
}

/// What a hit on an object of `kind` deals to the boss.
pub(super) fn damage_of(kind: Kind, outcome: Outcome) -> u64 {
    let weight = match kind {
        Kind::Minion { .. } | Kind::NoteSheet { .. } | Kind::Ghost { .. } => 1,
        Kind::BossAttack { .. } | Kind::MiniBoss { .. } => 3,
        _ => 0,
    };
    match outcome {
        Outcome::Perfect => weight * PERFECT_DAMAGE,
        Outcome::Great => weight * GREAT_DAMAGE,
        _ => 0,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PartHealth {
    pub left: u64,
    pub full: u64,
    pub destroyed_at: Option<SongTime>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Boss {
    parts: [PartHealth; 3],
    /// What one shot of rapid fire or of a drone deals.
    pub(super) shot_damage: u64,
    pub(super) bomb_damage: u64,
}

impl Boss {
    pub(super) fn new(fight: &Fight, health_percent: u32) -> Self {
        let PerLane { air, ground } = fight.offered;
        let health = |full: u64| {
            let full = full.max(1);
            PartHealth { left: full, full, destroyed_at: None }
        };
        let offered = air + ground;
        let cannon = offered * CANNON_PERCENT / 100 * u64::from(health_percent) / 100;
        let intervals = ((fight.end - fight.time).micros() / BASE_INTERVAL.micros()).unsigned_abs().max(1);
        Self {
            parts: [air * LASER_PERCENT / 100, ground * LASER_PERCENT / 100, cannon].map(health),
            shot_damage: (offered * SHOTS_PERCENT / 100 / intervals).max(1),
            bomb_damage: offered * BOMB_PERCENT / 100,
        }
    }

    pub fn part(&self, part: Part) -> PartHealth {
        self.parts[part.index()]
    }

    pub fn beaten_at(&self) -> Option<SongTime> {
        self.part(Part::Cannon).destroyed_at
    }

    /// When the laser of `lane` fell silent.
    pub fn silenced_at(&self, lane: Lane) -> Option<SongTime> {
        self.part(Part::Laser(lane)).destroyed_at.or(self.beaten_at())
    }

    /// The part that takes a blow meant for `aim`: a wrecked laser lets it through to the cannon.
    pub(super) fn part_behind(&self, aim: Part) -> Option<Part> {
        let part = if self.part(aim).left > 0 { aim } else { Part::Cannon };
        self.beaten_at().is_none().then_some(part)
    }

    /// Whether this destroys `part`.
    pub(super) fn hurt(&mut self, part: Part, damage: u64, time: SongTime) -> bool {
        let health = &mut self.parts[part.index()];
        health.left = health.left.saturating_sub(damage);
        health.destroyed_at = (health.left == 0).then_some(time);
        health.left == 0
    }

    /// What the cannon suffers when a laser is destroyed.
    pub(super) fn laser_loss(&self) -> u64 {
        self.part(Part::Cannon).full * LASER_LOSS_PERCENT / 100
    }
}
