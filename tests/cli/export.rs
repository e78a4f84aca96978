//! Taking a player's things to another data folder.

use std::fs;

use serde_json::Value;

use crate::samples::{osu, zip};
use crate::support::{Sandbox, repo};

const MARK: (&str, &[u8]) = ("beatlane-export.json", br#"{"format": "beatlane-export", "version": 1}"#);

fn exported(from: &Sandbox, into: &Sandbox) {
    from.run(&["export", "-o", into.path("mine.zip").to_str().unwrap()]).exits(0);
}

fn scores(sandbox: &Sandbox) -> Value {
    let mut scores = sandbox.run(&["scores", "--json"]).json();
    scores.as_array_mut().unwrap().iter_mut().for_each(|score| _ = score["replay"].take());
    scores
}

#[test]
fn the_released_data_folder_travels_whole_and_a_second_import_adds_nothing() {
    let (old, new, fixture) = (Sandbox::new(), Sandbox::new(), repo("tests/fixtures/home-1"));
    let files = walkdir::WalkDir::new(&fixture).into_iter().map(|entry| entry.unwrap().into_path());
    let names = files
        .filter(|path| path.is_file())
        .map(|path| format!("home/{}", path.strip_prefix(&fixture).unwrap().display()));
    let names: Vec<_> = names.collect();
    names
        .iter()
        .for_each(|name| _ = old.write(name, fs::read(fixture.join(&name["home/".len()..])).unwrap()));
    exported(&old, &new);
    new.run(&["import", "mine.zip"]).exits(0);

    let is_copied = |name: &&String| {
        ["songs", "replays", "avatars", "skins", "environments"]
            .iter()
            .any(|it| name["home/".len()..].starts_with(it))
    };
    assert!(names.iter().filter(is_copied).count() > 5);
    for name in names.iter().filter(is_copied) {
        assert!(fs::read(old.path(name)).unwrap() == fs::read(new.path(name)).unwrap(), "{name}");
    }
    assert_eq!(scores(&new), scores(&old));
    assert_eq!(
        new.run(&["import", "mine.zip"]).exits(0).stdout,
        "Imported 0 sets, 0 replays and your settings\n"
    );
}

#[test]
fn choices_are_merged_and_what_describes_a_machine_stays() {
    let (there, here) = (Sandbox::new(), Sandbox::new());
    let shelf = |rest| format!(r#"{{"format": "beatlane-shelf", "version": 1, {rest}}}"#);
    there.write(
        "home/shelf.json",
        shelf(r#""name": "Kit", "favourites": ["a"], "imported": ["/far"], "offsets_ms": {"m": 5, "n": 6}"#),
    );
    here.write("home/shelf.json", shelf(r#""favourites": ["b"], "offsets_ms": {"m": 1}"#));
    there.write(
        "home/settings.toml",
        "\u{feff}[audio]\r\nmusic = 15\r\noffset_ms = 99\r\n[display]\r\nwidth = 960\r\n",
    );
    let before = "[audio]\n# Mine.\nmusic = 80\noffset_ms = -7\n";
    here.write("home/settings.toml", before);
    exported(&there, &here);
    here.run(&["import", "mine.zip"]).exits(0);

    let shelf: Value = serde_json::from_str(&here.read("home/shelf.json")).unwrap();
    let kept = ["name", "favourites", "imported", "offsets_ms"].map(|key| shelf[key].to_string());
    assert_eq!(kept, [r#""Kit""#, r#"["a","b"]"#, "[]", r#"{"m":1,"n":6}"#]);
    assert_eq!(here.read("home/settings.toml").replace('\r', ""), before.replace("80", "15"));
    assert_eq!(here.read("home/settings.before-import.toml"), before);
}

#[test]
fn an_export_writes_only_into_its_folders_and_a_bad_part_costs_only_itself() {
    let (sandbox, set) = (Sandbox::new(), zip(&[("a.osu", osu("Quartz", "Hard", 120, 9).as_bytes())]));
    sandbox.write("home/avatars/mine/avatar.toml", "# Mine.");
    let entries: [(&str, &[u8]); 6] = [
        ("settings.toml", b"not TOML"),
        ("songs/../../outside", b"-"),
        ("logs/outside", b"-"),
        ("avatars/mine/avatar.toml", b"# Theirs."),
        ("songs/set.osz", &set),
        MARK,
    ];
    sandbox.write("mine.zip", zip(&entries));
    let told = sandbox.run(&["import", "mine.zip"]).exits(2);
    assert!(
        told.stderr.contains("settings.toml: the settings are not valid TOML")
            && told.stdout.contains("1 set,"),
        "{}",
        told.stderr
    );
    assert!(!sandbox.path("outside").exists() && !sandbox.path("home/logs").exists());
    assert_eq!(sandbox.read("home/avatars/mine/avatar.toml"), "# Mine.");

    let later = String::from_utf8_lossy(MARK.1).replace('1', "2");
    sandbox.write("later.zip", zip(&[("songs/later.osz", &set), (MARK.0, later.as_bytes())]));
    sandbox.run(&["import", "later.zip"]).refuses(&["later.zip", "version 2"]);
    assert!(!sandbox.path("home/songs/later.osz").exists());
}
