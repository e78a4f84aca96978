//! See `src/bench/library.rs`, which can reach the private code that it measures.

fn main() {
    beatlane::bench::library::run();
}
