//! `--level` and `--converter`, in the commands and on the boards.

use serde_json::{Value, json};

use crate::support::{Finished, Sandbox, repo};

const HARD: &str = "polar-rush --difficulty Hard";

fn run(sandbox: &Sandbox, line: &str) -> Finished {
    sandbox.run(&line.split_whitespace().collect::<Vec<_>>())
}

/// Records perfect inputs for the map and flags in `map`.
fn record(sandbox: &Sandbox, map: &str, file: &str) {
    sandbox.write("inputs.csv", run(sandbox, &format!("autoplay {map}")).exits(0).stdout);
    let result = run(sandbox, &format!("judge {map} --inputs inputs.csv --json --record {file}")).json();
    assert_eq!(result["grade"], "SS", "{map}");
}

fn with_copy(from: &str, to: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(to, std::fs::read(repo(from)).unwrap());
    sandbox
}

#[test]
fn a_level_is_an_easier_chart_of_the_same_map_and_says_so() {
    let sandbox = Sandbox::new();
    let [whole, easy] =
        ["", "--level easy"].map(|flag| run(&sandbox, &format!("convert {HARD} {flag}")).json());
    assert_eq!((whole.get("level"), &easy["level"], &easy["song"]), (None, &json!("easy"), &whole["song"]));
    assert!(easy["stars"].as_f64() < whole["stars"].as_f64());

    let summary = run(&sandbox, &format!("inspect {HARD} --level easy")).exits(0).stdout;
    assert!(summary.contains("level       easy"), "{summary}");
    run(&sandbox, &format!("overview {HARD} --level easy -o easy.svg")).exits(0);
    assert!(sandbox.read("easy.svg").contains("Easy level of Hard"));
}

#[test]
fn a_map_that_is_as_easy_is_left_as_it_is_with_a_note() {
    let sandbox = Sandbox::new();
    let asked = run(&sandbox, "convert tutorial --level hard");
    assert!(asked.stderr.contains("left as it is"), "{asked:?}");
    assert_eq!(asked.json(), run(&sandbox, "convert tutorial").json());
}

#[test]
fn every_command_refuses_a_level_of_a_chart_and_a_converter_that_there_is_not() {
    let sandbox = with_copy("tests/fixtures/maps/every-shape.json", "chart.json");
    for command in ["inspect", "convert", "overview -o a.svg", "check", "autoplay", "judge --inputs -"] {
        run(&sandbox, &format!("{command} chart.json --level easy")).refuses(&["chart.json", "--level"]);
        run(&sandbox, &format!("{command} tutorial --converter 9")).refuses(&["no converter 9"]);
        run(&sandbox, &format!("{command} tutorial --converter 1 --level easy")).refuses(&["no levels"]);
    }
}

#[test]
fn check_takes_the_level_of_each_map_and_a_folders_charts_as_they_are() {
    let sandbox = with_copy("tests/fixtures/maps/crafted-unfair.osu", "maps/unfair.osu");
    run(&sandbox, "convert maps/unfair.osu -o maps/unfair.json").exits(0);
    let report = run(&sandbox, "check maps --level hard").exits(1).stdout;
    assert!(report.contains("unfair.json") && report.contains("checked 2 maps"), "{report}");
    assert_eq!(run(&sandbox, "check polar-rush --level easy --json").json()["maps"], 3);
}

/// The replay was recorded by the release that had only converter 1.
#[test]
fn verify_converts_a_released_replays_map_with_its_own_converter() {
    let sandbox = with_copy("tests/fixtures/maps/every-shape.osu", "maps/map.osu");
    let released = std::fs::read_to_string(repo("tests/golden/classic/converter-1.blr")).unwrap();
    sandbox.write("run.blr", &released);
    run(&sandbox, "verify run.blr --maps maps").exits(0);
    let report = run(&sandbox, "verify run.blr --maps maps --converter 2").exits(1).stdout;
    assert!(report.contains("was number 1 and is number 2"), "{report}");
    run(&sandbox, "verify run.blr --maps maps --level easy").refuses(&["run.blr", "--converter 2"]);
    run(&sandbox, "verify run.blr --maps maps --converter 9").refuses(&["no converter 9"]);

    sandbox.write("later.blr", released.replace("\"converter\": 1", "\"converter\": 9"));
    run(&sandbox, "verify later.blr").exits(0);
    let finished = run(&sandbox, "verify later.blr run.blr --maps maps");
    assert!(finished.stdout.contains("1 passed"), "{finished:?}");
    finished.refuses(&["later.blr", "converter 9", "update Beatlane"]);
}

#[test]
fn verify_converts_a_levels_map_at_that_level() {
    let sandbox = with_copy("beatmaps/polar-rush/hard.osu", "maps/map.osu");
    record(&sandbox, "maps/map.osu --level easy --mods simple,mirror", "run.blr");
    run(&sandbox, "verify run.blr --maps maps").exits(0);
    run(&sandbox, "verify run.blr --maps maps --converter 2").exits(0);
    let report = run(&sandbox, "verify run.blr --maps maps --level normal").exits(1).stdout;
    assert!(report.contains("at the level easy") && report.contains("at the level normal"), "{report}");
}

#[test]
fn each_level_ranks_by_itself_and_both_converters_rank_together() {
    let sandbox = Sandbox::new();
    for (player, flag) in
        [("Ann", "--level easy"), ("Bo", "--level normal"), ("Cy", "--converter 1"), ("Di", "")]
    {
        record(&sandbox, &format!("{HARD} {flag}"), &format!("{player}.blr"));
    }
    run(&sandbox, "import Ann.blr Bo.blr Cy.blr Di.blr").exits(0);
    let mut scores = run(&sandbox, "scores --json").json().as_array().unwrap().clone();
    scores.sort_by_key(|score| score["player"].to_string());
    let column = |key: &str| scores.iter().map(|score| score[key].clone()).collect::<Vec<Value>>();
    assert_eq!(json!(column("level")), json!(["easy", "normal", null, null]));
    assert_eq!(column("older_conversion"), [false, false, true, false]);
    assert!([[1, 1, 1, 2], [1, 1, 2, 1]].iter().any(|ranks| column("rank") == ranks));
    let hash = run(&sandbox, &format!("inspect {HARD} --json")).json()["source_hash"].take();
    assert_eq!(column("source_hash"), vec![hash; 4]);

    assert!(run(&sandbox, "scores").stdout.contains("[Easy level of Hard] (by Ann)"));
    assert!(
        run(&sandbox, "scores --csv").stdout.lines().any(|row| row.ends_with(",normal,1.0,all-perfect,"))
    );
}
