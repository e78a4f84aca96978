mod lamps;
mod objects;
mod presses;
mod properties;
mod scoring;

use super::*;
use crate::engine::chart::Lane::{Air, Ground};
use crate::engine::chart::Object;
use crate::testing::*;

fn judged(objects: &[Object], inputs: &[Input], modifiers: &str) -> Judge {
    let mut judge = Judge::new(Arc::new(chart(objects.to_vec())), Rules::new(modifiers.parse().unwrap()));
    inputs.iter().for_each(|&input| judge.input(input));
    judge.advance_to(SongTime::DUSK);
    judge
}

fn play(objects: &[Object], inputs: &[Input]) -> PlayResult {
    judged(objects, inputs, "").tally.result()
}

/// Each judgement as (object, outcome, milliseconds).
fn verdicts(objects: &[Object], inputs: &[Input]) -> Vec<(usize, Outcome, i64)> {
    let judge = judged(objects, inputs, "");
    let judgements = judge.tally.events().iter().filter_map(Event::judgement);
    judgements.map(|judgement| (judgement.object, judgement.outcome, judgement.time.ms())).collect()
}

/// Score, combo, misses and damage.
fn figures(objects: &[Object], inputs: &[Input]) -> (u64, u32, u32, u64) {
    let result = play(objects, inputs);
    (result.score, result.combo, result.miss, result.damage)
}
