//! Races between real processes, over real sockets on loopback. Songs take their real time.

#[path = "../support/race.rs"]
mod race;
#[path = "../support/samples.rs"]
#[allow(dead_code, reason = "other test programs use the rest")]
mod samples;
#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod deployed;
mod races;
mod rogues;

use race::{Running, racer};
use serde_json::Value;
use support::{Sandbox, repo};

const MAP: &str = "set/hard.osu";

/// A host's folder with a song of so many notes, five a second.
fn with_song(notes: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(MAP, samples::osu("Quartz", "Hard", 300, notes));
    sandbox.write("set/song.ogg", std::fs::read(repo("beatmaps/tutorial/song.ogg")).unwrap());
    sandbox
}

fn perfect_inputs(host: &Sandbox, flags: &[&str]) -> String {
    host.run(&[&["autoplay", MAP], flags].concat()).exits(0).stdout
}

fn judged(host: &Sandbox, flags: &[&str], inputs: &str) -> Value {
    host.run_with_stdin(&[&["judge", MAP, "--inputs", "-", "--json"], flags].concat(), inputs).json()
}

/// A host who plays perfectly, and the room's address.
fn host(sandbox: &Sandbox, flags: &[&str]) -> (Running, String) {
    let host = Running::start(racer(
        sandbox,
        &[&["host", MAP], flags].concat(),
        "Host",
        &perfect_inputs(sandbox, &[]),
    ));
    let address = host.address();
    (host, address)
}

/// Asserts that a line of the standings has this name, and every figure that `judge` gives.
#[track_caller]
fn assert_finisher(line: &Value, name: &str, judged: &Value) {
    assert_eq!(line["name"], name);
    judged
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(line[key], *value, "{key} of {name}"));
}
