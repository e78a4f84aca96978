//! Everything that chart and seed decide before a key is pressed.

mod additions;
mod enemies;
mod room;
mod waves;

use std::sync::Arc;

use additions::Additions;
pub(crate) use enemies::Form;
pub(crate) use waves::{Wave, WaveKind};

use super::boss;
use super::dice::{Dice, Question};
use super::goals::{Chances, Deed};
use super::medals::DROP_PERCENT;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane};
use crate::engine::judge::Outcome;
use crate::engine::rules::{Rules, Setup};

/// From entering a wormhole to arriving.
pub(crate) const WARP_TIME: Span = Span::from_ms(1250);
/// How long after its last object a play is settled.
const SETTLING_TIME: Span = Span::from_ms(500);

/// What an object can turn out to be, in any area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Plain,
    Buffable,
    /// Either of two minions that may be one armoured enemy.
    Paired {
        first: usize,
        second: usize,
    },
    Meteor,
    Bullet,
    Sweep,
    Holo,
    Clock,
}

/// A boss fight that has something to hit. It covers `time <= t < end`, and overlaps no other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fight {
    /// Its index in [`Chart::bosses`].
    pub boss: usize,
    pub time: SongTime,
    pub end: SongTime,
    /// It opens only if the boss is beaten.
    pub wormhole: Option<Wormhole>,
    /// The damage that perfect play deals in each lane.
    pub(super) offered: PerLane<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wormhole {
    pub time: SongTime,
    pub lane: Lane,
}

#[derive(Debug)]
pub(crate) struct Plan {
    /// The chart that is judged: the given one, with sweeps and pickups added.
    pub chart: Arc<Chart>,
    pub setup: Arc<Setup>,
    pub waves: Vec<Wave>,
    pub fights: Vec<Fight>,
    /// The time of the first object.
    pub start: SongTime,
    /// Nothing happens after this.
    pub end: SongTime,
    pub(super) dice: Dice,
    pub(super) chances: Chances,
    roles: Vec<Role>,
    carriers: Vec<(usize, usize)>,
}

impl Plan {
    pub(super) fn new(given: &Chart, rules: &Rules) -> Self {
        let setup = Arc::clone(&rules.setup);
        let before = setup.carried.clone().unwrap_or_default();
        let dice = Dice::new(rules.seed, given);
        let mut fights = fights(given);

        let mut additions = Additions::new(given, dice);
        let mut next_boss = SongTime::DUSK;
        for fight in fights.iter_mut().rev() {
            additions.add_sweeps(fight);
            fight.wormhole = additions.place_wormhole(fight, next_boss);
            next_boss = given.bosses[fight.boss].enter.min(fight.time);
        }
        additions.add_pickups();
        let mut cast: Vec<_> = given.objects().iter().map(|&object| (object, Role::Plain)).collect();
        cast.extend(additions.objects);
        cast.sort_by_key(|(object, _)| object.time);
        let (objects, mut roles): (Vec<_>, Vec<_>) = cast.into_iter().unzip();
        let chart = given.clone().with_objects(objects);

        let waves = waves::cut(&chart, &fights, &before);
        let carriers = enemies::cast(chart.objects(), &waves, &mut roles, dice);
        let last_wormhole = fights.iter().filter_map(|fight| Some(fight.wormhole?.time + WARP_TIME));
        let end = last_wormhole.fold(chart.end(), SongTime::max) + SETTLING_TIME;
        let chances = chances(chart.objects(), &roles, dice);
        Self {
            start: chart.start(),
            end,
            chart: Arc::new(chart),
            setup,
            waves,
            fights,
            dice,
            chances,
            roles,
            carriers,
        }
    }

    /// The indices of the objects in `from..to`.
    #[cfg(feature = "client")]
    pub fn between(&self, from: SongTime, to: SongTime) -> std::ops::Range<usize> {
        let before = |limit: SongTime| self.chart.objects().partition_point(|object| object.time < limit);
        before(from)..before(to)
    }

    /// The index of the wave that an object belongs to.
    pub fn wave_of(&self, object: usize) -> usize {
        self.waves.partition_point(|wave| wave.objects.end <= object)
    }

    /// The index of the fight that is on at `time`.
    pub fn fight_at(&self, time: SongTime) -> Option<usize> {
        let index = self.fights.partition_point(|fight| fight.end <= time);
        self.fights.get(index).is_some_and(|fight| fight.time <= time).then_some(index)
    }

    pub(super) fn drops_medal(&self, object: usize) -> bool {
        self.dice.chance(Question::Medal, object, DROP_PERCENT)
    }
}

/// The chart's fights. One written by hand may overlap the one before or outlast the chart, and is trimmed.
fn fights(chart: &Chart) -> Vec<Fight> {
    let (objects, chart_end) = (chart.objects(), chart.end());
    let before = |limit: SongTime| objects.partition_point(|object| object.time < limit);
    let mut fights: Vec<Fight> = Vec::new();
    for (boss, given) in chart.bosses.iter().enumerate() {
        let time = fights.last().map_or(given.time, |last| last.end.max(given.time));
        let end = given.end.min(chart_end + SETTLING_TIME).max(time);
        let mut offered = PerLane::default();
        for object in &objects[before(time)..before(end)] {
            let judgements = if matches!(object.kind, Kind::NoteSheet { .. }) { 2 } else { 1 };
            offered[boss::side_of(*object)] += judgements * boss::damage_of(object.kind, Outcome::Perfect);
        }
        if offered != PerLane::default() {
            fights.push(Fight { boss, time, end, wormhole: None, offered });
        }
    }
    fights
}

fn chances(objects: &[Object], roles: &[Role], dice: Dice) -> Chances {
    let offers = objects.iter().zip(roles).enumerate().flat_map(|(index, (object, &role))| {
        let is_minion = matches!(object.kind, Kind::Minion { .. });
        let own = match object.kind {
            Kind::Note { .. } => Some(Deed::CollectNote),
            // A sweep may never come.
            Kind::SawBlade { .. } if role != Role::Sweep => Some(Deed::DodgeSaw),
            Kind::NoteSheet { .. } => Some(Deed::HoldSheet),
            Kind::MiniBoss { .. } => Some(Deed::BeatMiniBoss),
            Kind::Minion { lane: Lane::Air, .. } => Some(Deed::BeatFlyer),
            _ => None,
        };
        let medal =
            (is_minion && dice.chance(Question::Medal, index, DROP_PERCENT)).then_some(Deed::CatchMedal);
        let hits = [Deed::HitPerfect, Deed::KeepStreak].into_iter().filter(|_| object.is_target());
        let at_end = own.into_iter().chain(medal).map(|deed| (deed, object.end()));
        at_end.chain(hits.map(|deed| (deed, object.time)))
    });
    offers.collect()
}

/// The length of `count` bars at `time`, halved or doubled until it lasts from `shortest` to four times that.
fn bars(chart: &Chart, time: SongTime, count: i64, shortest: Span) -> Span {
    let mut length = chart.timing_at(time).bar() * count;
    while length < shortest {
        length = length * 2;
    }
    while length > shortest * 4 {
        length = length / 2;
    }
    length
}

/// The last line, no later than `time`, of a grid through `origin`.
fn line_before(time: SongTime, origin: SongTime, step: Span) -> SongTime {
    origin + step * (time - origin).micros().div_euclid(step.micros())
}
