//! A test for each rule, on small charts at 120 BPM: a beat is 500 ms, and a phrase 16 s.

mod boosters;
mod bosses;
mod properties;
mod rewards;
mod travel;

use std::sync::Arc;

use super::medals::Metal;
use super::plan::Wave;
use super::timeline::Rewind;
use super::*;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Lane::{self, Air, Ground};
use crate::engine::chart::{BossFight, Chart, Object};
use crate::engine::input::{self, Action, Input, KeyState};
use crate::engine::judge::ArcadeResult;
use crate::engine::referee::Referee;
use crate::engine::rules::area::Buffs;
use crate::engine::rules::{Booster, Rules, Setup};
use crate::testing::*;

/// Arcade with no failing, and with these changes to how it starts.
fn rules_with(change: impl FnOnce(&mut Setup)) -> Rules {
    let mut rules = Rules::new("arcade,no-fail".parse().unwrap()).with_seed(1);
    change(Arc::make_mut(&mut rules.setup));
    rules
}

/// Every area has these buffs, and its carriers bring only `cargo`.
fn rules_of(buffs: Buffs, cargo: Booster) -> Rules {
    rules_with(|setup| {
        for area in setup.areas.values_mut() {
            (area.buffs, area.boosters) = (buffs, [(cargo, 1)].into());
        }
    })
}

/// No buffs, and no booster that changes anything unless there are armoured enemies.
fn plain_rules() -> Rules {
    rules_of(Buffs::default(), Booster::Pierce)
}

/// Minions on every beat from `from` up to `to`, in these lanes by turns.
fn beats(lanes: &[Lane], from: i64, to: i64) -> Vec<Object> {
    (from..to).step_by(500).zip(lanes.iter().cycle()).map(|(time, &lane)| minion(lane, time)).collect()
}

fn with_bosses(objects: Vec<Object>, fights: &[(i64, i64)]) -> Chart {
    let mut chart = chart(objects);
    let fight = |&(time, end)| BossFight { enter: ms(time - 1500), time: ms(time), end: ms(end) };
    chart.bosses = fights.iter().map(fight).collect();
    chart
}

fn key(action: Action, time: i64) -> Input {
    Input::new(ms(time), action, KeyState::Press)
}

/// A perfect tap on each target.
fn hits<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Vec<Input> {
    let targets = objects.into_iter().filter(|object| object.is_target());
    taps(targets.filter_map(|object| Some((object.lane()?, object.time.ms()))))
}

fn merged(mut inputs: Vec<Input>, more: impl IntoIterator<Item = Input>) -> Vec<Input> {
    inputs.extend(more);
    input::sort(&mut inputs);
    inputs
}

fn finish(mut arcade: Arcade, inputs: &[Input]) -> Arcade {
    inputs.iter().for_each(|&input| arcade.input(input));
    arcade.advance_to(SongTime::DUSK);
    arcade
}

fn play(chart: &Chart, rules: Rules, inputs: &[Input]) -> Arcade {
    finish(Arcade::new(chart, rules), inputs)
}

/// A play up to `time`.
fn play_until(chart: &Chart, rules: Rules, inputs: &[Input], time: i64) -> Arcade {
    let mut arcade = Arcade::new(chart, rules);
    inputs.iter().filter(|input| input.time < ms(time)).for_each(|&input| arcade.input(input));
    arcade.advance_to(ms(time));
    arcade
}

/// A play that is handed `booster` this many times as its chart starts.
fn boosted(chart: &Chart, rules: Rules, booster: Booster, times: usize) -> Arcade {
    let mut arcade = Arcade::new(chart, rules);
    arcade.advance_to(chart.start());
    (0..times).for_each(|_| arcade.world.run.take_booster(booster, chart.start()));
    arcade
}

fn moments(arcade: &Arcade, is_wanted: impl Fn(Occurrence) -> bool) -> Vec<Moment> {
    arcade.run().moments.iter().copied().filter(|moment| is_wanted(moment.what)).collect()
}

fn times(moments: &[Moment]) -> Vec<i64> {
    moments.iter().map(|moment| moment.time.ms()).collect()
}

fn figures(arcade: &Arcade) -> ArcadeResult {
    arcade.result().arcade.unwrap()
}

/// The objects of the judged chart that have `form`.
fn of_form(arcade: &Arcade, form: Form) -> Vec<Object> {
    let objects = arcade.field().chart().objects().iter().enumerate();
    objects.filter(|&(index, _)| arcade.run().form(index) == form).map(|(_, &object)| object).collect()
}
