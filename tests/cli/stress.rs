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

fn map_titled(title: &str) -> String {
    format!(
        "osu file format v14\n[General]\nAudioFilename:{title}\n[Metadata]\nTitle:{title}\nTags:{title}\n\
         [TimingPoints]\n0,500\n[HitObjects]\n0,0,1000,1,0\n"
    )
}

#[test]
fn json_writes_controls_and_overrides_as_escapes() {
    let (sandbox, title) = (Sandbox::new(), "a\u{9b}31m\u{7f}\u{202e}夜\u{2066}z");
    sandbox.write("songs/a.osu", map_titled(title));
    sandbox.run(&["import", "songs"]).exits(0);
    for args in [&["inspect", "songs", "--json"][..], &["convert", "songs"], &["list", "--json"]] {
        let stdout = sandbox.run(args).exits(0).stdout;
        assert!(stdout.contains(r"a\u009b31m\u007f\u202e夜\u2066z") && !stdout.contains('\u{9b}'), "{stdout}");
    }
    assert_eq!(sandbox.run(&["inspect", "songs", "--json"]).json()["title"], title);
}
