//! The song as it leaves the feeding thread, against where the clock says that it is.

use crate::client::audio::feed::Renderer;
use crate::client::audio::{Music, clicks};
use crate::formats::audio::{SILENCE, StereoStream};
use crate::session::clock::{Pitch, Rate, Segment};
use crate::testing::ms;

fn play(song: Vec<u8>, segment: Segment, device_rate: u32, secs: usize) -> Vec<f32> {
    let mut frames = vec![SILENCE; secs * device_rate as usize];
    Renderer::new(&Music::open("", song).unwrap().0.unwrap(), segment, device_rate).read(&mut frames);
    frames.iter().map(|frame| frame[0]).collect()
}

/// In real milliseconds.
fn worst_error(rate: Rate, song_rate: u32, device_rate: u32, secs: usize) -> f64 {
    let segment = Segment { from: ms(1000), rate, ..Segment::default() };
    let found =
        clicks::find(&play(clicks::wav(2 * secs + 2, song_rate, 0), segment, device_rate, secs), device_rate);
    let song_secs = segment.audio_position(secs as f64) - segment.audio_position(0.0);
    assert!((found.len() as f64 - song_secs / clicks::PERIOD_SECS).abs() <= 1.0, "{rate:?}: {found:?}");
    let errors = found.iter().map(|&secs| {
        let position = segment.audio_position(secs);
        clicks::error(position) / rate.at(ms((position * 1e3) as i64)) * 1e3
    });
    errors.fold(0.0, |worst, error| error.abs().max(worst))
}

fn rates(pitch: Pitch) -> impl Iterator<Item = Rate> {
    let ramps = [0.75, 1.5].map(|last| Rate::ramp((ms(0), 1.0), (ms(8000), last), pitch));
    [0.5, 0.75, 1.5, 2.0].map(|speed| Rate::constant(speed, pitch)).into_iter().chain(ramps)
}

#[test]
fn resampling_adds_no_drift() {
    assert!(worst_error(Rate::NORMAL, 11_025, 12_000, 60) < 0.01);
    assert!(worst_error(Rate::NORMAL, 96_000, 44_100, 1) < 0.01);
}

#[test]
fn every_rate_stays_on_the_clock() {
    for rate in rates(Pitch::Shifted) {
        assert!(worst_error(rate, 11_025, 16_000, 6) < 0.05, "{rate:?}");
    }
}

#[test]
fn every_rate_stays_on_the_clock_with_the_pitch_kept() {
    let usual = rates(Pitch::Kept).map(|rate| (rate, 44_100));
    for (rate, song_rate) in usual.chain(rates(Pitch::Kept).last().map(|ramp| (ramp, 96_000))) {
        let worst = worst_error(rate, song_rate, 16_000, 5);
        assert!(worst < 1.0, "{rate:?} at {song_rate} Hz: {worst} ms");
    }
}

#[test]
fn pitch_is_kept_or_shifted_as_asked() {
    const HZ: f64 = 441.0;
    let mut tone = clicks::wav(3, 44_100, 0);
    for (index, frame) in tone[44..].chunks_mut(4).enumerate() {
        let level = ((index as f64 * HZ / 44_100.0 * std::f64::consts::TAU).sin() * 9000.0) as i16;
        frame[..2].copy_from_slice(&level.to_le_bytes());
    }
    for (pitch, expected) in [(Pitch::Kept, HZ), (Pitch::Shifted, 1.5 * HZ)] {
        let segment = Segment { from: ms(500), rate: Rate::constant(1.5, pitch), ..Segment::default() };
        let samples = play(tone.clone(), segment, 48_000, 1);
        let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((cycles as f64 - expected).abs() < 3.0, "{pitch:?}: {cycles} Hz");
    }
}
