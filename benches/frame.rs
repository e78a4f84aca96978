//! See `src/bench/frame.rs`, which can reach the private code that it measures.

fn main() {
    beatlane::bench::frame::run(env!("CARGO_BIN_EXE_beatlane"));
}
