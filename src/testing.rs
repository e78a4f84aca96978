//! Builders and seeded generators that unit tests share.

#[path = "../tests/support/lazer.rs"]
pub mod lazer;

use std::{env, fs};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tempfile::TempDir;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, Variant};
use crate::engine::input::{Action, Input, KeyState};

/// Runs `test` on `cases` values, the same ones in every run, and shrinks a failure.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// `usual` cases, or for a long run of fuzzing as many as `BEATLANE_FUZZ_CASES` says.
pub fn cases(usual: u32) -> u32 {
    env::var("BEATLANE_FUZZ_CASES").map_or(usual, |cases| cases.parse().expect("a number of cases"))
}

/// Something that befalls a binary file.
#[derive(Clone, Debug)]
pub enum Harm {
    Flip(Index, u8),
    Write(Index, Vec<u8>),
    /// Eight bytes from elsewhere in the file, which often pass for sound.
    Copy(Index, Index),
    Cut(Index),
}

#[derive(Clone, Debug)]
pub struct Damage(Vec<Harm>);

impl Damage {
    pub fn done_to(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        for harm in &self.0 {
            let length @ 1.. = bytes.len() else { break };
            let (at, new) = match harm {
                Harm::Flip(at, bit) => (at.index(length), vec![bytes[at.index(length)] ^ 1 << bit]),
                Harm::Write(at, new) => (at.index(length), new.clone()),
                Harm::Copy(from, to) => (
                    to.index(length) & !7,
                    bytes[from.index(length) & !7..].iter().take(8).copied().collect(),
                ),
                Harm::Cut(at) => {
                    bytes.truncate(at.index(length));
                    continue;
                }
            };
            bytes[at..].iter_mut().zip(new).for_each(|(byte, new)| *byte = new);
        }
        bytes
    }
}

pub fn any_damage() -> impl Strategy<Value = Damage> {
    let byte = prop_oneof![Just(0), Just(0x7f), Just(0xff), any::<u8>()];
    let harm = prop_oneof![
        8 => (any::<Index>(), 0..8_u8).prop_map(|(at, bit)| Harm::Flip(at, bit)),
        8 => (any::<Index>(), prop::collection::vec(byte, 1..5)).prop_map(|(at, new)| Harm::Write(at, new)),
        8 => any::<(Index, Index)>().prop_map(|(from, to)| Harm::Copy(from, to)),
        1 => any::<Index>().prop_map(Harm::Cut),
    ];
    prop::collection::vec(harm, 1..8).prop_map(Damage)
}

pub fn any_realm_shape() -> impl Strategy<Value = lazer::realm::Shape> {
    let width = || prop::sample::select(&[2, 3, 7, 256][..]);
    (22..=24_u8, width(), width(), any::<bool>(), 0..2_usize).prop_map(
        |(format, cluster, list, is_streamed, slot)| lazer::realm::Shape {
            format,
            cluster,
            list,
            is_streamed,
            slot,
        },
    )
}

/// A scratch folder that holds these files.
pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn ms(ms: i64) -> SongTime {
    SongTime::from_ms(ms)
}

pub fn chart(objects: impl IntoIterator<Item = Object>) -> Chart {
    Chart::new(objects.into_iter().collect()).unwrap()
}

pub fn minion(lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::Minion { lane, variant: Variant::Small })
}

pub fn sheet(lane: Lane, time: i64, end: i64) -> Object {
    Object::new(ms(time), Kind::NoteSheet { lane, end: ms(end) })
}

pub fn mini_boss(time: i64, end: i64, hits: u32) -> Object {
    Object::new(ms(time), Kind::MiniBoss { end: ms(end), hits })
}

pub fn saw(lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::SawBlade { lane })
}

pub fn ghost(lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::Ghost { lane })
}

pub fn note(lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::Note { lane })
}

pub fn heart(lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::Heart { lane })
}

pub fn boss_attack(lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::BossAttack { lane })
}

pub fn press(lane: Lane, time: i64) -> Input {
    Input::new(ms(time), lane.into(), KeyState::Press)
}

pub fn release(lane: Lane, time: i64) -> Input {
    Input::new(ms(time), lane.into(), KeyState::Release)
}

/// Short presses at these times, in order.
pub fn taps(taps: impl IntoIterator<Item = (Lane, i64)>) -> Vec<Input> {
    let mut inputs: Vec<_> =
        taps.into_iter().flat_map(|(lane, time)| [press(lane, time), release(lane, time + 20)]).collect();
    inputs.sort_by_key(|input| input.time);
    inputs
}

/// Times fall on a 10 ms grid, so that window edges and shared instants are common.
fn grid_ms() -> impl Strategy<Value = i64> {
    (0..400_i64).prop_map(|step| step * 10)
}

/// A crowded chart of every kind, with no regard for fair play.
pub fn any_chart() -> impl Strategy<Value = Chart> {
    let lane = prop::sample::select(&Lane::BOTH[..]);
    let object = (0..10, lane, grid_ms(), 0..70_i64, 1..6_u32).prop_map(
        |(kind, lane, time, length, hits)| match kind {
            0 | 1 => sheet(lane, time, time + length * 10),
            2 => mini_boss(time, time + length * 10, hits),
            3 => saw(lane, time),
            4 => ghost(lane, time),
            5 => note(lane, time),
            6 => heart(lane, time),
            7 => boss_attack(lane, time),
            _ => minion(lane, time),
        },
    );
    prop::collection::vec(object, 0..40).prop_map(chart)
}

/// Sorted inputs over the time of [`any_chart`], some of them a microsecond off the grid.
pub fn any_inputs() -> impl Strategy<Value = Vec<Input>> {
    let action =
        prop::sample::select(&[Action::Air, Action::Air, Action::Ground, Action::Ground, Action::Fever][..]);
    let state = prop::sample::select(&[KeyState::Press, KeyState::Release][..]);
    let nudge = prop::sample::select(&[0, 0, 0, 0, 1, -1][..]);
    let input = (grid_ms(), nudge, action, state).prop_map(|(time, nudge, action, state)| {
        Input::new(ms(time) + Span::from_micros(nudge), action, state)
    });
    prop::collection::vec(input, 0..120).prop_map(|mut inputs| {
        inputs.sort_by_key(|input| input.time);
        inputs
    })
}
