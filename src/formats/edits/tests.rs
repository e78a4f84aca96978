use super::*;
use crate::testing::{any_damage, check};

const FILE: &str = r#"{
 "format": "beatlane-edits",
 "version": 1,
 "environment": "neon",
 "bosses": [
  {"was": {"time": 1000, "end": 5000}, "now": {"time": 2000, "end": 6000}}
 ],
 "objects": [
  {"time": 500, "was": [{"kind": "ghost", "lane": "air", "time": 500}], "now": []},
  {"time": 750, "beat": 500, "was": [], "now": [{"kind": "heart", "lane": "air", "time": 750}]}
 ]
}
"#;

#[test]
fn a_file_is_written_as_it_was_read_with_an_edit_a_line() {
    assert_eq!(Edits::from_json(FILE).unwrap().to_json(), FILE);
    assert_eq!(lines(FILE).iter().map(|(_, line)| *line).collect::<Vec<_>>(), [6, 9, 10]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (right, wrong, line, words) in [
        ("750", "500", 10, "there twice"),
        ("\"air\", \"time\": 750", "\"air\", \"time\": 751", 10, "another time"),
        ("6000", "2000", 6, "ends before"),
        ("\"environment\"", "\"enviroment\"", 4, "enviroment"),
        (" \"bosses\"", "<<<<<<< HEAD", 5, "not valid JSON"),
    ] {
        let problem = Edits::from_json(&FILE.replace(right, wrong)).unwrap_err();
        assert!(problem.cause.contains(words) && problem.line == Some(line), "{problem}");
    }
}

#[test]
fn only_what_is_played_gives_another_hash() {
    let edits = Edits::from_json(FILE).unwrap();
    assert_eq!(Edits { environment: None, ..edits.clone() }.source_hash("map"), edits.source_hash("map"));
    assert_ne!(edits.source_hash("map"), edits.source_hash("other map"));
    assert_ne!(edits.source_hash("map"), Edits { bosses: Vec::new(), ..edits.clone() }.source_hash("map"));
    assert_eq!(Edits { environment: edits.environment, ..Edits::default() }.source_hash("map"), "map");
}

#[test]
fn a_damaged_file_is_read_or_refused_with_a_fix() {
    check(300, any_damage(), |damage| {
        match Edits::from_json(&String::from_utf8_lossy(&damage.done_to(FILE.into()))) {
            Ok(edits) => assert_eq!(Edits::from_json(&edits.to_json()), Ok(edits)),
            Err(problem) => assert!(!problem.fix.is_empty()),
        }
    });
}
