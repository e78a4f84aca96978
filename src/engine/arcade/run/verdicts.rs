//! What the field's verdicts mean in Arcade.

use super::{Mark, Run, Warp};
use crate::base::time::{SongTime, Span};
use crate::engine::arcade::boss::{self, Part};
use crate::engine::arcade::goals::Deed;
use crate::engine::arcade::moment::Occurrence;
use crate::engine::arcade::plan::{Form, WARP_TIME};
use crate::engine::chart::{Kind, Lane};
use crate::engine::judge::{Happening, Judgement, Ledger, Outcome, TOUCH_WINDOW};

const BULLET_BLOW_PERCENT: u32 = 50;
const FIERCE_BLOW_PERCENT: u32 = 200;
const METEOR_POINTS: u64 = 15;
const BUFFED_POINTS: u64 = 50;
const ARMOURED_POINTS: u64 = 200;
const PIERCED_POINTS: u64 = 400;
const WARP_POINTS: u64 = 500;
/// Nobody stops hammering at the very last hit.
const MINI_BOSS_OVERSHOOT: Span = Span::from_ms(500);
const WORMHOLE_WINDOW: Span = Span::from_ms(130);

impl Ledger for Run {
    fn record(&mut self, time: SongTime, happening: Happening) {
        match happening {
            Happening::Judged { judgement, .. } if self.is_gone(judgement.object) => {}
            Happening::Judged { judgement, hurts } if judgement.outcome == Outcome::Miss => {
                self.suffer(judgement, hurts);
            }
            Happening::Judged { judgement, .. } => {
                self.tally.record(time, happening);
                if !self.has_failed() {
                    self.succeed(judgement);
                }
            }
            Happening::Stray if self.enter_wormhole(time) => {}
            Happening::Stray => {
                self.tally.record(time, happening);
                self.heat_up(time);
            }
            Happening::Pressed { lane, .. } => {
                self.latest_press = lane;
                self.tally.record(time, happening);
            }
            _ => self.tally.record(time, happening),
        }
    }

    fn has_failed(&self) -> bool {
        self.tally.has_failed()
    }
}

impl Run {
    fn heat_up(&mut self, time: SongTime) {
        let was_over = self.heat.is_over(time);
        self.heat.add_stray(time);
        if self.heat.is_over(time) {
            let standing = self.tally.standing_mut();
            (standing.combo, standing.fever_gauge) = (0, 0);
            if !was_over {
                self.log(time, Occurrence::Overheated);
            }
        }
    }

    fn suffer(&mut self, judgement: Judgement, hurts: bool) {
        let Judgement { object, time, .. } = judgement;
        let percent = match (self.tally.rules().hard_gauge, hurts) {
            (true, _) => self.blow_percent(object, time).max(BULLET_BLOW_PERCENT),
            (false, true) => self.blow_percent(object, time),
            (false, false) => 0,
        };
        let hurts = percent > 0 && !self.ward_off(object, time);
        let damage_before = self.tally.standing().damage;
        self.tally.record_scaled(time, Happening::Judged { judgement, hurts }, percent);
        if self.tally.standing().damage > damage_before {
            self.spoilt_waves.insert(self.plan.wave_of(object));
        }
        if let Some(goal) = self.goal.as_mut().filter(|goal| goal.deed == Deed::KeepStreak) {
            goal.progress = 0;
        }
    }

    fn blow_percent(&self, index: usize, time: SongTime) -> u32 {
        let fight = self.plan.fight_at(self.object(index).time);
        let own = match self.form(index) {
            Form::Meteor => 0,
            Form::Core { .. } if self.mark(index) == Some(Mark::Pierced) => 0,
            Form::Bullet if fight.is_some_and(|fight| self.boss(fight).beaten_at().is_some()) => 0,
            Form::Bullet => BULLET_BLOW_PERCENT,
            Form::Fierce => FIERCE_BLOW_PERCENT,
            _ => 100,
        };
        own * self.area_at(time).blow_percent / 100
    }

    /// Whether a drone, or else a shield, stops a blow.
    fn ward_off(&mut self, index: usize, time: SongTime) -> bool {
        if let Kind::Minion { .. } = self.object(index).kind
            && let Some(drone) = self.boosters.use_drone(time)
        {
            self.marks.insert(index, Mark::ShotDown(time));
            self.log(time, Occurrence::DroneShot { drone, enemy: Some(index) });
            return true;
        }
        let is_blocked = self.boosters.use_shield();
        if is_blocked {
            self.log(time, Occurrence::ShieldBlocked);
        }
        is_blocked
    }

    fn succeed(&mut self, judgement: Judgement) {
        let Judgement { object: index, time, outcome, tail, .. } = judgement;
        let object = self.object(index);
        match object.kind {
            Kind::MiniBoss { end, .. } => self.heat.excuse_until(end + MINI_BOSS_OVERSHOOT),
            Kind::SawBlade { .. } | Kind::Note { .. } | Kind::Heart { .. } => self.heat.forgive_stray(),
            _ if self.heat.is_over(time) => return,
            _ => {}
        }
        if let Some(fight) = self.plan.fight_at(object.time) {
            let aim = Part::Laser(boss::side_of(object));
            self.strike(fight, aim, boss::damage_of(object.kind, outcome), time);
        }
        match object.kind {
            Kind::Note { .. } => self.collect(index, time),
            Kind::SawBlade { .. } if self.form(index) != Form::Sweep => self.achieve(Deed::DodgeSaw, time),
            Kind::NoteSheet { .. } if tail => self.achieve(Deed::HoldSheet, time),
            Kind::MiniBoss { .. } => self.achieve(Deed::BeatMiniBoss, time),
            _ => {
                if let Some(lane) = object.lane().filter(|_| object.is_target()) {
                    self.hit(judgement, lane);
                }
            }
        }
    }

    fn hit(&mut self, judgement: Judgement, lane: Lane) {
        let Judgement { object: index, time, outcome, .. } = judgement;
        self.fan(lane, time);
        if let Kind::Minion { .. } = self.object(index).kind {
            if self.beat(index, lane, time) {
                self.drop_medal(index, lane, time);
            }
            if let Some(booster) = self.cargo(index) {
                self.take_booster(booster, time);
            }
            if lane == Lane::Air {
                self.achieve(Deed::BeatFlyer, time);
            }
        }
        if outcome == Outcome::Perfect {
            self.achieve(Deed::HitPerfect, time);
        }
        self.achieve(Deed::KeepStreak, time);
    }

    /// Whether this hit on a minion beats an enemy.
    fn beat(&mut self, index: usize, lane: Lane, time: SongTime) -> bool {
        let (what, points) = match (self.form(index), self.mark(index)) {
            (Form::Meteor, _) => (Occurrence::MeteorHit(lane), METEOR_POINTS),
            (Form::Fierce | Form::Swift, _) => (Occurrence::BuffedBeaten(lane), BUFFED_POINTS),
            (Form::Core { .. }, Some(Mark::Exposed)) => (Occurrence::BuffedBeaten(lane), ARMOURED_POINTS),
            (Form::Core { .. }, Some(Mark::Pierced)) => return false,
            (form @ (Form::Armour { .. } | Form::Core { .. }), _) => {
                let is_pierced = self.boosters.use_pierce(time);
                if let Form::Armour { core } = form {
                    self.marks.insert(core, if is_pierced { Mark::Pierced } else { Mark::Exposed });
                }
                if !is_pierced {
                    self.log(time, Occurrence::ArmourBroken(lane));
                    return false;
                }
                (Occurrence::Pierced(lane), PIERCED_POINTS)
            }
            _ => return true,
        };
        self.reward(time, what, points);
        true
    }

    fn collect(&mut self, index: usize, time: SongTime) {
        match self.form(index) {
            Form::Holo => {
                self.log(time, Occurrence::HoloTaken);
                if self.power.add_holo() {
                    self.gain_power(time);
                }
            }
            Form::Clock if self.time_bar.add_pickup(self.object(index).time - TOUCH_WINDOW, time) => {
                self.log(time, Occurrence::TimeGained);
            }
            _ => {}
        }
        self.achieve(Deed::CollectNote, time);
    }

    /// Whether a press that hit nothing was one into a wormhole.
    fn enter_wormhole(&mut self, time: SongTime) -> bool {
        let Some((fight, wormhole)) = self.open_wormhole(time) else { return false };
        let is_entered =
            wormhole.lane == self.latest_press && (time - wormhole.time).abs() <= WORMHOLE_WINDOW;
        if is_entered {
            let to = self.area_at(time).wormhole_to.as_str().into();
            self.warps.push(Warp { fight, arrival: wormhole.time + WARP_TIME, to });
            self.reward(time, Occurrence::Warped(wormhole.lane), WARP_POINTS);
        }
        is_entered
    }
}
