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
        assert!(
            stdout.contains(r"a\u009b31m\u007f\u202e夜\u2066z") && !stdout.contains('\u{9b}'),
            "{stdout}"
        );
    }
    assert_eq!(sandbox.run(&["inspect", "songs", "--json"]).json()["title"], title);
}

#[test]
fn long_text_is_cut_wherever_it_comes_from() {
    let (sandbox, long) = (Sandbox::new(), "夜x".repeat(100_000));
    sandbox.write("a.osu", map_titled(&long));
    sandbox.write("a.json", chart(&format!(r#""song": {{"title": "\"{long}"}}, "{long}": 1,"#), MINION));
    sandbox.write("bad.json", chart(&format!(r#""level": "{long}","#), MINION));
    sandbox.write("bad.csv", format!("1,air,press\n2,{long},press"));
    sandbox.write("none.csv", "");
    sandbox.run(&["judge", "a.osu", "--inputs", "none.csv", "--record", "a.blr"]).exits(0);
    sandbox
        .write("a.blr", sandbox.read("a.blr").replace(r#""artist": """#, &format!(r#""artist": "{long}""#)));
    assert!(sandbox.read("a.blr").len() > long.len());

    for (args, status) in [
        (&["inspect", "a.osu", "--json"][..], 0),
        (&["convert", "a.json"], 0),
        (&["convert", "bad.json"], 2),
        (&["judge", "a.osu", "--inputs", "bad.csv"], 2),
        (&["import", "a.blr"], 0),
        (&["scores", "--json"], 0),
    ] {
        let run = sandbox.run(args).exits(status);
        assert!(run.stdout.len() + run.stderr.len() < 30_000, "{args:?}");
    }
    let artist = sandbox.run(&["scores", "--json"]).json()[0]["artist"].clone();
    assert_eq!(artist.as_str().unwrap().chars().count(), 1000);
}

#[test]
fn autoplay_refuses_more_mashing_than_memory_holds() {
    let sandbox = Sandbox::new();
    let boss = |at| format!(r#"{{"kind": "mini_boss", "time": {at}000, "end": {at}900, "hits": 10000}}"#);
    sandbox.write("a.json", chart("", &(1..=20_000).map(boss).collect::<Vec<_>>().join(",")));
    for mods in ["no-fail", "arcade"] {
        sandbox.run(&["autoplay", "a.json", "--mods", mods]).refuses(&["a.json", "200000000 hits", "limit"]);
    }
}

#[cfg(unix)]
#[test]
fn check_visits_each_folder_once() {
    let sandbox = Sandbox::new();
    let link = |to: &str, at: &str| std::os::unix::fs::symlink(sandbox.path(to), sandbox.path(at)).unwrap();
    for folder in 0..60 {
        sandbox.write(&format!("songs/{folder}/a.osu"), map_titled("A"));
        ["x", "y"].iter().for_each(|name| {
            link(&format!("songs/{}", (folder + 1) % 60), &format!("songs/{folder}/{name}"))
        });
    }
    sandbox.write("elsewhere/inner/a.osu", map_titled("B"));
    link("elsewhere/inner", "songs/inner");
    link("elsewhere", "songs/outer");
    link("elsewhere/inner/a.osu", "songs/b.osu");
    assert_eq!(sandbox.run(&["check", "songs", "--json"]).json()["maps"], 62);
}

#[test]
fn opening_the_library_removes_what_killed_writes_left() {
    let sandbox = Sandbox::new();
    let folders = ["home", "home/songs", "home/replays", "home/replays/friends"];
    let drafts = folders.map(|folder| sandbox.write(&format!("{folder}/.beatlane-a1B2c3.tmp"), "half"));
    sandbox.run(&["list"]).exits(0);
    assert_eq!(drafts.map(|draft| draft.exists()), [false; 4]);
}
