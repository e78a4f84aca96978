//! See `src/bench/scores.rs`, which can reach the private code that it measures.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(u8::from(!beatlane::bench::scores::run(env!("CARGO_BIN_EXE_beatlane"))))
}
