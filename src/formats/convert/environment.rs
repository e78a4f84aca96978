//! Which environment a tempo gives.

#[cfg(feature = "client")]
use crate::engine::chart::Chart;

/// From the slowest songs to the fastest.
const ENVIRONMENTS: [&str; 4] = ["ocean", "rooftops", "neon", "aurora"];

/// The BPM at which each environment but the first begins.
type Thresholds = [f64; 3];

pub(crate) const DEFAULT_THRESHOLDS: Thresholds = [130.0, 170.0, 210.0];

pub(crate) fn environment_for(bpm: f64, thresholds: Thresholds) -> &'static str {
    ENVIRONMENTS[thresholds.iter().position(|&threshold| bpm < threshold).unwrap_or(thresholds.len())]
}

/// One that a chart names and its tempo does not give was chosen by hand. Otherwise a player's thresholds count.
#[cfg(feature = "client")]
pub(crate) fn environment_of(chart: &Chart, thresholds: Thresholds) -> Option<&str> {
    let by_tempo = |thresholds| chart.average_bpm.map(|bpm| environment_for(bpm, thresholds));
    let chosen = chart.environment.as_deref().filter(|&name| Some(name) != by_tempo(DEFAULT_THRESHOLDS));
    chosen.or(by_tempo(thresholds))
}

#[cfg(all(test, feature = "client"))]
mod tests {
    use super::*;

    #[test]
    fn a_chart_keeps_an_environment_that_was_chosen_by_hand() {
        for (named, bpm, expected) in [
            (Some("neon"), Some(100.0), Some("neon")),
            (Some("ocean"), Some(100.0), Some("rooftops")),
            (None, Some(100.0), Some("rooftops")),
            (Some("ocean"), None, Some("ocean")),
            (None, None, None),
        ] {
            let mut chart = Chart::default();
            (chart.environment, chart.average_bpm) = (named.map(String::from), bpm);
            assert_eq!(environment_of(&chart, [90.0, 170.0, 210.0]), expected);
        }
    }
}
