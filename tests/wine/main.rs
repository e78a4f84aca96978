//! Runs the Windows download's programs under Wine. `scripts/test-windows` builds them, and runs these tests.

#![cfg(target_os = "linux")]

#[path = "../support/desktop.rs"]
#[allow(dead_code, reason = "the window tests use the rest")]
mod desktop;
#[path = "../support/edits.rs"]
mod edits;
#[path = "../support/mod.rs"]
mod support;

mod commands;
mod window;
mod wine;
