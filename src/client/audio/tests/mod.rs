mod callback;
mod decode;
mod fake;
mod mix;
mod playback;

use fake::{Habits, Rig, STEADY};
pub(crate) use mix::{Mix, tone};

use super::*;
use crate::base::time::Span;
use crate::session::clock::Pitch;
use crate::testing::ms;

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/audio/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn playing(habits: Habits) -> Rig {
    let mut rig = Rig::new(habits, true);
    rig.run(0.5);
    rig.audio.play(ms(0));
    rig
}

#[track_caller]
fn assert_near(time: SongTime, expected_ms: i64, within_ms: i64) {
    assert!((time - ms(expected_ms)).abs() <= Span::from_ms(within_ms), "{time} ms");
}

#[test]
fn a_bursty_noisy_device_gives_an_even_clock() {
    let mut rig = playing(Habits { burst: 8, noise: 0.002, ..STEADY });
    rig.assert_in_time(4.0, 1.0);
    for _ in 0..200 {
        let before = rig.audio.now();
        rig.run(0.01);
        assert!((rig.audio.now() - before - Span::from_ms(10)).abs() < Span::from_micros(100));
    }
    assert_eq!((rig.audio.dropouts(), rig.notices), (0, vec![]));
}

#[test]
fn the_clock_follows_a_drifting_device() {
    for speed in [0.999, 1.001] {
        playing(Habits { speed, ..STEADY }).assert_in_time(10.0, 0.6);
    }
}

#[test]
fn the_clock_waits_for_a_stalled_device() {
    let mut rig = playing(STEADY);
    rig.run(1.0);
    rig.is_stalled = true;
    rig.run(0.4);
    assert_near(rig.audio.now(), 1000, 20);
    rig.is_stalled = false;
    rig.assert_in_time(2.0, 0.3);
    assert_eq!((rig.audio.dropouts(), rig.notices), (1, vec![]));
}

#[test]
fn a_buffer_that_keeps_running_dry_grows_until_the_song_keeps_time() {
    let mut rig = playing(STEADY);
    let stutter = |rig: &mut Rig, times| {
        for is_stalled in [true, false].repeat(times) {
            rig.is_stalled = is_stalled;
            rig.run(if is_stalled { 0.02 } else { 0.08 });
        }
    };
    stutter(&mut rig, 10);
    assert_eq!(rig.notices, [Notice::Grown(1024)]);
    let before = rig.audio.now();
    stutter(&mut rig, 20);
    assert_near(rig.audio.now(), before.ms() + 2000, 2);
    rig.assert_in_time(2.0, 0.3);
}

#[test]
fn a_device_that_takes_over_keeps_earlier_keys_and_scheduled_sounds() {
    let mut rig = Rig::new(STEADY, false);
    rig.audio.load(Music::silent());
    rig.audio.play(ms(0));
    rig.audio.effects().play_at(Sample::decode("", clicks::wav(3, 8000, 0)).unwrap(), 1.0, ms(-20));
    rig.run(0.5);
    let key = rig.device.now();
    rig.device.is_plugged.set(true);
    rig.run(0.6);
    assert_eq!((rig.notices.len(), rig.audio.time_at(key)), (1, ms(500)));
    rig.assert_in_time(1.5, 0.3);
}

#[test]
fn a_device_that_goes_pauses_the_song_and_one_that_comes_plays_on() {
    let mut rig = playing(STEADY);
    rig.run(1.0);
    rig.unplug();
    rig.run(3.0);
    assert!(matches!(&rig.notices[..], [Notice::Lost(why)] if why.cause.contains("(fake) has stopped")));
    assert!(!rig.audio.is_playing() && rig.audio.device().is_err());
    assert_near(rig.audio.now(), 1000, 20);

    rig.device.is_plugged.set(true);
    rig.run(1.5);
    assert_eq!(rig.notices[1..], [Notice::Back("fake".into())]);
    assert_near(rig.audio.now(), 1000, 20);
    rig.audio.resume();
    rig.assert_in_time(2.0, 0.3);
}

#[test]
fn with_no_device_the_clock_is_silent_until_one_comes() {
    let mut rig = Rig::new(STEADY, false);
    assert!(rig.audio.device().unwrap_err().cause.contains("without sound"));
    rig.audio.play(ms(-500));
    rig.run(2.0);
    assert_eq!(rig.audio.now(), ms(1500));

    rig.device.is_plugged.set(true);
    rig.run(1.5);
    rig.assert_in_time(2.0, 0.3);
    assert_near(rig.audio.now(), 5000, 10);
}

#[test]
fn the_clock_runs_through_the_lead_in_and_past_the_end() {
    let mut rig = playing(STEADY);
    for from in [-3000, 29_990, 1_000_000] {
        rig.audio.play(ms(from));
        assert_eq!(rig.audio.now(), ms(from));
        rig.run(1.0);
        assert_near(rig.audio.now(), from + 990, 10);
        assert!(rig.heard_clicks().is_empty());
    }
}

#[test]
fn the_clock_holds_after_a_pause_a_seek_and_a_change_of_rate() {
    let mut rig = playing(STEADY);
    rig.run(0.6);
    rig.audio.pause();
    let paused_at = rig.audio.now();
    rig.heard_clicks();
    rig.run(1.0);
    assert_eq!((rig.audio.now(), rig.heard_clicks()), (paused_at, vec![]));
    rig.audio.resume();
    rig.assert_in_time(1.0, 0.2);
    rig.audio.seek(ms(20_000));
    rig.assert_in_time(1.0, 0.2);
    rig.audio.set_rate(Rate::constant(1.5, Pitch::Shifted));
    rig.assert_in_time(1.0, 0.2);
    assert_near(rig.audio.now(), 22_480, 20);
}

#[test]
fn a_long_frame_changes_the_time_of_no_key() {
    let time_of_key = |pass_time: fn(&mut Rig, f64)| {
        let mut rig = playing(Habits { noise: 0.002, ..STEADY });
        pass_time(&mut rig, 1.0);
        let key = rig.device.now();
        pass_time(&mut rig, 3.0);
        assert_eq!(rig.audio.update(), None);
        rig.audio.time_at(key)
    };
    assert_eq!(time_of_key(Rig::idle), time_of_key(Rig::run));
}

#[test]
fn a_scheduled_sound_falls_on_the_beat_whatever_the_offsets() {
    let click = Sample::decode("", clicks::wav(1, 22_050, 0)).unwrap();
    let mut rig = playing(STEADY);
    rig.audio.set_offsets(Offsets {
        audio: Span::from_ms(-60),
        map: Span::from_ms(15),
        ..Offsets::default()
    });
    rig.audio.play(ms(0));
    rig.run(1.0);
    let music = rig.heard_clicks();
    assert_near(SongTime::from_secs_f64(music[0]), 250 - 20 + 15 - 60, 1);

    // The same sound as a sample. The second has begun before the segment, and the third is dropped by a seek.
    rig.audio.load(Music::silent());
    for (from, expected) in [(-200, &music[..]), (400, &music[1..])] {
        rig.audio.play(ms(from));
        rig.audio.effects().play_at(&click, 1.0, ms(-20 + 15));
        rig.run(1.5);
        let heard = rig.heard_clicks();
        assert_eq!(heard.len(), expected.len());
        assert!(heard.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.0002), "{heard:?} {music:?}");
    }
    rig.audio.effects().play_at(&click, 1.0, ms(2000));
    rig.audio.seek(ms(1900));
    rig.run(3.0);
    assert!(rig.heard_clicks().is_empty());
}

#[test]
fn volumes_and_fades_silence_only_their_own() {
    let mut rig = playing(STEADY);
    rig.audio.set_volumes(Volumes { music: 0.0, hits: 1.0, menus: 0.0 });
    rig.audio.effects().play(Sound::MenuSelect, 1.0);
    rig.run(1.0);
    assert!(rig.heard_clicks().is_empty());
    rig.audio.set_volumes(Volumes::default());
    rig.audio.fade(0.0, Duration::from_millis(50));
    rig.run(1.0);
    assert!(rig.heard_clicks().is_empty());
    rig.audio.effects().play(Sound::Click, 1.0);
    rig.run(0.1);
    assert_near(SongTime::from_secs_f64(rig.heard_clicks()[0]), 2010, 15);
}

#[test]
fn a_chosen_device_that_another_stands_in_for_is_told_of_once() {
    let mut audio = Rig::new(STEADY, true).audio;
    let chosen = |name: &str| Output { device: Some(name.into()), ..Output::default() };
    assert_eq!(audio.set_output(chosen("fake")), None);
    assert!(audio.set_output(chosen("Headphones")).unwrap().cause.contains("\"Headphones\" does not play"));
    assert_eq!(audio.set_output(chosen("Headphones")), None);
}

#[test]
fn the_song_goes_along_to_a_new_default_device() {
    let mut rig = Rig::new(STEADY, true);
    rig.audio.play(SongTime::ZERO);
    rig.run(1.2);
    rig.device.name.set("headphones");
    rig.device.is_outdated.borrow().store(true, std::sync::atomic::Ordering::Relaxed);
    rig.run(0.5);
    assert!(
        matches!(&rig.notices[..], [Notice::Moved(name)] if name == "headphones") && rig.audio.is_playing()
    );
    rig.assert_in_time(2.0, 2.0);
}
