//! `autoplay` and `judge`.

use serde_json::{Value, json};

use crate::support::{Sandbox, repo};

const SONG: [&str; 3] = ["tidepool", "--difficulty", "hard"];

fn autoplay_then_judge(mods: &[&str], flags: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let inputs = sandbox.run(&[&["autoplay"], &SONG[..], mods].concat()).exits(0).stdout;
    let judged =
        sandbox.run_with_stdin(&[&["judge", "--inputs", "-"], &SONG[..], mods, flags].concat(), &inputs);
    assert!(!sandbox.path("home").exists(), "only the library commands touch the data folder");
    judged.exits(0).stdout
}

fn result(mods: &[&str]) -> Value {
    serde_json::from_str(&autoplay_then_judge(mods, &["--json"])).unwrap()
}

#[test]
fn autoplay_pipes_into_judge_with_any_modifier() {
    let plain = result(&[]);
    for mods in ["mirror", "simple", "strict,manual-fever,perfect"] {
        let result = result(&["--mods", mods]);
        assert_eq!((&result["grade"], &result["damage"]), (&json!("SS"), &json!(0)), "{mods}");
        assert_eq!(result["perfect"] == plain["perfect"], mods != "simple", "{mods}");
    }
    assert_eq!(
        result(&["--mods", "hidden,nightcore"])["score"],
        plain["score"].as_u64().unwrap() * 106 * 112 / 10_000
    );
}

#[test]
fn events_are_json_lines_that_add_up_to_the_result() {
    let text = autoplay_then_judge(&[], &["--events", "--json"]);
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (result, events) = lines.split_last().unwrap();
    assert_eq!(result["perfect"], events.iter().filter(|event| event["outcome"] == "perfect").count());
    assert_eq!(result["score"], events.last().unwrap()["score"]);
}

#[test]
fn a_chart_file_and_a_spreadsheet_give_the_documented_result() {
    let sandbox = Sandbox::new();
    let objects = json!([{"kind": "minion", "lane": "air", "time": 571}, {"kind": "minion", "lane": "ground", "time": 2000}]);
    sandbox.write(
        "chart.json",
        json!({"format": "beatlane-chart", "version": 1, "objects": objects}).to_string(),
    );
    let utf16 =
        "\u{feff}Time_ms\tAction\tState\r\n621,25\tAir\tPress\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("inputs.txt", utf16.collect::<Vec<_>>());
    assert_eq!(
        sandbox.run(&["judge", "chart.json", "--inputs", "inputs.txt", "--json"]).json(),
        json!({"ruleset": "classic", "rules": 1, "score": 150, "accuracy": 0.25, "grade": "D", "perfect": 0, "great": 1,
               "miss": 1, "stray": 0, "notes": 0, "hearts": 0, "combo": 0, "max_combo": 1, "health": 92, "damage": 8,
               "failed": false, "full_combo": false, "lamp": "finished"})
    );
}

#[test]
fn a_replay_needs_neither_its_map_nor_its_avatar() {
    let sandbox = Sandbox::new();
    sandbox.write("tank/avatar.toml", "version = 1\n[ability]\nmax_health = 5000\n");
    sandbox.write("map.osu", std::fs::read(repo("beatmaps/tidepool/easy.osu")).unwrap());
    let args = ["judge", "map.osu", "--inputs", "-", "--avatar", "tank", "--record", "run.blr", "--json"];
    assert_eq!(sandbox.run_with_stdin(&args, "").json()["failed"], false);
    std::fs::remove_dir_all(sandbox.path("tank")).unwrap();
    std::fs::remove_file(sandbox.path("map.osu")).unwrap();
    sandbox.run(&["verify", "run.blr"]).exits(0);
}
