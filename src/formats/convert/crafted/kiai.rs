//! Adds to a crafted copy's timing points the kiai that gives a converter's fights.

use std::collections::VecDeque;

use crate::formats::osu::beatmap::{Beatmap, Interval, Style};

/// Inherited points that change nothing but kiai, in order of time.
pub(super) struct KiaiPoints(VecDeque<(f64, String)>);

impl KiaiPoints {
    pub fn new(map: &Beatmap, added: &[Interval]) -> Self {
        let styles = &map.timing.styles;
        let style_at = |time: f64| match styles.partition_point(|style| style.time <= time).checked_sub(1) {
            Some(index) => styles[index],
            None => Style::DEFAULT,
        };
        let mut times = Vec::new();
        for &Interval { start, end } in added {
            let later = &styles[styles.partition_point(|style| style.time <= start)..];
            times.extend(
                [start, end]
                    .into_iter()
                    .chain(later.iter().map(|style| style.time).take_while(|&time| time < end)),
            );
        }
        times.sort_by(f64::total_cmp);
        times.dedup();
        let row = |time: f64| {
            let Style { velocity, sample_set, sample_index, volume, is_kiai, .. } = style_at(time);
            let latest = added[..added.partition_point(|kiai| kiai.start <= time)].last();
            let kiai = u8::from(is_kiai || latest.is_some_and(|kiai| time < kiai.end));
            let (time, length, set) = (time - map.time_offset(), -100.0 / velocity, sample_set.number());
            (time, format!("{time},{length},4,{set},{sample_index},{volume},0,{kiai}"))
        };
        Self(times.into_iter().map(row).collect())
    }

    /// The points that are due before `row`, and then `row`, unless it is an inherited point that one replaces.
    pub fn with_row(&mut self, row: &str) -> Vec<String> {
        let cells: Vec<_> = row.split(',').map(str::trim).collect();
        let time = cells[0].parse().ok().filter(|time: &f64| time.is_finite()).unwrap_or(f64::MIN);
        let mut rows = self.before(time);
        let is_replaced = cells.get(6) == Some(&"0") && self.0.front().is_some_and(|(next, _)| *next == time);
        rows.extend((!is_replaced).then(|| row.to_owned()));
        rows
    }

    pub fn before(&mut self, time: f64) -> Vec<String> {
        self.0.drain(..self.0.partition_point(|(own, _)| *own < time)).map(|(_, row)| row).collect()
    }
}
