//! The menus, driven as a player drives them. Each screen names itself in the window's title.

use std::time::{Duration, Instant};

use crate::desktop::{Desktop, Game, wait_for};
use crate::samples::{osu, write, zip};

pub const SETTINGS: &str = "home/settings.toml";

pub fn at_song_select(desktop: &Desktop, args: &[&str]) -> Game {
    desktop.sandbox.write(SETTINGS, "# mine\n[progress]\nfirst_run = false\n");
    let game = desktop.launch(args);
    desktop.wait_for_title("Song select");
    game
}

/// Presses the keys in turn, and waits for the title that they lead to.
#[track_caller]
pub fn press(desktop: &Desktop, keys: &str, title: &str) -> String {
    keys.split(' ').for_each(|key| desktop.key(key));
    desktop.wait_for_title(title)
}

/// Backs out to the menu, and quits there.
pub fn quit(desktop: &Desktop, game: Game) {
    // The results ignore keys for a moment, so one that changes nothing is pressed again.
    const AGAIN_AFTER: Duration = Duration::from_secs(2);
    let mut last: Option<(String, Instant)> = None;
    wait_for("the menu", || {
        let title = desktop.wait_for_title("");
        if title.contains("Menu") {
            return Some(());
        }
        if last.as_ref().is_none_or(|(before, at)| *before != title || at.elapsed() > AGAIN_AFTER) {
            desktop.key("Escape");
            last = Some((title, Instant::now()));
        }
        None
    });
    desktop.xdotool(&["key", "Up", "Return"]);
    game.finish().exits(0);
}

pub fn click(desktop: &Desktop, x: u32, y: u32) {
    let (window, x, y) = (desktop.window().unwrap(), x.to_string(), y.to_string());
    desktop.xdotool(&["mousemove", "--window", &window, &x, &y, "click", "1"]);
}

fn two_difficulties(title: &str) -> Vec<u8> {
    let (easy, hard) = (osu(title, "Easy", 120, 3), osu(title, "Hard", 300, 6));
    zip(&[("easy.osu", easy.as_bytes()), ("hard.osu", hard.as_bytes())])
}

#[test]
fn by_keys_alone_a_map_is_found_and_played_and_its_score_watched_after_a_restart() {
    let desktop = Desktop::start();
    desktop.sandbox.write("set.osz", two_difficulties("Quartz"));
    desktop.sandbox.run(&["import", "set.osz"]).exits(0);

    let game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Welcome");
    press(&desktop, "Escape", "Song select");
    press(&desktop, "q u a r t", "Song select: Quartz [Easy]");
    press(&desktop, "Right", "Quartz [Hard]");
    press(&desktop, "Return", "Playing");
    let results = wait_for("the results", || {
        desktop.xdotool(&["key", "f", "j"]);
        Some(desktop.wait_for_title("")).filter(|title| title.contains("Results"))
    });
    let score = results.rsplit_once("score ").unwrap().1.trim();
    assert!(score.parse::<u64>().unwrap() > 0, "{results}");
    quit(&desktop, game);

    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select: Quartz [Hard]");
    press(&desktop, "Tab", &format!("Scores: Quartz [Hard]: {score} by You"));
    assert!(press(&desktop, "Return", "Watching").contains("Quartz"));
    let scores = desktop.sandbox.run(&["scores", "--json"]).json();
    assert_eq!((scores[0]["score"].to_string().as_str(), scores[0]["rank"].as_u64()), (score, Some(1)));
    desktop.sandbox.run(&["verify", "home/replays"]).exits(0);
}

#[test]
fn the_first_run_offers_calibration_the_osu_folder_and_the_tutorial() {
    let desktop = Desktop::start();
    let songs = desktop.sandbox.path("user/.wine/drive_c/users/me/AppData/Local/osu!/Songs");
    write(&songs.join("1 Aardvark/map.osu"), osu("Aardvark", "Easy", 120, 3));
    let game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Welcome");
    press(&desktop, "Down Return", "Calibration");
    press(&desktop, "Escape", "Welcome");
    press(&desktop, "Down Return", "Welcome: 1 song folder");
    press(&desktop, "Escape", "Song select");
    press(&desktop, "a a r d", "Song select: Aardvark");
    assert!(desktop.sandbox.read(SETTINGS).contains("osu!/Songs"));
    drop(game);

    desktop.sandbox.write(SETTINGS, "");
    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Welcome");
    assert!(press(&desktop, "Return", "Playing").contains("Tutorial"));
}

#[test]
fn modifiers_settings_and_favourites_are_kept() {
    let desktop = Desktop::start();
    let game = at_song_select(&desktop, &[]);
    press(&desktop, "End F3", "Tidepool [Easy] (favourite)");
    press(&desktop, "F1", "Modifiers");
    press(&desktop, "Down Return", "[half-time]");
    press(&desktop, "Left Return", "[perfect,half-time]");
    press(&desktop, "Right Right Return", "[perfect,daycore]");
    press(&desktop, "Tab", "with bruna");
    press(&desktop, "Escape", "Song select");
    press(&desktop, "F8", "Settings: Play");
    press(&desktop, "Down Left Left Tab", "Settings: Controls");
    press(&desktop, "Return", "press a button for air");
    press(&desktop, "j", "Settings: Controls");
    press(&desktop, "Down Down Delete Escape", "Song select");
    quit(&desktop, game);
    let text = desktop.sandbox.read(SETTINGS);
    let settings: toml::Value = toml::from_str(&text).unwrap();
    assert!(text.contains("# mine\n"));
    assert_eq!(settings["play"]["modifiers"], vec!["perfect", "daycore"].into());
    assert_eq!(
        (&settings["play"]["avatar"], &settings["play"]["approach_ms"]),
        (&"bruna".into(), &1100.into())
    );
    let has_j = |action: &str| settings["bindings"][action].as_array().unwrap().contains(&"j".into());
    assert!(has_j("air") && !has_j("ground"));
    assert_eq!(settings["play"]["auto_scroll"], false.into());
    assert_eq!(settings["bindings"]["fever"].as_array(), Some(&Vec::new()));
    assert_eq!(desktop.sandbox.run(&["list", "tidepool", "--json"]).json()[0]["favourite"], true);
}

#[test]
fn keys_that_come_within_one_frame_all_act_in_their_order() {
    let desktop = Desktop::start();
    desktop.sandbox.write(SETTINGS, "[display]\nframe_cap = 10\n[progress]\nfirst_run = false\n");
    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select");
    let keys = "key --delay 0 x Escape t i F6 F6 F6 F3 F1 Right KP_Enter Tab Tab shift+Tab Down Return";
    desktop.xdotool(&keys.split(' ').collect::<Vec<_>>());
    desktop.wait_for_title("[sudden-death,daycore] with bruna");
    press(&desktop, "Escape", "Tidepool [Easy] (favourite)");
}

#[test]
fn the_mouse_alone_reaches_a_play_of_a_map_from_the_inbox() {
    let desktop = Desktop::start();
    let _game = at_song_select(&desktop, &[]);
    desktop.sandbox.write("home/inbox/set.osz", two_difficulties("Zircon"));
    desktop.wait_for_title("Song select: Zircon [Easy]");
    click(&desktop, 1000, 230);
    desktop.wait_for_title("Neon Overdrive [Easy]");
    click(&desktop, 1000, 550);
    desktop.wait_for_title("Zircon [Easy]");
    click(&desktop, 500, 440);
    desktop.wait_for_title("Zircon [Hard]");
    click(&desktop, 570, 300);
    assert!(desktop.wait_for_title("Playing").contains("Zircon [Hard]"));
}

#[test]
fn a_set_on_the_command_line_offers_its_difficulties() {
    let desktop = Desktop::start();
    desktop.sandbox.write("set.osz", two_difficulties("Guest"));
    let game = at_song_select(&desktop, &["set.osz"]);
    press(&desktop, "Right", "Song select: Guest [Hard]");
    drop(game);

    let _game = desktop.launch(&["play", "set.osz"]);
    desktop.wait_for_title("Choose a difficulty: Easy");
    assert!(press(&desktop, "Down Return", "Playing").contains("Guest [Hard]"));
}

/// A few seconds that are far too hard for the easy level, and an easier difficulty.
fn dense_set(title: &str) -> Vec<u8> {
    let dense = osu(title, "Insane", 600, 60).replace("1000,100,4", "1000,400,4");
    zip(&[("calm.osu", osu(title, "Calm", 120, 3).as_bytes()), ("dense.osu", dense.as_bytes())])
}

#[test]
fn a_level_is_chosen_by_keys_and_kept_from_song_to_song_and_has_its_own_board() {
    let desktop = Desktop::start();
    desktop.sandbox.write("set.osz", dense_set("Zircon"));
    desktop.sandbox.run(&["import", "set.osz"]).exits(0);
    let game = at_song_select(&desktop, &[]);
    press(&desktop, "Down Left Left Left", "Song select: Neon Overdrive [Easy level of Hard]");
    press(&desktop, "Up", "Song select: First Steps [Tutorial]");
    press(&desktop, "z i r", "Song select: Zircon [Easy level of Insane]");
    assert!(press(&desktop, "Return", "Playing").contains("Zircon [Easy level of Insane]"));
    assert!(desktop.wait_for_title("Results").contains("Zircon [Easy level of Insane]"));
    quit(&desktop, game);
    let score = desktop.sandbox.run(&["scores", "--json"]).json()[0].take();
    assert_eq!((score["level"].as_str(), score["rank"].as_u64()), (Some("easy"), Some(1)));
    desktop.sandbox.run(&["verify", "home/replays", "--maps", "home/songs"]).exits(0);

    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select: Zircon [Easy level of Insane]");
    press(&desktop, "Right Right Right Right Tab", "Scores: Zircon [Insane]: no score");
    press(&desktop, "Escape", "Song select");
    click(&desktop, 240, 370);
    desktop.wait_for_title("Song select: Zircon [Easy level of Insane]");
    press(&desktop, "Tab", &format!("{} by You", score["score"]));
    assert!(press(&desktop, "Return", "Watching").contains("Easy level of Insane"));
}

#[test]
fn a_level_on_the_command_line_holds_in_song_select_the_chooser_and_the_preview() {
    let desktop = Desktop::start();
    let set = desktop.sandbox.write("set.osz", dense_set("Guest"));
    let game = at_song_select(&desktop, &["set.osz", "--level", "easy"]);
    desktop.wait_for_title("Song select: Guest [Easy level of Insane]");
    assert!(press(&desktop, "F5", "Practising").contains("Guest [Easy level of Insane]"));
    drop(game);

    let game = desktop.launch(&["play", "set.osz", "--level", "easy"]);
    desktop.wait_for_title("Choose a difficulty: Easy level of Insane");
    press(&desktop, "Up", "Choose a difficulty: Calm");
    assert!(press(&desktop, "Down Return", "Playing").contains("Guest [Easy level of Insane]"));
    drop(game);

    let _game = desktop.launch(&["preview", "set.osz", "--difficulty", "Calm", "--level", "easy"]);
    desktop.wait_for_title("Preview - Guest [Calm]");
    press(&desktop, "Tab", "Preview - Guest [Easy level of Insane]");
    write(&set, dense_set("Saved"));
    desktop.wait_for_title("Preview - Saved [Easy level of Insane]");
}
