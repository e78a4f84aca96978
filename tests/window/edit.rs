//! A mapper's whole job, by real keys, and making content under a running preview.

use std::fs;

use crate::desktop::{Desktop, Game, wait_for};
use crate::edits::{map, objects_at, write_set};
use crate::preview::{steady_stage, wait_for_message, wait_for_other_stage};
use crate::support::Sandbox;

fn start(desktop: &Desktop) -> Game {
    let game = desktop.launch(&["preview", "set/map.osu", "--from", "00:04:500"]);
    desktop.wait_for_title("00:04:500");
    game
}

/// Presses each key, and waits for the preview to say these words once more.
#[track_caller]
fn press(desktop: &Desktop, game: &Game, steps: &[(&str, &str)]) {
    for (key, words) in steps {
        let before = game.stderr().matches(words).count();
        desktop.key(key);
        let is_said =
            || game.stderr().matches(words).count() > before || desktop.title().unwrap().contains(words);
        wait_for(words, || is_said().then_some(()));
    }
}

#[test]
fn a_chart_is_edited_outlives_a_save_is_packed_imported_and_played() {
    let desktop = Desktop::start();
    let sandbox = &desktop.sandbox;
    write_set(sandbox);
    let (unedited, game) = (sandbox.run(&["convert", "set"]).json(), start(&desktop));
    let before = steady_stage(&desktop);
    press(&desktop, &game, &[("f", "Flipped")]);
    wait_for_other_stage(&desktop, &before);
    #[rustfmt::skip]
    press(&desktop, &game, &[
        ("Right", "00:05:000"), ("k", "note sheet"), ("k", "ghost"),
        ("Right", "00:05:500"), ("r", "00:05:500"), ("Right", "00:06:000"), ("Delete", "Removed: "),
        ("ctrl+z", "Undone"), ("ctrl+y", "Done again"), ("Escape", "00:06:000"),
        ("2", "00:06:000"), ("Left", "00:05:750"), ("a", "Added: air minion at 00:05:750"), ("shift+s", "air hammer"),
        ("e", "Environment: "), ("t", "autoplay"),
    ]);
    desktop.wait_for_title("00:05:750 - unsaved edits");
    assert!(!sandbox.path("set/map.edits.json").exists());
    press(&desktop, &game, &[("ctrl+s", "Edits saved")]);
    assert_eq!(sandbox.read("set/map.osu"), map(""));

    sandbox.write(
        "set/map.osu",
        map("400,50,2000,1,8,0:0:0:0:\n30,300,2500,1,0,0:0:0:0:\n30,30,2750,1,0,0:0:0:0:\n"),
    );
    wait_for_message(&game, "Saved: ");
    desktop.key("Escape");
    desktop.key("Escape");
    assert!(!game.finish().exits(0).stderr.contains("lost"));
    sandbox.run(&["pack", "set", "-o", "draft.osz"]).exits(0);
    let chart = sandbox.run(&["convert", "draft.osz"]).json();
    assert_ne!(objects_at(&chart, 4500)[0]["lane"], objects_at(&unedited, 4500)[0]["lane"]);
    assert_eq!(
        [&objects_at(&chart, 5000)[0]["kind"], &objects_at(&chart, 5750)[0]["variant"]],
        ["ghost", "hammer"]
    );
    assert_eq!([2000, 5500, 6000].map(|time| objects_at(&chart, time).is_empty()), [false, true, true]);

    let player = Sandbox::new();
    fs::rename(sandbox.path("draft.osz"), player.path("draft.osz")).unwrap();
    for folder in ["set", "home"] {
        fs::remove_dir_all(sandbox.path(folder)).unwrap();
    }
    sandbox.run(&["import".as_ref(), player.path("draft.osz").as_os_str()]).exits(0);
    sandbox.write("home/settings.toml", "[progress]\nfirst_run = false\n");
    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select");
    desktop.xdotool(&["type", "draft"]);
    desktop.wait_for_title("Draft");
    desktop.key("Return");
    desktop.wait_for_title("Playing");
    while !desktop.title().unwrap().contains("Results") {
        desktop.xdotool(&["key", "f", "sleep", "0.1", "key", "j", "sleep", "0.1"]);
    }
    let replay = wait_for("the replay", || {
        let files = fs::read_dir(sandbox.path("home/replays")).ok()?.flatten().map(|file| file.path());
        files.into_iter().find(|path| path.extension().is_some_and(|it| it == "blr"))
    });
    let played: serde_json::Value = serde_json::from_slice(&fs::read(replay).unwrap()).unwrap();
    assert_eq!(played["chart"], chart);
    assert_ne!(played["source_hash"], unedited["song"]["source_hash"]);
    assert_ne!(played["inputs"], serde_json::json!([]));
}

#[test]
fn unsaved_edits_outlive_a_crash_and_keys_go_by_their_letters() {
    let desktop = Desktop::start();
    write_set(&desktop.sandbox);
    // This layout has Z where the US one has Y.
    assert!(desktop.tool("setxkbmap").arg("de").status().unwrap().success());
    let mut game = start(&desktop);
    let wait_until_kept = |kind: &str| {
        let is_kept = |file: fs::DirEntry| {
            file.path().extension() != Some("tmp".as_ref())
                && fs::read_to_string(file.path()).is_ok_and(|text| text.contains(kind))
        };
        wait_for(kind, || {
            fs::read_dir(desktop.sandbox.path("home/unsaved-edits"))
                .ok()?
                .flatten()
                .any(is_kept)
                .then_some(())
        })
    };
    press(&desktop, &game, &[("k", "note sheet"), ("k", "ghost"), ("k", "saw blade")]);
    wait_until_kept("saw_blade");
    press(&desktop, &game, &[("ctrl+z", "Undone")]);
    wait_until_kept("ghost");
    game.process.0.kill().unwrap();

    let game = start(&desktop);
    desktop.wait_for_title("unsaved edits");
    press(&desktop, &game, &[("ctrl+s", "Edits saved")]);
    fs::rename(desktop.sandbox.path("set/map.osu"), desktop.sandbox.path("set/renamed.osu")).unwrap();
    wait_for_message(&game, "renamed.osu: Saved");
    assert_eq!(objects_at(&desktop.sandbox.run(&["convert", "set"]).json(), 4500)[0]["kind"], "ghost");
}

#[test]
fn content_is_shown_again_at_every_save_and_a_bad_one_is_held() {
    let desktop = Desktop::start();
    let sandbox = &desktop.sandbox;
    for (kind, folder) in [("environment", "dunes"), ("avatar", "moss"), ("skin", "mint")] {
        sandbox.run(&["new", kind, folder]).exits(0);
    }
    let game = desktop.launch(&["preview", "dunes", "--with", "moss", "--with", "mint", "--from", "0:08"]);
    wait_for_message(&game, "Loaded the skin");
    let mut stage = steady_stage(&desktop);
    let disc = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-200 -200 400 400"><circle r="200" fill="lime"/></svg>"#;
    for (file, text) in [
        ("dunes/environment.toml", "sky = [\"#802000\"]"),
        ("moss/head.svg", &disc.replace("lime", "blue")),
        ("mint/objects/marker_air.svg", disc),
    ] {
        sandbox.write(file, text);
        stage = wait_for_other_stage(&desktop, &stage);
    }
    sandbox.write("dunes/environment.toml", "\nsky = 3");
    wait_for_message(&game, "environment.toml:2");
    desktop.wait_for_title("last save not shown");
    sandbox.write("dunes/environment.toml", "");
    wait_for("the mended save", || (!desktop.title()?.contains("not shown")).then_some(()));
}
