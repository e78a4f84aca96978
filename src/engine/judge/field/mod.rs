//! The mechanics of a play: which object gets which outcome, and when. It keeps no score.

mod checkpoint;
mod due;
mod keys;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use super::event::{Fate, Happening, Judgement, Outcome};
use super::runner::Runner;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane};
use crate::engine::rules::Rules;

/// Saw blades, notes and hearts reach this far from their time.
pub(crate) const TOUCH_WINDOW: Span = Span::from_ms(60);
/// A sheet may be let go this long before its end.
const TAIL_GRACE: Span = Span::from_ms(130);
/// A mini boss can be hit from this long before its time. No window opens earlier.
pub(crate) const MINI_BOSS_LEAD: Span = Span::from_ms(130);
const MINI_BOSS_FIRST_PATIENCE: Span = Span::from_ms(300);
const MINI_BOSS_PATIENCE: Span = Span::from_ms(400);
/// A late target is passed over when the next one is at most this far ahead.
const PASS_OVER_REACH: Span = Span::from_ms(25);

/// Keeps the score of a [`Field`]. A rule set is a ledger, and whatever it adds around the field.
pub(crate) trait Ledger {
    fn record(&mut self, time: SongTime, happening: Happening);

    /// Once this is true, nothing more is judged.
    fn has_failed(&self) -> bool;
}

/// Who acts at an instant once its inputs are done: the runner, then the objects in chart order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Runner,
    Object(usize),
}

/// Unjudged objects, by time and then index.
type Open = BTreeSet<(SongTime, usize)>;

/// Every step costs O(log n), so that no chart, however crowded, makes judging quadratic.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    chart: Arc<Chart>,
    perfect_window: Span,
    great_window: Span,
    /// Everything before this instant is judged. Inputs may still come at it.
    now: SongTime,
    runner: Runner,
    /// The lane of the latest [`Happening::Moved`].
    reported_lane: Lane,
    fates: Vec<Fate>,
    /// Objects before this index have been opened.
    next_object: usize,
    targets: PerLane<Open>,
    saws: PerLane<Open>,
    pickups: PerLane<Open>,
    mini_bosses: BTreeSet<usize>,
    /// Saw blades that the runner has been out of the way of.
    dodged: BTreeSet<usize>,
    /// Saw blades and pickups that look again when the runner enters this lane.
    waiting_for: PerLane<BTreeSet<usize>>,
    /// Turns to come. One that has become needless does nothing.
    agenda: BinaryHeap<Reverse<(SongTime, Turn)>>,
}

impl Field {
    pub fn new(chart: Arc<Chart>, rules: &Rules) -> Self {
        Self {
            perfect_window: rules.perfect_window,
            great_window: rules.great_window,
            now: SongTime::DAWN,
            runner: Runner::default(),
            reported_lane: Lane::Ground,
            fates: vec![Fate::Pending; chart.objects().len()],
            next_object: 0,
            targets: PerLane::default(),
            saws: PerLane::default(),
            pickups: PerLane::default(),
            mini_bosses: BTreeSet::new(),
            dodged: BTreeSet::new(),
            waiting_for: PerLane::default(),
            agenda: BinaryHeap::new(),
            chart,
        }
    }

    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// Everything before this instant is judged.
    pub fn now(&self) -> SongTime {
        self.now
    }

    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    pub fn fate(&self, object: usize) -> Fate {
        self.fates[object]
    }

    /// Judges whatever falls due before `time`. It never goes back.
    pub fn advance_to(&mut self, time: SongTime, ledger: &mut impl Ledger) {
        while !ledger.has_failed() {
            let opening =
                self.chart.objects().get(self.next_object).map(|object| object.time - MINI_BOSS_LEAD);
            let due = self.agenda.peek().map(|&Reverse(due)| due).filter(|&(at, _)| at < time);
            if opening.is_some_and(|opening| opening <= due.map_or(time, |(at, _)| at)) {
                self.open_next_object();
            } else if let Some((at, turn)) = due {
                self.agenda.pop();
                self.now = at;
                self.take_turn(turn, ledger);
            } else {
                break;
            }
        }
        self.now = self.now.max(time);
    }

    fn open_next_object(&mut self) {
        let index = self.next_object;
        let object = self.object(index);
        self.next_object += 1;
        if let Some(open) = self.open_set(object) {
            open.insert((object.time, index));
        }
        let first_turn = match object.kind {
            Kind::MiniBoss { .. } => {
                self.mini_bosses.insert(index);
                self.mini_boss_deadline(index)
            }
            Kind::SawBlade { .. } => {
                self.schedule(object.time + TOUCH_WINDOW, Turn::Object(index));
                object.time
            }
            Kind::Note { .. } | Kind::Heart { .. } => object.time - TOUCH_WINDOW,
            _ => object.time + self.great_window,
        };
        self.schedule(first_turn, Turn::Object(index));
    }

    fn object(&self, index: usize) -> Object {
        self.chart.objects()[index]
    }

    fn open_set(&mut self, object: Object) -> Option<&mut Open> {
        let sets = match object.kind {
            Kind::SawBlade { .. } => &mut self.saws,
            Kind::Note { .. } | Kind::Heart { .. } => &mut self.pickups,
            _ => &mut self.targets,
        };
        object.lane().map(|lane| &mut sets[lane])
    }

    /// Takes an object out of the reach of presses.
    fn close(&mut self, index: usize) {
        let object = self.object(index);
        match self.open_set(object) {
            Some(open) => open.remove(&(object.time, index)),
            None => self.mini_bosses.remove(&index),
        };
    }

    fn schedule(&mut self, time: SongTime, turn: Turn) {
        self.agenda.push(Reverse((time, turn)));
    }

    fn mini_boss_deadline(&self, index: usize) -> SongTime {
        let object = self.object(index);
        let first = object.time + MINI_BOSS_FIRST_PATIENCE;
        let patience = match self.fates[index] {
            Fate::Fought { latest_hit, .. } => first.max(latest_hit + MINI_BOSS_PATIENCE),
            _ => first,
        };
        patience.min(object.end())
    }

    fn verdict(&self, object: usize, outcome: Outcome) -> Judgement {
        Judgement { object, tail: false, outcome, error: None, time: self.now }
    }

    fn judge(&mut self, judgement: Judgement, hurts: bool, ledger: &mut impl Ledger) {
        self.close(judgement.object);
        self.fates[judgement.object] = Fate::Judged { at: self.now, outcome: judgement.outcome };
        ledger.record(self.now, Happening::Judged { judgement, hurts });
    }

    fn end_sheet(&mut self, lane: Lane, index: usize, ledger: &mut impl Ledger) {
        let is_kept = self.now >= self.object(index).end() - TAIL_GRACE;
        let outcome = if is_kept { Outcome::Perfect } else { Outcome::Miss };
        self.judge(Judgement { tail: true, ..self.verdict(index, outcome) }, false, ledger);
        if !is_kept {
            self.fates[index] = Fate::Dropped { at: self.now };
        }
        self.runner.let_go(lane, index, self.now);
        self.follow_runner(ledger);
    }

    /// Reports a change of lane, and books the runner's landing.
    fn follow_runner(&mut self, ledger: &mut impl Ledger) {
        self.report_lane(ledger);
        if let Some(landing) = self.runner.lands_at().filter(|&landing| landing > self.now) {
            self.schedule(landing, Turn::Runner);
        }
    }

    fn report_lane(&mut self, ledger: &mut impl Ledger) {
        let lane = self.runner.lane_at(self.now);
        if lane != self.reported_lane && !ledger.has_failed() {
            self.reported_lane = lane;
            ledger.record(self.now, Happening::Moved(lane));
        }
    }
}
