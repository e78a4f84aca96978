//! Reads and converts a folder of maps beside `rosu-map`, on one thread, and shows how the cost scales.
//!
//! `BEATLANE_MAPS=FOLDER cargo bench --bench convert`; the default folder is `beatmaps`.

#![allow(unsafe_code, reason = "counting memory takes a global allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::time::Instant;

use beatlane::{Beatmap, convert};
use sha2::{Digest, Sha256};

const READ_GOAL: f64 = 3.0;
const CONVERT_GOAL: f64 = 2.0;
/// The bundled maps are small, and the ratio grows with a map's size.
const BUNDLED_CONVERT_GOAL: f64 = 1.5;
const SCALING_LIMIT: f64 = 12.0;
const ROUNDS: usize = 15;
const SCALING_OBJECTS: [usize; 3] = [1000, 10_000, 100_000];

const WARM_UP_OBJECTS: usize = 200;
/// Set for the processes that this one starts.
const ONE_MAP: &str = "BEATLANE_BENCH_OBJECTS";

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Counts only while asked to, so that it does not slow the timed runs.
struct Counting;

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(LIVE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps `dealloc`'s contract.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller keeps `realloc`'s contract.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn read_with_rosu(bytes: &[u8]) {
    black_box(rosu_map::from_bytes::<rosu_map::Beatmap>(bytes).ok());
}

fn read(bytes: &[u8]) {
    black_box(Beatmap::parse(bytes).ok());
}

/// Part of reading, which other readers leave out.
fn hash(bytes: &[u8]) {
    black_box(Sha256::digest(bytes));
}

fn read_convert_and_rate(bytes: &[u8]) {
    black_box(Beatmap::parse(bytes).ok().map(|map| convert(&map)));
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The best time of each job. They take turns, so that a busy moment costs all alike.
fn best_times<const N: usize>(seconds_of_job: impl Fn(usize) -> f64) -> [f64; N] {
    (0..ROUNDS).fold([f64::MAX; N], |best, _| std::array::from_fn(|job| seconds_of_job(job).min(best[job])))
}

fn peak_bytes(work: impl FnOnce()) -> f64 {
    LIVE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    work();
    IS_COUNTING.store(false, Relaxed);
    PEAK.load(Relaxed) as f64
}

fn maps_in(folder: &Path) -> Vec<Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    let maps =
        paths.filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("osu")));
    maps.filter_map(|path| std::fs::read(path).ok()).collect()
}

fn compare(maps: &[Vec<u8>]) -> bool {
    let jobs = [read_with_rosu, read, read_convert_and_rate, hash];
    let times = maps.iter().map(|map| best_times(|job| timed(|| jobs[job](black_box(map)))));
    let times: Vec<_> = times.map(|[rosu, read, all, hash]| [rosu, read - hash, read, all]).collect();
    let total = |job: usize| times.iter().map(|times| times[job]).sum::<f64>();
    let megabytes = maps.iter().map(Vec::len).sum::<usize>() as f64 / 1e6;
    println!("{} maps, {megabytes:.2} MB, best of {ROUNDS} for each map", maps.len());
    let goal = if std::env::var_os("BEATLANE_MAPS").is_some() { CONVERT_GOAL } else { BUNDLED_CONVERT_GOAL };
    let rows = [
        ("rosu-map, read", 1.0),
        ("read, less our hash", READ_GOAL),
        ("read", READ_GOAL),
        ("read, convert and rate", goal),
    ];
    let mut holds = true;
    for (job, (name, goal)) in rows.into_iter().enumerate() {
        let mut ratios: Vec<f64> = times.iter().map(|times| times[0] / times[job]).collect();
        ratios.sort_by(f64::total_cmp);
        let (time, ratio, median) = (total(job), total(0) / total(job), ratios[ratios.len() / 2]);
        print!("{name:<24}{:8.2} ms {:6.0} MB/s", time * 1e3, megabytes / time);
        if job > 0 {
            print!("  {ratio:.2} times as fast (goal {goal}); the median map {median:.2}");
        }
        println!();
        holds &= ratio >= goal;
    }
    holds
}

/// Circles, streams, sliders, spinners, rests and kiai, at 180 BPM.
fn marathon(objects: usize) -> Vec<u8> {
    let (mut timing, mut rows, mut time) = (String::from("0,333.333,4,2,0,80,1,0\n"), String::new(), 1000);
    for index in 0..objects {
        let (x, y, sounds, combo) =
            (index * 137 % 512, index * 89 % 384, [0, 0, 8, 0, 2, 0, 4][index % 7], index % 8);
        let (kind, rest, length) = match index % 200 {
            199 => (8, format!("{}", time + 1500), 4000),
            step if step % 5 == 0 => (2, format!("P|{}:{y}|{}:{},1,140", x + 60, x + 100, y + 50), 500),
            step => (1, "0:0:0:0:".into(), if step % 50 < 15 { 83 } else { 167 }),
        };
        rows += &format!("{x},{y},{time},{},{sounds},{rest}\n", kind + if combo == 0 { 4 } else { 0 });
        if index % 25 == 0 {
            timing += &format!("{time},-100,4,2,0,70,0,{}\n", u8::from(index % 400 < 100));
        }
        time += length;
    }
    format!("osu file format v14\n[TimingPoints]\n{timing}[HitObjects]\n{rows}").into_bytes()
}

/// Runs in a process of its own, and prints the seconds that one map takes there.
fn time_one_map(objects: usize) {
    let map = marathon(objects);
    read_convert_and_rate(&marathon(WARM_UP_OBJECTS));
    println!("{}", timed(|| read_convert_and_rate(&map)));
}

/// In one process a small map reuses the memory of the round before, while a large one is given new pages
/// each time. A new process for each run puts every size on the same footing, and is how commands run.
fn seconds_in_new_process(objects: usize) -> f64 {
    let run =
        Command::new(std::env::current_exe().unwrap()).env(ONE_MAP, objects.to_string()).output().unwrap();
    String::from_utf8_lossy(&run.stdout).trim().parse().unwrap()
}

fn scaling() -> bool {
    let times: [f64; 3] = best_times(|size| seconds_in_new_process(SCALING_OBJECTS[size]));
    let memory = SCALING_OBJECTS.map(marathon).map(|map| peak_bytes(|| read_convert_and_rate(&map)));
    let mut holds = true;
    for (size, objects) in SCALING_OBJECTS.into_iter().enumerate() {
        print!("{objects:>7} objects {:8.2} ms {:7.2} MB", times[size] * 1e3, memory[size] / 1e6);
        if let Some(smaller) = size.checked_sub(1) {
            let (time, memory) = (times[size] / times[smaller], memory[size] / memory[smaller]);
            print!("  {time:.1} times the time, {memory:.1} times the memory (limit {SCALING_LIMIT})");
            holds &= time.max(memory) <= SCALING_LIMIT;
        }
        println!();
    }
    holds
}

fn main() -> ExitCode {
    if let Ok(objects) = std::env::var(ONE_MAP) {
        time_one_map(objects.parse().unwrap());
        return ExitCode::SUCCESS;
    }
    let bundled = || Path::new(env!("CARGO_MANIFEST_DIR")).join("beatmaps");
    let folder = std::env::var_os("BEATLANE_MAPS").map_or_else(bundled, PathBuf::from);
    let maps = maps_in(&folder);
    if maps.is_empty() {
        eprintln!("there is no .osu file below {}; set BEATLANE_MAPS to a folder of maps", folder.display());
        return ExitCode::FAILURE;
    }
    if compare(&maps) & scaling() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
