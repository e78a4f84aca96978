//! Keeps the clock up with what the device reports.

use std::collections::VecDeque;
use std::time::Duration;

use rtrb::Consumer;

use super::mixer::Progress;
use crate::base::instant::Instant;
use crate::base::time::SongTime;
use crate::session::clock::Clock;

/// A device whose callback has not run for this long is lost. The clock stands still meanwhile.
const LOST_AFTER: Duration = Duration::from_millis(750);
/// So many dropouts within so long mean that the buffer is too small. Within the shorter time, far too small.
const TOO_MANY_DROPOUTS: usize = 4;
const STRAIN: Duration = Duration::from_secs(10);
const HEAVY_STRAIN: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Follower {
    pub clock: Clock,
    /// The clock of the device before, for keys that were stamped until that instant.
    earlier: Option<(Instant, Clock)>,
    stream: Option<Stream>,
    /// Counts segments, so that reports of an earlier one are told apart.
    pub segment: u64,
    pub dropouts: u32,
}

struct Stream {
    progress: Consumer<Progress>,
    last_report: Instant,
    latency: Duration,
    /// The latest dropouts while a song was playing.
    strain: VecDeque<Instant>,
}

impl Follower {
    /// Follows a new stream from `now` on. Cue a segment after this.
    pub fn attach(&mut self, progress: Consumer<Progress>, now: Instant) {
        let mut clock = Clock::default();
        clock.cue(self.clock.segment());
        self.earlier = Some((now, std::mem::replace(&mut self.clock, clock)));
        self.stream =
            Some(Stream { progress, last_report: now, latency: Duration::ZERO, strain: VecDeque::new() });
    }

    pub fn detach(&mut self) {
        self.stream = None;
    }

    /// After a seek, the times that the device before gave no longer apply.
    pub fn forget_earlier(&mut self) {
        self.earlier = None;
    }

    pub fn catch_up(&mut self) -> &mut Clock {
        while let Some(stream) = &mut self.stream
            && let Ok(Progress { report, latency, segment }) = stream.progress.pop()
        {
            if self.clock.observe(report) && segment.is_some() {
                self.dropouts += 1;
                stream.strain.push_front(report.at);
                stream.strain.truncate(TOO_MANY_DROPOUTS);
            }
            if let Some((_, origin)) = segment.filter(|&(segment, _)| segment == self.segment) {
                self.clock.start_on_device(origin);
            }
            stream.last_report = stream.last_report.max(report.at);
            stream.latency = latency;
        }
        &mut self.clock
    }

    pub fn time_at(&mut self, instant: Instant) -> SongTime {
        match &mut self.earlier {
            Some((until, clock)) if instant < *until => clock.time_at(instant),
            _ => self.catch_up().time_at(instant),
        }
    }

    pub fn latency(&self) -> Duration {
        self.stream.as_ref().map_or(Duration::ZERO, |stream| stream.latency)
    }

    pub fn has_stopped(&mut self, now: Instant) -> bool {
        // A full queue has dropped the latest reports, so their absence means nothing.
        let is_full = |stream: &&mut Stream| stream.progress.slots() == stream.progress.buffer().capacity();
        if let Some(stream) = self.stream.as_mut().filter(is_full) {
            stream.last_report = now;
        }
        self.catch_up();
        self.stream.as_ref().is_some_and(|stream| now > stream.last_report + stream.latency + LOST_AFTER)
    }

    /// By what factor the buffer should grow, if the device keeps running dry. It says so once.
    pub fn take_growth(&mut self) -> Option<u32> {
        let strain = &mut self.stream.as_mut()?.strain;
        let within = *strain.front()? - *strain.get(TOO_MANY_DROPOUTS - 1)?;
        (within < STRAIN).then(|| {
            strain.clear();
            if within < HEAVY_STRAIN { 4 } else { 2 }
        })
    }
}
