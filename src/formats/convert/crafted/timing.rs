//! Writes the timing points of a crafted copy.

use crate::formats::osu::beatmap::{Beatmap, Section, Style};

pub(super) fn inherited_row(map: &Beatmap, style: Style) -> String {
    row(map, style, -100.0 / style.velocity, None)
}

/// Only an uninherited point has a meter of its own.
fn row(map: &Beatmap, style: Style, beat: f64, meter: Option<u32>) -> String {
    let Style { time, sample_set, sample_index, volume, is_kiai, .. } = style;
    let (time, set, kiai) = (time - map.time_offset(), sample_set.number(), u8::from(is_kiai));
    let (meter, uninherited) = (meter.unwrap_or(4), u8::from(meter.is_some()));
    format!("{time},{beat},{meter},{set},{sample_index},{volume},{uninherited},{kiai}")
}

/// The lines of a map, with its timing written anew if it is out of order. What such lines come to depends on
/// the mode and on every other line, and the copy changes both.
pub(super) fn in_order(map: &Beatmap, mut lines: Vec<(Section, String)>) -> Vec<(Section, String)> {
    let is_timing = |(section, _): &(Section, String)| *section == Section::TimingPoints;
    let Some(heading) = lines.iter().position(is_timing).filter(|_| map.has_unsorted_timing) else {
        return lines;
    };
    let after = lines.split_off(heading + 1);
    let mut tempos = map.timing.tempos.iter().peekable();
    for &style in &map.timing.styles {
        let tempo = tempos.next_if(|tempo| tempo.time == style.time);
        let red = tempo.map(|tempo| row(map, style, tempo.beat_ms, Some(tempo.meter)));
        let green = (red.is_none() || style.velocity != 1.0).then(|| inherited_row(map, style));
        lines.extend(red.into_iter().chain(green).map(|row| (Section::TimingPoints, row)));
    }
    lines.push((Section::TimingPoints, String::new()));
    lines.extend(after.into_iter().filter(|line| !is_timing(line)));
    lines
}
