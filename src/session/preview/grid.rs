//! Beats and bars, as the osu! editor lays them out: each tempo starts a new bar.

use std::ops::Range;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, TimingPoint};

/// A time this near a line is on it, since editors round to whole milliseconds either way.
pub(crate) const TOLERANCE: Span = Span::from_ms(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// This many to a beat.
    Division(u32),
    Bar,
}

impl Step {
    pub const BEAT: Self = Self::Division(1);

    /// Its length in microseconds, as a fraction.
    fn ratio(self, tempo: TimingPoint) -> (i64, i64) {
        match self {
            Self::Division(parts) => (tempo.beat().micros(), parts.max(1).into()),
            Self::Bar => (tempo.bar().micros(), 1),
        }
    }

    pub fn length(self, tempo: TimingPoint) -> Span {
        let (whole, parts) = self.ratio(tempo);
        Span::from_micros(whole / parts)
    }

    /// The number of the last line at or before `time`.
    fn index(self, tempo: TimingPoint, time: SongTime) -> i64 {
        let (whole, parts) = self.ratio(tempo);
        ((time - tempo.time).micros() * parts).div_euclid(whole)
    }

    fn line(self, tempo: TimingPoint, index: i64) -> SongTime {
        let (whole, parts) = self.ratio(tempo);
        let exact = tempo.time + Span::from_micros((whole * index).div_euclid(parts));
        SongTime::from_ms((exact + Span::from_micros(500)).ms())
    }

    pub fn after(self, chart: &Chart, time: SongTime) -> SongTime {
        let from = time + TOLERANCE;
        let tempo = chart.timing_at(from);
        let line = self.line(tempo, self.index(tempo, from) + 1);
        let next_tempo = chart.timing.get(chart.timing.partition_point(|point| point.time <= from));
        next_tempo.map(|next| next.time).filter(|&next| next <= line + TOLERANCE).unwrap_or(line)
    }

    pub fn before(self, chart: &Chart, time: SongTime) -> SongTime {
        let from = time - TOLERANCE - Span::INSTANT;
        let tempo = chart.timing_at(from);
        self.line(tempo, self.index(tempo, from))
    }

    /// The line that `time` is on or after.
    pub fn floor(self, chart: &Chart, time: SongTime) -> SongTime {
        self.before(chart, self.after(chart, time))
    }

    pub fn nearest(self, chart: &Chart, time: SongTime) -> SongTime {
        let (early, late) = (self.floor(chart, time), self.after(chart, time));
        if time - early <= late - time { early } else { late }
    }

    pub fn lines(self, chart: &Chart, times: Range<SongTime>) -> impl Iterator<Item = SongTime> {
        let first = self.floor(chart, times.start);
        std::iter::successors(Some(first), move |&line| Some(self.after(chart, line)))
            .take_while(move |&line| line < times.end)
    }
}

/// The bar and the beat that `time` is in. Both count from 1 at the first tempo.
pub(crate) fn bar_and_beat(chart: &Chart, time: SongTime) -> (i64, i64) {
    let time = time + TOLERANCE;
    let earlier = chart.timing.windows(2).take_while(|pair| pair[1].time <= time);
    let bars: i64 = earlier.map(|pair| Step::Bar.index(pair[0], pair[1].time - TOLERANCE) + 1).sum();
    let tempo = chart.timing_at(time);
    let beat = Step::BEAT.index(tempo, time).rem_euclid(tempo.meter.max(1).into());
    (bars + Step::Bar.index(tempo, time) + 1, beat + 1)
}

/// The first of the sorted `times` after `now`, or the last before it. At the ends it goes round.
pub(crate) fn neighbour(
    mut times: impl DoubleEndedIterator<Item = SongTime> + Clone,
    now: SongTime,
    is_forward: bool,
) -> Option<SongTime> {
    if is_forward {
        times.clone().find(|&time| time > now + TOLERANCE).or_else(|| times.next())
    } else {
        times.clone().rfind(|&time| time < now - TOLERANCE).or_else(|| times.next_back())
    }
}
