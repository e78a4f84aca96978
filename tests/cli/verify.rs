//! `verify`, and the golden replays.

use std::fs;

use resvg::usvg::roxmltree::Document;
use serde_json::{Value, json};

use crate::support::{Sandbox, repo};

fn golden(name: &str) -> String {
    fs::read_to_string(repo(&format!("tests/golden/classic/{name}.blr"))).unwrap()
}

fn edited(name: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut replay = serde_json::from_str(&golden(name)).unwrap();
    edit(&mut replay);
    replay.to_string()
}

fn add(number: &mut Value, amount: i64) {
    *number = json!(number.as_f64().unwrap() as i64 + amount);
}

/// These files are a promise: a release never changes what they give, nor fails to open them.
#[test]
fn the_goldens_hold() {
    Sandbox::new().run(&["verify".into(), repo("tests/golden")]).exits(0);
    let result = |name| serde_json::from_str::<Value>(&golden(name)).unwrap()["result"].take();
    assert_eq!([result("perfect"), result("failed")].map(|result| result["grade"].clone()), ["SS", "F"]);
    assert!(["great", "miss", "stray", "damage"].iter().all(|figure| result("imperfect")[figure] != 0));
}

#[test]
fn a_change_to_inputs_chart_or_result_says_what_differs() {
    let changes: [(fn(&mut Value), _); 4] = [
        (|replay| add(&mut replay["inputs"][0][0], 80), "great"),
        (|replay| add(&mut replay["chart"]["objects"][0]["time"], -1), "error 1 ms"),
        (|replay| add(&mut replay["result"]["max_combo"], 1), "max_combo"),
        (|replay| drop(replay["judgements"].as_array_mut().unwrap().pop()), "expected  none"),
    ];
    for (change, word) in changes {
        let sandbox = Sandbox::new();
        sandbox.write("run.blr", edited("perfect", change));
        let report = sandbox.run(&["verify", "run.blr"]).exits(1).stdout;
        assert!(report.contains("FAIL run.blr") && report.contains(word), "{report}");
    }
}

#[test]
fn unreadable_replays_are_named_and_the_others_still_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("suite/cut.blr", &golden("perfect")[..5000]);
    sandbox.write("suite/future.blr", edited("perfect", |replay| replay["version"] = json!(99)));
    sandbox.write("suite/deep/good.blr", golden("failed"));
    let odd_name = if cfg!(windows) { "suite/a&'b.blr" } else { "suite/<a> & \"b\"\u{1b}\n.blr" };
    sandbox.write(odd_name, edited("failed", |replay| add(&mut replay["result"]["score"], 1)));

    let finished = sandbox.run(&["verify", "suite", "--junit", "report.xml"]);
    assert!(finished.stdout.ends_with("4 replays: 1 passed, 1 failed, 2 unreadable\n"), "{finished:?}");
    assert!(!finished.stdout.contains('\u{1b}'));
    finished.refuses(&["cut.blr", "truncated", "future.blr", "version 99"]);

    let xml = sandbox.read("report.xml");
    let report = Document::parse(&xml).unwrap();
    let count = |tag| report.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!([count("testcase"), count("failure"), count("error")], [4, 1, 2]);
}

#[test]
fn finding_no_replay_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("suite/readme.txt", "");
    sandbox.run(&["verify", "suite"]).refuses(&["suite", "no replay"]);
    sandbox.run(&["verify", "missing"]).refuses(&["missing", "no such file"]);
}

#[test]
fn shards_cover_each_replay_once() {
    let sandbox = Sandbox::new();
    let wrong = edited("failed", |replay| add(&mut replay["result"]["score"], 1));
    (0..7).for_each(|number| drop(sandbox.write(&format!("{number}.blr"), &wrong)));
    let reports = ["1/3", "2/3", "3/3"]
        .map(|shard| sandbox.run(&["verify", ".", "--shard", shard]).exits(1).stdout)
        .concat();
    assert!((0..7).all(|number| reports.matches(&format!("{number}.blr")).count() == 1), "{reports}");
    sandbox.run(&["verify", ".", "--shard", "0/3"]).exits(2);
}

#[test]
fn bless_rewrites_only_the_outcome() {
    let sandbox = Sandbox::new();
    sandbox.write("run.blr", edited("imperfect", |replay| add(&mut replay["result"]["score"], 1)));
    assert!(sandbox.run(&["verify", "run.blr", "--bless"]).exits(0).stdout.contains("BLESSED run.blr"));
    assert_eq!(sandbox.read("run.blr"), golden("imperfect"));
}

#[test]
fn maps_reports_where_the_chart_has_changed() {
    let sandbox = Sandbox::new();
    let map = |last: &str| {
        format!(
            "osu file format v14\n[Metadata]\nTitle:T\nTags:crafted\n[HitObjects]\n0,0,1000,1,0\n{last}\n"
        )
    };
    sandbox.write("maps/map.osu", map("0,0,2000,1,0"));
    sandbox
        .run(&["judge", "maps/map.osu", "--inputs", "-", "--mods", "mirror", "--record", "run.blr"])
        .exits(0);
    let verify = || sandbox.run(&["verify", "run.blr", "--maps", "maps"]);
    verify().exits(0);

    sandbox.write("maps/map.osu", map("0,300,2000,1,0"));
    let report = verify().exits(1).stdout;
    assert!(
        report.contains("00:02:000  was ground minion, is now air minion") && report.contains("edited"),
        "{report}"
    );

    sandbox.write("maps/map.osu", map("").replace("Title:T", "Title:Another"));
    assert!(verify().exits(1).stdout.contains("not in the folder"));
}
