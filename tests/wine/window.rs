//! The game in its window.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::desktop::{Process, wait_for};
use crate::edits::{map, write_set};
use crate::support::{Finished, repo};
use crate::wine::{HOME, Wine, program, windows_path};

const ENTER: &str = "0x0d";
const ESCAPE: &str = "0x1b";
const DOWN: &str = "0x28";
const F11: &str = "0x7a";
const START_COMPOSITION: &str = "0x10d";
const END_COMPOSITION: &str = "0x10e";

fn latest_log(wine: &Wine) -> String {
    let logs =
        fs::read_dir(wine.desktop.sandbox.path(HOME).join("logs")).unwrap().map(|file| file.unwrap().path());
    fs::read_to_string(logs.max().unwrap()).unwrap()
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn a_map_is_played_by_keys_to_its_results_with_sound() {
    let wine = Wine::start();
    write_set(&wine.desktop.sandbox);
    let _game = wine.launch(&["play", r"set\map.osu", "--mods", "no-fail", "--record", "run.blr"], "Playing");
    wine.desktop.listen().wait_for_sound(1000);
    wait_for("the results", || {
        wine.probe(&["key", "0x4a"]);
        wine.desktop.title()?.contains("Results").then_some(())
    });
    wait_for("the replay", || wine.desktop.sandbox.path("run.blr").exists().then_some(()));
    assert!(wine.desktop.sandbox.read("run.blr").contains(r#""ground", "press""#));
    wine.desktop.sandbox.run(&["verify", "run.blr", "--maps", "set"]).exits(0);
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn a_double_click_opens_no_console_and_the_dialog_and_the_input_method_keep_their_keys() {
    let wine = Wine::start();
    wine.command(&[&program("probe.exe"), "double-click", &program("beatlane.exe")]).status().unwrap();
    wine.focus("Song select");
    wine.probe(&["has-console"]).exits(0);
    for _ in 0..2 {
        [ESCAPE, DOWN, DOWN, ENTER].iter().for_each(|key| _ = wine.probe(&["key", key]));
        assert!(wine.dialog().starts_with("owned: 1"));
        wait_for("the dialog to go", || wine.probe(&["dialog"]).stdout.is_empty().then_some(()));
        wine.focus("Song select");
    }
    wine.probe(&["send", START_COMPOSITION]);
    wine.probe(&["key", ENTER]);
    wine.probe(&["send", END_COMPOSITION]);
    sleep(Duration::from_secs(1));
    assert!(wine.desktop.title().unwrap().contains("Song select"));
    wine.probe(&["key", ENTER]);
    wine.desktop.wait_for_title("Playing");
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn the_window_is_scaled_and_comes_back_from_full_screen_to_its_place() {
    let wine = Wine::start();
    let scale =
        |dpi| wine.set(r"HKCU\Control Panel\Desktop", &["/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi]);
    scale("144");
    wine.restart();
    let settings = "[progress]\nfirst_run = false\n[display]\nwidth = 640\nheight = 360\n";
    wine.desktop.sandbox.write(&format!("{HOME}/settings.toml"), settings);
    let _game = wine.launch(&[], "Song select");
    // The other tests share this prefix.
    scale("96");
    let wait_for_place =
        |place: &str| wait_for(place, || wine.probe(&["place"]).stdout.ends_with(place).then_some(()));
    wait_for_place(" 960x540");
    // Wine scales the place that another program asks for, too.
    wine.probe(&["move", "70", "50"]);
    for place in ["0,0 1280x720", "105,75 960x540"] {
        wine.probe(&["key", F11]);
        wait_for_place(place);
    }
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn registered_files_open_in_the_game_and_mapsets_stay_with_osu() {
    let wine = Wine::start();
    let classes =
        |key: &str| wine.run(&["reg", "query", &format!(r"HKCU\Software\Classes\{key}"), "/s"]).stdout;
    wine.set(r"HKCU\Software\Classes\.osz", &["/ve", "/d", "osustable.File.osz"]);
    wine.beatlane(&["register"]).exits(0);
    assert!(classes(".osz").contains("osustable.File.osz") && classes(".osz").contains("Beatlane.Mapset"));
    assert!(
        classes(".mdm").contains("REG_SZ    Beatlane.Album")
            && classes(".blr").contains("REG_SZ    Beatlane.Replay")
    );

    // Wine's shell does not read the user's classes, so the registered command is run as Explorer would run it.
    let command = classes(r"Beatlane.Replay\shell\open\command");
    let command = command.split_once("REG_SZ").unwrap().1.trim();
    fs::copy(repo("tests/golden/classic/perfect.blr"), wine.desktop.sandbox.path("my run.blr")).unwrap();
    wine.desktop.sandbox.write(
        "open.bat",
        format!("@{command}").replace("%1", &windows_path(&wine.desktop.sandbox.path("my run.blr"))),
    );
    let _game = Process(wine.command(&["cmd", "/c", "open.bat"]).spawn().unwrap());
    wine.desktop.wait_for_title("Watching");

    wine.beatlane(&["register", "--remove"]).exits(0);
    let left = [".blr", ".mdm", ".osz", "Beatlane.Replay"].map(classes).concat();
    assert!(left.contains("osustable.File.osz") && !left.contains("Beatlane."), "{left}");
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn a_crash_or_a_lack_of_graphics_leaves_a_message_and_a_log() {
    let wine = Wine::start();
    let double_click = || wine.command(&[&program("probe.exe"), "double-click", &program("beatlane.exe")]);
    double_click().status().unwrap();
    wine.focus("Song select");
    wine.probe(&["fault"]).exits(0);
    let message = wine.dialog();
    assert!(message.contains("has crashed: exception 0xc0000005") && message.contains("logs"), "{message}");
    let log = latest_log(&wine);
    assert!(
        ["graphics: ", "sound: ", "screen: Song select", "system: windows"]
            .iter()
            .all(|line| log.contains(line)),
        "{log}"
    );
    wait_for("the game to end", || wine.desktop.window().is_none().then_some(()));

    // Mesa then has no driver to offer.
    let no_graphics = [("LIBGL_DRIVERS_PATH", "/nowhere"), ("GALLIUM_DRIVER", "none")];
    double_click().envs(no_graphics).status().unwrap();
    assert!(
        wine.dialog().contains("graphics driver")
            && latest_log(&wine).starts_with("the window cannot be opened")
    );
    wine.desktop.sandbox.write("map.osu", map(""));
    let in_a_shell =
        wine.command(&[&program("beatlane.com"), "play", "map.osu"]).envs(no_graphics).output().unwrap();
    Finished::from(in_a_shell).refuses(&["the window cannot be opened", "The log is"]);
}

#[test]
#[ignore = "scripts/test-windows --bench runs it"]
fn benchmark() {
    let wine = Wine::start();
    let mut bench = Process(wine.command(&[&program("keys.exe")]).spawn().unwrap());
    wine.focus("Playing");
    assert!(bench.0.wait().unwrap().success());
}
