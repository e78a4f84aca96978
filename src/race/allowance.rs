//! How many messages a connection may still send.

use super::clock::ClockTime;
use super::limits::{MESSAGES_A_SECOND, MESSAGES_AT_ONCE};
use crate::base::time::Span;

const PER_MESSAGE: Span = Span::from_micros(1_000_000 / MESSAGES_A_SECOND);

#[derive(Default)]
pub(super) struct Allowance {
    /// When all that has been sent would have been sent at the steady rate.
    paid_until: Option<ClockTime>,
}

impl Allowance {
    /// Counts a message with this much text, and gives whether it is within the limit.
    pub fn admits(&mut self, now: ClockTime, text_bytes: usize) -> bool {
        let cost = PER_MESSAGE * (1 + text_bytes as i64 / 1024);
        let paid_until = self.paid_until.map_or(now, |until| until.max(now)) + cost;
        self.paid_until = Some(paid_until);
        paid_until - now <= PER_MESSAGE * MESSAGES_AT_ONCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(gap: Span, text_bytes: usize) -> usize {
        let mut allowance = Allowance::default();
        (0..10_000).take_while(|&n| allowance.admits(ClockTime::default() + gap * n, text_bytes)).count()
    }

    #[test]
    fn a_burst_is_allowed_and_then_only_the_steady_rate() {
        assert_eq!(admitted(Span::ZERO, 10), 1000);
        assert_eq!(admitted(Span::ZERO, 9 * 1024), 100);
        assert_eq!(admitted(Span::from_ms(1), 10), 1999);
        assert_eq!(admitted(Span::from_ms(2), 10), 10_000);
    }
}
