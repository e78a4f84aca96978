//! The five rules of fair play: a chart that keeps them can be cleared without a miss or a scratch.

mod breach;
#[cfg(test)]
mod tests;

pub(crate) use breach::{Breach, Fault};

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane};

/// Between presses in one lane, and from a sheet's tail to the next press in its lane.
pub(crate) const SAME_LANE_GAP: Span = Span::from_ms(60);
/// Between presses in different lanes, unless they are simultaneous.
pub(crate) const LANE_CHANGE_GAP: Span = Span::from_ms(30);
pub(crate) const SHORTEST_SHEET: Span = Span::from_ms(150);
pub(crate) const SHORTEST_MINI_BOSS: Span = Span::from_ms(500);
pub(crate) const FEWEST_HITS: u32 = 3;
const MOST_HITS_A_SECOND: i64 = 6;
/// What a mini boss keeps clear before and after it.
pub(crate) const ROOM_BEFORE_MINI_BOSS: Span = Span::from_ms(150);
pub(crate) const ROOM_AFTER_MINI_BOSS: Span = Span::from_ms(250);
/// What a saw blade keeps clear in its own lane.
pub(crate) const SAW_GAP: Span = Span::from_ms(150);
pub(crate) const OPPOSITE_SAW_GAP: Span = Span::from_ms(300);
/// After a saw blade that takes a press to dodge, in the lane of that press.
pub(crate) const DODGE_GAP: Span = Span::from_ms(200);

/// Every breach of fair play, in the order of the objects.
pub(crate) fn check(chart: &Chart) -> Vec<Breach> {
    let (objects, survey) = (chart.objects(), Survey::of(chart.objects()));
    let mut breaches = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        let mut report =
            |fault, other| breaches.push(Breach { object: index, time: object.time, fault, other });
        match object.kind {
            Kind::MiniBoss { hits, .. } => survey.check_mini_boss(index, object, hits, &mut report),
            Kind::SawBlade { lane } => survey.check_saw(object.time, lane, &mut report),
            _ => {
                if let Some(lane) = object.lane().filter(|_| object.is_target()) {
                    survey.check_press(index, object, lane, &mut report);
                }
            }
        }
    }
    breaches
}

pub(crate) fn most_hits(length: Span) -> i64 {
    1 + MOST_HITS_A_SECOND * length.ms() / 1000
}

#[derive(Clone, Copy)]
struct Entry {
    index: usize,
    time: SongTime,
    /// The latest end so far in its list, and whose it is.
    reach: (SongTime, usize),
}

/// Some of a chart's objects, in their order, searchable by time.
#[derive(Default)]
struct List(Vec<Entry>);

impl List {
    fn push(&mut self, index: usize, object: &Object) {
        let own = (object.end(), index);
        let reach = self.0.last().map_or(own, |last| last.reach.max(own));
        self.0.push(Entry { index, time: object.time, reach });
    }

    /// The first that starts strictly between two times.
    fn between(&self, start: SongTime, end: SongTime) -> Option<usize> {
        let first = self.0.get(self.0.partition_point(|entry| entry.time <= start))?;
        (first.time < end).then_some(first.index)
    }

    fn near(&self, time: SongTime, gap: Span) -> Option<usize> {
        self.between(time - gap, time + gap)
    }

    /// One that starts before `before` and ends after `after`.
    fn across(&self, before: SongTime, after: SongTime) -> Option<usize> {
        let (end, index) = self.0[..self.0.partition_point(|entry| entry.time < before)].last()?.reach;
        (end > after).then_some(index)
    }

    /// The entries before and after that of the chart's object `index`.
    fn neighbours(&self, index: usize) -> (Option<&Entry>, Option<&Entry>) {
        let own = self.0.partition_point(|entry| entry.index < index);
        (self.0[..own].last(), self.0.get(own + 1))
    }
}

#[derive(Default)]
struct Survey {
    presses: PerLane<List>,
    sheets: PerLane<List>,
    saws: PerLane<List>,
    pickups: PerLane<List>,
    /// All but the pickups.
    solids: List,
}

impl Survey {
    fn of(objects: &[Object]) -> Self {
        let mut survey = Self::default();
        for (index, object) in objects.iter().enumerate() {
            match object.kind {
                Kind::NoteSheet { lane, .. } => survey.sheets[lane].push(index, object),
                Kind::SawBlade { lane } => survey.saws[lane].push(index, object),
                Kind::Note { lane } | Kind::Heart { lane } => survey.pickups[lane].push(index, object),
                _ => {}
            }
            if let Some(lane) = object.lane().filter(|_| object.is_target()) {
                survey.presses[lane].push(index, object);
            }
            if !object.is_pickup() {
                survey.solids.push(index, object);
            }
        }
        survey
    }

    fn check_press(
        &self,
        index: usize,
        press: &Object,
        lane: Lane,
        report: &mut impl FnMut(Fault, Option<usize>),
    ) {
        let time = press.time;
        if let (Some(previous), _) = self.presses[lane].neighbours(index)
            && time - previous.time < SAME_LANE_GAP
        {
            report(Fault::SameLaneTooClose, Some(previous.index));
        }
        if let Some(other) = self.presses[lane.other()].between(time - LANE_CHANGE_GAP, time) {
            report(Fault::OtherLaneTooClose, Some(other));
        }
        if let Kind::NoteSheet { end, .. } = press.kind {
            if end - time < SHORTEST_SHEET {
                report(Fault::ShortSheet, None);
            }
            if let Some(other) = self.presses[lane].between(time, end + SAME_LANE_GAP) {
                report(Fault::PressInSheet, Some(other));
            }
        }
    }

    fn check_mini_boss(
        &self,
        index: usize,
        boss: &Object,
        hits: u32,
        report: &mut impl FnMut(Fault, Option<usize>),
    ) {
        let length = boss.end() - boss.time;
        if length < SHORTEST_MINI_BOSS {
            report(Fault::ShortMiniBoss, None);
        } else if hits < FEWEST_HITS || i64::from(hits) > most_hits(length) {
            report(Fault::MiniBossHits, None);
        }
        let (before, after) = self.solids.neighbours(index);
        let before = before
            .filter(|entry| entry.reach.0 > boss.time - ROOM_BEFORE_MINI_BOSS)
            .map(|entry| entry.reach.1);
        let after =
            after.filter(|entry| entry.time < boss.end() + ROOM_AFTER_MINI_BOSS).map(|entry| entry.index);
        if let Some(other) = before.or(after) {
            report(Fault::CrowdedMiniBoss, Some(other));
        }
    }

    fn check_saw(&self, time: SongTime, lane: Lane, report: &mut impl FnMut(Fault, Option<usize>)) {
        let in_own_lane = (self.presses[lane].near(time, SAW_GAP))
            .or_else(|| self.pickups[lane].near(time, SAW_GAP))
            .or_else(|| self.sheets[lane].across(time, time - SAW_GAP));
        if in_own_lane.is_some() {
            report(Fault::CrowdedSaw, in_own_lane);
        }
        let escape = lane.other();
        if let Some(other) = self.saws[escape].near(time, OPPOSITE_SAW_GAP) {
            report(Fault::OppositeSaws, Some(other));
        }
        let is_covered = self.presses[escape].near(time, Span::INSTANT).is_some()
            || self.sheets[escape].across(time, time - Span::INSTANT).is_some();
        if let Some(other) = self.presses[escape].between(time, time + DODGE_GAP).filter(|_| !is_covered) {
            report(Fault::DodgeTakesPress, Some(other));
        }
    }
}
