//! See `src/bench/timing.rs`, which can reach the private code that it measures.

fn main() {
    beatlane::bench::timing::run();
}
