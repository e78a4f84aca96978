//! Runs the commands that need no window.

#[path = "../support/edits.rs"]
mod edits;
#[path = "../support/samples.rs"]
mod samples;
#[path = "../support/mod.rs"]
mod support;

mod albums;
mod arcade;
mod archives;
mod boards;
mod convert;
mod errors;
mod export;
mod judge;
mod lazer;
mod levels;
mod library;
mod promises;
mod publish;
mod rate;
mod review;
mod stress;
mod verify;
