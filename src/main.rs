//! The `beatlane` command.

#![cfg_attr(feature = "no-console", windows_subsystem = "windows")]

#[cfg(web)]
fn main() {
    beatlane::run_in_page();
}

#[cfg(not(web))]
fn main() -> std::process::ExitCode {
    beatlane::run_command_line()
}
