//! A play as it goes on in time, with no window: live keys, recorded inputs, rivals and practice.

mod live;
mod playback;
mod practice;
mod report;
mod rivals;
#[cfg(test)]
mod tests;

pub(crate) use live::Live;
pub(crate) use playback::Playback;
pub(crate) use practice::{Practice, Steer};
pub(crate) use report::Report;
pub(crate) use rivals::{Leaderboard, Rival, RivalKind, Row};

use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::rules::{Modifier, Modifiers};
use crate::session::clock::{Pitch, Rate};

/// The time to get ready before an object has to be hit.
pub(crate) const LEAD_IN: Span = Span::from_ms(2500);
/// The time to see the last hit land, or the runner fall.
pub(crate) const LEAD_OUT: Span = Span::from_ms(1800);

/// Where a whole play starts: a moment before the audio, and earlier if the first object needs it.
pub(crate) fn start_of(chart: &Chart) -> SongTime {
    (chart.start() - LEAD_IN).min(SongTime::from_ms(-500))
}

/// The playback rate that these modifiers ask for.
pub(crate) fn rate_of(modifiers: &Modifiers, chart: &Chart) -> Rate {
    let ramp = |to| Rate::ramp((chart.start(), 1.0), (chart.end(), to), Pitch::Shifted);
    let rate = |modifier| match modifier {
        Modifier::HalfTime => Some(Rate::constant(0.75, Pitch::Kept)),
        Modifier::Daycore => Some(Rate::constant(0.75, Pitch::Shifted)),
        Modifier::DoubleTime => Some(Rate::constant(1.5, Pitch::Kept)),
        Modifier::Nightcore => Some(Rate::constant(1.5, Pitch::Shifted)),
        Modifier::WindUp => Some(ramp(1.5)),
        Modifier::WindDown => Some(ramp(0.75)),
        _ => None,
    };
    modifiers.iter().find_map(rate).unwrap_or(Rate::NORMAL)
}
