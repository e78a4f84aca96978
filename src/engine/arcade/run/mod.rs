//! The score keeper of an Arcade play: the Classic tally, and every system around it.

mod arms;
mod notes;
mod rewards;
mod verdicts;

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use notes::Notes;

use super::bars::{PowerBar, TimeBar};
use super::boosters::Boosters;
use super::boss::Boss;
use super::goals::{Deed, Goal};
use super::heat::Heat;
use super::medals::Medal;
use super::moment::{Moment, Occurrence};
use super::plan::{Form, Plan, Wormhole};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Lane, Object};
use crate::engine::judge::{ArcadeResult, Ledger, Tally};
use crate::engine::rules::{Area, Booster, Rules};
#[cfg(feature = "client")]
use {
    super::plan::{Wave, WaveKind},
    crate::engine::rules::Carried,
};

/// What the play has done to an object, beside its own verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A core whose armour is broken.
    Exposed,
    /// A core that was beaten through its armour. Its note is still to be hit, and cannot hurt.
    Pierced,
    /// A hazard that a bomb took away at this time.
    Cleared(SongTime),
    /// A missed enemy that a drone shot down at this time.
    ShotDown(SongTime),
}

/// A passage through a wormhole.
#[derive(Clone, Debug)]
pub(crate) struct Warp {
    /// The fight that left the wormhole.
    pub fight: usize,
    pub arrival: SongTime,
    to: Arc<str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub plan: Arc<Plan>,
    pub tally: Tally,
    pub boosters: Boosters,
    /// Those that are in the air, oldest first.
    pub medals: Vec<Medal>,
    pub power: PowerBar,
    pub goal: Option<Goal>,
    pub heat: Heat,
    pub warps: Vec<Warp>,
    /// In order of time.
    pub moments: Vec<Moment>,
    pub(super) time_bar: TimeBar,
    /// By fight, once a boss has been hurt.
    bosses: Notes<Boss>,
    marks: Notes<Mark>,
    waves_started: usize,
    waves_settled: usize,
    /// Unsettled waves that have done damage.
    spoilt_waves: BTreeSet<usize>,
    /// When the goal runs out or, with none, when the chart is searched for one.
    goal_due: SongTime,
    /// How many goals have been set, and the latest.
    goals_set: (usize, Option<Deed>),
    medal_tick: SongTime,
    latest_press: Lane,
    counts: ArcadeResult,
}

impl Run {
    pub(super) fn new(plan: Arc<Plan>, rules: Rules) -> Self {
        let ability = rules.ability();
        let mut tally = Tally::new(Arc::clone(&plan.chart), rules);
        if let Some(carried) = &plan.setup.carried {
            let standing = tally.standing_mut();
            standing.points = carried.points;
            (standing.combo, standing.max_combo) = (carried.combo, carried.combo);
            standing.health = carried.health.min(ability.max_health);
            standing.fever_gauge = carried.fever_gauge.min(ability.fever_threshold);
        }
        let carried = plan.setup.carried.clone().unwrap_or_default();
        Self {
            tally,
            boosters: Boosters::carried_in(&carried, plan.start),
            medals: Vec::new(),
            power: PowerBar { points: carried.power, holos: carried.holos, spent: 0 },
            goal: None,
            heat: Heat::COLD,
            warps: Vec::new(),
            moments: Vec::new(),
            time_bar: TimeBar::new(carried.time_bar, plan.start),
            bosses: Notes::default(),
            marks: Notes::default(),
            waves_started: 0,
            waves_settled: 0,
            spoilt_waves: BTreeSet::new(),
            goal_due: plan.start,
            goals_set: (0, None),
            medal_tick: SongTime::DAWN,
            latest_press: Lane::Ground,
            counts: ArcadeResult::default(),
            plan,
        }
    }

    /// Becomes a copy of `earlier`, a state that it has been in, at the cost of what has happened since.
    pub(super) fn return_to(&mut self, earlier: &Self) {
        self.warps.truncate(earlier.warps.len());
        self.moments.truncate(earlier.moments.len());
        *self = Self {
            plan: Arc::clone(&earlier.plan),
            tally: self.tally.returned_to(&earlier.tally),
            boosters: earlier.boosters.clone(),
            medals: earlier.medals.clone(),
            warps: take(&mut self.warps),
            moments: take(&mut self.moments),
            bosses: take(&mut self.bosses).returned_to(&earlier.bosses),
            marks: take(&mut self.marks).returned_to(&earlier.marks),
            spoilt_waves: earlier.spoilt_waves.clone(),
            counts: earlier.counts.clone(),
            ..*earlier
        };
    }

    /// The key of the area that `time` lies in, as far as the play has decided it.
    pub fn area_key_at(&self, time: SongTime) -> &str {
        let arrived = self.warps.partition_point(|warp| warp.arrival <= time);
        self.warps[..arrived].last().map_or(&self.plan.setup.area, |warp| &warp.to)
    }

    pub fn area_at(&self, time: SongTime) -> &Area {
        &self.plan.setup.areas[self.area_key_at(time)]
    }

    pub fn form(&self, object: usize) -> Form {
        self.plan.form(object, |time| self.area_at(time))
    }

    /// The booster that an enemy carries.
    pub fn cargo(&self, object: usize) -> Option<Booster> {
        self.plan.cargo(object, self.area_at(self.object(object).time))
    }

    pub fn mark(&self, object: usize) -> Option<Mark> {
        self.marks.get(object)
    }

    /// Whether a hazard is no more: bombed, or the sweep of a laser that fell silent before it.
    pub fn is_gone(&self, index: usize) -> bool {
        let object = self.object(index);
        let is_silenced = || {
            let silenced_at = self.boss(self.plan.fight_at(object.time)?).silenced_at(object.lane()?)?;
            Some(silenced_at < object.time)
        };
        matches!(self.mark(index), Some(Mark::Cleared(_)))
            || (self.form(index) == Form::Sweep && is_silenced() == Some(true))
    }

    pub fn boss(&self, fight: usize) -> Boss {
        self.bosses.get(fight).unwrap_or_else(|| {
            let fight = &self.plan.fights[fight];
            Boss::new(fight, self.area_at(fight.time).boss.health_percent)
        })
    }

    /// The wormhole of the latest fight to have ended by `time`, if its boss is beaten and it has not been entered.
    pub fn open_wormhole(&self, time: SongTime) -> Option<(usize, Wormhole)> {
        let fight = self.plan.fights.partition_point(|fight| fight.end <= time).checked_sub(1)?;
        let is_entered = self.warps.last().is_some_and(|warp| warp.fight == fight);
        self.boss(fight).beaten_at().filter(|_| !is_entered)?;
        Some((fight, self.plan.fights[fight].wormhole?))
    }

    /// The latest wave to have started.
    #[cfg(feature = "client")]
    pub fn wave(&self) -> Option<&Wave> {
        self.plan.waves[..self.waves_started].last()
    }

    /// How far back a rewind at `time` would go.
    pub fn time_bar(&self, time: SongTime) -> Span {
        self.time_bar.level(time.min(self.end()))
    }

    /// When the play failed, or else when it will be over.
    fn end(&self) -> SongTime {
        self.tally.standing().failed_at.unwrap_or(self.plan.end)
    }

    pub(super) fn result(&self, rewinds: u32) -> ArcadeResult {
        let area = self.area_key_at(SongTime::DUSK).into();
        ArcadeResult { seed: self.plan.dice.seed, area, rewinds, ..self.counts.clone() }
    }

    /// What a journey holds once this play is over, and its next stage starts with.
    #[cfg(feature = "client")]
    pub fn carried_out(&self) -> Carried {
        let (plan, standing) = (&self.plan, self.tally.standing());
        let before = plan.setup.carried.clone().unwrap_or_default();
        let waves = &plan.waves[..self.waves_started];
        let plain_waves = waves.iter().filter(|wave| !matches!(wave.kind, WaveKind::Boss(_))).count();
        Carried {
            stages: before.stages + 1,
            points: standing.points,
            combo: standing.combo,
            health: standing.health,
            fever_gauge: standing.fever_gauge,
            waves: before.waves + waves.len() as u32,
            plain_waves: before.plain_waves + plain_waves as u32,
            boosters: self.boosters.carried_out(self.end()),
            pierces: self.boosters.pierces,
            shields: self.boosters.shields,
            time_bar: self.time_bar(self.end()),
            power: self.power.points,
            holos: self.power.holos,
        }
    }

    /// The next instant at which something happens by itself.
    pub(super) fn next_timer(&self) -> Option<SongTime> {
        let waves = &self.plan.waves;
        let timers = [
            waves.get(self.waves_started).map(|wave| wave.start),
            waves.get(self.waves_settled).map(|wave| wave.settled),
            Some(self.goal_due),
            self.medals.first().map(|_| self.medal_tick),
            self.boosters.next_shot(),
        ];
        timers.into_iter().flatten().min().filter(|&time| time <= self.plan.end && !self.has_failed())
    }

    fn object(&self, index: usize) -> Object {
        self.plan.chart.objects()[index]
    }

    fn log(&mut self, time: SongTime, what: Occurrence) {
        self.reward(time, what, 0);
    }

    /// Logs something that earns `base` points, times the area's factor.
    fn reward(&mut self, time: SongTime, what: Occurrence, base: u64) {
        let points = base * u64::from(self.area_at(time).reward_percent) / 100;
        let moment = Moment { time, what, points };
        self.tally.standing_mut().points += points;
        moment.count_in(&mut self.counts);
        self.moments.push(moment);
    }
}
