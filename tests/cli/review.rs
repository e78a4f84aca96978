//! What CI does when a map changes, and the schemas of what it reads.

use std::fs;

use serde_json::{Value, json};

use crate::edits::{ghost_at, map, write_set};
use crate::support::{Finished, Sandbox, repo};

const EARLIER: &str = "0,0,2000,1,0,0:0:0:0:\n";

/// With a golden of autoplay, and one of a single press.
fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    write_set(&sandbox);
    fs::create_dir(sandbox.path("golden")).unwrap();
    let inputs = sandbox.run(&["autoplay", "set"]).exits(0).stdout;
    for (name, inputs) in [("golden/auto.blr", &*inputs), ("golden/own.blr", "4010,ground,press")] {
        sandbox.run_with_stdin(&["judge", "set", "--inputs", "-", "--record", name], inputs).exits(0);
    }
    sandbox
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn verify(sandbox: &Sandbox, flags: &[&str]) -> Finished {
    sandbox.run(&[&["verify", "golden", "--maps", "set"], flags].concat())
}

#[test]
fn a_changed_map_fails_is_compared_is_recorded_anew_and_passes() {
    let sandbox = recorded();
    verify(&sandbox, &[]).exits(0);
    assert_eq!(sandbox.run(&["diff", "golden/auto.blr", "set"]).exits(0).stdout, "the charts are the same\n");
    let [auto, own] = ["auto", "own"].map(|name| parsed(&sandbox.read(&format!("golden/{name}.blr"))));

    sandbox.write("set/map.osu", map(EARLIER));
    assert!(verify(&sandbox, &[]).exits(1).stderr.contains("--rerecord"));
    let report = parsed(&verify(&sandbox, &["--json"]).exits(1).stdout);
    assert_eq!(
        [&report["replays"], &report["failed"], &report["cases"][0]["status"]],
        [&json!(2), &json!(2), &json!("failed")]
    );
    let change = &report["cases"][0]["failures"][0]["changes"][0];
    assert_eq!(
        [&change["editor_time"], &change["change"], &change["line"]],
        [&json!("00:02:000"), &json!("added"), &json!(13)]
    );

    let text = sandbox.run(&["diff", "golden/auto.blr", "set", "-o", "changes.svg"]).exits(1).stdout;
    assert!(text.starts_with("00:02:000  was nothing, is now ") && text.contains("best score"), "{text}");
    let diff = parsed(&sandbox.run(&["diff", "golden/auto.blr", "set", "--json"]).exits(1).stdout);
    assert_eq!(diff["old"]["best_score"], auto["result"]["score"]);
    assert_eq!(
        sandbox.read("changes.svg").matches("class=\"change\"").count(),
        diff["changes"].as_array().unwrap().len()
    );

    let accepted = verify(&sandbox, &["--rerecord"]).exits(0).stdout;
    let [new_auto, new_own] =
        ["auto", "own"].map(|name| parsed(&sandbox.read(&format!("golden/{name}.blr"))));
    assert_eq!(
        (&new_auto["result"]["score"], &new_auto["result"]["grade"]),
        (&diff["new"]["best_score"], &json!("SS"))
    );
    assert!(new_auto["inputs"] != auto["inputs"] && new_own["inputs"] == own["inputs"]);
    let moved = format!("{} {}", auto["result"]["score"], new_auto["result"]["score"]);
    assert!(
        accepted.split_whitespace().collect::<Vec<_>>().join(" ").contains(&format!("score {moved}")),
        "{accepted}"
    );
    assert_eq!(verify(&sandbox, &["--rerecord"]).exits(0).stdout, "2 replays: 2 passed, 0 failed\n");
    verify(&sandbox, &[]).exits(0);
}

#[test]
fn a_replay_is_not_recorded_anew_on_a_map_that_may_be_another() {
    let sandbox = recorded();
    let before = sandbox.read("golden/auto.blr");
    sandbox.write("set/map.osu", map(EARLIER));
    sandbox.write("set/twin.osu", map(&EARLIER.replace("2000", "3000")));
    assert!(verify(&sandbox, &["--rerecord"]).exits(1).stdout.contains("cannot be told from another"));
    assert_eq!(sandbox.read("golden/auto.blr"), before);
}

#[test]
fn annotations_name_the_file_and_line_of_a_change() {
    let sandbox = recorded();
    sandbox.write("set/map.edits.json", ghost_at(5000));
    let lines = verify(&sandbox, &["--github"]).exits(1).stdout;
    assert!(
        lines.contains("\n::error file=set/map.edits.json,line=6,title=")
            && lines.starts_with("::error file=golden/auto.blr,")
    );
    assert_eq!(lines.lines().filter(|line| !line.starts_with("::")).count(), 1, "{lines}");
    fs::remove_file(sandbox.path("set/song.ogg")).unwrap();
    let lines = sandbox.run(&["check", "set", "--github"]).exits(0).stdout;
    assert!(
        lines.starts_with("::warning file=set/map.osu,line=3,title=beatlane check::the audio file"),
        "{lines}"
    );
}

#[test]
fn a_failed_producer_leaves_the_golden_as_it_is() {
    let sandbox = recorded();
    let before = sandbox.read("golden/auto.blr");
    for inputs in ["", "time_ms,action,state\n", "time_ms,action,state\n4000,air,pr"] {
        sandbox
            .run_with_stdin(&["judge", "set", "--inputs", "-", "--record", "golden/auto.blr"], inputs)
            .refuses(&[]);
        assert_eq!(sandbox.read("golden/auto.blr"), before);
    }
    for _ in 0..2 {
        let idle =
            sandbox.run_with_stdin(&["judge", "set", "--inputs", "-", "--record", "idle.blr"], "").exits(0);
        assert!(idle.stderr.contains("no inputs"));
    }
}

#[test]
fn real_output_fits_its_schema_and_wrong_output_does_not() {
    let sandbox = recorded();
    let output = |args: &[&str]| sandbox.run(args).json();
    let goldens = ["classic", "arcade"]
        .iter()
        .flat_map(|folder| fs::read_dir(repo("tests/golden").join(folder)).unwrap());
    let mut replays: Vec<_> =
        goldens.map(|file| parsed(&fs::read_to_string(file.unwrap().path()).unwrap())).collect();
    sandbox.write("none.csv", "");
    let judged = |flags: &[&str]| output(&[&["judge", "tutorial", "--inputs", "none.csv"], flags].concat());
    replays.push(judged(&["--record", "-", "--rate", "1.25", "--mods", "hard-gauge", "--avatar", "luna"]));
    let charts = vec![
        output(&["convert", "tutorial"]),
        output(&["convert", "polar-rush", "--difficulty", "hard", "--level", "easy"]),
    ];
    let edits = vec![parsed(&ghost_at(5000)), parsed(include_str!("../fixtures/edits-1/map.edits.json"))];
    for (name, documents, faults) in [
        ("chart", charts, [("/objects/0/kind", json!("mini_boss")), ("/format", json!("other"))]),
        ("replay", replays, [("/inputs/0/1", json!("left")), ("/modifiers/names", json!(["none-such"]))]),
        (
            "result",
            vec![judged(&["--json"]), judged(&["--json", "--mods", "arcade"])],
            [("/lamp", json!("lit")), ("/score", json!(-1))],
        ),
        ("edits", edits, [("/objects/0/now/0/lane", json!("up")), ("/version", json!(2))]),
    ] {
        let text = sandbox.run(&["schema", name]).exits(0).stdout;
        let published = fs::read_to_string(repo(&format!("docs/schemas/{name}.json"))).unwrap();
        assert!(text == published, "write it anew: beatlane schema {name} > docs/schemas/{name}.json");
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:schema", parsed(&text)).unwrap();
        let schema = compiler.compile("urn:schema", &mut schemas).unwrap();
        for document in &documents {
            schemas.validate(document, schema).unwrap_or_else(|error| panic!("{name}: {error:#}"));
        }
        for (place, wrong) in faults {
            let mut document = documents[0].clone();
            *document.pointer_mut(place).unwrap() = wrong;
            assert!(schemas.validate(&document, schema).is_err(), "{name}{place}");
        }
    }
}

#[test]
fn edits_of_version_1_give_their_chart() {
    let [map, chart] = ["map.osu", "chart.json"].map(|file| repo("tests/fixtures/edits-1").join(file));
    let chart: Value = parsed(&fs::read_to_string(chart).unwrap());
    assert_eq!(
        Sandbox::new().run(&["convert".as_ref(), map.as_os_str(), "--converter=2".as_ref()]).json(),
        chart
    );
}
