//! Runs the game in a real window, with a real sound server and real keys.

#![cfg(target_os = "linux")]

#[path = "../support/desktop.rs"]
mod desktop;
#[path = "../support/edits.rs"]
mod edits;
#[path = "../support/race.rs"]
mod racers;
#[path = "../support/samples.rs"]
mod samples;
#[path = "../support/mod.rs"]
mod support;

mod arcade;
mod desktop_life;
mod edit;
mod in_song;
mod lazer;
mod look;
mod menus;
mod play;
mod preview;
mod profile;
mod race;
mod render;
mod select;
mod storyboard;
mod timing;
