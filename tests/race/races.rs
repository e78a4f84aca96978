//! Whole races, and what a bad network does to them.

use std::time::Duration;

use serde_json::{Value, json};

use crate::race::{Relay, Running, get, health, racer, serve};
use crate::support::Sandbox;
use crate::{MAP, assert_finisher, host, judged, perfect_inputs, with_song};

/// The same inputs, later.
fn late(inputs: &str, ms: f64) -> String {
    let shifted = |row: &str| {
        row.split_once(',')
            .and_then(|(time, rest)| Some(format!("{},{rest}\n", time.parse::<f64>().ok()? + ms)))
    };
    inputs.lines().filter_map(shifted).collect()
}

fn scores(sandbox: &Sandbox) -> Vec<Value> {
    let mut scores = sandbox.run(&["scores", "--json"]).json().as_array().unwrap().clone();
    scores.sort_by_key(|score| score["rank"].as_u64());
    scores.iter().map(|score| json!([score["player"], score["score"], score["ranked"]])).collect()
}

#[test]
fn three_clients_print_the_judges_standings_and_each_ends_with_the_song_and_all_replays() {
    let (own, others) = (with_song(48), [Sandbox::new(), Sandbox::new()]);
    let (_server, server) = serve(&own, &[]);
    let (host, room) = host(&own, &["--server", &server, "--players", "3"]);
    let perfect = perfect_inputs(&own, &[]);
    let (sloppy, idle) = (late(&perfect, 70.5), perfect.lines().take(7).collect::<Vec<_>>().join("\n"));
    let guests = [(&others[0], "Idle \"<b>", &idle), (&others[1], "Sloppy", &sloppy)]
        .map(|(sandbox, name, inputs)| Running::start(racer(sandbox, &["join", &room], name, inputs)));

    let standings = host.standings();
    assert_eq!(guests.map(Running::standings), [standings.clone(), standings.clone()]);
    for (line, (name, inputs)) in
        standings.iter().zip([("Host", &perfect), ("Sloppy", &sloppy), ("Idle \"<b>", &idle)])
    {
        assert_finisher(line, name, &judged(&own, &[], inputs));
    }
    assert_eq!((standings.len(), &standings[2]["failed"]), (3, &json!(true)));

    let listed = others[1].run(&["list", "--json", "quartz"]).json();
    assert_eq!([&listed[0]["difficulty"], &listed[0]["has_audio"]], [&json!("Hard"), &json!(true)]);
    let rows = ["Host", "You", "Idle \"<b>"]
        .iter()
        .zip(&standings)
        .map(|(name, line)| json!([name, line["score"], true]));
    assert_eq!(scores(&others[1]), rows.collect::<Vec<_>>());
    own.run(&["verify", "home/replays"]).exits(0);
    assert_eq!(scores(&own).len(), 3);
}

#[test]
fn a_hosts_own_server_runs_arcade_at_a_rate_and_a_late_joiner_watches() {
    const RULES: [&str; 8] = ["--mods", "arcade,mirror", "--rate", "1.5", "--seed", "7", "--level", "easy"];
    let (own, guest, late) = (with_song(40), Sandbox::new(), Sandbox::new());
    let inputs = perfect_inputs(&own, &RULES);
    let host = Running::start(racer(&own, &[&["host", MAP], &RULES[..]].concat(), "Ann", &inputs));
    let room = host.address();
    host.says("is open to this computer only");
    let joined = Running::start(racer(&guest, &["join", &room, "--avatar", "luna"], "Ann", &inputs));
    joined.says("The song starts");
    let watcher = Running::start(racer(&late, &["join", &room], "Late", &inputs));
    watcher.says("only watches");

    let standings = joined.standings();
    assert_eq!([watcher.standings(), host.standings()], [standings.clone(), standings.clone()]);
    for (name, avatar) in [("Ann", "default"), ("Ann 2", "luna")] {
        let line = standings.iter().find(|line| line["name"] == name).unwrap();
        assert_finisher(line, name, &judged(&own, &[&RULES[..], &["--avatar", avatar]].concat(), &inputs));
    }
    Running::start(racer(&late, &["join", &room], "Later", "")).finish().refuses(&["no server answers"]);
}

#[test]
fn a_client_on_a_slow_line_that_is_cut_off_for_ten_seconds_loses_no_input() {
    let (own, guest) = (with_song(40), Sandbox::new());
    let (host, room) = host(&own, &[]);
    let (relay, inputs) = (Relay::to(&room, 150, 50), late(&perfect_inputs(&own, &[]), 70.0));
    let joined = Running::start(racer(&guest, &["join", &relay.address], "Far", &inputs));
    joined.says("The song starts");
    std::thread::sleep(Duration::from_secs(3));
    relay.cut(Duration::from_secs(10));

    let standings = joined.standings();
    assert_finisher(&standings[1], "Far", &judged(&own, &[], &inputs));
    assert_eq!((host.standings(), &standings[1]["left"]), (standings.clone(), &json!(false)));
}

#[test]
fn with_the_server_killed_the_song_ends_and_is_saved() {
    let own = with_song(16);
    let (server, address) = serve(&own, &[]);
    let (host, _) = host(&own, &["--server", &address, "--players", "1"]);
    host.says("The song starts");
    drop(server);
    host.says("the song has ended as a solo play");
    let (standings, expected) = (host.standings(), judged(&own, &[], &perfect_inputs(&own, &[])));
    assert_finisher(&standings[0], "Host", &expected);
    own.run(&["import", "set"]).exits(0);
    assert_eq!(scores(&own), [json!(["You", expected["score"], true])]);
}

#[cfg(unix)]
#[test]
fn a_server_is_on_loopback_answers_its_health_check_and_tells_everyone_when_it_stops() {
    let own = with_song(4);
    assert!(own.run(&["serve", "--help"]).stdout.contains("127.0.0.1:4747"));
    let (server, address) = serve(&own, &[]);
    let (host, room) = host(&own, &["--server", &address]);
    assert!(get(&address, "/health").starts_with("HTTP/1.0 200") && get(&address, "/").contains("race join"));
    assert_eq!([&health(&address)["rooms"], &health(&address)["connections"]], [1, 1]);
    own.run(&["serve", "--listen", &address]).refuses(&["another program listens there"]);

    std::process::Command::new("kill").arg(server.child.id().to_string()).status().unwrap();
    host.finish().refuses(&["its server has stopped"]);
    let log = server.finish().exits(0).stderr;
    assert!(["room 1: opened", "room 1: closed", "stopped"].iter().all(|line| log.contains(line)), "{log}");
    assert!(!log.contains(room.rsplit('=').next().unwrap()));
}

#[test]
fn mistakes_are_named_before_any_room_is_opened() {
    let own = with_song(4);
    let (_server, address) = serve(&own, &[]);
    let refuses = |args: &[&str], inputs, words: &[&str]| {
        Running::start(racer(&own, args, "Kit", inputs)).finish().refuses(words)
    };
    refuses(&["join", &address], "", &["no room on it"]);
    refuses(&["join", &format!("{address}/?room=0123")], "", &["16 letters and digits"]);
    refuses(&["join", &format!("{address}/?room=0123456789abcdef")], "", &["no room with this code"]);
    refuses(&["host", MAP, "--server", &address.replace("ws:", "wss:")], "", &["no secure connection"]);
    refuses(
        &["host", MAP, "--server", &address, "--mods", "wind-up"],
        "",
        &["hard.osu", "cannot have the modifier wind-up"],
    );
    refuses(
        &["host", MAP, "--server", &address, "--mods", "arcade"],
        "5,rewind,press",
        &[".csv", "cannot be rewound"],
    );
    assert_eq!(health(&address)["rooms"], 0);
}

#[test]
fn a_server_gives_browsers_the_page_and_no_other_file() {
    let sandbox = Sandbox::new();
    for name in ["secret.txt", "page/index.html", "page/beatmaps/a/song.ogg", "page/key.pem"] {
        sandbox.write(name, name);
    }
    sandbox.run(&["serve", "--web", "page"]).refuses(&["page", "holds no beatlane.wasm.gz"]);
    sandbox.write("page/beatlane.wasm.gz", "");
    let (server, address) = serve(&sandbox, &["--web", "page"]);
    assert_eq!(server.address(), address.replace("ws:", "http:"));
    let page = get(&address, "/?room=0123456789abcdef");
    assert!(page.contains("text/html") && page.ends_with("page/index.html"), "{page}");
    assert!(get(&address, "/beatmaps/a/song.ogg").ends_with("song.ogg"));
    for path in ["/../secret.txt", "/%2e%2e/secret.txt", "/key.pem", "/beatmaps"] {
        assert!(get(&address, path).starts_with("HTTP/1.0 404"), "{path}");
    }
    assert_eq!(health(&address)["status"], "ok");
}
