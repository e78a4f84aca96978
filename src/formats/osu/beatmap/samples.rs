//! Beatmaps for tests: written by hand, taken from the repository, or generated to be awkward.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::select;

use super::Beatmap;
use crate::store::files;

/// 120 BPM, at which a slider covers 200 osu! pixels a second.
pub const STEADY: &str = "0,500,4,1,0,100,1,0";

/// The text of a map. Rows are separated by any white space.
pub fn source(mode: u8, timing: &str, objects: &str) -> String {
    let rows = |rows: &str| rows.split_whitespace().collect::<Vec<_>>().join("\n");
    let (timing, objects) = (rows(timing), rows(objects));
    format!(
        "osu file format v14\n[General]\nMode: {mode}\n[Metadata]\nTags:test\n[Difficulty]\nCircleSize:4\n\
         SliderMultiplier:1\n[TimingPoints]\n{timing}\n[HitObjects]\n{objects}\n"
    )
}

#[track_caller]
pub fn parse(text: impl AsRef<[u8]>) -> Beatmap {
    Beatmap::parse(text.as_ref()).unwrap()
}

/// The fixtures, the bundled maps, and those in the folder that `BEATLANE_MAPS` names.
pub fn on_disk() -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let own =
        ["tests/fixtures/maps", "beatmaps"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let folders = own.into_iter().chain(std::env::var_os("BEATLANE_MAPS").map(PathBuf::from));
    let paths = folders
        .flat_map(|folder| files::find_below(&folder, crate::formats::table::is_map))
        .map(Result::unwrap);
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap()))
}

/// Gaps crowd around the limits of fair play, and zero.
fn any_gap() -> impl Strategy<Value = f64> {
    let edges =
        [0.0, 0.4, 12.0, 29.0, 30.0, 45.0, 59.0, 60.0, 125.0, 149.0, 150.0, 200.0, 250.0, 500.0, 1000.0];
    prop_oneof![8 => select(edges.to_vec()), 6 => 0.0..700.0, 2 => 0.0..4000.0, 1 => select(vec![-300.0, 9000.0])]
}

fn any_timing() -> impl Strategy<Value = String> {
    let beat = select(vec![500.0, 500.0, 333.333, 250.0, 1000.0, 0.001, 6.0, 1e9, -100.0, -1.0, -1e5, -50.0]);
    let point = (-2000..30_000, beat, select(vec![4, 4, 3, 1, 7, 2_000_000_000]), 0..=100, any::<bool>());
    (prop::collection::vec(point, 0..8), prop::bool::weighted(0.8)).prop_map(|(mut points, is_sorted)| {
        if is_sorted {
            points.sort_by_key(|point| point.0);
        }
        let row = |&(time, beat, meter, volume, kiai): &(i32, f64, i32, i32, bool)| {
            format!("{time},{beat},{meter},1,0,{volume},{},{} ", u8::from(beat > 0.0), u8::from(kiai))
        };
        points.iter().map(row).collect()
    })
}

/// A map of any mode, with overlaps, zero lengths and extreme timing.
pub fn any_source() -> impl Strategy<Value = String> {
    let spans = select(vec![1, 1, 1, 2, 3, 8, 16, 300]);
    let object =
        (any_gap(), 0..10, (0..512, 0..384), select(vec![0, 0, 0, 2, 4, 8, 12]), any_gap(), spans, 0..4);
    let start = select(vec![0.0, 0.0, 0.0, -5000.0, 25_000.0, 2_147_400_000.0]);
    (0..4_u8, any_timing(), start, prop::collection::vec(object, 0..90)).prop_map(
        |(mode, timing, mut time, objects)| {
            let rows = objects.into_iter().map(|(gap, shape, (x, y), sounds, length, spans, combo)| {
                time += gap;
                let (flag, rest) = match shape {
                    0 => (8, format!("{}", time + 2.0 * length)),
                    1 => (128, format!("{}:0:0:0:0:", time + length)),
                    2..=4 => (2, format!("L|{}:{y},{spans},{}", x + 50, length / 5.0)),
                    _ => (1, "0:0:0:0:".into()),
                };
                format!("{x},{y},{time},{},{sounds},{rest} ", flag + if combo == 0 { 4 } else { 0 })
            });
            source(mode, &timing, &rows.collect::<String>())
        },
    )
}
