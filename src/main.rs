//! The `beatlane` command.

fn main() -> std::process::ExitCode {
    beatlane::run_command_line()
}
