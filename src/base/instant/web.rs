//! An instant on the clock of `performance.now()`, which also stamps the page's events.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::Deserialize;

use crate::base::page;

/// The page's zero, so that there are instants before it.
const ORIGIN: Duration = Duration::from_secs(86_400);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub(crate) struct Instant(Duration);

impl From<f64> for Instant {
    fn from(milliseconds: f64) -> Self {
        Self(ORIGIN + Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default())
    }
}

impl Instant {
    pub fn now() -> Self {
        page::milliseconds().into()
    }

    pub fn elapsed(self) -> Duration {
        Self::now() - self
    }

    pub fn saturating_duration_since(self, earlier: Self) -> Duration {
        self - earlier
    }
}

impl Add<Duration> for Instant {
    type Output = Self;
    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span))
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, span: Duration) {
        *self = *self + span;
    }
}

impl Sub<Duration> for Instant {
    type Output = Self;
    fn sub(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(span))
    }
}

impl Sub for Instant {
    type Output = Duration;
    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
