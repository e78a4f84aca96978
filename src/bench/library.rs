//! The library on 100,000 generated difficulties: scans, start, search and memory.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::store::home::Home;
use crate::store::lazer;
use crate::store::library::{Library, Sort};
use crate::store::scores::Scores;

/// In each of the libraries.
pub const ALL_DIFFICULTIES: usize = 100_000;
/// Every tenth set has lost its audio.
const SETS_PER_MUTE_ONE: u64 = 10;
/// The difficulties of a set, with their objects: 600 on average, as on ranked maps of three minutes.
const DIFFICULTIES: [(&str, u32); 5] =
    [("Easy", 200), ("Normal", 400), ("Hard", 700), ("Insane", 1100), ("Another", 600)];
/// What else lies in a set. The audio comes first.
const OTHER_FILES: [&str; 4] = ["audio.mp3", "bg.jpg", "soft-hitclap.wav", "soft-hitwhistle.wav"];
const SEARCHES: [&str; 8] = [
    "",
    "k",
    "kara",
    "no such song",
    "stars>4 bpm<180",
    "artist=mi hard",
    "mo length>1:30",
    "collection=list",
];
const FRAME: Duration = Duration::from_micros(16_667);

fn words(random: &mut ChaCha8Rng, count: usize) -> String {
    const SYLLABLES: [&str; 12] = ["ka", "ra", "mi", "no", "su", "te", "lo", "vin", "dar", "mo", "shi", "el"];
    let mut word = || (0..3).map(|_| SYLLABLES[random.random_range(0..SYLLABLES.len())]).collect::<String>();
    (0..count).map(|_| word()).collect::<Vec<_>>().join(" ")
}

/// The name of a set's folder, and each of its files with its text. Only the maps are real.
pub fn set(number: u64, difficulties: usize) -> (String, Vec<(String, String)>) {
    let random = &mut ChaCha8Rng::seed_from_u64(number);
    let (title, artist, tags) = (words(random, 3), words(random, 2), words(random, 15));
    let beat = 60_000.0 / random.random_range(100.0..240.0);
    let others = OTHER_FILES.iter().skip(number.is_multiple_of(SETS_PER_MUTE_ONE).into());
    let mut files: Vec<_> = others.map(|&name| (name.into(), format!("{number} {name}"))).collect();
    for (difficulty, objects) in &DIFFICULTIES[..difficulties] {
        let mut text = format!(
            "osu file format v14\n[General]\nAudioFilename: audio.mp3\n[Metadata]\nTitle:{title}\nArtist:{artist}\n\
             Creator:Beatlane\nVersion:{difficulty}\nTags:{tags}\n[Difficulty]\nSliderMultiplier:1.4\n\
             [Events]\n0,0,\"bg.jpg\",0,0\n[TimingPoints]\n0,{beat},4,2,0,60,1,0\n40000,-100,4,2,0,80,0,1\n\
             60000,-100,4,2,0,60,0,0\n[HitObjects]\n"
        );
        let (mut time, step) = (beat * 4.0, beat * f64::from((400 / objects).max(1)) / 2.0);
        for _ in 0..*objects {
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
        files.push((format!("{artist} - {title} (Beatlane) [{difficulty}].osu"), text));
    }
    (format!("{number} {artist} - {title}"), files)
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// The time of nine runs, and a result.
pub fn median<T>(mut work: impl FnMut() -> T) -> (Duration, T) {
    let mut runs = Vec::from([(); 9].map(|()| timed(&mut work)));
    runs.sort_by_key(|(time, _)| *time);
    runs.swap_remove(runs.len() / 2)
}

/// In milliseconds.
pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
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
    (0..ALL_DIFFICULTIES as u64 / 4).into_par_iter().for_each(|number| {
        let (name, files) = set(number, 4);
        let folder = songs.join(name);
        fs::create_dir_all(&folder).unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    });
}

/// Measures the reading of osu!lazer's database by itself, and gives whether it keeps to its limits.
pub fn read_lazer(folder: &Path) -> bool {
    let (whole, contents) = median(|| lazer::contents(folder).unwrap().unwrap());
    let megabytes = fs::metadata(folder.join(lazer::DATABASE)).unwrap().len() / 1_000_000;
    println!("{} sets and {} collections in {megabytes} MB", contents.sets.len(), contents.collections.len());
    let last = folder.join(lazer::DATABASE).join(contents.sets.last().unwrap().key.to_string());
    let (one, _) = median(|| lazer::files_of(&last).unwrap().unwrap());
    report("reading what the database holds", ms(whole), 500.0, "ms")
        & report("opening one set", ms(one), ms(FRAME), "ms")
}

/// Measures the library with no window, and gives whether every figure keeps to its limit.
pub fn run(songs: &Path) -> bool {
    let scratch = tempfile::tempdir().unwrap();
    let home = Home::at(scratch.path());
    let mut library = Library::open(&home).unwrap();
    let bundled = library.catalog().entries().count();
    let (first_scan, _) = timed(|| {
        library.use_settings_folders(&[songs.into()]);
        library.wait(drop)
    });
    let found = library.catalog().entries().count() - bundled;
    assert_eq!(found, ALL_DIFFICULTIES);
    println!("first scan of {found} difficulties: {first_scan:.2?}");
    drop(library);

    let (opening, mut library) = timed(|| Library::open(&home).unwrap());
    let (rescan, _) = timed(|| {
        library.scan();
        library.wait(drop)
    });
    println!("rescan with no change: {rescan:.2?}");
    let scores = Scores::open(home.replays(), library.database.clone());
    let search = |text, sort| median(|| library.search(text, sort, false, &scores)).0;
    let slowest = SEARCHES.iter().flat_map(|text| Sort::ALL.map(|sort| search(text, sort))).max().unwrap();
    [
        report("rescan, as a share of the first scan", 100.0 * ms(rescan) / ms(first_scan), 10.0, "%"),
        report("loading the full index, in the background", ms(opening), 500.0, "ms"),
        report("slowest search, in any order", ms(slowest), ms(FRAME), "ms"),
    ]
    .into_iter()
    .all(|is_met| is_met)
}
