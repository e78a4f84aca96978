//! From a place in the bars to a time in the song.

use std::collections::BTreeMap;

use super::Warnings;
use super::codes::Channel;
use super::lines::{Lines, Mark};
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;

const BEATS_IN_A_BAR: f64 = 4.0;
/// A week. The rest of a chart's range is room for what is placed around an object.
const LATEST_MS: f64 = 7.0 * 24.0 * 3600e3;
/// Many times fall on half a millisecond, and an error in the last bit must not round one down.
const TIE_BREAK_MS: f64 = 1e-6;

/// A tempo that holds from its time until the next one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tempo {
    pub time: SongTime,
    pub bpm: f64,
    pub beats_in_bar: f64,
}

/// From here on the tempo and the bar's length stay the same.
#[derive(Clone, Copy)]
struct Anchor {
    bar: usize,
    share: f64,
    ms: f64,
    bpm: f64,
    beats_in_bar: f64,
}

impl Anchor {
    fn ms_at(&self, bar: usize, share: f64) -> f64 {
        let bars = (bar - self.bar) as f64 + (share - self.share);
        self.ms + bars * self.beats_in_bar * 60e3 / self.bpm
    }
}

/// Its anchors are in order, and the first is at the start.
pub(super) struct Clock(Vec<Anchor>);

impl Clock {
    pub fn of(lines: &Lines<'_>, warnings: &mut Warnings) -> Result<Self, Problem> {
        let mut changes = BTreeMap::<usize, Vec<(f64, f64)>>::new();
        for mark in &lines.marks {
            if let Some(bpm) = tempo_of(mark, lines, warnings) {
                changes.entry(mark.bar).or_default().push((mark.share, bpm));
            }
        }
        let at_start = changes.get(&0).map(|bar| bar[0]).filter(|&(share, _)| share == 0.0);
        let bpm = lines.opening_bpm.or(at_start.map(|(_, bpm)| bpm)).ok_or_else(|| {
            Problem::new(
                "the chart has no opening tempo, so nothing in it has a time",
                "add a line such as #BPM 128",
            )
        })?;

        let mut last = Anchor { bar: 0, share: 0.0, ms: 0.0, bpm, beats_in_bar: BEATS_IN_A_BAR };
        let mut anchors = vec![last];
        for bar in 0..=lines.marks.last().map_or(0, |mark| mark.bar) {
            let beats_in_bar = BEATS_IN_A_BAR * lines.length_factors.get(&bar).unwrap_or(&1.0);
            // After a change in mid-bar, or a bar that ends in mid-beat, the beat starts anew.
            let is_new = beats_in_bar != last.beats_in_bar || last.share > 0.0 || beats_in_bar.fract() > 0.0;
            let bar_line = is_new.then_some((0.0, last.bpm));
            for (share, bpm) in bar_line.into_iter().chain(changes.remove(&bar).unwrap_or_default()) {
                last = Anchor { bar, share, ms: last.ms_at(bar, share), bpm, beats_in_bar };
                anchors.push(last);
            }
        }
        Ok(Self(anchors))
    }

    pub fn time_of(&self, mark: &Mark) -> Result<SongTime, Problem> {
        let begun = self.0.partition_point(|anchor| (anchor.bar, anchor.share) <= (mark.bar, mark.share));
        rounded(self.0[begun - 1].ms_at(mark.bar, mark.share)).ok_or_else(|| {
            let cause = format!("bar {} comes over a week into the song, which is the limit", mark.bar);
            Problem::new(cause, "correct the tempos and bar lengths before it").at_line(mark.line)
        })
    }

    /// One for each time.
    pub fn tempos(&self) -> Vec<Tempo> {
        let mut tempos =
            vec![Tempo { time: SongTime::ZERO, bpm: self.0[0].bpm, beats_in_bar: BEATS_IN_A_BAR }];
        for &Anchor { ms, bpm, beats_in_bar, .. } in &self.0 {
            let Some(time) = rounded(ms) else { break };
            tempos.pop_if(|last| last.time == time);
            tempos.push(Tempo { time, bpm, beats_in_bar });
        }
        tempos
    }
}

fn tempo_of(mark: &Mark, lines: &Lines<'_>, warnings: &mut Warnings) -> Option<f64> {
    let (bpm, fault, fix) = match mark.channel.channel()? {
        Channel::Tempo => {
            (mark.code.hexadecimal().map(f64::from), "is not hexadecimal", "write it as 01 to FF")
        }
        Channel::NamedTempo => {
            (lines.named_bpms.get(&mark.code).copied(), "has no #BPM line", "add one, as in #BPM01 128")
        }
        _ => return None,
    };
    if bpm.is_none() {
        warnings.add(mark.line, format!("the tempo {} {fault}, and is left out", mark.code), fix);
    }
    bpm
}

fn rounded(ms: f64) -> Option<SongTime> {
    (ms <= LATEST_MS).then(|| SongTime::from_ms((ms + 0.5 + TIE_BREAK_MS) as i64))
}
