//! Finds places on the music where something can be added to a chart without breaking fair play.

use std::collections::BTreeSet;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane};

/// Beats closer than this are taken in twos.
const SHORTEST_STEP: Span = Span::from_ms(200);
/// Longer than a jump, so that nothing added decides the runner's lane at a hazard.
const HAZARD_CLEARANCE: Span = Span::from_ms(500);
const PICKUP_CLEARANCE: Span = Span::from_ms(250);
/// A saw blade's lane is kept free for 150 ms, and no press reaches that far.
const LANE_CLEARANCE: Span = Span::from_ms(160);
/// A press of its own needs this much time in the other lane too.
const PRESS_CLEARANCE: Span = Span::from_ms(210);

/// Stretches of time, by start, each with the latest end so far.
#[derive(Default)]
struct Stretches(Vec<(SongTime, SongTime)>);

impl Stretches {
    fn push(&mut self, object: &Object) {
        let end = self.0.last().map_or(object.end(), |&(_, end)| end.max(object.end()));
        self.0.push((object.time, end));
    }

    fn touch(&self, time: SongTime, clearance: Span) -> bool {
        let started = self.0.partition_point(|&(start, _)| start <= time + clearance);
        self.0[..started].last().is_some_and(|&(_, end)| end >= time - clearance)
    }
}

pub(super) struct Room<'a> {
    chart: &'a Chart,
    /// Presses and sheets.
    busy: PerLane<Stretches>,
    /// Saw blades and mini bosses.
    hazards: Stretches,
    pickups: PerLane<Stretches>,
    added: BTreeSet<SongTime>,
}

impl<'a> Room<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        let (mut busy, mut hazards, mut pickups) =
            (PerLane::<Stretches>::default(), Stretches::default(), PerLane::<Stretches>::default());
        for object in chart.objects() {
            match object.lane() {
                Some(lane) if object.is_target() => busy[lane].push(object),
                Some(lane) if object.is_pickup() => pickups[lane].push(object),
                _ => hazards.push(object),
            }
        }
        Self { chart, busy, hazards, pickups, added: BTreeSet::new() }
    }

    /// Keeps later additions away from `time`.
    pub fn take(&mut self, time: SongTime) {
        self.added.insert(time);
    }

    /// The first beat in `from..to` with nothing near it in either lane.
    pub fn free_beat(&self, from: SongTime, to: SongTime) -> Option<SongTime> {
        self.beats(from, to).find(|&time| self.is_quiet(time) && self.is_clear(time))
    }

    /// The first beat in `from..to` with nothing near it but, perhaps, notes and hearts in the lane other than `lane`.
    pub fn free_beat_in(&self, lane: Lane, from: SongTime, to: SongTime) -> Option<SongTime> {
        let is_free = |&time: &SongTime| {
            self.is_quiet(time) && self.is_safe(time) && !self.pickups[lane].touch(time, PICKUP_CLEARANCE)
        };
        self.beats(from, to).find(is_free)
    }

    /// The first time in `from..to` at which `lane` is free while the music holds the runner in the other.
    pub fn free_side(&self, lane: Lane, from: SongTime, to: SongTime) -> Option<SongTime> {
        let presses =
            self.objects(from, to).filter(|object| object.is_target() && object.lane() == Some(lane.other()));
        let is_free = |&time: &SongTime| !self.busy[lane].touch(time, LANE_CLEARANCE) && self.is_clear(time);
        presses.map(|object| object.time).find(is_free)
    }

    /// The first minion in `from..to` that a pickup can ride on.
    pub fn mount(&self, from: SongTime, to: SongTime) -> Option<(SongTime, Lane)> {
        self.objects(from, to).find_map(|object| match object.kind {
            Kind::Minion { lane, .. } if self.is_clear(object.time) => Some((object.time, lane)),
            _ => None,
        })
    }

    fn is_clear(&self, time: SongTime) -> bool {
        self.is_safe(time) && Lane::BOTH.iter().all(|&lane| !self.pickups[lane].touch(time, PICKUP_CLEARANCE))
    }

    fn is_quiet(&self, time: SongTime) -> bool {
        Lane::BOTH.iter().all(|&lane| !self.busy[lane].touch(time, PRESS_CLEARANCE))
    }

    fn is_safe(&self, time: SongTime) -> bool {
        time.is_within_limit()
            && !self.hazards.touch(time, HAZARD_CLEARANCE)
            && self.added.range(time - HAZARD_CLEARANCE..=time + HAZARD_CLEARANCE).next().is_none()
    }

    fn objects(&self, from: SongTime, to: SongTime) -> impl Iterator<Item = &Object> {
        let objects = self.chart.objects();
        objects[objects.partition_point(|object| object.time < from)..]
            .iter()
            .take_while(move |object| object.time < to)
    }

    /// Beats in `from..to`, on whole milliseconds.
    fn beats(&self, from: SongTime, to: SongTime) -> impl Iterator<Item = SongTime> {
        let after = |time: SongTime| {
            let timing = self.chart.timing_at(time);
            let mut step = timing.beat();
            while step < SHORTEST_STEP {
                step = step * 2;
            }
            let beat = super::line_before(time, timing.time, step) + step;
            // Where the tempo changes first, its downbeat is the next beat.
            Some(self.chart.timing_at(beat).time)
                .filter(|&change| time < change && change < beat)
                .unwrap_or(beat)
        };
        std::iter::successors(Some(after(from - Span::INSTANT)), move |&beat| Some(after(beat)))
            .map(|beat| SongTime::from_ms((beat + Span::from_micros(500)).ms()))
            .take_while(move |&beat| beat < to)
    }
}
