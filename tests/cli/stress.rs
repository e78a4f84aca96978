//! Input that is within the rules, and odd or huge.

use crate::support::Sandbox;

fn chart(keys: &str, objects: &str) -> String {
    format!(r#"{{"format": "beatlane-chart", "version": 1, {keys} "objects": [{objects}]}}"#)
}

const MINION: &str = r#"{"kind": "minion", "lane": "air", "time": 1000}"#;

#[test]
fn check_warns_of_each_misspelt_key_on_a_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", chart(r#""enviroment": "neon", "bosess": [],"#, MINION));
    assert_eq!(sandbox.run(&["check", "a.json", "--json"]).json()["warnings"], 2);
    sandbox.run(&["check", "a.json", "--deny-warnings"]).exits(1);
}
