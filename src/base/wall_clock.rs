//! The time of day. Nothing else asks the system for it or for the time zone, since a browser has its own.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub(crate) fn now() -> SystemTime {
    SystemTime::now()
}

/// In seconds since 1970, as the functions below take it.
pub(crate) fn seconds_now() -> i64 {
    Timestamp::try_from(now()).unwrap_or_default().as_second()
}

/// The day where the player is, as `2025-12-31`.
pub(crate) fn local_date(seconds: i64) -> String {
    TimeZone::system().to_datetime(Timestamp::from_second(seconds).unwrap_or_default()).date().to_string()
}

/// As `2025-12-31T23:59:59Z`.
pub(crate) fn utc_text(seconds: i64) -> String {
    Timestamp::from_second(seconds).unwrap_or_default().to_string()
}
