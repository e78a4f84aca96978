//! Arcade through `autoplay`, `judge` and `verify`.

use serde_json::Value;

use crate::support::{Sandbox, repo};

const SONG: [&str; 5] = ["tidepool", "--difficulty", "normal", "--mods", "arcade"];

fn autoplay(sandbox: &Sandbox, options: &[&str]) -> String {
    sandbox.run(&[&["autoplay"][..], &SONG, options].concat()).exits(0).stdout
}

fn judge(sandbox: &Sandbox, inputs: &str, options: &[&str]) -> Value {
    sandbox
        .run_with_stdin(&[&["judge", "--inputs", "-", "--json"][..], &SONG, options].concat(), inputs)
        .json()
}

fn golden(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(repo(&format!("tests/golden/arcade/{name}.blr"))).unwrap()).unwrap()
}

#[test]
fn the_goldens_verify_and_hold_a_rewind_a_wormhole_and_a_carried_state() {
    let verified = Sandbox::new().run(&["verify".as_ref(), repo("tests/golden/arcade").as_os_str()]).exits(0);
    assert!(verified.stdout.contains("4 passed"), "{verified:?}");
    assert_eq!(golden("rewind")["result"]["arcade"]["rewinds"], 1);
    assert_eq!(golden("wormhole")["result"]["arcade"]["wormholes"], 2);
    assert_eq!(golden("journey-stage")["modifiers"]["arcade"]["carried"]["stages"], 1);
    assert_ne!(golden("imperfect")["result"]["damage"], 0);
}

#[test]
fn autoplay_is_unhurt_with_any_seed_and_its_replay_verifies() {
    let sandbox = Sandbox::new();
    let scores = [&[][..], &["--seed", "1"], &["--seed", "18446744073709551615"]].map(|seed| {
        let result = judge(&sandbox, &autoplay(&sandbox, seed), &[seed, &["--record", "run.blr"]].concat());
        assert_eq!([&result["ruleset"], &result["grade"]], ["arcade", "SS"]);
        assert_eq!([&result["damage"], &result["arcade"]["bosses"]], [0, 2]);
        assert!(seed.last().is_none_or(|seed| result["arcade"]["seed"] == seed.parse::<u64>().unwrap()));
        sandbox.run(&["verify", "run.blr"]).exits(0);
        result["score"].as_u64()
    });
    assert!(scores[0] != scores[1] && scores[1] != scores[2], "{scores:?}");
}

#[test]
fn the_default_seed_is_in_the_result_and_gives_the_same_play() {
    let sandbox = Sandbox::new();
    let inputs = autoplay(&sandbox, &[]);
    let result = judge(&sandbox, &inputs, &[]);
    assert_eq!(judge(&sandbox, &inputs, &["--seed", &result["arcade"]["seed"].to_string()]), result);
}

#[test]
fn the_summary_tells_of_arcade_too() {
    let sandbox = Sandbox::new();
    let args = [&["judge", "--inputs", "-", "--seed", "5"][..], &SONG].concat();
    let summary = sandbox.run_with_stdin(&args, &autoplay(&sandbox, &["--seed", "5"])).exits(0).stdout;
    assert!(summary.contains("seed      5\n") && summary.contains("bosses    2 beaten"), "{summary}");
}

#[test]
fn a_rewind_row_starts_an_earlier_segment_that_mends_a_lapse() {
    let sandbox = Sandbox::new();
    let inputs = autoplay(&sandbox, &[]);
    let rows = |from: f64, to: f64| -> String {
        let is_within =
            |row: &&str| row.split(',').next().unwrap().parse().is_ok_and(|time| (from..to).contains(&time));
        inputs.lines().filter(is_within).flat_map(|row| [row, "\n"]).collect()
    };
    let lapse = rows(0.0, 57_500.0) + "57500,air,release\n57500,ground,release\n";
    assert_ne!(judge(&sandbox, &(lapse.clone() + &rows(60_000.0, 1e9)), &[])["miss"], 0);
    let mended = judge(&sandbox, &(lapse + "60000,rewind,press\n" + &rows(55_000.0, 1e9)), &[]);
    assert_eq!([&mended["miss"], &mended["arcade"]["rewinds"]], [0, 1]);
}

#[test]
fn verify_notices_another_seed_or_area_and_names_what_differs() {
    let sandbox = Sandbox::new();
    for (pointer, number, figure) in [
        ("/modifiers/seed", 8, "arcade.seed"),
        ("/modifiers/arcade/areas/aurora/reward_percent", 300, "arcade.bonus"),
    ] {
        let mut replay = golden("rewind");
        *replay.pointer_mut(pointer).unwrap() = number.into();
        sandbox.write("changed.blr", replay.to_string());
        let verified = sandbox.run(&["verify", "changed.blr"]).exits(1);
        assert!(verified.stdout.contains(figure), "{verified:?}");
    }
}

#[test]
fn classic_has_neither_the_keys_nor_the_figures_of_arcade() {
    let sandbox = Sandbox::new();
    let classic = |inputs| {
        sandbox.run_with_stdin(&[&["judge", "--inputs", "-", "--json"], &SONG[..3]].concat(), inputs)
    };
    assert_eq!(classic("5000,air,press\n").json().get("arcade"), None);
    classic("20000,rewind,press\n").refuses(&["--mods arcade"]);
}
