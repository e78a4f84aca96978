//! A play from start to finish, by real keys.

use serde_json::{Value, json};

use crate::desktop::{Desktop, Game, wait_for};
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

fn song() -> Vec<u8> {
    std::fs::read(repo("beatmaps/tidepool/song.ogg")).unwrap()
}

/// Its music starts at zero, and tells a test how far the play has come.
pub fn write_chart(desktop: &Desktop, objects: Value) {
    let chart =
        json!({"format": "beatlane-chart", "version": 1, "song": {"audio": "song.ogg"}, "objects": objects});
    desktop.sandbox.write("chart.json", chart.to_string());
    desktop.sandbox.write("song.ogg", song());
}

/// Once this returns, a jump strikes a saw blade and fails the play, at any moment of half a minute.
fn play_under_saw_blades(desktop: &Desktop, flags: &[&str]) -> Game {
    let saw_blade = |step| json!({"kind": "saw_blade", "lane": "air", "time": 100 * step});
    write_chart(desktop, (0..300).map(saw_blade).collect());
    let game = desktop.launch(&[&["play", "chart.json", "--mods", "sudden-death"], flags].concat());
    desktop.listen().wait_for_sound(300);
    game
}

fn kept_plays(desktop: &Desktop) -> usize {
    desktop.sandbox.run(&["scores", "--json"]).json().as_array().unwrap().len()
}

fn replay(desktop: &Desktop) -> Value {
    serde_json::from_str(&desktop.sandbox.read("run.blr")).unwrap()
}

#[test]
fn keys_play_a_song_and_the_replay_verifies_with_the_score_that_was_shown() {
    let desktop = Desktop::start();
    write_map(&desktop, &song());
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
    // The lamp follows from the result, and is not stored with it.
    let mut judged = judged.json();
    assert!(judged.as_object_mut().unwrap().remove("lamp").is_some());
    assert_eq!(judged, result);
}

#[test]
fn a_pause_keeps_a_hold_that_is_taken_up_again() {
    let desktop = Desktop::start();
    let heads: Vec<_> = (0..30)
        .map(|step| json!({"kind": "note_sheet", "lane": "air", "time": 200 * step, "end": 6500}))
        .collect();
    write_chart(&desktop, heads.into());
    let game = desktop.launch(&["play", "chart.json", "--record", "run.blr", "--exit"]);
    desktop.listen().wait_for_sound(300);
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
        (0..6).map(|step| json!({"kind": "boss_attack", "lane": "air", "time": 60_000 + step})).collect(),
    );
    let game = desktop.launch(&["play", "chart.json", "--exit"]);
    desktop.wait_for_title("Playing");
    desktop.xdotool(&["key", "j", "Escape"]);
    desktop.wait_for_title("Paused");
    desktop.xdotool(&["key", "Down", "Return"]);
    desktop.wait_for_title("Playing");
    desktop.key("space");
    let result = game.finish().json();
    assert_eq!([&result["grade"], &result["miss"], &result["stray"]], [&json!("F"), &json!(5), &json!(0)]);
}

#[test]
fn a_quick_retry_keeps_the_failed_play() {
    let desktop = Desktop::start();
    let _game = play_under_saw_blades(&desktop, &[]);
    desktop.xdotool(&["key", "f", "grave"]);
    wait_for("the failed play to be kept", || (kept_plays(&desktop) == 1).then_some(()));
    desktop.wait_for_title("Playing");
}

#[test]
fn the_music_fades_when_a_press_fails_the_play() {
    let desktop = Desktop::start();
    let _game = play_under_saw_blades(&desktop, &[]);
    desktop.key("f");
    desktop.wait_for_title("Results");
    assert!(desktop.listen().wait_for_silence(1000) < 10_000, "the song plays on under the results");
}

#[test]
fn closing_the_window_keeps_a_play_that_has_ended_and_no_other() {
    let desktop = Desktop::start();
    let game = play_under_saw_blades(&desktop, &["--record", "run.blr"]);
    desktop.close_window();
    game.finish().exits(0);
    assert!(kept_plays(&desktop) == 0 && !desktop.sandbox.path("run.blr").exists());

    let game = play_under_saw_blades(&desktop, &["--record", "run.blr", "--exit"]);
    desktop.key("f");
    desktop.wait_for_title("Failed");
    desktop.close_window();
    let (result, mut stored) = (game.finish().json(), replay(&desktop)["result"].take());
    stored["lamp"] = json!("failed");
    assert_eq!((&result["failed"], &result), (&json!(true), &stored));
    assert_eq!(kept_plays(&desktop), 1);
}

#[test]
fn a_practice_loop_comes_round_until_it_is_switched_off() {
    let desktop = Desktop::start();
    write_chart(&desktop, json!([{"kind": "ghost", "lane": "air", "time": 60_000}]));
    let mut ear = desktop.listen();
    let game = desktop.launch(&["play", "chart.json", "--from", "0", "--exit"]);
    ear.wait_for_sound(1200);
    desktop.key("bracketright");
    // Each round has a lead-in before the song's start. The key began the first, and the loop the second.
    for _ in 0..2 {
        ear.wait_for_silence(1500);
        ear.wait_for_sound(500);
    }
    desktop.xdotool(&["key", "bracketright", "space"]);
    game.finish().exits(0);
}

#[test]
fn a_storyboard_sound_that_is_under_way_is_heard_from_the_middle() {
    let desktop = Desktop::start();
    let map = "osu file format v14\n[Events]\nSample,0,0,\"long.ogg\"\n[HitObjects]\n0,0,200000,1,0\n";
    desktop.sandbox.write("set/map.osu", map);
    desktop.sandbox.write("set/long.ogg", song());
    let _game = desktop.launch(&["play", "set", "--from", "10000"]);
    desktop.listen().wait_for_sound(1000);
}

#[test]
fn the_replay_viewer_pauses_jumps_and_changes_speed() {
    let desktop = Desktop::start();
    write_chart(&desktop, json!([{"kind": "ghost", "lane": "air", "time": 60_000}]));
    desktop
        .sandbox
        .run_with_stdin(&["judge", "chart.json", "--inputs", "-", "--record", "run.blr"], "")
        .exits(0);
    let game = desktop.launch(&["watch", "run.blr"]);
    desktop.wait_for_title("Watching");
    desktop.key("space");
    let mut title = desktop.wait_for_title("paused at");
    while !title.contains("paused at -00:00:500") {
        desktop.key("Left");
        title = wait_for("a jump back", || desktop.title().filter(|new| *new != title));
    }
    for (key, title) in
        [("Up", "1.25×"), ("Right", "00:04:500"), ("Right", "00:09:500"), ("Left", "00:04:500")]
    {
        desktop.key(key);
        desktop.wait_for_title(title);
    }
    desktop.key("Escape");
    game.finish().exits(0);
}

#[test]
fn quitting_leaves_a_script_no_result() {
    let desktop = Desktop::start();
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

#[test]
fn one_song_or_one_screenshot_opens_no_database() {
    let desktop = Desktop::start();
    write_chart(&desktop, json!([{"kind": "minion", "lane": "air", "time": 200}]));
    desktop.run(&["screenshot", "chart.json", "--at", "0", "-o", "shot.png"]).exits(0);
    desktop.run(&["play", "chart.json", "--auto", "--exit"]).exits(0);
    assert!(
        desktop.sandbox.path("home/replays").exists() && !desktop.sandbox.path("home/library.db").exists()
    );
    assert_eq!(kept_plays(&desktop), 1);
}
