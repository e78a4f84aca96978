use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::testing::{check, ms};

fn after(start: Instant, ms: u64) -> Instant {
    start + Duration::from_millis(ms)
}

#[test]
fn offsets_follow_the_documented_formula() {
    let offsets = Offsets { audio: Span::from_ms(-40), visual: Span::from_ms(10), map: Span::from_ms(7) };
    let segment = Segment { from: ms(-1000), rate: Rate::constant(1.5, Pitch::Kept), offsets };
    let (mut clock, start) = (Clock::default(), Instant::now());
    clock.cue(segment);
    clock.start_silently(start);

    let time = clock.time_at(after(start, 2000));
    assert_eq!(time, ms(2000));
    assert_eq!(SongTime::from_secs_f64(segment.audio_position(2.0) - 0.020 + 0.007 + 1.5 * -0.040), time);
    assert_eq!(clock.shown_at(after(start, 2000)), ms(2015));
    assert!((segment.secs_until(time) - 1.96).abs() < 1e-9);
}

#[test]
fn a_pause_keeps_the_times_of_earlier_keys() {
    let (mut clock, start) = (Clock::default(), Instant::now());
    clock.start_silently(start);
    clock.pause(after(start, 500));
    assert_eq!(clock.time_at(after(start, 900)), ms(500));
    assert_eq!(clock.time_at(after(start, 300)), ms(300));
}

#[test]
fn a_ramp_covers_the_song_at_its_speed() {
    for last in [0.75, 1.5] {
        let rate = Rate::ramp((ms(1000), 1.0), (ms(61_000), last), Pitch::Shifted);
        assert_eq!(
            [rate.at(ms(0)), rate.at(ms(31_000)), rate.at(ms(99_000))],
            [1.0, (1.0 + last) / 2.0, last]
        );
        let mut song = -2.0;
        for _ in 0..100_000 {
            song += rate.at(SongTime::from_secs_f64(song)) * 0.001;
        }
        assert!((rate.advance(ms(-2000), 100.0) - song).abs() < 0.001);
        for time in [-5000, 1000, 20_000, 61_000, 90_000].map(ms) {
            assert_eq!(SongTime::from_secs_f64(rate.advance(ms(7), rate.real_secs(ms(7), time))), time);
        }
    }
}

#[test]
fn senseless_rates_are_brought_into_range() {
    assert_eq!(Rate::constant(f64::NAN, Pitch::Kept), Rate::NORMAL);
    assert_eq!(Rate::constant(0.0, Pitch::Kept).at(ms(0)), 0.5);
    assert_eq!(Rate::ramp((ms(5), 9.0), (ms(5), 1.0), Pitch::Kept), Rate::constant(2.0, Pitch::Kept));
}

#[test]
fn the_suggestion_ignores_a_few_wild_hits() {
    let errors = [20, 22, -130, 24, 18, 21, 130, 23].map(Span::from_ms);
    assert_eq!(steady_error(&errors), Some(Span::from_micros(21_500)));
    assert_eq!(steady_error(&errors[..7]), None);
}

#[test]
fn whatever_a_device_reports_time_never_falls_and_the_past_stays() {
    let steps = prop::collection::vec((0..60_u64, -50..50_i32, 0..30_u32, 0..20_u64), 1..120);
    check(200, steps, |steps| {
        let (mut clock, start) = (Clock::default(), Instant::now());
        clock.start_on_device(0.0);
        let (mut now, mut written, mut answers) = (0, 0.0, vec![]);
        for (gap, delay, length, lateness) in steps {
            now += gap;
            let heard = written - f64::from(delay) / 1e3;
            written += f64::from(length) / 1e3;
            clock.observe(DeviceReport { at: after(start, now), heard, written, ran_dry: delay == 0 });
            let asked = after(start, now + lateness);
            answers.push((asked, clock.time_at(asked)));
        }
        answers.sort();
        assert!(answers.is_sorted_by_key(|&(_, time)| time));
        for (asked, time) in answers {
            assert_eq!(clock.time_at(asked), time);
        }
    });
}
