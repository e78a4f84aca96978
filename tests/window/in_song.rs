//! What can be done without leaving a song: its dials, skips and retry; and the rate that it is heard at.

use std::time::Instant;

use serde_json::{Value, json};

use crate::desktop::{Desktop, wait_for};
use crate::menus::{SETTINGS, press};
use crate::play::write_chart;
use crate::support::repo;

/// Far more than a test waits for, so a play of it ends only if it is skipped.
const HOUR: u32 = 3_600_000;

fn minions(times: &[u32]) -> Value {
    times.iter().map(|time| json!({"kind": "minion", "lane": "air", "time": time})).collect()
}

fn skip_until_over(desktop: &Desktop) {
    wait_for("the play to end", || {
        desktop.key("space");
        desktop.window().is_none().then_some(())
    });
}

#[test]
fn the_dials_turn_by_keys_and_in_the_pause_menu_and_are_kept() {
    let desktop = Desktop::start();
    write_chart(&desktop, minions(&[HOUR]));
    desktop.sandbox.write(SETTINGS, "[play]\napproach_ms = 900\n[bindings]\nground = ['f2']\n");
    let game = desktop.launch(&["play", "chart.json"]);
    desktop.wait_for_title("Playing");
    for (keys, readout) in [
        ("F4 F4 F3", "Scroll speed 850 ms"),
        ("equal equal minus", "offset +5 ms"),
        ("F6", "Background dim 65%"),
        ("F2 F1", "Music 75%"),
        ("F8", "Hit sounds 85%"),
        ("Prior", "Master volume 85%"),
    ] {
        assert!(press(&desktop, keys, readout).contains("Playing"));
    }
    press(&desktop, "Escape", "Paused");
    press(&desktop, "Up Up Return", "Adjusting");
    press(&desktop, "Right", "Scroll speed 800 ms");
    press(&desktop, "Down Left Left", "offset +3 ms");
    press(&desktop, "Escape", "Paused");
    desktop.xdotool(&["key", "Down", "Return"]);
    game.finish().exits(0);

    let settings: toml::Value = toml::from_str(&desktop.sandbox.read(SETTINGS)).unwrap();
    assert_eq!([&settings["play"]["approach_ms"], &settings["audio"]["music"]], [&800.into(), &75.into()]);
    let _game = desktop.launch(&["play", "chart.json"]);
    desktop.wait_for_title("Playing");
    press(&desktop, "equal", "offset +8 ms");
}

#[test]
fn turning_dials_changes_no_result() {
    let desktop = Desktop::start();
    write_chart(&desktop, minions(&(0..40).map(|step| 100 * step).collect::<Vec<_>>()));
    let game = desktop.launch(&["play", "chart.json", "--mods", "no-fail", "--record", "run.blr", "--exit"]);
    desktop.wait_for_title("Playing");
    wait_for("the end of the song", || {
        desktop.xdotool(&["key", "--delay", "20", "f", "F4", "d", "equal", "F6", "f", "minus", "F1"]);
        desktop.sandbox.path("run.blr").exists().then_some(())
    });
    let result = game.finish().json();
    assert!(result["perfect"].as_u64().unwrap() + result["great"].as_u64().unwrap() >= 5, "{result}");
    let replay: Value = serde_json::from_str(&desktop.sandbox.read("run.blr")).unwrap();
    let rows =
        replay["inputs"].as_array().unwrap().iter().map(|row| format!("{},{},{}\n", row[0], row[1], row[2]));
    let judge = ["judge", "chart.json", "--mods", "no-fail", "--inputs", "-", "--json"];
    assert_eq!(desktop.sandbox.run_with_stdin(&judge, &rows.collect::<String>()).json(), result);
}

#[test]
fn an_intro_and_a_long_break_are_skipped_with_nothing_missed() {
    let desktop = Desktop::start();
    write_chart(&desktop, minions(&[HOUR, 2 * HOUR]));
    let game = desktop.launch(&["play", "chart.json", "--auto", "--exit"]);
    skip_until_over(&desktop);
    assert_eq!(game.finish().json()["perfect"], 2);
}

#[test]
fn a_storyboards_intro_and_outro_are_heard_and_the_outro_can_be_skipped() {
    let desktop = Desktop::start();
    let events = "Sample,-3000,0,\"tone.wav\"\nSample,5000,0,\"tone.wav\"\nSample,290000,0,\"tone.wav\"";
    desktop.sandbox.write(
        "set/map.osu",
        format!("osu file format v14\n[Events]\n{events}\n[HitObjects]\n0,0,1000,1,0\n"),
    );
    desktop.sandbox.write("set/tone.wav", tone());
    desktop.sandbox.write(SETTINGS, "[audio]\nmenus = 0\n");
    let mut ear = desktop.listen();
    let game = desktop.launch(&["play", "set", "--exit"]);
    ear.wait_for_sound(900);
    ear.wait_for_silence(1000);
    ear.wait_for_sound(900);
    assert!(desktop.wait_for_title("").contains("Playing"));
    skip_until_over(&desktop);
    assert_eq!(game.finish().json()["failed"], false);
}

/// A second and a half of a square wave, as an 8-bit WAV file.
fn tone() -> Vec<u8> {
    let samples: Vec<u8> = (0..12_000).map(|index| if index / 10 % 2 == 0 { 64 } else { 192 }).collect();
    let length = |more: usize| ((samples.len() + more) as u32).to_le_bytes();
    let format = [16, 0x1_0001, 8000, 8000, 0x8_0001].map(u32::to_le_bytes).concat();
    [&b"RIFF"[..], &length(36), b"WAVEfmt ", &format, b"data", &length(0), &samples].concat()
}

#[test]
fn retry_can_be_rebound() {
    let desktop = Desktop::start();
    write_chart(&desktop, minions(&[4000]));
    desktop.sandbox.write(SETTINGS, "[bindings]\nretry = ['t']\n");
    let game = desktop.launch(&["play", "chart.json", "--record", "run.blr", "--exit"]);
    desktop.wait_for_title("Playing");
    desktop.xdotool(&["key", "j", "j", "t", "f", "grave"]);
    game.finish().exits(0);
    let replay: Value = serde_json::from_str(&desktop.sandbox.read("run.blr")).unwrap();
    assert_eq!(
        replay["inputs"].as_array().unwrap().iter().map(|row| &row[1]).collect::<Vec<_>>(),
        ["air", "air"]
    );
}

#[test]
fn the_tutorial_cannot_be_failed_and_a_copy_of_it_can() {
    let desktop = Desktop::start();
    let copy = repo("beatmaps/tutorial");
    let flags = ["--mods", "sudden-death", "--rate", "2", "--exit"];
    let started = Instant::now();
    assert_eq!(desktop.run(&[&["play", copy.to_str().unwrap()], &flags[..]].concat()).json()["failed"], true);
    let failed_after = started.elapsed();

    let _game = desktop.launch(&[&["play", "tutorial"], &flags[..]].concat());
    desktop.wait_for_title("Playing");
    std::thread::sleep(failed_after);
    assert!(desktop.wait_for_title("").contains("Playing"));
}
