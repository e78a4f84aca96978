//! See `src/bench/preview.rs`, which can reach the private code that it measures.

fn main() {
    beatlane::bench::preview::run(env!("CARGO_BIN_EXE_beatlane"));
}
