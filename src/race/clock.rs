//! A machine's steady clock, and how far the server's is from it.

use std::collections::VecDeque;
use std::ops::{Add, Sub};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::base::instant::Instant;
use crate::base::time::Span;

/// Two quartz clocks drift apart by about a millisecond in this time.
const SAMPLES_KEPT: Span = Span::from_ms(30_000);
const MAX_SAMPLES: usize = 1000;

/// An instant on one machine's clock, in microseconds from an arbitrary zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ClockTime(i64);

impl ClockTime {
    pub fn now() -> Self {
        static ZERO: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self(ZERO.elapsed().as_micros() as i64)
    }
}

impl Add<Span> for ClockTime {
    type Output = Self;
    fn add(self, span: Span) -> Self {
        Self(self.0.saturating_add(span.micros()))
    }
}

impl Sub for ClockTime {
    type Output = Span;
    fn sub(self, earlier: Self) -> Span {
        Span::from_micros(self.0.saturating_sub(earlier.0))
    }
}

/// One ping. Each way's time is off by the difference between the clocks.
struct Sample {
    received: ClockTime,
    there: Span,
    back: Span,
}

#[derive(Default)]
pub(super) struct ServerClock {
    samples: VecDeque<Sample>,
    ahead: Span,
}

impl ServerClock {
    pub fn observe(&mut self, sent: ClockTime, on_server: ClockTime, received: ClockTime) {
        self.samples.retain(|sample| received - sample.received < SAMPLES_KEPT);
        self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
        self.samples.push_back(Sample { received, there: on_server - sent, back: received - on_server });
        // Jitter only ever adds, and the quickest way there is seldom in the same ping as the quickest way back.
        let quickest = |way: fn(&Sample) -> Span| self.samples.iter().map(way).min().unwrap_or_default();
        self.ahead = (quickest(|sample| sample.there) - quickest(|sample| sample.back)) / 2;
    }

    pub fn samples(&self) -> usize {
        self.samples.len()
    }

    /// What the server's clock shows at `now`.
    pub fn at(&self, now: ClockTime) -> ClockTime {
        now + self.ahead
    }

    /// The median of the latest ones.
    pub fn round_trip(&self) -> Option<Span> {
        let mut latest: Vec<_> =
            self.samples.iter().rev().take(9).map(|ping| ping.there + ping.back).collect();
        latest.sort_unstable();
        latest.get(latest.len() / 2).copied()
    }
}
