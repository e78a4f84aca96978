//! The frame cap.

use std::thread;
use std::time::Duration;

use crate::base::instant::Instant;

/// Holds frames to a cap. Keys are stamped off the frame, so it sleeps and never spins.
#[derive(Default)]
pub(crate) struct Pacer {
    last_due: Option<Instant>,
}

impl Pacer {
    /// Call it at the top of each frame, before input is polled. `cap` is in frames a second.
    #[cfg(not(web))]
    pub(crate) fn wait(&mut self, cap: Option<u32>) {
        let now = Instant::now();
        thread::sleep(self.next_due(cap, now) - now);
    }

    /// A page cannot sleep, and leaves out frames instead.
    #[cfg(web)]
    pub(crate) fn wait(&mut self, cap: Option<u32>) {
        crate::base::page::tell("window.cap", [cap]);
        crate::base::background::catch_up();
    }

    /// Frames are due on a grid, so oversleeping does not lower the rate. A late frame moves the grid.
    fn next_due(&mut self, cap: Option<u32>, now: Instant) -> Instant {
        let period = cap.and_then(|cap| Duration::from_secs(1).checked_div(cap)).unwrap_or_default();
        *self.last_due.insert(self.last_due.map_or(now, |last| (last + period).max(now)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_to_the_cap_and_does_not_rush_after_a_long_frame() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let mut due = |cap, ms| (pacer.next_due(cap, start + Duration::from_millis(ms)) - start).as_millis();
        assert_eq!([0, 7, 39, 500, 501].map(|ms| due(Some(50), ms)), [0, 20, 40, 500, 520]);
        assert_eq!([due(None, 521), due(Some(0), 522)], [521, 522]);
    }
}
