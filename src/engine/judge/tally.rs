//! Score, combo, fever and health under the Classic rules.

use std::sync::Arc;

use super::event::{Event, Happening, Judgement, Outcome};
use super::field::Ledger;
use super::result::{Counts, Grade, PlayResult};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind};
use crate::engine::rules::{Ability, FailOn, Rules};

const COMBO_PER_STEP: u32 = 10;
const MAX_COMBO_STEPS: u32 = 5;
/// On the hard gauge. A dodge or a note gives it back, since the jump that it takes is a stray.
const STRAY_BLOW: u32 = 2;

/// The combo factor in tenths, from 10 to 15.
pub(crate) fn combo_factor_tenths(combo: u32) -> u32 {
    10 + (combo / COMBO_PER_STEP).min(MAX_COMBO_STEPS)
}

/// The running figures of a play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// Before score factors.
    pub points: u64,
    pub counts: Counts,
    pub combo: u32,
    pub max_combo: u32,
    pub health: u32,
    pub damage: u64,
    pub fever_gauge: u32,
    /// The first instant after the latest fever.
    pub fever_until: Option<SongTime>,
    pub failed_at: Option<SongTime>,
}

impl Standing {
    pub fn is_in_fever(&self, time: SongTime) -> bool {
        self.fever_until.is_some_and(|until| time < until)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    chart: Arc<Chart>,
    rules: Rules,
    ability: Ability,
    standing: Standing,
    events: Vec<Event>,
}

impl Tally {
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        let ability = rules.ability();
        let standing = Standing { health: ability.max_health, ..Standing::default() };
        Self { events: Vec::with_capacity(3 * chart.objects().len()), chart, rules, ability, standing }
    }

    /// A copy of `earlier`, a state that this has been in. It takes over this one's events.
    pub fn returned_to(&mut self, earlier: &Self) -> Self {
        self.events.truncate(earlier.events.len());
        let events = std::mem::take(&mut self.events);
        Self { chart: Arc::clone(&earlier.chart), rules: earlier.rules.clone(), events, ..*earlier }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// For a rule set that gives points, combo or health of its own.
    pub fn standing_mut(&mut self) -> &mut Standing {
        &mut self.standing
    }

    /// Everything that has happened, in order of time.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Starts a fever if the gauge is full.
    pub fn start_fever(&mut self, time: SongTime) {
        if self.standing.fever_gauge >= self.ability.fever_threshold && !self.has_failed() {
            self.standing.fever_gauge = 0;
            self.standing.fever_until = Some(time + Span::from_ms(self.ability.fever_duration_ms.into()));
            self.log(time, Happening::FeverStarted);
        }
    }

    /// Records a happening whose blow, if it lands one, has this share of its Classic force.
    pub fn record_scaled(&mut self, time: SongTime, happening: Happening, blow_percent: u32) {
        match happening {
            Happening::Judged { judgement, hurts } => {
                let before = self.standing.points;
                self.count(judgement, if hurts { blow_percent } else { 0 });
                self.log_gain(time, happening, self.standing.points - before);
                if !self.has_failed() && self.is_fatal(Some(judgement.outcome)) {
                    self.fail(time);
                } else if !self.rules.manual_fever {
                    self.start_fever(time);
                }
            }
            Happening::Stray => {
                self.standing.counts.stray += 1;
                if self.rules.hard_gauge {
                    self.hurt(STRAY_BLOW);
                }
                self.log(time, happening);
                if self.rules.hard_gauge && !self.has_failed() && self.is_fatal(None) {
                    self.fail(time);
                }
            }
            _ => self.log(time, happening),
        }
    }

    pub fn result(&self) -> PlayResult {
        let Standing { points, counts, combo, max_combo, health, damage, .. } = self.standing;
        let Counts { perfect, great, miss, stray, notes, hearts } = counts;
        let (ruleset, failed) = (self.rules.ruleset(), self.has_failed());
        PlayResult {
            ruleset,
            rules: self.rules.version,
            score: self.rules.scaled_score(points),
            accuracy: counts.accuracy(),
            grade: if failed { Grade::F } else { counts.grade() },
            perfect,
            great,
            miss,
            stray,
            notes,
            hearts,
            combo,
            max_combo,
            health,
            damage,
            failed,
            full_combo: !failed && counts.is_full_combo(),
            arcade: None,
        }
    }

    fn fail(&mut self, time: SongTime) {
        self.standing.failed_at = Some(time);
        self.log(time, Happening::Failed);
    }

    fn hurt(&mut self, damage: u32) {
        self.standing.damage += u64::from(damage);
        self.standing.health = self.standing.health.saturating_sub(damage);
    }

    fn heal(&mut self, health: u32) {
        self.standing.health = (self.standing.health + health).min(self.ability.max_health);
    }

    fn log(&mut self, time: SongTime, happening: Happening) {
        self.log_gain(time, happening, 0);
    }

    fn log_gain(&mut self, time: SongTime, happening: Happening, gain: u64) {
        let Standing { points, combo, health, .. } = self.standing;
        self.events.push(Event { time, happening, points, gain, combo, health });
    }

    fn count(&mut self, judgement: Judgement, blow_percent: u32) {
        let kind = self.chart.objects()[judgement.object].kind;
        let takes_a_jump = matches!(kind, Kind::SawBlade { .. } | Kind::Note { .. });
        if self.rules.hard_gauge && takes_a_jump && judgement.outcome != Outcome::Miss {
            self.heal(STRAY_BLOW);
        }
        let standing = &mut self.standing;
        match (judgement.outcome, kind) {
            (Outcome::Collected, Kind::Heart { .. }) => {
                standing.counts.hearts += 1;
                self.heal(self.ability.heart_healing);
            }
            (Outcome::Collected, _) => {
                standing.counts.notes += 1;
                standing.points += u64::from(self.ability.note_score);
            }
            (Outcome::Miss, _) => {
                standing.counts.miss += 1;
                standing.combo = 0;
                self.hurt(blow(kind) * blow_percent / 100 * self.ability.damage_percent / 100);
            }
            (Outcome::Perfect, _) => {
                standing.counts.perfect += 1;
                self.succeed(judgement.time, self.base_score(kind), 2);
            }
            (Outcome::Great, _) => {
                standing.counts.great += 1;
                self.succeed(judgement.time, self.base_score(kind) / 2, 1);
            }
        }
    }

    fn base_score(&self, kind: Kind) -> u32 {
        match kind {
            Kind::MiniBoss { .. } | Kind::BossAttack { .. } => 1000,
            Kind::SawBlade { .. } => self.ability.dodge_score,
            _ => 300,
        }
    }

    fn succeed(&mut self, time: SongTime, base: u32, fever_gain: u32) {
        let standing = &mut self.standing;
        let is_in_fever = standing.is_in_fever(time);
        let fever_halves = if is_in_fever { 3 } else { 2 };
        standing.points += u64::from(base * combo_factor_tenths(standing.combo) * fever_halves / 20);
        standing.combo += 1;
        standing.max_combo = standing.max_combo.max(standing.combo);
        if !is_in_fever {
            standing.fever_gauge = (standing.fever_gauge + fever_gain).min(self.ability.fever_threshold);
        }
    }

    /// A stray has no outcome.
    fn is_fatal(&self, outcome: Option<Outcome>) -> bool {
        match (self.rules.fail_on, outcome) {
            (FailOn::Nothing, _) => false,
            (FailOn::Miss | FailOn::Great, Some(Outcome::Miss)) | (FailOn::Great, Some(Outcome::Great)) => {
                true
            }
            _ => self.standing.health == 0,
        }
    }
}

fn blow(kind: Kind) -> u32 {
    match kind {
        Kind::MiniBoss { .. } | Kind::BossAttack { .. } => 20,
        Kind::SawBlade { .. } => 12,
        _ => 8,
    }
}

impl Ledger for Tally {
    fn record(&mut self, time: SongTime, mut happening: Happening) {
        if let Happening::Judged { judgement, hurts } = &mut happening {
            *hurts |= self.rules.hard_gauge && judgement.outcome == Outcome::Miss;
        }
        self.record_scaled(time, happening, 100);
    }

    fn has_failed(&self) -> bool {
        self.standing.failed_at.is_some()
    }
}
