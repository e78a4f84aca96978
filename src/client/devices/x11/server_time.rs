//! Mends the stamp of an event that waited while the thread had no processor.

use std::time::{Duration, Instant};

/// The server counts whole milliseconds, so its word beats the arrival only when they differ by more.
const TICK: Duration = Duration::from_millis(1);
/// The two clocks may drift apart by one part in this many.
const DRIFT: u32 = 5000;
/// A longer wait means that the server's clock has jumped.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// The event that arrived most promptly: its server time and its arrival.
#[derive(Default)]
pub struct ServerTime(Option<(u32, Instant)>);

impl ServerTime {
    pub fn stamp(&mut self, server_ms: u32, arrival: Instant) -> Instant {
        if let Some((prompt_ms, prompt_arrival)) = self.0 {
            let since = TICK * server_ms.wrapping_sub(prompt_ms);
            let earliest = prompt_arrival + since + since / DRIFT;
            if (earliest..earliest + LONGEST_WAIT).contains(&arrival) {
                return if arrival > earliest + TICK { earliest + TICK / 2 } else { arrival };
            }
        }
        self.0 = Some((server_ms, arrival));
        arrival
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_arrival_takes_the_servers_time_and_a_jump_is_ignored() {
        let (mut time, start) = (ServerTime::default(), Instant::now());
        let mut stamp = |server_ms: u32, micros| {
            let server_ms = server_ms.wrapping_sub(150);
            (time.stamp(server_ms, start + Duration::from_micros(micros)) - start).as_micros()
        };
        assert_eq!(stamp(0, 3000), 3000);
        assert_eq!(stamp(100, 100_100), 100_100);
        assert_eq!(stamp(200, 200_700), 200_700);
        assert_eq!(stamp(300, 312_000), 300_640);
        assert_eq!(stamp(400, 9_000_000), 9_000_000);
    }
}
