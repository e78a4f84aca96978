//! Edits a map under a running preview.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::desktop::{Desktop, Game, wait_for};
use crate::support::repo;

/// A crafted map with a minion at height `y` on each beat from the second second on.
fn map(objects: usize, y: u32) -> String {
    let head = "osu file format v14\n[General]\nAudioFilename: song.ogg\n[Metadata]\nTitle:Draft\nVersion:Easy\n\
                Tags:crafted\n[TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n";
    (0..objects)
        .fold(head.into(), |text, beat| text + &format!("80,{y},{},1,0,0:0:0:0:\n", 2000 + beat * 500))
}

fn start(desktop: &Desktop) -> Game {
    desktop.sandbox.write("set/map.osu", map(40, 300));
    fs::copy(repo("beatmaps/tutorial/song.ogg"), desktop.sandbox.path("set/song.ogg")).unwrap();
    let game = desktop.launch(&["preview", "set/map.osu", "--from", "00:03:250"]);
    desktop.wait_for_title("Preview - Draft [Easy] - 40 objects - 00:03:250");
    game
}

/// The pixels of the stage. While the song is paused, only a change of the map changes them.
fn stage(desktop: &Desktop) -> Vec<u8> {
    let tool = desktop.tool("true");
    let display = tool.get_envs().find(|(name, _)| *name == "DISPLAY").and_then(|(_, value)| value?.to_str());
    let (server, _) = x11rb::connect(display).unwrap();
    let window = desktop.window().unwrap().parse().unwrap();
    server.get_image(ImageFormat::Z_PIXMAP, window, 20, 60, 500, 300, !0).unwrap().reply().unwrap().data
}

pub fn steady_stage(desktop: &Desktop) -> Vec<u8> {
    wait_for("a steady picture", || {
        let first = stage(desktop);
        sleep(Duration::from_millis(250));
        (first == stage(desktop)).then_some(first)
    })
}

#[track_caller]
pub fn wait_for_other_stage(desktop: &Desktop, old: &[u8]) -> Vec<u8> {
    wait_for("a new picture", || Some(steady_stage(desktop)).filter(|new| new != old))
}

#[track_caller]
pub fn wait_for_message(game: &Game, text: &str) {
    wait_for(text, || game.stderr().contains(text).then_some(()));
}

#[test]
fn saves_show_in_place_and_bad_ones_are_held() {
    let desktop = Desktop::start();
    let (game, sandbox) = (start(&desktop), &desktop.sandbox);
    let file = sandbox.path("set/map.osu");
    let first = steady_stage(&desktop);

    sandbox.write("set/map.osu", map(41, 100));
    desktop.wait_for_title("41 objects - 00:03:250");
    wait_for_message(&game, "1 added, 40 changed");
    let overwritten = wait_for_other_stage(&desktop, &first);

    fs::rename(sandbox.write("set/map.tmp", map(42, 300)), &file).unwrap();
    desktop.wait_for_title("42 objects - 00:03:250");
    let renamed = wait_for_other_stage(&desktop, &overwritten);

    let half = map(42, 100);
    for (broken, warning) in [(&half[..half.len() / 2], "not written to its end"), ("", "empty")] {
        sandbox.write("set/map.osu", broken);
        wait_for_message(&game, warning);
        desktop.wait_for_title("42 objects - 00:03:250 - last save not shown");
        assert!(steady_stage(&desktop) == renamed, "the last good chart is kept");
    }

    fs::remove_file(&file).unwrap();
    wait_for_message(&game, "no such file");
    sandbox.write("set/map.osu", map(43, 100));
    assert!(!desktop.wait_for_title("43 objects - 00:03:250").contains("not shown"));
    let made_anew = wait_for_other_stage(&desktop, &renamed);

    fs::copy(repo("beatmaps/tidepool/song.ogg"), sandbox.path("set/song.ogg")).unwrap();
    wait_for_message(&game, "Reloaded the audio");
    fs::copy(repo("beatmaps/tidepool/background.jpg"), sandbox.path("set/sky.jpg")).unwrap();
    sandbox.write("set/set.osb", "[Events]\nSprite,Background,Centre,\"sky.jpg\",320,240\n F,0,0,60000,1\n");
    wait_for_message(&game, "Reloaded the storyboard");
    wait_for_other_stage(&desktop, &made_anew);
    desktop.wait_for_title("43 objects - 00:03:250");
}

#[test]
fn the_mouse_and_keys_scrub_copy_paste_and_take_over_and_nothing_is_written() {
    let desktop = Desktop::start();
    let game = start(&desktop);
    // A click goes to the object that is pointed at: on the stage, and then on the timeline.
    for (x, y, time) in [("400", "295", "00:04:000"), ("179", "576", "00:03:000")] {
        desktop.xdotool(&[
            "mousemove",
            "--window",
            &desktop.window().unwrap(),
            x,
            y,
            "sleep",
            "0.3",
            "click",
            "1",
        ]);
        desktop.wait_for_title(time);
    }
    for (key, state) in [
        ("Right", "00:03:500"),
        ("Page_Down", "00:04:000"),
        ("shift+Right", "00:06:000"),
        ("Left", "00:05:500"),
        ("ctrl+c", "00:05:500"),
        ("Home", "00:00:000"),
        ("ctrl+v", "00:05:500"),
        ("F5", "you play"),
        ("Escape", "00:05:500"),
        ("space", "autoplay"),
    ] {
        desktop.key(key);
        desktop.wait_for_title(state);
    }

    desktop.sandbox.write("set/map.osu", map(41, 300));
    desktop.wait_for_title("41 objects - autoplay");
    desktop.sandbox.write("set/other.osu", map(7, 300));
    desktop.key("Tab");
    desktop.wait_for_title(" 7 objects - 00:");
    desktop.key("Escape");
    game.finish().exits(0);

    assert_eq!(desktop.sandbox.read("set/map.osu"), map(41, 300));
    assert_eq!(fs::read_dir(desktop.sandbox.path("set")).unwrap().count(), 3);
    assert_eq!(desktop.sandbox.run(&["scores", "--json"]).json(), serde_json::json!([]));
}
