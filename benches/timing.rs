//! Starts a private display and sound server, and runs `src/bench/timing` on them.

#[cfg(target_os = "linux")]
#[path = "../tests/support/desktop.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod desktop;
#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
fn main() -> std::process::ExitCode {
    use std::env;

    const INSIDE: &str = "BEATLANE_BENCH_DESKTOP";
    if env::var_os(INSIDE).is_some() {
        beatlane::bench::timing::run();
        return std::process::ExitCode::SUCCESS;
    }
    let desktop = desktop::Desktop::start();
    let mut again = desktop.tool(env::current_exe().unwrap().to_str().unwrap());
    again.args(env::args_os().skip(1)).env(INSIDE, "1").env("BEATLANE_HOME", desktop.sandbox.path("home"));
    u8::from(!again.status().unwrap().success()).into()
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark needs Linux, with Xvfb and PulseAudio.");
}
