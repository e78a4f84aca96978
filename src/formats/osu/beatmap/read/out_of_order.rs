//! Timing points that are not in order of time, as osu!lazer settles them.
//!
//! It takes the lines as they come, and drops each setting that repeats what is in force at its time so far.
//! So a later line with an earlier time can last past a line that should have ended it.

use std::collections::BTreeMap;

use super::timing_points::TimingRow;
use crate::formats::osu::beatmap::timing::{Style, Tempo};
use crate::formats::osu::beatmap::{Mode, Timing};

/// The values of one setting, by their place among the map's sorted times.
struct Changes<T> {
    values: BTreeMap<usize, T>,
    initial: T,
}

impl<T: Copy + PartialEq> Changes<T> {
    fn from(initial: T) -> Self {
        Self { values: BTreeMap::new(), initial }
    }

    fn at(&self, place: usize) -> T {
        self.values.range(..=place).next_back().map_or(self.initial, |(_, value)| *value)
    }

    fn set(&mut self, place: usize, value: T) {
        if self.at(place) != value {
            self.values.insert(place, value);
        }
    }
}

/// `sorted` is what the same `rows` give in order of time.
pub(super) fn settle(rows: &[TimingRow], sorted: &Timing, mode: Mode) -> Timing {
    // Beside what the game uses, osu! compares whether sliders have ticks, and the speed of scrolling.
    let (mut sliders, mut effects) = (Changes::from((1.0, true)), Changes::from((false, 1.0)));
    let (mut samples, mut tempos) = (Changes::from(None), BTreeMap::<usize, Tempo>::new());
    let scrolls = matches!(mode, Mode::Taiko | Mode::Mania);
    for group in rows.chunk_by(|a, b| a.time == b.time) {
        let place = sorted.styles.partition_point(|style| style.time < group[0].time);
        tempos.extend(group.iter().find_map(TimingRow::tempo).map(|tempo| (place, tempo)));
        let row = group.iter().rfind(|row| row.is_inherited).unwrap_or(&group[0]);
        sliders.set(place, (row.style().velocity, !row.beat.is_nan()));
        effects.set(place, (row.is_kiai, if scrolls { row.speed().clamp(0.01, 10.0) } else { 1.0 }));
        samples.set(place, Some((row.sample_set, row.sample_index, row.volume)));
    }
    let style = |(place, own): (usize, &Style)| {
        let (sample_set, sample_index, volume) =
            samples.at(place).unwrap_or((own.sample_set, own.sample_index, own.volume));
        let (velocity, is_kiai) = (sliders.at(place).0, effects.at(place).0);
        Style { time: own.time, velocity, sample_set, sample_index, volume, is_kiai }
    };
    Timing {
        tempos: tempos.into_values().collect(),
        styles: sorted.styles.iter().enumerate().map(style).collect(),
        slider_multiplier: sorted.slider_multiplier,
    }
}
