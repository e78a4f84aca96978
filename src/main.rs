//! The `beatlane` command.

#![cfg_attr(feature = "no-console", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    beatlane::run_command_line()
}
