//! Arcade's own keys, in a real window.

use serde_json::{Value, json};

use crate::desktop::{Desktop, wait_for};

#[test]
fn the_rewind_key_takes_the_song_back_and_the_replay_verifies() {
    let desktop = Desktop::start();
    // Ghosts cost nothing, and the time bar holds its first second after twelve.
    let ghosts: Vec<_> =
        (0..15).map(|step| json!({"kind": "ghost", "lane": "air", "time": 1000 * step})).collect();
    desktop.sandbox.write(
        "chart.json",
        json!({"format": "beatlane-chart", "version": 1, "objects": ghosts}).to_string(),
    );
    let game = desktop.launch(&[
        "play",
        "chart.json",
        "--mods",
        "arcade,double-time",
        "--record",
        "run.blr",
        "--exit",
    ]);
    desktop.wait_for_title("Playing");
    wait_for("the end of the song", || {
        desktop.xdotool(&["key", "r", "sleep", "0.2"]);
        desktop.sandbox.path("run.blr").exists().then_some(())
    });
    let result = game.finish().json();
    assert_eq!(result["arcade"]["rewinds"], 1);
    desktop.sandbox.run(&["verify", "run.blr"]).exits(0);

    // The keys after the rewind are stamped by the song's clock, so they show that it went back too.
    let replay: Value = serde_json::from_str(&desktop.sandbox.read("run.blr")).unwrap();
    let times: Vec<_> =
        replay["inputs"].as_array().unwrap().iter().map(|row| row[0].as_f64().unwrap()).collect();
    assert!(
        times.windows(3).any(|rows| rows[1] < rows[0] && rows[1] < rows[2] && rows[2] < rows[0]),
        "{times:?}"
    );
}

#[test]
fn a_journey_that_starts_on_a_level_goes_on_at_it() {
    let desktop = Desktop::start();
    let settings = "[progress]\nfirst_run = false\n[play]\nmodifiers = [\"arcade\", \"autoplay\"]\n";
    desktop.sandbox.write("home/settings.toml", settings);
    let notes: String = (0..40).map(|note| format!("0,0,{},1,0\n", 500 + note * 100)).collect();
    let head = "osu file format v14\n[Metadata]\nTitle:Quartz\n[TimingPoints]\n500,400\n[HitObjects]\n";
    desktop.sandbox.write("set/map.osu", format!("{head}{notes}"));
    let _game = desktop.launch(&["set/map.osu", "--level", "easy"]);
    desktop.wait_for_title("Song select: Quartz [Easy level");
    for (keys, title) in [
        ("F6 Return", "Journey - song 1 of 3"),
        ("Return", "Journey - song 2 of 3"),
        ("Return", "[Easy level of Hard]"),
    ] {
        keys.split(' ').for_each(|key| desktop.key(key));
        desktop.wait_for_title(title);
    }
}

#[test]
fn a_journey_goes_from_song_select_to_its_next_choice_and_saves_its_stage() {
    let desktop = Desktop::start();
    let settings = "[progress]\nfirst_run = false\n[play]\nmodifiers = [\"arcade\", \"autoplay\"]\n";
    desktop.sandbox.write("home/settings.toml", settings);
    desktop
        .sandbox
        .write("set/map.osu", "osu file format v14\n[Metadata]\nTitle:Quartz\n[HitObjects]\n0,0,500,1,0\n");
    desktop.sandbox.run(&["import", "set"]).exits(0);
    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select");
    for (keys, title) in [
        ("q u a r t z", "Quartz"),
        ("F6 Return", "Journey - song 1 of 3"),
        ("Return", "Journey - song 2 of 3"),
        ("Escape", "give up?"),
        ("Down Return", "Playing"),
    ] {
        keys.split(' ').for_each(|key| desktop.key(key));
        desktop.wait_for_title(title);
    }
    assert!(desktop.sandbox.run(&["verify", "home/replays"]).exits(0).stdout.contains("1 passed"));
}
