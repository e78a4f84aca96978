//! The boosters that a runner has, and their timers.

use std::collections::BTreeMap;

use crate::base::time::{SongTime, Span};
use crate::engine::rules::{BOOSTER_TIME, Booster, Carried, CarriedBooster, Tier};

/// What rapid fire's intervals are fractions of.
pub(super) const BASE_INTERVAL: Span = Span::from_ms(400);
const DRONE_INTERVAL: Span = Span::from_ms(600);

/// The time between shots, for a booster that fires by itself.
fn interval(booster: Booster, tier: Tier) -> Option<Span> {
    match booster {
        Booster::Rapid => Some(BASE_INTERVAL * tier.pick([50, 35, 25]) / 100),
        Booster::Drone => Some(DRONE_INTERVAL / tier.pick([1, 1, 2])),
        _ => None,
    }
}

/// A booster that lasts. It holds for `time < until`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Active {
    pub tier: Tier,
    pub until: SongTime,
    next_shot: Option<SongTime>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Boosters {
    timed: BTreeMap<Booster, Active>,
    pub pierces: u32,
    pub shields: u32,
    /// When each drone last shot down an enemy.
    guarded_at: [Option<SongTime>; 2],
}

impl Boosters {
    pub(super) fn carried_in(carried: &Carried, start: SongTime) -> Self {
        let mut boosters = Self { pierces: carried.pierces, shields: carried.shields, ..Self::default() };
        for (&booster, &CarriedBooster { tier, left }) in &carried.boosters {
            boosters.switch_on(booster, tier, start, left);
        }
        boosters
    }

    #[cfg(feature = "client")]
    pub(super) fn carried_out(&self, end: SongTime) -> BTreeMap<Booster, CarriedBooster> {
        let carry = |active: Active| CarriedBooster {
            tier: active.tier,
            left: (active.until - end).min(BOOSTER_TIME),
        };
        self.all_active(end).map(|(booster, active)| (booster, carry(active))).collect()
    }

    pub fn active(&self, booster: Booster, time: SongTime) -> Option<Active> {
        self.timed.get(&booster).copied().filter(|active| time < active.until)
    }

    pub fn all_active(&self, time: SongTime) -> impl Iterator<Item = (Booster, Active)> + '_ {
        self.timed.keys().filter_map(move |&booster| Some((booster, self.active(booster, time)?)))
    }

    /// Starts a booster that lasts, or renews it a tier higher.
    pub(super) fn raise(&mut self, booster: Booster, time: SongTime) -> Tier {
        let next = |active: Active| active.tier.pick([Tier::II, Tier::III, Tier::III]);
        let tier = self.active(booster, time).map_or(Tier::I, next);
        self.switch_on(booster, tier, time, BOOSTER_TIME);
        if booster == Booster::Pierce {
            self.pierces = tier.pierces();
        }
        tier
    }

    fn switch_on(&mut self, booster: Booster, tier: Tier, time: SongTime, length: Span) {
        let next_shot = interval(booster, tier).map(|interval| time + interval);
        self.timed.insert(booster, Active { tier, until: time + length, next_shot });
    }

    pub(super) fn next_shot(&self) -> Option<SongTime> {
        self.timed.values().filter_map(|active| active.next_shot.filter(|&shot| shot < active.until)).min()
    }

    /// If `booster` fires at `time`, books its next shot and gives its tier and interval.
    pub(super) fn fire(&mut self, booster: Booster, time: SongTime) -> Option<(Tier, Span)> {
        let active = self.timed.get_mut(&booster).filter(|active| time < active.until)?;
        let interval = interval(booster, active.tier).filter(|_| active.next_shot == Some(time))?;
        active.next_shot = Some(time + interval);
        Some((active.tier, interval))
    }

    pub(super) fn use_pierce(&mut self, time: SongTime) -> bool {
        let can_pierce = self.pierces > 0 && self.active(Booster::Pierce, time).is_some();
        self.pierces -= u32::from(can_pierce);
        if self.pierces == 0 {
            self.timed.remove(&Booster::Pierce);
        }
        can_pierce
    }

    pub(super) fn use_shield(&mut self) -> bool {
        let has_shield = self.shields > 0;
        self.shields -= u32::from(has_shield);
        has_shield
    }

    /// The drone that shoots down an enemy at `time`, if one has reloaded.
    pub(super) fn use_drone(&mut self, time: SongTime) -> Option<usize> {
        let tier = self.active(Booster::Drone, time)?.tier;
        let reload = interval(Booster::Drone, tier)?;
        let drone =
            (0..tier.drones()).find(|&drone| self.guarded_at[drone].is_none_or(|at| time >= at + reload))?;
        self.guarded_at[drone] = Some(time);
        Some(drone)
    }
}
