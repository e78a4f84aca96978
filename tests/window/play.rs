//! A play from start to finish, by real keys.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::desktop::{Desktop, wait_for};
use crate::support::repo;

/// A crafted map over a bundled song, with a minion every 100 ms in each lane. Any press while they pass is a
/// hit, so the test needs no timing of its own.
fn write_map(desktop: &Desktop, audio: &[u8]) {
    let objects: String = (0..30).map(|step| format!("0,192,{},1,0\n", 1000 + 100 * step)).collect();
    let header =
        "osu file format v14\n[General]\nAudioFilename: Song.OGG\n[Metadata]\nTitle:Keys\nTags:crafted";
    desktop.sandbox.write("set/map.osu", format!("{header}\n[TimingPoints]\n0,400\n[HitObjects]\n{objects}"));
    desktop.sandbox.write("set/song.ogg", audio);
}

fn write_chart(desktop: &Desktop, objects: Value) {
    desktop.sandbox.write(
        "chart.json",
        json!({"format": "beatlane-chart", "version": 1, "objects": objects}).to_string(),
    );
}

fn replay(desktop: &Desktop) -> Value {
    serde_json::from_str(&desktop.sandbox.read("run.blr")).unwrap()
}

#[test]
fn keys_play_a_song_and_the_replay_verifies_with_the_score_that_was_shown() {
    let desktop = Desktop::start();
    write_map(&desktop, &std::fs::read(repo("beatmaps/tidepool/song.ogg")).unwrap());
    let game = desktop.launch(&["play", "set", "--mods", "no-fail", "--record", "run.blr"]);
    desktop.wait_for_title("Playing");
    wait_for("the end of the song", || {
        desktop.xdotool(&["key", "--delay", "30", "f", "j", "a", "semicolon", "click", "1", "click", "3"]);
        desktop.sandbox.path("run.blr").exists().then_some(())
    });
    let shown = desktop.wait_for_title("Results");
    wait_for("Enter to leave the results", || {
        desktop.key("Return");
        desktop.window().is_none().then_some(())
    });
    assert_eq!(game.finish().exits(0).stderr, "");

    let result = replay(&desktop)["result"].take();
    assert!(shown.trim().ends_with(&format!("score {}", result["score"])), "{shown} is not {result}");
    assert!(result["perfect"].as_u64().unwrap() + result["great"].as_u64().unwrap() >= 10, "{result}");
    desktop.sandbox.run(&["verify", "run.blr"]).exits(0);

    let rows = replay(&desktop)["inputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{},{},{}\n", row[0], row[1], row[2]))
        .collect::<String>();
    let judged = desktop
        .sandbox
        .run_with_stdin(&["judge", "set", "--mods", "no-fail", "--inputs", "-", "--json"], &rows);
    assert_eq!(judged.json(), result);
}

#[test]
fn a_pause_keeps_a_hold_that_is_taken_up_again() {
    let desktop = Desktop::start();
    let heads: Vec<_> = (0..30)
        .map(|step| json!({"kind": "note_sheet", "lane": "air", "time": 100 * step, "end": 4000}))
        .collect();
    write_chart(&desktop, heads.into());
    let game = desktop.launch(&["play", "chart.json", "--record", "run.blr", "--exit"]);
    desktop.wait_for_title("Playing");
    sleep(Duration::from_millis(3600));
    desktop.xdotool(&["keydown", "f", "sleep", "0.1", "key", "Escape", "sleep", "0.1", "keyup", "f"]);
    desktop.wait_for_title("Paused");
    desktop.xdotool(&["key", "j", "keydown", "d", "key", "Escape"]);
    game.finish().exits(0);

    let replay = replay(&desktop);
    assert_eq!(replay["inputs"].as_array().unwrap().len(), 1, "keys in a pause are not judged");
    let is_kept_tail = |judgement: &&Value| judgement["tail"] == true && judgement["outcome"] == "perfect";
    assert_eq!(replay["judgements"].as_array().unwrap().iter().filter(is_kept_tail).count(), 1);
}

#[test]
fn a_retry_starts_afresh_and_no_health_fails() {
    let desktop = Desktop::start();
    write_chart(
        &desktop,
        (0..6).map(|step| json!({"kind": "boss_attack", "lane": "air", "time": 1000 + step})).collect(),
    );
    let game = desktop.launch(&["play", "chart.json", "--exit"]);
    desktop.wait_for_title("Playing");
    desktop.xdotool(&["key", "j", "Escape"]);
    desktop.wait_for_title("Paused");
    desktop.xdotool(&["key", "Down", "Return"]);
    let result = game.finish().json();
    assert_eq!([&result["grade"], &result["miss"], &result["stray"]], [&json!("F"), &json!(5), &json!(0)]);
}

#[test]
fn a_quick_retry_keeps_the_failed_play_and_quitting_leaves_a_script_no_result() {
    let desktop = Desktop::start();
    write_chart(&desktop, json!([{"kind": "minion", "lane": "air", "time": 0}]));
    let game = desktop.launch(&["play", "chart.json", "--mods", "sudden-death"]);
    desktop.wait_for_title("Failed");
    desktop.key("grave");
    desktop.wait_for_title("Playing");
    drop(game);
    assert_eq!(desktop.sandbox.run(&["scores", "--json"]).json().as_array().unwrap().len(), 1);

    let game = desktop.launch(&["play", "tutorial", "--exit"]);
    desktop.wait_for_title("Playing");
    desktop.key("Escape");
    desktop.wait_for_title("Paused");
    desktop.xdotool(&["key", "Up", "Return"]);
    game.finish().refuses(&["no result"]);
}

#[test]
fn with_no_sound_device_and_undecodable_audio_it_says_so_and_plays() {
    let mut desktop = Desktop::start();
    desktop.stop_sound();
    write_map(&desktop, b"this is no sound at all");
    let finished =
        desktop.run(&["play", "set", "--auto", "--from", "3500", "--mods", "double-time", "--exit"]);
    for words in ["no sound device", "Song.OGG", "hit sounds only"] {
        assert!(finished.stderr.contains(words), "{finished:?}");
    }
    let result = finished.json();
    assert_eq!([&result["grade"], &result["perfect"]], [&json!("SS"), &json!(10)]);
}
