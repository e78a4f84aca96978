//! Input, clock and latency against a real X server and sound server. `docs/timing.md` has the method.

#![cfg(target_os = "linux")]

mod clock;
mod keys;
mod long_song;
mod recorder;

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::statistics::{quantile, secs_between, verdict};
use crate::client::audio::Audio;

/// Runs the parts that the command line names (`long-song`, `clock`, `rates`, `keys`), or else all of them.
pub fn run() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // The game's window ends the process, so `keys` comes last.
    let parts: [(&str, fn()); 4] = [
        ("long-song", long_song::run),
        ("clock", clock::steady),
        ("rates", clock::disturbed),
        ("keys", keys::run),
    ];
    for (_, part) in
        parts.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|word| word == name))
    {
        part();
    }
}

/// The baseline: rodio as it comes.
fn plain_rodio() -> MixerDeviceSink {
    let builder = DeviceSinkBuilder::from_default_device().unwrap().with_error_callback(|_| {});
    let mut sink = builder.open_stream().unwrap();
    sink.log_on_drop(false);
    sink
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    mean(&values.iter().map(|value| (value - centre).powi(2)).collect::<Vec<_>>()).sqrt()
}

fn sizes(values: &[f64]) -> Vec<f64> {
    values.iter().map(|value| value.abs()).collect()
}

/// Dropouts mean that the machine stalled, or was too busy to measure on.
fn strain(audio: &Audio) -> String {
    format!("{} dropouts, {:.1} ms queued at the end", audio.dropouts(), audio.latency().as_secs_f64() * 1e3)
}
