//! How fast plays are judged and verified: `cargo bench --bench judge`.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use beatlane::{Beatmap, Chart, Input, Kind, Object, Rules, Ruleset, Span};

/// The typical play is a bundled hard chart twice over: three minutes and about 800 objects.
const TYPICAL_REPEATS: i64 = 2;
const REPLAYS: usize = 1000;

fn repeated(repeats: i64) -> Chart {
    let once =
        beatlane::convert(&Beatmap::parse(include_bytes!("../beatmaps/neon-overdrive/hard.osu")).unwrap());
    let period = Span::from_ms(length(&once).as_millis() as i64 + 1000);
    let shifted = |object: &Object, by: Span| {
        let kind = match object.kind {
            Kind::NoteSheet { lane, end } => Kind::NoteSheet { lane, end: end + by },
            Kind::MiniBoss { end, hits } => Kind::MiniBoss { end: end + by, hits },
            kind => kind,
        };
        Object::new(object.time + by, kind)
    };
    let copies =
        (0..repeats).flat_map(|copy| once.objects().iter().map(move |object| shifted(object, period * copy)));
    Chart::new(copies.collect()).unwrap()
}

fn length(chart: &Chart) -> Duration {
    Duration::from_millis(chart.objects().last().unwrap().end().ms() as u64)
}

/// Autoplay, up to 60 ms off, so that there are greats and odd microseconds as in a person's play.
fn human_inputs(chart: &Chart) -> Vec<Input> {
    let mut inputs = beatlane::autoplay(chart, &Rules::default());
    for (index, input) in (0..).zip(&mut inputs) {
        input.time += Span::from_micros((index / 2 * 7919_i64).pow(2) % 120_001 - 60_000);
    }
    inputs
}

fn median(runs: usize, mut work: impl FnMut()) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(timed).collect();
    times.sort();
    times[runs / 2]
}

/// An Arcade play that presses nothing but the rewind key, every 13 s.
fn rewinds() {
    let (rules, mut before) = (Rules::new("arcade,no-fail".parse().unwrap()), None);
    for repeats in [150, 300, 600] {
        let chart = repeated(repeats);
        let rows =
            (13..length(&chart).as_secs()).step_by(13).map(|second| format!("{second}000,rewind,press\n"));
        let (inputs, _) = beatlane::inputs_from_csv(&rows.collect::<String>(), Ruleset::Arcade).unwrap();
        let judge = || beatlane::judge(&chart, &rules, &inputs);
        let (took, count) =
            (median(5, || drop(black_box(judge()))), judge().result().arcade.as_ref().unwrap().rewinds);
        let growth = before
            .replace(took)
            .map(|before| format!(", {:.1} times the row above", took.div_duration_f64(before)));
        println!("arcade, {count:>5} rewinds: {took:>9.2?}{}", growth.unwrap_or_default());
    }
}

fn main() {
    let rules = Rules::new("no-fail".parse().unwrap());
    let mut before = None;
    for scale in [1, 10, 100] {
        let chart = repeated(TYPICAL_REPEATS * scale);
        let inputs = human_inputs(&chart);
        let took =
            median(1100 / scale as usize, || drop(black_box(beatlane::judge(&chart, &rules, &inputs))));
        let growth = before
            .replace(took)
            .map(|before| format!(", {:.1} times the row above", took.div_duration_f64(before)));
        let (objects, speed) = (chart.objects().len(), length(&chart).div_duration_f64(took));
        println!(
            "judge, {objects:>6} objects: {took:>9.2?}, {speed:>7.0} times real time{}",
            growth.unwrap_or_default()
        );
    }

    rewinds();

    let (folder, chart) = (tempfile::tempdir().unwrap(), repeated(TYPICAL_REPEATS));
    let replay = beatlane::judge(&chart, &rules, &human_inputs(&chart)).to_json();
    (0..REPLAYS).for_each(|number| fs::write(folder.path().join(format!("{number}.blr")), &replay).unwrap());
    let verify =
        || Command::new(env!("CARGO_BIN_EXE_beatlane")).arg("verify").arg(folder.path()).output().unwrap();
    let took = median(5, || assert!(verify().status.success()));
    let (kib, cores) = (replay.len() / 1024, thread::available_parallelism().unwrap());
    println!("verify, {REPLAYS} replays of {kib} KiB on {cores} cores: {took:.2?}");
}
