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

#[test]
fn each_misspelt_key_gets_a_warning_and_no_other() {
    let text = r#"{"format": "beatlane-chart", "version": 1, "enviroment": "neon", "Stars": 2
        , "song": {"titel": "A", "lane": 1},
        "objects": [{"kind": "minion", "lane": "air", "time": 5, "varient": "large", "zzz": {"a": 1}}]}"#;
    let warnings: Vec<_> = Chart::unknown_keys(text).iter().map(ToString::to_string).collect();
    let expected = [
        (1, "enviroment", "; did you mean `environment`?"),
        (1, "Stars", "; did you mean `stars`?"),
        (2, "titel", "; did you mean `title`?"),
        (2, "lane", "; it belongs elsewhere"),
        (3, "varient", "; did you mean `variant`?"),
        (3, "zzz", ""),
    ];
    let sentence =
        |(line, key, hint)| format!("line {line}: the key `{key}` is unknown here, and is left out{hint}");
    assert_eq!(warnings, expected.map(sentence));
    assert_eq!(Chart::unknown_keys(&Chart::from_json(text).unwrap().to_json()), []);
}

#[test]
fn a_whole_number_may_have_a_point_and_a_bad_value_names_its_key() {
    let text = r#"{"format": "beatlane-chart", "version": 1.0, "converter": 2.0, "stars": 3,
        "timing": [{"time": 0.0, "beat_us": 5e5, "meter": 4.0}],
        "objects": [{"kind": "mini_boss", "time": 1000.0, "end": 2000, "hits": 7.0}]}"#;
    let plain = text.replace(".0", "").replace("5e5", "500000");
    assert_eq!(Chart::from_json(text).unwrap(), Chart::from_json(&plain).unwrap());
    for (good, bad, words) in [
        ("7.0", "7.5", "`objects[0].hits`, invalid type: floating point `7.5`, expected a whole number"),
        ("4.0", "-4", "`timing[0].meter`"),
        ("1000.0", "\"1000\"", "`objects[0].time`, invalid type: string \"1000\", expected a number"),
        ("mini_boss", "boss", "`objects[0].kind`"),
        ("3", "true", "`stars`"),
    ] {
        let problem = Chart::from_json(&text.replace(good, bad)).unwrap_err();
        assert!(problem.cause.contains(words), "{problem}");
    }
}
