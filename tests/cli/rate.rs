//! `--rate`: it changes no result, a replay stores it, and it has a board.

use serde_json::{Value, json};

use crate::support::Sandbox;

const SONG: [&str; 3] = ["tidepool", "--difficulty", "easy"];

fn record(sandbox: &Sandbox, file: &str, flags: &[&str]) -> Value {
    let inputs = sandbox.run(&[&["autoplay"], &SONG[..], flags].concat()).exits(0).stdout;
    let judge = [&["judge"], &SONG[..], &["--inputs", "-", "--json", "--record", file], flags].concat();
    sandbox.run_with_stdin(&judge, &inputs).json()
}

#[test]
fn each_rate_gives_the_same_result_on_a_board_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("home/replays/.keep", "");
    let plain = record(&sandbox, "home/replays/a.blr", &[]);
    for (name, rate) in [("b", "1.25"), ("c", "0.5"), ("d", "1")] {
        assert_eq!(record(&sandbox, &format!("home/replays/{name}.blr"), &["--rate", rate]), plain);
    }
    assert_eq!(sandbox.read("home/replays/a.blr"), sandbox.read("home/replays/d.blr"));
    sandbox.run(&["verify", "home/replays", "--bless"]).exits(0);

    // The second time they come from the database.
    for _ in 0..2 {
        let scores = sandbox.run(&["scores", "--json"]).json();
        let places =
            scores.as_array().unwrap().iter().map(|score| format!("{} {}", score["rate"], score["rank"]));
        let mut places: Vec<_> = places.collect();
        places.sort();
        assert_eq!(places, ["0.5 1", "1.0 1", "1.0 2", "1.25 1"]);
    }
    assert!(sandbox.run(&["scores"]).stdout.contains("(rate 1.25)"));
}

#[test]
fn a_rate_off_the_steps_or_beside_a_rate_modifier_is_refused_in_a_flag_and_in_a_replay() {
    let sandbox = Sandbox::new();
    let autoplay = |flags: &[&str]| sandbox.run(&[&["autoplay"], &SONG[..], flags].concat());
    for rate in ["1.23", "2.05", "-1", "fast"] {
        autoplay(&["--rate", rate]).refuses(&[rate, "steps of 0.05"]);
    }
    autoplay(&["--rate", "1.2", "--mods", "nightcore"]).refuses(&["1.20", "nightcore", "conflict"]);
    autoplay(&["--rate", "1", "--mods", "nightcore"]).exits(0);

    record(&sandbox, "run.blr", &["--mods", "nightcore"]);
    let mut replay: Value = serde_json::from_str(&sandbox.read("run.blr")).unwrap();
    for (rate, word) in [(1.2, "conflict"), (9.0, "no rate 9")] {
        replay["modifiers"]["rate"] = json!(rate);
        sandbox.write("edited.blr", replay.to_string());
        sandbox.run(&["import", "edited.blr"]).refuses(&["edited.blr", word]);
    }
}
