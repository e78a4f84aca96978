//! What boosters do, and what hurts a boss.

use super::{Mark, Run};
use crate::base::time::{SongTime, Span};
use crate::engine::arcade::boss::{Part, SPREAD_DAMAGE};
use crate::engine::arcade::dice::Question;
use crate::engine::arcade::goals::Deed;
use crate::engine::arcade::medals::{fan_slopes, part_on_shot};
use crate::engine::arcade::moment::Occurrence;
use crate::engine::arcade::plan::Form;
use crate::engine::chart::{Kind, Lane};
use crate::engine::judge::TOUCH_WINDOW;
use crate::engine::rules::{Booster, MAX_SHIELDS};

const HEALING: u32 = 25;
/// What counts as in view, whatever the player's approach time.
const BOMB_REACH: Span = Span::from_ms(2000);
/// As much as a dodge earns at the highest combo, in a fever.
const CLEARED_POINTS: u64 = 450;
const LASER_POINTS: u64 = 2000;
const CANNON_POINTS: u64 = 5000;

impl Run {
    /// Spends the power bar, if it holds enough.
    pub(in crate::engine::arcade) fn buy_booster(&mut self, time: SongTime) {
        if self.power.can_spend() {
            let roll =
                self.plan.dice.roll(Question::PowerBooster, self.power.spent, Booster::ALL.len() as u32);
            self.power.spend();
            self.take_booster(Booster::ALL[roll as usize], time);
        }
    }

    pub(in crate::engine::arcade) fn take_booster(&mut self, booster: Booster, time: SongTime) {
        let tier = booster.lasts().then(|| self.boosters.raise(booster, time));
        self.log(time, Occurrence::BoosterTaken(booster, tier));
        match booster {
            Booster::Shield => self.boosters.shields = (self.boosters.shields + 1).min(MAX_SHIELDS),
            Booster::Heal => {
                let max_health = self.tally.rules().ability().max_health;
                let standing = self.tally.standing_mut();
                standing.health = (standing.health + HEALING).min(max_health);
            }
            Booster::Bomb => self.explode(time),
            _ => {}
        }
    }

    fn explode(&mut self, time: SongTime) {
        let objects = self.plan.chart.objects();
        let up_to = |limit: SongTime| objects.partition_point(|object| object.time <= limit);
        // A blade that is within reach of a press may have had its verdict.
        for index in up_to(time + TOUCH_WINDOW)..up_to(time + BOMB_REACH) {
            if matches!(self.object(index).kind, Kind::SawBlade { .. }) && !self.is_gone(index) {
                self.marks.insert(index, Mark::Cleared(time));
                self.reward(time, Occurrence::HazardCleared(index), CLEARED_POINTS);
                if self.form(index) != Form::Sweep {
                    self.achieve(Deed::DodgeSaw, time);
                }
            }
        }
        if let Some(fight) = self.plan.fight_at(time) {
            for part in Part::ALL {
                self.strike(fight, part, self.boss(fight).bomb_damage, time);
            }
        }
    }

    /// Fires a spread, if that booster is on.
    pub(super) fn fan(&mut self, lane: Lane, time: SongTime) {
        let Some(spread) = self.boosters.active(Booster::Spread, time) else { return };
        self.log(time, Occurrence::Fanned(lane, spread.tier));
        for &slope in fan_slopes(spread.tier) {
            self.catch_medals(time, |medal| medal.is_on_shot(lane, slope, time));
            if let Some((fight, part)) = self.plan.fight_at(time).zip(part_on_shot(lane, slope)) {
                self.strike(fight, part, SPREAD_DAMAGE, time);
            }
        }
    }

    /// Lets each drone fire at the boss, if a shot is due.
    pub(in crate::engine::arcade) fn fire_drones(&mut self, time: SongTime) {
        let Some((tier, _)) = self.boosters.fire(Booster::Drone, time) else { return };
        for (drone, lane) in Lane::BOTH.into_iter().enumerate().take(tier.drones()) {
            self.shoot_boss(lane, Occurrence::DroneShot { drone, enemy: None }, time);
        }
    }

    /// A shot of rapid fire, which a mini boss may have taken already.
    pub(in crate::engine::arcade) fn fire_rapid(&mut self, lane: Lane, is_spent: bool, time: SongTime) {
        if is_spent {
            self.log(time, Occurrence::RapidShot(lane));
        } else {
            self.shoot_boss(lane, Occurrence::RapidShot(lane), time);
        }
    }

    fn shoot_boss(&mut self, lane: Lane, shot: Occurrence, time: SongTime) {
        if let Some(fight) = self.plan.fight_at(time).filter(|&fight| self.boss(fight).beaten_at().is_none())
        {
            self.log(time, shot);
            self.strike(fight, Part::Laser(lane), self.boss(fight).shot_damage, time);
        }
    }

    pub(super) fn strike(&mut self, fight: usize, aim: Part, damage: u64, time: SongTime) {
        let mut boss = self.boss(fight);
        let Some(part) = boss.part_behind(aim).filter(|_| damage > 0) else { return };
        let spare = damage.saturating_sub(boss.part(part).left);
        let is_destroyed = boss.hurt(part, damage, time);
        self.bosses.insert(fight, boss);
        match part {
            _ if !is_destroyed => self.log(time, Occurrence::PartHit(part)),
            Part::Cannon => self.reward(time, Occurrence::PartDestroyed(part), CANNON_POINTS),
            Part::Laser(_) => {
                self.reward(time, Occurrence::PartDestroyed(part), LASER_POINTS);
                self.strike(fight, Part::Cannon, boss.laser_loss() + spare, time);
            }
        }
    }
}
