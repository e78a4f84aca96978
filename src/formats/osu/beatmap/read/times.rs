//! What waits for the whole file: the order of things, and the ends of sliders.

use super::timing_points::{self, TimingRow};
use super::{Reader, out_of_order};
use crate::formats::osu::beatmap::{FirstReading, HitObject, Mode, Shape, Timing};

impl Reader {
    pub(super) fn settle_times(&mut self) {
        let (map, rows) = (&mut self.map, &self.timing_rows);
        map.breaks.sort_by(|a, b| a.start.total_cmp(&b.start));
        let is_in_order = rows.is_sorted_by(|a, b| a.time <= b.time);
        if is_in_order {
            timing_points::settle(rows, &mut map.timing);
        } else {
            let mut sorted: Vec<TimingRow> = rows.clone();
            sorted.sort_by(|a, b| a.time.total_cmp(&b.time));
            timing_points::settle(&sorted, &mut map.timing);
        }
        let has_measured_drumrolls = map.mode == Mode::Taiko && !self.declared_lengths.is_empty();
        if !is_in_order || has_measured_drumrolls {
            let mut first = FirstReading { timing: map.timing.clone(), objects: map.objects.clone() };
            settle_objects(&mut first.objects, &first.timing);
            map.first_reading = Some(Box::new(first));
        }
        if !is_in_order {
            map.timing = out_of_order::settle(rows, &map.timing, map.mode);
            map.has_unsorted_timing = true;
        }
        if has_measured_drumrolls {
            // A drumroll has no path to fall short of its length.
            self.declared_lengths.iter().for_each(|&(index, length)| map.objects[index].length = length);
        }
        settle_objects(&mut map.objects, &map.timing);
    }
}

fn settle_objects(objects: &mut [HitObject], timing: &Timing) {
    if !objects.is_sorted_by(|a, b| a.time <= b.time) {
        objects.sort_by(|a, b| a.time.total_cmp(&b.time));
    }
    let mut speed_at = timing.slider_speeds();
    for slider in objects.iter_mut().filter(|object| object.shape == Shape::Slider) {
        slider.end += f64::from(slider.spans) * slider.length / speed_at(slider.time);
    }
}
