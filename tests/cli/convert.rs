//! `inspect`, `convert`, `check` and `overview`.

use std::fs;

use resvg::usvg::roxmltree::Document;
use serde_json::json;

use crate::support::{Sandbox, repo};

/// A sandbox with the fixtures in `maps/`.
fn with_maps() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["every-shape", "bad-lines", "crafted-unfair"] {
        sandbox.write(
            &format!("maps/{name}.osu"),
            fs::read(repo(&format!("tests/fixtures/maps/{name}.osu"))).unwrap(),
        );
    }
    sandbox
}

#[test]
fn inspect_prints_the_map_as_it_was_read() {
    let sandbox = with_maps();
    let map = sandbox.run(&["inspect", "maps/every-shape.osu", "--json"]).json();
    assert_eq!((&map["title"], &map["mode"]), (&json!("Re:Start // Again"), &json!("standard")));
    assert_eq!(
        map["objects"][3],
        json!({"kind": "slider", "time": 3000.0, "end": 4001.0, "spans": 2, "line": 35})
    );
    assert_eq!(sandbox.run(&["inspect", "maps/bad-lines.osu", "--json"]).json()["warnings"][0]["line"], 4);
    assert!(
        sandbox
            .run(&["inspect", "maps/every-shape.osu"])
            .exits(0)
            .stdout
            .contains("5 circles, 2 sliders, 1 spinner")
    );
}

/// The golden changes only with the converter. It shows that every platform gives the same chart.
#[test]
fn convert_gives_the_golden_chart() {
    let sandbox = with_maps();
    let golden = fs::read_to_string(repo("tests/fixtures/maps/every-shape.json")).unwrap();
    assert_eq!(sandbox.run(&["convert", "maps/every-shape.osu", "--converter", "1"]).exits(0).stdout, golden);
    sandbox.run(&["convert", "maps/every-shape.osu", "--converter", "1", "-o", "chart.json"]).exits(0);
    assert_eq!(sandbox.run(&["convert", "chart.json"]).exits(0).stdout, golden);
    sandbox.run(&["inspect", "chart.json"]).refuses(&["chart.json", "no beatmap"]);
}

#[test]
fn a_map_with_no_objects_converts_to_an_empty_chart_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("new.osu", "osu file format v14\n[HitObjects]\n");
    let finished = sandbox.run(&["convert", "new.osu"]);
    assert!(finished.stderr.contains("no objects"));
    assert_eq!(finished.json()["objects"], json!([]));
    sandbox.run(&["overview", "new.osu", "-o", "new.png"]).exits(0);
}

#[test]
fn a_crafted_copy_converts_to_the_same_objects() {
    let sandbox = Sandbox::new();
    let song = ["convert", "neon-overdrive", "--difficulty", "hard.osu"];
    sandbox.run(&[&song[..], &["--to-crafted", "-o", "copy.osu"]].concat()).exits(0);
    assert_eq!(sandbox.run(&["convert", "copy.osu"]).json()["objects"], sandbox.run(&song).json()["objects"]);
    sandbox.run(&["check", "copy.osu", "--deny-warnings"]).exits(0);
}

#[test]
fn convert_never_replaces_its_own_source() {
    let sandbox = with_maps();
    let before = sandbox.read("maps/every-shape.osu");
    sandbox
        .run(&["convert", "maps/every-shape.osu", "--to-crafted", "-o", "./maps/every-shape.osu"])
        .refuses(&["lost"]);
    assert_eq!(sandbox.read("maps/every-shape.osu"), before);
}

#[test]
fn a_crafted_copy_replaces_only_an_unedited_one() {
    let sandbox = with_maps();
    let craft = |map, output| sandbox.run(&["convert", map, "--to-crafted", "-o", output]);
    craft("maps/bad-lines.osu", "copy.osu").exits(0);
    craft("maps/every-shape.osu", "copy.osu").exits(0);
    let edited = sandbox.read("copy.osu").replace(",13000,", ",13500,");
    sandbox.write("copy.osu", &edited);
    for output in ["copy.osu", "maps/bad-lines.osu"] {
        craft("maps/every-shape.osu", output).refuses(&[output, "lost", "delete"]);
    }
    assert_eq!(sandbox.read("copy.osu"), edited);
}

#[test]
fn convert_explains_each_object() {
    let text = with_maps()
        .run(&["convert", "maps/every-shape.osu", "--converter", "1", "--explain"])
        .exits(0)
        .stdout;
    assert!(
        text.lines()
            .any(|row| row.starts_with("00:06:500  mini_boss") && row.ends_with("line 38    A spinner")),
        "{text}"
    );
}

#[test]
fn check_prints_as_a_compiler_does() {
    let text = with_maps().run(&["check", "maps/crafted-unfair.osu"]).exits(1).stdout;
    let expected = "crafted-unfair.osu:13: error: 00:01:040 - this ground minion comes only 40 ms after \
        the ground minion at 00:01:000 (fair play, rule 1)\n  fix: keep presses";
    assert!(
        text.contains(expected) && text.ends_with("checked 1 map: 2 fair-play errors, 0 warnings\n"),
        "{text}"
    );
}

#[test]
fn warnings_fail_a_check_only_on_request() {
    let sandbox = with_maps();
    assert!(
        sandbox.run(&["check", "maps/bad-lines.osu"]).exits(0).stdout.contains("bad-lines.osu:14: warning:")
    );
    sandbox.run(&["check", "maps/bad-lines.osu", "--deny-warnings"]).exits(1);
}

#[test]
fn check_reports_each_bad_storyboard_line_once() {
    let sandbox = Sandbox::new();
    let map = "[Events]\n0,0\nSprite,Top,Centre,a.png,0,0\n[TimingPoints]\n0,500\n[HitObjects]\n0,0,0,1,0";
    sandbox.write("set/a.osu", map);
    sandbox.write("set/b.osu", map.replace("Top", "Pass"));
    sandbox.write("set/set.osb", "[Events]\nSprite,Pass,Centre,a.png,0,0\n Q,0,0,1");
    let text = sandbox.run(&["check", "--no-media", "set"]).exits(0).stdout;
    assert_eq!(
        ["a.osu:3: warning", "b.osu:3", "set.osb:3: warning"].map(|place| text.matches(place).count()),
        [1, 0, 1]
    );
    assert!(
        sandbox
            .run(&["check", "--no-media", "set", "--difficulty", "B.osu"])
            .exits(0)
            .stdout
            .contains("checked 1 map")
    );
}

#[test]
fn check_goes_on_past_an_unreadable_file_in_a_folder() {
    let sandbox = with_maps();
    sandbox.write("maps/a/page.osu", "<html>");
    let report: serde_json::Value =
        serde_json::from_str(&sandbox.run(&["check", "--no-media", ".", "--json"]).exits(2).stdout).unwrap();
    assert_eq!(
        ["maps", "errors", "warnings", "unreadable"].map(|key| report[key].as_u64().unwrap()),
        [3, 2, 9, 1]
    );
    let saw = report["problems"].as_array().unwrap().iter().find(|problem| problem["rule"] == 4).unwrap();
    assert_eq!(
        (&saw["line"], &saw["time"], &saw["editor_time"]),
        (&json!(15), &json!(62_100), &json!("01:02:100"))
    );
    sandbox.write("empty/readme.txt", "");
    sandbox.run(&["check", "empty"]).refuses(&["empty", "no .osu"]);
}

#[test]
fn an_overview_keeps_a_hostile_title_as_text_and_draws_every_object() {
    let sandbox = with_maps();
    let title = "</text><script>&\"'\u{1}\u{ffff}";
    sandbox.write(
        "odd.osu",
        sandbox
            .read("maps/every-shape.osu")
            .replace("Re:Start // Again", title)
            .replace("Every Shape", title),
    );
    sandbox.run(&["overview", "odd.osu", "-o", "odd.svg"]).exits(0);
    let svg = sandbox.read("odd.svg");
    let document = Document::parse(&svg).unwrap();
    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!(named("title").next().unwrap().text(), Some("Beatlane - </text><script>&\"'\u{fffd}\u{fffd}"));
    let (objects, legend) =
        (sandbox.run(&["convert", "odd.osu"]).json()["objects"].as_array().unwrap().len(), 13);
    assert_eq!((named("script").count(), named("use").count()), (0, objects + legend));
}

#[test]
fn an_overview_is_a_png_or_an_svg() {
    let sandbox = with_maps();
    sandbox.run(&["overview", "maps/every-shape.osu", "-o", "chart.PNG"]).exits(0);
    assert_eq!(resvg::tiny_skia::Pixmap::load_png(sandbox.path("chart.PNG")).unwrap().width(), 1600);
    sandbox
        .run(&["overview", "maps/every-shape.osu", "-o", "chart.jpg"])
        .refuses(&["chart.jpg", ".png or .svg"]);
}

#[test]
fn a_chart_of_weeks_still_has_an_overview_of_bounded_size() {
    let sandbox = Sandbox::new();
    sandbox.write("long.osu", "[TimingPoints]\n0,1\n[HitObjects]\n0,0,-2000000000,1,0\n0,0,2000000000,1,0");
    sandbox.run(&["overview", "long.osu", "-o", "long.svg"]).exits(0);
    assert!(sandbox.read("long.svg").len() < 3_000_000);
}
