//! The profile, and what can be done with a score.

use serde_json::Value;

use crate::desktop::{Desktop, wait_for};
use crate::menus::{at_song_select, click, press};
use crate::support::Sandbox;

/// Autoplay's inputs as a person's play of a bundled song's Hard.
fn record(sandbox: &Sandbox, song: &str, flags: &[&str], file: &str) -> Value {
    let map = [&[song, "--difficulty", "Hard"], flags].concat();
    let inputs = sandbox.run(&[&["autoplay"], &map[..]].concat()).exits(0).stdout;
    sandbox.write(file, "");
    sandbox
        .run_with_stdin(
            &[&["judge", "--inputs", "-", "--json", "--record", file], &map[..]].concat(),
            &inputs,
        )
        .json()
}

#[test]
fn the_profile_has_the_rating_takes_a_name_and_leads_to_its_songs() {
    let desktop = Desktop::start();
    record(&desktop.sandbox, "polar-rush", &[], "home/replays/a.blr");
    let profile = desktop.sandbox.run(&["profile", "--json"]).json();
    let _game = at_song_select(&desktop, &[]);
    press(
        &desktop,
        "F12",
        &format!("Profile: Player, rating {:.2}, 1 play", profile["rating"].as_f64().unwrap()),
    );
    press(&desktop, "F2", "Your name");
    press(&desktop, "K i t Return", "Profile: Kit");
    assert_eq!(desktop.sandbox.run(&["profile", "--json"]).json()["name"], "Kit");
    press(&desktop, "Right Return", "Song select: Polar Rush [Hard]");

    click(&desktop, 1160, 43);
    desktop.wait_for_title("Profile");
    click(&desktop, 250, 405);
    desktop.wait_for_title(&format!("Song select: {}", profile["daily"]["title"].as_str().unwrap()));
    press(&desktop, "F7 Up Up Up Right Right", "Filter: 1 songs (Cleared)");
    // The song of the day has chosen the level, which differs from day to day.
    let title = press(&desktop, "Escape", "Song select: Polar Rush [");
    assert!(title.contains("Hard] (Cleared)"), "{title}");
}

#[test]
fn a_score_is_reopened_sent_under_the_players_name_and_deleted_at_the_second_asking() {
    let desktop = Desktop::start();
    let best =
        record(&desktop.sandbox, "tidepool", &["--avatar", "luna"], "home/replays/best.blr")["score"].take();
    let other = record(&desktop.sandbox, "tidepool", &[], "home/replays/other.blr")["score"].take();
    let _game = at_song_select(&desktop, &[]);
    press(&desktop, "End Right Right Tab", &format!("Scores: Tidepool [Hard]: {best} by You"));
    press(&desktop, "r", &format!("Results - Tidepool - grade SS, score {best}"));
    wait_for("the board", || {
        click(&desktop, 460, 697);
        desktop.title().filter(|title| title.contains("Scores"))
    });

    press(&desktop, "e", "Your name");
    press(&desktop, "K i t Return", "Scores");
    let sent = desktop.sandbox.path("home/outbox").read_dir().unwrap().next().unwrap().unwrap().path();
    let friend = Sandbox::new();
    let told = friend.run(&["import", sent.to_str().unwrap()]).exits(0).stdout;
    assert_eq!(told, "Imported the replay by Kit of Tidepool\n");
    assert_eq!(friend.run(&["scores", "--json"]).json()[0]["score"], best);

    press(&desktop, "Delete", "delete it?");
    press(&desktop, "Down", &format!("{other} by You"));
    press(&desktop, "Up Delete", &format!("{best} by You, delete it?"));
    assert!(desktop.sandbox.path("home/replays/best.blr").exists());
    press(&desktop, "Delete", &format!("{other} by You"));
    assert!(!desktop.sandbox.path("home/replays/best.blr").exists());
    assert_eq!(desktop.sandbox.run(&["scores", "--json"]).json().as_array().unwrap().len(), 1);
}

#[test]
fn a_friends_replay_is_checked_in_the_game_and_a_forged_one_can_still_be_watched() {
    let desktop = Desktop::start();
    let honest = record(&desktop.sandbox, "tidepool", &[], "Robin.blr")["score"].take();
    let mut forged: Value = serde_json::from_str(&desktop.sandbox.read("Robin.blr")).unwrap();
    forged["chart"]["objects"].as_array_mut().unwrap().truncate(20);
    desktop.sandbox.write("home/replays/friends/Sam.blr", forged.to_string());
    desktop.sandbox.run(&["verify", "--bless", "home/replays"]).exits(0);
    let _game = at_song_select(&desktop, &[]);
    press(&desktop, "End Right Right Tab", "Scores: Tidepool [Hard]: no score");
    press(&desktop, "Tab", "by Sam");
    press(&desktop, "Return", "(not ranked)");
    press(&desktop, "Escape", "Scores");
    press(&desktop, "Tab", "no score");
    desktop.sandbox.write("home/inbox/Robin.blr", desktop.sandbox.read("Robin.blr"));
    desktop.wait_for_title(&format!("{honest} by Robin"));
}
