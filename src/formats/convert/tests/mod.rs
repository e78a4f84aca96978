mod by_hand;
mod fights;
mod figures;
mod fuzz;
mod levels;
mod music;
mod properties;
mod sections;

use std::sync::Arc;

use super::*;
use crate::engine::chart::Lane::{self, Air, Ground};
use crate::engine::chart::Variant;
use crate::engine::fair;
use crate::engine::judge::Grade;
use crate::engine::referee::Referee;
use crate::engine::rules::Rules;
use crate::formats::osu::beatmap::samples::{STEADY, parse, source};
use crate::testing::ms;

const STANDARD: u8 = 0;
const TAIKO: u8 = 1;
const CATCH: u8 = 2;
const MANIA: u8 = 3;

/// A number from the environment, by which a test is made to search for longer.
fn setting<T: std::str::FromStr>(name: &str, usual: T) -> T {
    std::env::var(name).ok().and_then(|value| value.parse().ok()).unwrap_or(usual)
}

const EVERY_CONVERTER: [Converter; 5] = [
    Converter::V1,
    Converter::V2(None),
    Converter::V2(Some(Level::Easy)),
    Converter::V2(Some(Level::Normal)),
    Converter::V2(Some(Level::Hard)),
];

/// By converter 1.
fn chart_of(mode: u8, objects: &str) -> Chart {
    Converter::V1.convert(&parse(source(mode, STEADY, objects)))
}

/// By converter 2, at 120 BPM, with more timing points.
fn charted(mode: u8, timing: &str, objects: &str) -> Chart {
    Converter::V2(None).convert(&parse(source(mode, &format!("{STEADY} {timing}"), objects)))
}

/// Circles in one spot, each with these hit sounds.
fn sounded(times: impl IntoIterator<Item = i64>, sounds: impl Fn(i64) -> u8) -> String {
    times.into_iter().map(|time| format!("256,192,{time},1,{} ", sounds(time))).collect()
}

fn every(step: i64, times: std::ops::Range<i64>) -> impl Iterator<Item = i64> + Clone {
    times.step_by(step as usize)
}

fn fights(chart: &Chart) -> Vec<[i64; 3]> {
    chart.bosses.iter().map(|boss| [boss.enter, boss.time, boss.end].map(SongTime::ms)).collect()
}

/// Plain circles that zigzag over the field.
fn circles(times: impl IntoIterator<Item = i64>) -> String {
    let row = |(index, time)| format!("{},{},{time},1,0 ", index * 97 % 512, index * 151 % 384);
    times.into_iter().enumerate().map(row).collect()
}

fn presses(chart: &Chart) -> impl Iterator<Item = &Object> {
    chart.objects().iter().filter(|object| object.is_target())
}

fn press_times(chart: &Chart) -> Vec<i64> {
    presses(chart).map(|press| press.time.ms()).collect()
}

/// The lanes of the presses in a stretch, as `A` and `G`.
fn pattern(chart: &Chart, times: std::ops::Range<i64>) -> String {
    let inside = presses(chart).filter(|press| times.contains(&press.time.ms()));
    inside.map(|press| if press.lane() == Some(Air) { 'A' } else { 'G' }).collect()
}

fn kinds_at(chart: &Chart, time: i64) -> Vec<Kind> {
    chart.objects().iter().filter(|object| object.time == ms(time)).map(|object| object.kind).collect()
}

fn minion(lane: Lane, variant: Variant) -> Kind {
    Kind::Minion { lane, variant }
}

fn sheet(lane: Lane, end: i64) -> Kind {
    Kind::NoteSheet { lane, end: ms(end) }
}

#[track_caller]
fn assert_fair_and_clearable(chart: &Chart) {
    let causes: Vec<_> = fair::check(chart).iter().map(|breach| breach.cause(chart)).collect();
    assert_eq!(causes, [""; 0]);
    let rules = Rules::default();
    let inputs = Referee::autoplay(chart, &rules);
    let result = Referee::judge_all(Arc::new(chart.clone()), rules, &inputs).result();
    let pickups = chart.objects().iter().filter(|object| object.is_pickup()).count() as u32;
    assert_eq!((result.grade, result.damage, result.notes + result.hearts), (Grade::SS, 0, pickups));
}

fn crafted_copy(map: &Beatmap, file: &[u8], converter: Converter) -> String {
    let source = crafted::Source { map, file, edits: &Default::default(), find_sound: Box::new(|_| None) };
    crafted::write(&source, converter)
}

#[track_caller]
fn assert_survives_crafting(converter: Converter, bytes: &[u8], map: &Beatmap, chart: &Chart) {
    let rewritten = parse(crafted_copy(map, bytes, converter));
    let again = convert(&rewritten);
    assert!(rewritten.is_crafted());
    assert_eq!(again.objects().iter().zip(chart.objects()).find(|(again, first)| again != first), None);
    assert_eq!((again.objects().len(), &again.bosses), (chart.objects().len(), &chart.bosses));
}

#[test]
fn the_environment_follows_the_tempo() {
    let names =
        [129.9, 130.0, 169.9, 170.0, 209.9, 210.0].map(|bpm| environment_for(bpm, DEFAULT_THRESHOLDS));
    assert_eq!(names, ["ocean", "rooftops", "rooftops", "neon", "neon", "aurora"]);
    assert_eq!(chart_of(STANDARD, "0,0,0,1,0").environment.as_deref(), Some("ocean"));
}

#[test]
fn every_object_names_its_line_and_reason() {
    let map = parse(source(TAIKO, STEADY, "0,0,1000,1,8 0,0,2000,1,4"));
    let explained = Converter::V1.explain(&map);
    assert_eq!(explained.chart, Converter::V1.convert(&map));
    let told: Vec<_> = explained.origins.iter().map(|origin| format!("{}: {origin}", origin.line)).collect();
    assert_eq!(
        told,
        ["12: A plain note; centre is ground and rim is air", "13: A big note", "13: A big note"]
    );
}

#[test]
fn converter_1_keeps_the_slider_ends_of_the_first_release() {
    let unsorted = format!("{STEADY} 4000,-100,4,1,0,100,0,0 2000,-50,4,1,0,100,0,0");
    for (text, ends) in [
        (source(STANDARD, &unsorted, "0,0,5000,2,0,L|400:0,1,400"), [7000, 6000]),
        (source(TAIKO, STEADY, "0,0,5000,2,0,L|200:0|200:0,1,400"), [6000, 7000]),
    ] {
        let map = parse(&text);
        for (converter, end) in [Converter::V1, Converter::NEWEST].into_iter().zip(ends) {
            let chart = converter.convert(&map);
            assert_eq!(presses(&chart).map(Object::end).max(), Some(ms(end)), "{converter:?}");
            assert_survives_crafting(converter, text.as_bytes(), &map, &chart);
        }
    }
}
