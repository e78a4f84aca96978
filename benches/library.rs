//! The library on 100,000 generated difficulties, in folders and then in osu!lazer's store: by itself
//! (`src/bench/library.rs`), then in the real game.

#[cfg(target_os = "linux")]
#[path = "../tests/support/desktop.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod desktop;
#[path = "../tests/support/lazer.rs"]
mod lazer;
#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::process::ExitCode;

use beatlane::bench::library;

const LAZER_SETS: u64 = 20_000;
/// With these, a set has 20 files, as on average in a real library.
const SAMPLES_PER_SET: u64 = 11;
const COLLECTIONS: usize = 20;

fn main() -> ExitCode {
    let is_met = {
        println!("In folders");
        let songs = tempfile::tempdir().unwrap();
        library::generate(songs.path());
        measure(songs.path())
    } & {
        println!("\nIn osu!lazer's store");
        let data = tempfile::tempdir().unwrap();
        generate_store(data.path());
        library::read_lazer(data.path()) & measure(data.path())
    };
    ExitCode::from(u8::from(!is_met))
}

fn generate_store(folder: &Path) {
    let mut store = lazer::Store::at(folder);
    store.collections = (0..COLLECTIONS).map(|number| (format!("List {number}"), Vec::new())).collect();
    for number in 0..LAZER_SETS {
        let (_, files) = library::set(number, library::ALL_DIFFICULTIES / LAZER_SETS as usize);
        let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
        store.collections[number as usize % COLLECTIONS].1.push(lazer::md5(files[files.len() - 1].1));
        let sample =
            |sample| (format!("soft-hitnormal{sample}.wav"), lazer::sha256(format!("{number} {sample}")));
        store.add(&files).files.extend((0..SAMPLES_PER_SET).map(sample));
    }
    store.commit();
}

fn measure(songs: &Path) -> bool {
    let is_met = library::run(songs);
    #[cfg(target_os = "linux")]
    let is_met = is_met & in_the_game(songs);
    is_met
}

/// Starts the game on a display of its own, first with no index and then with a full one.
#[cfg(target_os = "linux")]
fn in_the_game(songs: &Path) -> bool {
    use std::time::{Duration, Instant};

    use library::{median, ms, report};

    let desktop = desktop::Desktop::start();
    let settings = format!("[folders]\nsongs = [{songs:?}]\n[progress]\nfirst_run = false\n");
    desktop.sandbox.write("home/settings.toml", &settings);
    let browse = |when: &str, game: desktop::Game| {
        // Unlike a test's wait, this has no end: a first scan takes as long as the disk does.
        while desktop.wait_for_title("Song select").contains("scanning") {
            std::thread::sleep(Duration::from_millis(200));
        }
        desktop.xdotool(&["key", "--repeat", "100", "--delay", "30", "Down"]);
        desktop.xdotool(&["type", "--delay", "100", "a stars>1"]);
        let peak = library::peak_megabytes(game.process.0.id()).unwrap();
        report(&format!("{when}: peak memory of the game"), peak, 250.0, "MB")
    };

    let (start, game) = (Instant::now(), desktop.launch(&[""; 0]));
    desktop.wait_for_title("Song select");
    let mut is_met = report("first scan: start to song select", ms(start.elapsed()), 500.0, "ms");
    let start = Instant::now();
    desktop.xdotool(&["type", "--delay", "0", "tidepool"]);
    assert!(desktop.wait_for_title("Tidepool").contains("scanning"), "the scan was over already");
    is_met &= report("first scan: typing to the song found", ms(start.elapsed()), 1000.0, "ms");
    desktop.key("Escape");
    is_met &= browse("first scan", game);

    for args in [&["list"][..], &["list", "--json"]] {
        let (time, _) = median(|| assert!(desktop.sandbox.command(args).output().unwrap().status.success()));
        is_met &= report(&format!("`{}` with no change", args.join(" ")), ms(time), 1000.0, "ms");
    }

    // Song select opens at the map that was played last, which it finds only once it has the whole index.
    let last = desktop.sandbox.run(&["list", "title=vinvinvin", "--json"]).json()[0].take();
    desktop.sandbox.write("home/settings.toml", format!("{settings}last_map = {}\n", last["source_hash"]));
    let start = || {
        let (start, game) = (Instant::now(), desktop.launch(&[""; 0]));
        desktop.wait_for_title(last["title"].as_str().unwrap());
        (start.elapsed(), game)
    };
    let mut times = [(); 9].map(|()| start().0);
    times.sort();
    is_met &= report("full index: start to song select with all songs", ms(times[4]), 500.0, "ms");
    is_met & browse("full index", start().1)
}
