//! The star rating: how much effort a second the chart asks for in its hard passages.
//!
//! Only arithmetic and square roots are used, whose results are the same on every platform.

#[cfg(test)]
mod tests;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane};
use crate::engine::rules::PlaybackRate;

// What each thing costs, where a plain press costs 1.
const LANE_CHANGE: f64 = 0.1;
/// Changing lane after staying, or staying after changing: the pattern has to be read.
const PATTERN_CHANGE: f64 = 0.15;
const RHYTHM_CHANGE: f64 = 0.2;
const SECOND_LANE: f64 = 0.45;
const SHEET: f64 = 0.35;
const AGAINST_SHEET: f64 = 0.4;
const SAW_BLADE: f64 = 0.3;
const MINI_BOSS_HIT: f64 = 0.15;
/// A mini boss is mashed, so only its first hits count.
const MINI_BOSS_COUNTED_HITS: u32 = 12;
/// Below this gap a press costs more, up to half as much again.
const FAST_MS: f64 = 140.0;
/// Presses further apart than this are read one by one, with no pattern or rhythm between them.
const CONNECTED_MS: f64 = 700.0;

// Two averages of effort a second, with a short memory for speed and a long one for stamina.
const SPEED_MEMORY_MS: f64 = 1500.0;
const STAMINA_MEMORY_MS: f64 = 15_000.0;
const STAMINA_SHARE: f64 = 0.35;

/// The rating, to two decimals. An empty chart has 0, a beginner's about 1.5, and an expert's 6 or more.
pub(crate) fn stars(chart: &Chart) -> f64 {
    stars_at(chart, PlaybackRate::NORMAL)
}

/// The rating that the chart would have if it were written that much faster.
pub(crate) fn stars_at(chart: &Chart, rate: PlaybackRate) -> f64 {
    // A power mean, in which the hard passages count most but one spike does not decide.
    let (count, sum) = loads(chart, rate).fold((0.0, 0.0), |(count, sum), (_, load)| {
        let square = load * load;
        (count + 1.0, sum + square * square)
    });
    if count == 0.0 { 0.0 } else { (stars_of_load((sum / count).sqrt().sqrt()) * 100.0).round() / 100.0 }
}

/// The difficulty over time, in stars: the peak of each of `slices` equal parts of `start..end`.
pub(crate) fn curve(chart: &Chart, start: SongTime, end: SongTime, slices: usize) -> Vec<f32> {
    let mut loads = loads(chart, PlaybackRate::NORMAL).peekable();
    let mut latest = (SongTime::DAWN, 0.0);
    let edge =
        |slice: usize| start + Span::from_secs_f64((end - start).secs_f64() * slice as f64 / slices as f64);
    let peak_of = |slice: usize| {
        while let Some(load) = loads.next_if(|&(time, _)| time < edge(slice)) {
            latest = load;
        }
        let idle = milliseconds(edge(slice) - latest.0) / SPEED_MEMORY_MS;
        let mut peak = latest.1 / (1.0 + idle * idle);
        while let Some(load) = loads.next_if(|&(time, _)| time < edge(slice + 1)) {
            (latest, peak) = (load, peak.max(load.1));
        }
        stars_of_load(peak) as f32
    };
    (0..slices).map(peak_of).collect()
}

/// The load to the power of three quarters.
fn stars_of_load(load: f64) -> f64 {
    (load * load.sqrt()).sqrt()
}

fn milliseconds(span: Span) -> f64 {
    span.micros() as f64 * 1e-3
}

/// The effort a second at each moment at which the player has to act.
fn loads(chart: &Chart, rate: PlaybackRate) -> impl Iterator<Item = (SongTime, f64)> {
    let (mut hands, mut previous) = (Hands { rate, ..Hands::default() }, SongTime::DAWN);
    let (mut speed, mut stamina) = (0.0, 0.0);
    chart.objects().chunk_by(|a, b| a.time == b.time).filter_map(move |moment| {
        let (time, effort) = (moment[0].time, hands.effort(moment));
        if effort == 0.0 {
            return None;
        }
        let gap = (milliseconds(time - previous) / rate.factor()).min(STAMINA_MEMORY_MS);
        let average = |load: f64, memory: f64| (load * memory + effort * 1e3) * (1.0 / (memory + gap));
        (speed, stamina, previous) =
            (average(speed, SPEED_MEMORY_MS), average(stamina, STAMINA_MEMORY_MS), time);
        Some((time, speed + (stamina - speed) * STAMINA_SHARE))
    })
}

/// What the player has just done.
#[derive(Default)]
struct Hands {
    rate: PlaybackRate,
    last_press: Option<(SongTime, Option<Lane>)>,
    last_gap: f64,
    changed_lane: bool,
    held_until: PerLane<Option<SongTime>>,
}

impl Hands {
    fn effort(&mut self, moment: &[Object]) -> f64 {
        let mut effort = 0.0;
        let mut presses = moment.iter().filter(|object| object.is_target());
        if let Some((time, lane)) = presses.next().and_then(|press| Some((press.time, press.lane()?))) {
            // A press in both lanes is no change of lane, whichever way up the chart is.
            let is_dual = presses.next().is_some();
            effort += self.press(time, (!is_dual).then_some(lane));
        }
        for object in moment {
            effort += match object.kind {
                Kind::NoteSheet { lane, end } => {
                    self.held_until[lane] = Some(end);
                    SHEET
                }
                Kind::SawBlade { .. } => SAW_BLADE,
                Kind::MiniBoss { hits, .. } => MINI_BOSS_HIT * f64::from(hits.min(MINI_BOSS_COUNTED_HITS)),
                _ => 0.0,
            };
        }
        effort
    }

    /// `lane` is `None` for both at once.
    fn press(&mut self, time: SongTime, lane: Option<Lane>) -> f64 {
        let cost = |applies: bool, cost: f64| if applies { cost } else { 0.0 };
        let gap =
            self.last_press.map_or(f64::MAX, |(last, _)| milliseconds(time - last) / self.rate.factor());
        let changes_lane =
            lane.zip(self.last_press.and_then(|(_, last)| last)).is_some_and(|(lane, last)| lane != last);
        let changes_rhythm = gap.max(self.last_gap) > 1.2 * gap.min(self.last_gap);
        let reading = cost(changes_lane, LANE_CHANGE)
            + cost(changes_lane != self.changed_lane, PATTERN_CHANGE)
            + cost(changes_rhythm, RHYTHM_CHANGE);
        let is_against_sheet = lane.is_some_and(|lane| self.held_until[lane.other()] > Some(time));
        (self.last_press, self.last_gap, self.changed_lane) = (Some((time, lane)), gap, changes_lane);
        let haste = 1.0 + (FAST_MS - gap).max(0.0) * (0.5 / FAST_MS);
        haste
            * (1.0
                + cost(gap < CONNECTED_MS, reading)
                + cost(lane.is_none(), SECOND_LANE)
                + cost(is_against_sheet, AGAINST_SHEET))
    }
}
