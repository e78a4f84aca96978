//! Which minions are meteors, bullets, buffed or carrying a booster.

use super::{Plan, Role, Wave, WaveKind};
use crate::base::time::{SongTime, Span};
use crate::engine::arcade::dice::{Dice, Question};
use crate::engine::chart::{Kind, Object};
use crate::engine::rules::{Area, Booster};

/// The two notes of an armoured enemy are this far apart.
const ARMOUR_GAP: std::ops::RangeInclusive<Span> = Span::from_ms(100)..=Span::from_ms(700);
const FIRST_CARRIER: Span = Span::from_ms(5000);
const CARRIER_SPACING: Span = Span::from_ms(9000);
/// How often a carrier brings the same booster as the one before, which makes tiers reachable.
const SAME_CARGO_PERCENT: u32 = 35;

/// What an object is in Arcade, beyond its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    Meteor,
    Bullet,
    /// The first note of a green enemy.
    Armour {
        core: usize,
    },
    /// Its second note.
    Core {
        armour: usize,
    },
    /// Red.
    Fierce,
    /// Blue.
    Swift,
    /// A saw blade that is a laser's sweep.
    Sweep,
    /// A note for the power bar.
    Holo,
    /// A note for the time bar.
    Clock,
}

/// Gives the chart's minions their roles, and chooses the carriers: their index, and the number of their roll.
pub(super) fn cast(
    objects: &[Object],
    waves: &[Wave],
    roles: &mut [Role],
    dice: Dice,
) -> Vec<(usize, usize)> {
    let mut carriers = Vec::new();
    let mut carrier_due = objects.first().map_or(SongTime::ZERO, |object| object.time + FIRST_CARRIER);
    for wave in waves {
        for index in wave.objects.clone().filter(|&index| matches!(objects[index].kind, Kind::Minion { .. }))
        {
            let time = objects[index].time;
            let is_carrier = time >= carrier_due;
            if is_carrier {
                carrier_due = time + CARRIER_SPACING;
                let same =
                    carriers.last().filter(|_| dice.chance(Question::SameCargo, index, SAME_CARGO_PERCENT));
                carriers.push((index, same.map_or(index, |&(_, roll)| roll)));
            }
            roles[index] = match wave.kind {
                WaveKind::Boss(_) => Role::Bullet,
                WaveKind::Meteors { until } if time < until => Role::Meteor,
                _ if is_carrier => Role::Plain,
                _ => Role::Buffable,
            };
        }
    }
    pair_up(objects, roles);
    carriers
}

/// Pairs minions that follow each other in one lane with no other press between or beside them.
fn pair_up(objects: &[Object], roles: &mut [Role]) {
    let presses: Vec<_> = (0..objects.len()).filter(|&index| objects[index].is_target()).collect();
    let beats: Vec<_> = presses.chunk_by(|&a, &b| objects[a].time == objects[b].time).collect();
    for pair in beats.windows(2) {
        if let (&[first], &[second]) = (pair[0], pair[1])
            && [roles[first], roles[second]] == [Role::Buffable; 2]
            && objects[first].lane() == objects[second].lane()
            && ARMOUR_GAP.contains(&(objects[second].time - objects[first].time))
        {
            roles[first] = Role::Paired { first, second };
            roles[second] = roles[first];
        }
    }
}

impl Plan {
    /// The form of an object, given the area in which each time lies.
    pub(in crate::engine::arcade) fn form<'a>(
        &self,
        index: usize,
        area_at: impl Fn(SongTime) -> &'a Area,
    ) -> Form {
        let buffs = |index: usize| area_at(self.chart.objects()[index].time).buffs;
        match self.roles[index] {
            Role::Plain => Form::Plain,
            Role::Meteor => Form::Meteor,
            Role::Bullet => Form::Bullet,
            Role::Sweep => Form::Sweep,
            Role::Holo => Form::Holo,
            Role::Clock => Form::Clock,
            Role::Paired { first, second }
                if self.dice.chance(Question::Armour, first, buffs(first).armoured) =>
            {
                if index == first {
                    Form::Armour { core: second }
                } else {
                    Form::Core { armour: first }
                }
            }
            Role::Paired { .. } | Role::Buffable => {
                let (buffs, roll) = (buffs(index), self.dice.roll(Question::Buff, index, 100));
                match roll.checked_sub(buffs.fierce) {
                    None => Form::Fierce,
                    Some(rest) if rest < buffs.swift => Form::Swift,
                    Some(_) => Form::Plain,
                }
            }
        }
    }

    pub(in crate::engine::arcade) fn cargo(&self, index: usize, area: &Area) -> Option<Booster> {
        let carrier = self.carriers.binary_search_by_key(&index, |&(carrier, _)| carrier).ok()?;
        area.booster(self.dice.roll(Question::Cargo, self.carriers[carrier].1, area.booster_weight()))
    }
}
