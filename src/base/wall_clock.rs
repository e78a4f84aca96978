//! The time of day. Nothing else asks the system for it or for the time zone, since a browser has its own.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZone;

#[cfg(not(web))]
pub(crate) fn now() -> SystemTime {
    SystemTime::now()
}

#[cfg(web)]
pub(crate) fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + std::time::Duration::from_millis(super::page::ask("clock.date", ()))
}

#[cfg(not(web))]
fn zone_at(_seconds: i64) -> TimeZone {
    TimeZone::system()
}

#[cfg(web)]
fn zone_at(seconds: i64) -> TimeZone {
    jiff::tz::Offset::from_seconds(super::page::ask("clock.offset", [seconds]))
        .map_or(TimeZone::UTC, TimeZone::fixed)
}

/// In seconds since 1970, as the functions below take it.
pub(crate) fn seconds_now() -> i64 {
    Timestamp::try_from(now()).unwrap_or_default().as_second()
}

/// The day where the player is, as `2025-12-31`.
pub(crate) fn local_date(seconds: i64) -> String {
    zone_at(seconds).to_datetime(Timestamp::from_second(seconds).unwrap_or_default()).date().to_string()
}

/// As `2025-12-31T23:59:59Z`.
pub(crate) fn utc_text(seconds: i64) -> String {
    Timestamp::from_second(seconds).unwrap_or_default().to_string()
}
