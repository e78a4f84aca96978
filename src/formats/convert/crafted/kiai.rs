//! Gives a crafted copy's timing points the kiai for a converter's fights, and for those that were moved.

use std::collections::VecDeque;

use super::timing::inherited_row;
use crate::formats::osu::beatmap::{Beatmap, Interval, Style};

/// Inherited points that change nothing but kiai, in order of time.
pub(super) struct KiaiPoints {
    unwritten: VecDeque<(f64, String)>,
    /// Of all, written or not.
    times: Vec<f64>,
}

impl KiaiPoints {
    /// Both lists are sorted.
    pub fn new(map: &Beatmap, added: &[Interval], removed: &[Interval]) -> Self {
        let styles = &map.timing.styles;
        let style_at = |time: f64| match styles.partition_point(|style| style.time <= time).checked_sub(1) {
            Some(index) => styles[index],
            None => Style::DEFAULT,
        };
        let mut times = Vec::new();
        for &Interval { start, end } in added.iter().chain(removed) {
            let later = &styles[styles.partition_point(|style| style.time <= start)..];
            times.extend(
                [start, end]
                    .into_iter()
                    .chain(later.iter().map(|style| style.time).take_while(|&time| time < end)),
            );
        }
        times.retain(|time| time.is_finite());
        times.sort_by(f64::total_cmp);
        times.dedup();
        let row = |time: f64| {
            let style = style_at(time);
            let is_in = |list: &[Interval]| {
                list[..list.partition_point(|kiai| kiai.start <= time)]
                    .last()
                    .is_some_and(|kiai| time < kiai.end)
            };
            let is_kiai = is_in(added) || style.is_kiai && !is_in(removed);
            (time - map.time_offset(), inherited_row(map, Style { time, is_kiai, ..style }))
        };
        let unwritten: VecDeque<_> = times.into_iter().map(row).collect();
        Self { times: unwritten.iter().map(|(time, _)| *time).collect(), unwritten }
    }

    /// The points that are due before `row`, and then `row`, unless it is an inherited point that one replaces.
    pub fn with_row(&mut self, row: &str) -> Vec<String> {
        let cells: Vec<_> = row.split(',').map(str::trim).collect();
        let time = cells[0].parse().ok().filter(|time: &f64| time.is_finite()).unwrap_or(f64::MIN);
        let mut rows = self.before(time);
        let is_replaced =
            cells.get(6) == Some(&"0") && self.times.binary_search_by(|own| own.total_cmp(&time)).is_ok();
        rows.extend((!is_replaced).then(|| row.to_owned()));
        rows
    }

    pub fn before(&mut self, time: f64) -> Vec<String> {
        let due = self.unwritten.partition_point(|(own, _)| *own < time);
        self.unwritten.drain(..due).map(|(_, row)| row).collect()
    }
}
