//! Becomes `beatlane.com` in the Windows download, which a terminal prefers to the `beatlane.exe` beside it.
//!
//! A program either opens a console at a double click, or is not waited for in one. This one is waited for, and runs
//! the other with its own arguments, streams and exit status.

use std::env;
use std::process::{Command, exit};

fn main() {
    let game = env::current_exe().unwrap_or_default().with_file_name("beatlane.exe");
    match Command::new(&game).args(env::args_os().skip(1)).status() {
        Ok(status) => exit(status.code().unwrap_or(2)),
        Err(error) => {
            eprintln!("error: {}: it cannot be started: {error}", game.display());
            eprintln!("  fix: keep beatlane.com and beatlane.exe in one folder");
            exit(2);
        }
    }
}
