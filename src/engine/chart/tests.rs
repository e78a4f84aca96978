use super::*;
use crate::testing::{self, minion, ms, sheet};

fn file(objects: &str) -> String {
    format!("{{\"format\": \"beatlane-chart\", \"version\": 1, \"objects\": [\n{objects}]}}")
}

#[test]
fn any_chart_survives_its_file() {
    testing::check(64, testing::any_chart(), |chart| {
        assert_eq!(Chart::from_json(&chart.to_json()).unwrap(), chart)
    });
}

#[test]
fn each_object_has_a_line_of_its_own() {
    let text = testing::chart([minion(Lane::Air, 571), sheet(Lane::Ground, 900, 1500)]).to_json();
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    assert!(
        lines.contains(&r#"{"kind": "minion", "lane": "air", "time": 571, "variant": "small"},"#),
        "{text}"
    );
    assert!(
        lines.contains(&r#"{"kind": "note_sheet", "lane": "ground", "time": 900, "end": 1500}"#),
        "{text}"
    );
}

#[test]
fn the_hash_covers_only_what_the_judge_reads() {
    let plain = testing::chart([minion(Lane::Air, 571)]);
    let mut dressed =
        testing::chart([Object::new(ms(571), Kind::Minion { lane: Lane::Air, variant: Variant::Hammer })]);
    dressed.song.title = "Another title".into();
    assert_eq!(plain.hash(), dressed.hash());
    assert_eq!(plain.hash(), sha256_hex(b"minion,air,571,571,0\n"));
    assert_ne!(plain.hash(), plain.mirrored().hash());
}

#[test]
fn a_bad_chart_is_refused_with_its_cause() {
    for (text, cause) in [
        (file(r#"{"kind": "minion", "time": 5}"#), "has no `lane`"),
        (file(r#"{"kind": "minion", "lane": "air", "time": 5.5}"#), "whole millisecond"),
        (file(r#"{"kind": "minion", "lane": "air", "time": 1e300}"#), "out of range"),
        (file(r#"{"kind": "note_sheet", "lane": "air", "time": 5, "end": 4}"#), "ends before it starts"),
        (file(r#"{"kind": "mini_boss", "time": 5, "end": 900, "hits": 0}"#), "number of hits"),
        (file(r#"{"kind": "dragon", "time": 5}"#), "dragon"),
        (file("").replace("\"version\": 1", "\"version\": 7"), "version 7"),
        (file("").replace("]}", r#"], "bosses": [{"enter": 0, "time": 9, "end": 8}]}"#), "out of order"),
        (file("").replace("]}", r#"], "timing": [{"time": 0, "beat_us": 0, "meter": 4}]}"#), "`beat_us`"),
        (file("").replace("chart", "replay"), "this is a replay, not a chart"),
        (file("").replace("beatlane-", "sea-"), "its `format` is \"sea-chart\""),
        (file("").replace("]}", ""), "truncated"),
        (String::new(), "empty"),
    ] {
        let problem = Chart::from_json(&text).unwrap_err();
        assert!(problem.cause.contains(cause), "{problem}");
    }
}
