//! A play as it goes on in time, with no window: live keys, recorded inputs, rivals and practice.

mod live;
mod playback;
mod practice;
mod report;
mod rivals;
mod skip;
#[cfg(test)]
mod tests;

pub(crate) use live::Live;
pub(crate) use playback::Playback;
pub(crate) use practice::{Practice, Steer};
pub(crate) use report::{Report, lean_of};
pub(crate) use rivals::{Leaderboard, Rival, RivalKind, Row};
pub(crate) use skip::{Skip, Waits};

use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::rules::{Modifier, Rules};
use crate::session::clock::{Pitch, Rate};

/// The time to get ready before an object has to be hit.
pub(crate) const LEAD_IN: Span = Span::from_ms(2500);
/// The time to see the last hit land, or the runner fall.
pub(crate) const LEAD_OUT: Span = Span::from_ms(1800);

/// A storyboard or a lead-in that lies further from the objects is a mistake in the map.
const LONGEST_INTRO: Span = Span::from_ms(60_000);
const LONGEST_OUTRO: Span = Span::from_ms(300_000);

/// Where a whole play starts: a moment before the audio, and earlier if the first object or the map's `intro`
/// needs it.
pub(crate) fn start_of(chart: &Chart, intro: Option<SongTime>) -> SongTime {
    let usual = (chart.start() - LEAD_IN).min(SongTime::from_ms(-500));
    intro.map_or(usual, |intro| (intro - Span::from_ms(500)).clamp(usual - LONGEST_INTRO, usual))
}

/// Where a play ends whose score is final at `settled`: a moment after that, or after the map's `outro`.
pub(crate) fn end_of(settled: SongTime, outro: Option<SongTime>) -> SongTime {
    outro.map_or(settled, |outro| outro.clamp(settled, settled + LONGEST_OUTRO)) + LEAD_OUT
}

/// The playback rate that these rules ask for. `pitch` holds where no modifier names its own.
pub(crate) fn rate_of(rules: &Rules, chart: &Chart, pitch: Pitch) -> Rate {
    let ramp = |to| Rate::ramp((chart.start(), 1.0), (chart.end(), to), Pitch::Shifted);
    let steady = |pitch| Rate::constant(rules.steady_rate().factor(), pitch);
    match rules.modifiers().of_rate() {
        Some(Modifier::HalfTime | Modifier::DoubleTime) => steady(Pitch::Kept),
        Some(Modifier::Daycore | Modifier::Nightcore) => steady(Pitch::Shifted),
        Some(Modifier::WindUp) => ramp(1.5),
        Some(Modifier::WindDown) => ramp(0.75),
        _ => steady(pitch),
    }
}
