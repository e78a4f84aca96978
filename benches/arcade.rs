//! See `src/bench/arcade.rs`, which can reach the private code that it measures.

fn main() {
    beatlane::bench::arcade::run();
}
