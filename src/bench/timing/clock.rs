//! The clock against clicks recorded from the sound server, beside rodio's `get_pos`.

use std::io::Cursor;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rodio::{Decoder, Player};

use super::recorder::{Recorder, Recording, SAMPLE_RATE};
use super::{deviation, mean, plain_rodio, quantile, secs_between, sizes, strain, verdict};
use crate::base::time::SongTime;
use crate::client::audio::{Audio, Music, Output, clicks};
use crate::session::clock::{MAP_CONVENTION, Pitch, Rate};

const SONG_RATE: u32 = 44_100;
const STEADY_SECS: usize = 240;
const CASE_SECS: usize = 8;
/// Drift is the change of the median error from the first clicks to as many at the end.
const DRIFT_CLICKS: usize = 40;
const READ_EVERY: Duration = Duration::from_millis(4);
const OURS: usize = 0;
const RODIO: usize = 1;

/// A clock's word on the place in the audio, and its speed there.
struct Reading {
    at: Instant,
    position: f64,
    speed: f64,
}

fn read(audio: &Audio, rate: Rate) -> Reading {
    let at = Instant::now();
    let time = audio.time_at(at);
    Reading { at, position: (time + MAP_CONVENTION).secs_f64(), speed: rate.at(time) }
}

fn keep_reading(secs: usize, mut step: impl FnMut()) {
    let start = Instant::now();
    while start.elapsed().as_secs() < secs as u64 {
        step();
        sleep(READ_EVERY);
    }
}

fn heard_clicks(recording: &Recording, channel: usize) -> Vec<Instant> {
    let found = clicks::find(&recording.channels[channel], SAMPLE_RATE);
    found.into_iter().map(|secs| recording.instant_of(secs)).collect()
}

/// How many real milliseconds the clock was ahead at each click, by its first reading after the click.
fn errors(clicks: &[Instant], readings: &[Reading]) -> Vec<f64> {
    let error = |&heard: &Instant| {
        let reading = readings.get(readings.partition_point(|reading| reading.at < heard))?;
        let position = reading.position - secs_between(heard, reading.at) * reading.speed;
        Some(clicks::error(position) / reading.speed * 1e3)
    };
    clicks.iter().filter(|&&heard| heard >= readings[0].at).filter_map(error).collect()
}

fn print_heading(title: &str) {
    println!(
        "\n{title}\n{:<34}{:>7}{:>9}{:>9}{:>9}",
        "ms ahead of what is heard", "clicks", "mean", "sd", "worst"
    );
}

fn print_row(name: &str, errors: &[f64], note: &str) -> bool {
    let (mean, deviation, worst) = (mean(errors), deviation(errors), quantile(&sizes(errors), 1.0));
    println!("{name:<34}{:>7}{mean:>9.2}{deviation:>9.2}{worst:>9.2}  {note}", errors.len());
    worst <= 5.0 && deviation < 1.0
}

fn open() -> Audio {
    let mut audio = Audio::open(Output::default());
    assert_eq!(audio.device().unwrap().sample_rate, SAMPLE_RATE);
    audio.load(Music::open("clicks", clicks::wav(STEADY_SECS + 1, SONG_RATE, OURS)).unwrap());
    audio
}

pub fn steady() {
    let (recorder, mut audio, sink) = (Recorder::start(), open(), plain_rodio());
    let player = Player::connect_new(sink.mixer());
    player.append(Decoder::new(Cursor::new(clicks::wav(STEADY_SECS + 1, SONG_RATE, RODIO))).unwrap());
    audio.play(SongTime::ZERO);
    let mut readings = [Vec::new(), Vec::new()];
    keep_reading(STEADY_SECS, || {
        audio.update();
        readings[OURS].push(read(&audio, Rate::NORMAL));
        readings[RODIO].push(Reading {
            at: Instant::now(),
            position: player.get_pos().as_secs_f64(),
            speed: 1.0,
        });
    });
    let recording = recorder.finish();

    print_heading("Four minutes of 44.1 kHz audio on a 48 kHz device");
    let [is_met, _] = [(OURS, "Beatlane"), (RODIO, "rodio's get_pos")].map(|(channel, name)| {
        let errors = errors(&heard_clicks(&recording, channel), &readings[channel]);
        let drift =
            quantile(&errors[errors.len() - DRIFT_CLICKS..], 0.5) - quantile(&errors[..DRIFT_CLICKS], 0.5);
        print_row(name, &errors, &format!("drift {drift:.2}")) && drift.abs() < 2.0
    });
    println!("within 5 ms, sd under 1 ms, drift under 2 ms: {} ({})", verdict(is_met), strain(&audio));
}

pub fn disturbed() {
    let (recorder, mut audio) = (Recorder::start(), open());
    let mut cases = Vec::new();
    let mut follow = |name: String, audio: &mut Audio, rate: Rate| {
        let mut readings = Vec::new();
        keep_reading(CASE_SECS, || {
            audio.update();
            readings.push(read(audio, rate));
        });
        // Each case ends between two clicks, so that none is cut in half or left in the device's buffer.
        while !(0.08..0.12).contains(&clicks::error(read(audio, rate).position)) {
            sleep(READ_EVERY);
        }
        audio.pause();
        cases.push((name, readings));
    };
    audio.play(SongTime::from_ms(-2000));
    follow("from a lead-in".into(), &mut audio, Rate::NORMAL);
    sleep(Duration::from_millis(1234));
    audio.resume();
    follow("after a pause".into(), &mut audio, Rate::NORMAL);
    for (name, ms) in [("after a seek", 123_456), ("after a retry", -1000)] {
        audio.resume();
        audio.seek(SongTime::from_ms(ms));
        follow(name.into(), &mut audio, Rate::NORMAL);
    }
    for (pitch, word) in [(Pitch::Shifted, "shifted"), (Pitch::Kept, "kept")] {
        let ramp = |last| Rate::ramp((SongTime::ZERO, 1.0), (SongTime::from_ms(8000), last), pitch);
        let steady =
            [0.5, 0.75, 1.5, 2.0].map(|speed| (format!("rate {speed}"), Rate::constant(speed, pitch)));
        for (name, rate) in
            steady.into_iter().chain([1.5, 0.75].map(|last| (format!("rate 1 to {last}"), ramp(last))))
        {
            audio.set_rate(rate);
            audio.play(SongTime::ZERO);
            follow(format!("{name}, pitch {word}"), &mut audio, rate);
        }
    }
    let clicks = heard_clicks(&recorder.finish(), OURS);

    print_heading("After pause, seek and retry, and at each rate");
    let missed =
        cases.iter().filter(|(name, readings)| !print_row(name, &errors(&clicks, readings), "")).count();
    println!("each within 5 ms, sd under 1 ms: {} ({})", verdict(missed == 0), strain(&audio));
}
