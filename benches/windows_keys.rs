//! Runs `src/bench/windows_keys.rs`.

fn main() {
    #[cfg(windows)]
    beatlane::bench::windows_keys::run();
    #[cfg(not(windows))]
    eprintln!("This benchmark needs Windows. `scripts/test-windows --bench` runs it under Wine.");
}
