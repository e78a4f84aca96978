//! How much of its stream a sound device has played, smoothed from its noisy reports.

use std::collections::VecDeque;

use crate::base::instant::Instant;

/// Reports of this many seconds vote on where the device is.
const VOTING_SECS: f64 = 0.4;
/// A small error is worked off over this long, so that no frame shows it.
const EASING_SECS: f64 = 0.2;
/// A larger error is worked off at once, by standing still or running at twice the speed.
const SMALL_ERROR_SECS: f64 = 0.004;
/// Such haste goes on until the error is below this.
const SETTLED_ERROR_SECS: f64 = 0.0003;
/// How far the estimate may run past the end of what the device was given, for noise in its reports.
const OVERRUN_SECS: f64 = 0.008;
/// Minutes of reports, so that keys from a long frame still find theirs.
const HISTORY: usize = 1 << 15;

/// What one call of the audio callback knows, in seconds of the device's stream.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeviceReport {
    pub at: Instant,
    /// What is being heard at that instant, by the device's word.
    pub heard: f64,
    /// The end of what the device has been given.
    pub written: f64,
    /// The device says that it has just run out of sound. Not all of them tell.
    pub ran_dry: bool,
}

/// The estimate from one report to the next. Each starts where the one before stood, and none falls.
struct Estimate {
    start: f64,
    value: f64,
    error: f64,
    is_hasty: bool,
    ceiling: f64,
}

impl Estimate {
    fn at(&self, secs: f64) -> f64 {
        let age = (secs - self.start).max(0.0);
        let correction = if self.is_hasty {
            self.error.clamp(-age, age)
        } else {
            self.error * (age / EASING_SECS).min(1.0)
        };
        (self.value + (age + correction)).min(self.ceiling)
    }
}

#[derive(Default)]
pub(super) struct Heard {
    /// The first report's instant, from which seconds count.
    epoch: Option<Instant>,
    /// For each recent report, its time and how far the stream was ahead of that time.
    votes: VecDeque<(f64, f64)>,
    history: VecDeque<Estimate>,
    /// The latest time that was asked about. The estimate up to there is settled.
    settled: f64,
}

impl Heard {
    /// Gives whether the device had run out of sound before this report.
    pub fn observe(&mut self, report: DeviceReport) -> bool {
        let secs = report.at.saturating_duration_since(*self.epoch.get_or_insert(report.at)).as_secs_f64();
        let start = secs.max(self.settled);
        let previous = self.history.back();
        let value = previous.map_or(report.heard, |estimate| estimate.at(start));
        let was_hasty = previous.is_some_and(|estimate| estimate.is_hasty);
        let ran_dry =
            report.ran_dry || previous.is_some_and(|estimate| estimate.at(secs) >= estimate.ceiling);
        if ran_dry {
            // The stream lags from here on and earlier votes are wrong.
            self.votes.clear();
        }
        while self.votes.front().is_some_and(|&(then, _)| then < secs - VOTING_SECS) {
            self.votes.pop_front();
        }
        self.votes.push_back((secs, report.heard - secs));

        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        let error = start + self.lead() - value;
        let is_hasty = error.abs() > if was_hasty { SETTLED_ERROR_SECS } else { SMALL_ERROR_SECS };
        let ceiling = (report.written + OVERRUN_SECS).max(value);
        self.history.push_back(Estimate { start, value, error, is_hasty, ceiling });
        self.settled = start;
        ran_dry
    }

    /// The mean of the middle half of the votes: smooth as a mean, and deaf to outliers as a median.
    fn lead(&self) -> f64 {
        let mut leads: Vec<f64> = self.votes.iter().map(|&(_, lead)| lead).collect();
        leads.sort_unstable_by(f64::total_cmp);
        let middle = &leads[leads.len() / 4..leads.len() - leads.len() / 4];
        middle.iter().sum::<f64>() / middle.len() as f64
    }

    /// The seconds of the stream that had been heard at `instant`.
    pub fn at(&mut self, instant: Instant) -> f64 {
        let Some(epoch) = self.epoch else { return 0.0 };
        let secs = instant.saturating_duration_since(epoch).as_secs_f64();
        self.settled = self.settled.max(secs);
        let index = self.history.partition_point(|estimate| estimate.start <= secs);
        self.history[index.saturating_sub(1)].at(secs)
    }
}
