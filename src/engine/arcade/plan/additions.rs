//! What Arcade adds to a chart: laser sweeps, wormholes and its own pickups.

use super::room::Room;
use super::{Fight, Role, WARP_TIME, Wormhole, bars};
use crate::base::time::{SongTime, Span};
use crate::engine::arcade::dice::{Dice, Question};
use crate::engine::chart::{Chart, Kind, Lane, Object};

/// A laser needs this long to glow before its first sweep.
const FIRST_SWEEP: Span = Span::from_ms(800);
const SWEEP_SEARCH: Span = Span::from_ms(1500);
/// A wormhole must be seen coming after the boss has gone.
const WORMHOLE_DELAY: Span = Span::from_ms(1800);
/// A beat of its own is looked for this long, and then a place beside a press for longer.
const WORMHOLE_SEARCH: [Span; 2] = [Span::from_ms(4000), Span::from_ms(20_000)];
const PICKUP_SPACING: Span = Span::from_ms(4500);
const PICKUP_JITTER_MS: u32 = 3000;
const PICKUP_SEARCH: Span = Span::from_ms(2500);
/// Every so many pickups, one is for the time bar.
const PICKUPS_PER_CLOCK: usize = 4;

pub(super) struct Additions<'a> {
    chart: &'a Chart,
    dice: Dice,
    room: Room<'a>,
    pub objects: Vec<(Object, Role)>,
}

impl<'a> Additions<'a> {
    pub fn new(chart: &'a Chart, dice: Dice) -> Self {
        Self { chart, dice, room: Room::new(chart), objects: Vec::new() }
    }

    fn add(&mut self, time: SongTime, kind: Kind, role: Role) {
        self.room.take(time);
        self.objects.push((Object::new(time, kind), role));
    }

    /// About one a bar, from each laser in turn. A sweep is judged as a saw blade.
    pub fn add_sweeps(&mut self, fight: &Fight) {
        let objects = self.chart.objects();
        let first = objects.partition_point(|object| object.time < fight.time + FIRST_SWEEP);
        let (mut due, mut lanes) = (SongTime::DAWN, self.dice.lanes(first));
        for from in objects[first..].iter().map(|object| object.time).take_while(|&time| time < fight.end) {
            if from < due {
                continue;
            }
            let to = (from + SWEEP_SEARCH).min(fight.end);
            due = to;
            let place = |lane: Lane| {
                let time = self.room.free_side(lane, from, to).or_else(|| self.room.free_beat(from, to))?;
                Some((time, lane))
            };
            if let Some((time, lane)) = lanes.into_iter().find_map(place) {
                self.add(time, Kind::SawBlade { lane }, Role::Sweep);
                due = time + bars(self.chart, time, 1, SWEEP_SEARCH);
                lanes = [lane.other(), lane];
            }
        }
    }

    /// A place after `fight` where a press in its lane hits nothing else, so that entering is a choice.
    pub fn place_wormhole(&mut self, fight: &Fight, next_boss: SongTime) -> Option<Wormhole> {
        let from = fight.end + WORMHOLE_DELAY;
        let [near, far] = WORMHOLE_SEARCH.map(|search| (from + search).min(next_boss - WARP_TIME));
        let lanes = self.dice.lanes(fight.boss);
        let earliest = |find: &dyn Fn(Lane) -> Option<SongTime>| {
            lanes.into_iter().filter_map(|lane| Some((find(lane)?, lane))).min_by_key(|&(time, _)| time)
        };
        let (time, lane) = earliest(&|lane| self.room.free_beat_in(lane, from, near))
            .or_else(|| earliest(&|lane| self.room.free_side(lane, from, far)))?;
        self.room.take(time);
        Some(Wormhole { time, lane })
    }

    /// On a free beat, or riding on a minion where the chart leaves none. Each is judged as a note.
    pub fn add_pickups(&mut self) {
        let (mut due, end) = (self.chart.start() + PICKUP_SPACING, self.chart.end());
        let mut placed = 0;
        for from in self.chart.objects().iter().map(|object| object.time) {
            if from < due {
                continue;
            }
            let to = (from + PICKUP_SEARCH).min(end);
            due = from + PICKUP_SEARCH;
            let on_beat = self.room.free_beat(from, to).map(|time| (time, self.dice.lanes(placed)[0]));
            if let Some((time, lane)) = on_beat.or_else(|| self.room.mount(from, to)) {
                placed += 1;
                let role = if placed % PICKUPS_PER_CLOCK == 0 { Role::Clock } else { Role::Holo };
                self.add(time, Kind::Note { lane }, role);
                let jitter = self.dice.roll(Question::Spacing, placed, PICKUP_JITTER_MS);
                due = time + PICKUP_SPACING + Span::from_ms(jitter.into());
            }
        }
    }
}
