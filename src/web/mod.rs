//! What a page calls: the start of the game, its turns between frames, and two tools for scripts.

#![allow(unsafe_code, reason = "functions that the page calls by name; no other has these names")]

mod tools;

use serde::Deserialize;

use crate::base::{background, page};
use crate::client::context::{Profile, Scope};
use crate::client::desktop::crash;
use crate::client::screens::select::{Select, Start};
use crate::client::{app, devices};

/// What the page's own address says.
#[derive(Deserialize)]
struct Link {
    room: Option<String>,
    /// The race server that the page came from.
    server: Option<String>,
}

/// Opens the game on the page's canvas. It is there for the binary only.
pub fn run_in_page() {
    crash::watch();
    let Link { room, server } = page::ask("window.link", ());
    let run = |mut profile: Profile| {
        if profile.settings.race.server.is_empty() {
            profile.settings.race.server = server.unwrap_or_default();
        }
        app::run(profile, Scope::Library, |context| {
            Box::new(Select::new(context, Start { room, ..Start::default() }))
        })
    };
    Profile::load().and_then(run).unwrap_or_else(|problem| crash::tell(&problem));
}

/// After each event and each frame, so that no sound or packet waits for the next frame.
#[unsafe(no_mangle)]
extern "C" fn beatlane_catch_up() {
    devices::take_input();
    background::catch_up();
}

#[unsafe(no_mangle)]
extern "C" fn beatlane_work() {
    background::take_a_turn();
}

#[unsafe(no_mangle)]
extern "C" fn beatlane_tool() {
    page::tell("tool.answer", [tools::run(page::ask("tool.request", ()))]);
}
