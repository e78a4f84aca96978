//! Which environment a tempo gives.

/// From the slowest songs to the fastest.
const ENVIRONMENTS: [&str; 4] = ["ocean", "rooftops", "neon", "aurora"];

/// The BPM at which each environment but the first begins.
type Thresholds = [f64; 3];

pub(crate) const DEFAULT_THRESHOLDS: Thresholds = [130.0, 170.0, 210.0];

pub(crate) fn environment_for(bpm: f64, thresholds: Thresholds) -> &'static str {
    ENVIRONMENTS[thresholds.iter().position(|&threshold| bpm < threshold).unwrap_or(thresholds.len())]
}
