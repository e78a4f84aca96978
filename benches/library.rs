//! The library on 20,000 generated difficulties: by itself (`src/bench/library.rs`), then in the real game.

#[cfg(target_os = "linux")]
#[path = "../tests/support/desktop.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod desktop;
#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use beatlane::bench::library;

fn main() -> ExitCode {
    let songs = tempfile::tempdir().unwrap();
    library::generate(songs.path());
    let is_met = library::run(songs.path());
    #[cfg(target_os = "linux")]
    let is_met = is_met & in_a_window(songs.path());
    ExitCode::from(u8::from(!is_met))
}

/// Starts the game on a display of its own, first with no index and then with a full one.
#[cfg(target_os = "linux")]
fn in_a_window(songs: &std::path::Path) -> bool {
    use std::time::Instant;

    let desktop = desktop::Desktop::start();
    let settings = format!("[folders]\nsongs = [{songs:?}]\n[progress]\nfirst_run = false\n");
    desktop.sandbox.write("home/settings.toml", settings);
    let ms = |start: Instant| start.elapsed().as_secs_f64() * 1e3;
    let mut is_met = true;
    for when in ["first scan", "full index"] {
        let start = Instant::now();
        let game = desktop.launch(&[""; 0]);
        desktop.wait_for_title("Song select");
        is_met &= library::report(&format!("{when}: start to song select"), ms(start), 1000.0, "ms");

        let start = Instant::now();
        desktop.xdotool(&["type", "--delay", "0", "tidepool"]);
        let title = desktop.wait_for_title("Tidepool");
        is_met &= library::report(&format!("{when}: typing to the song found"), ms(start), 1000.0, "ms");
        assert!(when != "first scan" || title.contains("scanning"), "the scan was over already");

        desktop.key("Escape");
        desktop::wait_for("the scan", || {
            std::thread::sleep(std::time::Duration::from_millis(200));
            (!desktop.wait_for_title("Song select").contains("scanning")).then_some(())
        });
        desktop.xdotool(&["key", "--repeat", "100", "--delay", "30", "Down"]);
        let peak = library::peak_megabytes(game.process.0.id()).unwrap();
        is_met &= library::report(&format!("{when}: peak memory of the game"), peak, 300.0, "MB");
    }
    is_met
}
