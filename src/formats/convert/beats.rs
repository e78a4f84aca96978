//! Where a time falls in its bar.

use crate::base::time::{SongTime, Span};
use crate::engine::chart::TimingPoint;

/// From the weakest place in a bar to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Between,
    Quarter,
    Half,
    Beat,
    /// The third beat of four.
    MidBar,
    Downbeat,
}

/// Editors round times to whole milliseconds, and mappers are a little off now and then.
pub(super) const SNAP: Span = Span::from_ms(6);

pub(super) fn strength(tempo: TimingPoint, time: SongTime) -> Strength {
    // Counted in quarters of a microsecond, a quarter beat is as long as a beat is in microseconds.
    let (quarter, snap) = (tempo.beat().micros(), 4 * SNAP.micros());
    let elapsed = 4 * (time - tempo.time).micros() + snap;
    let quarters = elapsed.div_euclid(quarter);
    if elapsed.rem_euclid(quarter) > 2 * snap {
        Strength::Between
    } else if quarters % 2 != 0 {
        Strength::Quarter
    } else if quarters % 4 != 0 {
        Strength::Half
    } else {
        match (quarters / 4).rem_euclid(tempo.meter.max(1).into()) {
            0 => Strength::Downbeat,
            beat if 2 * beat == i64::from(tempo.meter) => Strength::MidBar,
            _ => Strength::Beat,
        }
    }
}

/// Evenly spaced times that keep step with a tempo, however extreme it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pulse {
    origin: SongTime,
    step: Span,
}

impl Pulse {
    /// Beats, doubled or halved until they are at least `shortest` and under twice that.
    pub fn of_beats(tempo: TimingPoint, shortest: Span) -> Self {
        Self::folded(tempo.time, tempo.beat(), shortest)
    }

    /// Bars, likewise.
    pub fn of_bars(tempo: TimingPoint, shortest: Span) -> Self {
        Self::folded(tempo.time, tempo.bar(), shortest)
    }

    fn folded(origin: SongTime, mut step: Span, shortest: Span) -> Self {
        while step < shortest {
            step = step * 2;
        }
        while step >= shortest * 2 {
            step = step / 2;
        }
        Self { origin, step }
    }

    /// The number of the step that `time` is on or after.
    pub fn index_at(self, time: SongTime) -> i64 {
        (time + SNAP - self.origin).micros().div_euclid(self.step.micros())
    }

    /// The first step after `time`, on a whole millisecond.
    pub fn next_after(self, time: SongTime) -> SongTime {
        SongTime::from_ms((self.origin + self.step * (self.index_at(time) + 1)).ms())
    }
}
