//! Races through the real screens, against scripted racers on loopback.

use serde_json::Value;

use crate::desktop::{Desktop, Game, wait_for};
use crate::menus::{SETTINGS, click, press};
use crate::racers::{Running, racer, serve, socket_of};
use crate::samples::osu;
use crate::support::{Sandbox, repo};

fn with_song(sandbox: &Sandbox, title: &str, notes: u32) -> String {
    let map = format!("{title}/hard.osu");
    sandbox.write(&map, osu(title, "Hard", 240, notes));
    sandbox.write(&format!("{title}/song.ogg"), std::fs::read(repo("beatmaps/tutorial/song.ogg")).unwrap());
    sandbox.run(&["autoplay", &map]).exits(0).stdout
}

fn launch(desktop: &Desktop, args: &[&str]) -> Game {
    desktop.sandbox.write(SETTINGS, "[progress]\nfirst_run = false\n[race]\nlisten = \"127.0.0.1:0\"\n");
    desktop.launch(args)
}

fn mash_until_the_results(desktop: &Desktop) -> String {
    desktop.wait_for_title("Racing");
    wait_for("the results", || {
        desktop.xdotool(&["key", "f", "j"]);
        desktop.title().filter(|title| title.contains("Race results"))
    })
}

#[test]
fn a_host_races_from_song_select_chooses_the_next_song_and_closes_the_port() {
    let (desktop, friend) = (Desktop::start(), Sandbox::new());
    let inputs = with_song(&desktop.sandbox, "Quartz", 10);
    let game = launch(&desktop, &["Quartz/hard.osu"]);
    desktop.wait_for_title("Song select: Quartz");
    click(&desktop, 296, 43);
    desktop.wait_for_title("Race your friends");
    press(&desktop, "Return", "Race lobby: 1 player, Quartz [Hard] (not ready)");
    let room = game
        .stderr()
        .lines()
        .find_map(|line| line.strip_prefix("The room is at ").map(String::from))
        .unwrap();
    let rival = Running::start(racer(&friend, &["join", &room], "Robin", &inputs));
    desktop.wait_for_title("2 players");
    press(&desktop, "Return", "Countdown");
    // Neither pauses a race.
    press(&desktop, "Escape grave", "Racing");

    let (results, standings) = (mash_until_the_results(&desktop), rival.standings());
    let [first, second] = [0, 1].map(|place| &standings[place]["score"]);
    assert!(
        results.ends_with(&format!("1. Robin {first}, 2. Player {second}")) && second.as_u64() > Some(0),
        "{results}"
    );
    let scores = wait_for("both replays", || {
        Some(desktop.sandbox.run(&["scores", "--json"]).json()).filter(|scores| scores[1].is_object())
    });
    let score_of = |player: &str| {
        scores.as_array().unwrap().iter().find(|score| score["player"] == player).map(|score| &score["score"])
    };
    assert_eq!([score_of("Robin"), score_of("You")], [Some(first), Some(second)]);

    press(&desktop, "Return", "Race lobby: 1 player");
    press(&desktop, "Down Return", "(for the race)");
    press(&desktop, "t i d e", "Tidepool");
    press(&desktop, "Return", "Race lobby: 1 player, Tidepool [Easy] (not ready)");
    let pest = Running::start(racer(&friend, &["join", &room], "Pest", ""));
    desktop.wait_for_title("2 players");
    press(&desktop, "Escape", "(close the room?)");
    press(&desktop, "Escape Delete", "(remove?)");
    press(&desktop, "Return", "1 player");
    pest.finish().refuses(&["the host has removed you"]);
    press(&desktop, "Escape", "Song select");
    assert!(std::net::TcpStream::connect(socket_of(&room)).is_err());
}

#[test]
fn a_guest_types_an_address_is_asked_before_the_song_comes_and_plays_on_when_the_server_stops() {
    let (desktop, friend) = (Desktop::start(), Sandbox::new());
    let (inputs, (server, address)) = (with_song(&friend, "Quartz", 12), serve(&friend, &[]));
    let host =
        Running::start(racer(&friend, &["host", "Quartz/hard.osu", "--server", &address], "Robin", &inputs));
    let _game = launch(&desktop, &[]);
    desktop.wait_for_title("Song select");
    press(&desktop, "ctrl+r", "Race your friends");
    desktop.xdotool(&["type", &host.address()]);
    press(&desktop, "Return", "Race lobby: 2 players, Quartz [Hard] (you lack it)");
    assert!(!desktop.sandbox.path("home/songs").exists());
    click(&desktop, 965, 434);
    desktop.wait_for_title("(not ready)");
    let mut ear = desktop.listen();
    press(&desktop, "Return", "Racing");
    std::process::Command::new("kill").arg(server.child.id().to_string()).status().unwrap();
    desktop.wait_for_title("(no connection)");

    let results = mash_until_the_results(&desktop);
    ear.wait_for_sound(1000);
    let scores: Value = desktop.sandbox.run(&["scores", "--json"]).json();
    assert!(
        results.ends_with(&format!("results: 1. Player {}", scores[0]["score"]))
            && scores[0]["ranked"] == true,
        "{results} {scores}"
    );
    press(&desktop, "Return", "Race your friends");
}

#[test]
fn a_late_joiner_watches_each_racer_and_sees_the_podium() {
    let (desktop, friend) = (Desktop::start(), Sandbox::new());
    let inputs = with_song(&friend, "Quartz", 48);
    let (_server, address) = serve(&friend, &[]);
    let host =
        Running::start(racer(&friend, &["host", "Quartz/hard.osu", "--server", &address], "Robin", &inputs));
    let room = host.address();
    let idler = Running::start(racer(&friend, &["join", &room], "Idler", ""));
    idler.says("The song starts");
    let game = launch(&desktop, &["race", "join", &room, "--json"]);
    desktop.wait_for_title("Quartz [Hard] (a race is on)");
    press(&desktop, "Return", "Watching Robin");
    press(&desktop, "Right", "Watching Idler");
    desktop.wait_for_title("Race results: 1. Robin");
    press(&desktop, "Return", "Race lobby");
    desktop.key("Escape");
    assert_eq!(game.finish().json(), Value::from(host.standings()));
}
