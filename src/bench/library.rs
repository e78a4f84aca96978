//! The library on 20,000 generated difficulties: scans, start, search and memory.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::store::home::Home;
use crate::store::library::{Library, Sort};
use crate::store::scores::Scores;

const SETS: u64 = 5000;
/// The difficulties of each set, with their objects: 600 on average, as on ranked maps of three minutes.
const DIFFICULTIES: [(&str, u32); 4] = [("Easy", 200), ("Normal", 400), ("Hard", 700), ("Insane", 1100)];
/// What else a scan has to walk past in a set's folder.
const OTHER_FILES: [&str; 4] = ["audio.mp3", "bg.jpg", "soft-hitclap.wav", "soft-hitwhistle.wav"];
const SEARCHES: [&str; 7] =
    ["", "k", "kara", "no such song", "stars>4 bpm<180", "artist=mi hard", "mo length>1:30"];
const FRAME: Duration = Duration::from_micros(16_667);

fn words(random: &mut ChaCha8Rng, count: usize) -> String {
    const SYLLABLES: [&str; 12] = ["ka", "ra", "mi", "no", "su", "te", "lo", "vin", "dar", "mo", "shi", "el"];
    let mut word = || (0..3).map(|_| SYLLABLES[random.random_range(0..SYLLABLES.len())]).collect::<String>();
    (0..count).map(|_| word()).collect::<Vec<_>>().join(" ")
}

fn write_set(songs: &Path, number: u64) {
    let random = &mut ChaCha8Rng::seed_from_u64(number);
    let (title, artist, tags) = (words(random, 3), words(random, 2), words(random, 15));
    let beat = 60_000.0 / random.random_range(100.0..240.0);
    let folder = songs.join(format!("{number} {artist} - {title}"));
    fs::create_dir_all(&folder).unwrap();
    OTHER_FILES.iter().for_each(|name| fs::write(folder.join(name), "").unwrap());
    for (difficulty, objects) in DIFFICULTIES {
        let mut text = format!(
            "osu file format v14\n[General]\nAudioFilename: audio.mp3\n[Metadata]\nTitle:{title}\nArtist:{artist}\n\
             Creator:Beatlane\nVersion:{difficulty}\nTags:{tags}\n[Difficulty]\nSliderMultiplier:1.4\n\
             [Events]\n0,0,\"bg.jpg\",0,0\n[TimingPoints]\n0,{beat},4,2,0,60,1,0\n40000,-100,4,2,0,80,0,1\n\
             60000,-100,4,2,0,60,0,0\n[HitObjects]\n"
        );
        let (mut time, step) = (beat * 4.0, beat * f64::from((400 / objects).max(1)) / 2.0);
        for _ in 0..objects {
            let (x, y, sound) =
                (random.random_range(0..512), random.random_range(0..384), random.random_range(0..5) * 2);
            let is_slider = random.random_bool(0.4);
            let shape = if is_slider {
                format!("2,{sound},P|{y}:{x}|90:90,1,70")
            } else {
                format!("1,{sound},0:0:0:0:")
            };
            writeln!(text, "{x},{y},{},{shape}", time as u32).unwrap();
            time += step * f64::from(random.random_range(1..3)) + if is_slider { beat / 2.0 } else { 0.0 };
        }
        fs::write(folder.join(format!("{title} [{difficulty}].osu")), text).unwrap();
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// Prints a figure beside its limit, and gives whether it keeps to it.
pub fn report(what: &str, figure: f64, limit: f64, unit: &str) -> bool {
    println!("{what:<52} {figure:>9.2} {unit:<3} (limit {limit:.1})");
    figure <= limit
}

/// The most memory that a process has held, in megabytes, where the system tells.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Writes the maps, laid out as osu! lays out its Songs folder.
pub fn generate(songs: &Path) {
    (0..SETS).into_par_iter().for_each(|number| write_set(songs, number));
}

/// Measures the library with no window, and gives whether every figure keeps to its limit.
pub fn run(songs: &Path) -> bool {
    let scratch = tempfile::tempdir().unwrap();
    let (home, ms) = (Home::at(scratch.path()), |time: Duration| time.as_secs_f64() * 1e3);
    let mut library = Library::open(&home).unwrap();
    let bundled = library.catalog().entries().count();
    let (first_scan, _) = timed(|| {
        library.use_settings_folders(&[songs.into()]);
        library.wait(drop)
    });
    let found = library.catalog().entries().count() - bundled;
    assert_eq!(found, SETS as usize * DIFFICULTIES.len());
    println!("first scan of {found} difficulties: {first_scan:.2?}");
    drop(library);

    let (opening, mut library) = timed(|| Library::open(&home).unwrap());
    let (rescan, _) = timed(|| {
        library.scan();
        library.wait(drop)
    });
    println!("rescan with no change: {rescan:.2?}");
    let median = |text, sort| {
        let scores = Scores::open(home.replays(), library.database.clone());
        let mut times = [(); 9].map(|()| timed(|| library.search(text, sort, false, &scores)).0);
        times.sort();
        times[times.len() / 2]
    };
    let slowest = SEARCHES.iter().flat_map(|text| Sort::ALL.map(|sort| median(text, sort))).max().unwrap();
    [
        report("rescan, as a share of the first scan", 100.0 * ms(rescan) / ms(first_scan), 10.0, "%"),
        report("loading the full index, in the background", ms(opening), 1000.0, "ms"),
        report("slowest search, in any order", ms(slowest), ms(FRAME), "ms"),
    ]
    .into_iter()
    .all(|is_met| is_met)
}
