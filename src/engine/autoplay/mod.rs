//! Autoplay and bots are nothing but generated inputs, judged like anyone's.

#[cfg(feature = "client")]
pub(crate) mod bot;
#[cfg(any(all(test, feature = "client"), feature = "bench"))]
pub(crate) mod masher;
mod plan;
#[cfg(all(test, feature = "client"))]
mod tests;

use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Kind, Lane};
use crate::engine::input::{self, Action, Input, KeyState};
use crate::engine::judge::{Judge, Ledger};
use crate::engine::rules::Rules;

/// Mini bosses get no more presses than this in one play, since each takes memory. It is days of mashing.
const MAX_MASHES: usize = 2_000_000;

/// One key going down and up again.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    lane: Lane,
    down: SongTime,
    up: SongTime,
}

impl Stroke {
    fn press(self) -> Input {
        Input::new(self.down, self.lane.into(), KeyState::Press)
    }

    fn release(self) -> Input {
        Input::new(self.up, self.lane.into(), KeyState::Release)
    }
}

/// Inputs that clear a fair chart with SS and no damage, and collect every note and heart.
pub(crate) fn inputs(chart: &Chart, rules: &Rules) -> Vec<Input> {
    let chart = Arc::new(chart.clone());
    perform(&plan::strokes(&chart), chart, rules)
}

/// Refuses a chart whose last mini bosses [`inputs`] would leave alone.
pub(crate) fn check_limit(chart: &Chart) -> Result<(), Problem> {
    let hits = |kind| if let Kind::MiniBoss { hits, .. } = kind { u64::from(hits) } else { 0 };
    let total: u64 = chart.objects().iter().map(|object| hits(object.kind)).sum();
    if total > MAX_MASHES as u64 {
        let cause =
            format!("its mini bosses ask for {total} hits in all, and autoplay's limit is {MAX_MASHES}");
        return Err(Problem::new(cause, "give them fewer hits, or split the chart"));
    }
    Ok(())
}

fn lane_inputs(strokes: &[Stroke]) -> Vec<Input> {
    let mut inputs: Vec<_> = strokes.iter().flat_map(|stroke| [stroke.press(), stroke.release()]).collect();
    input::sort(&mut inputs);
    inputs
}

/// The strokes as inputs. Under manual fever, the fever key follows any input that finds the gauge full.
fn perform(strokes: &[Stroke], chart: Arc<Chart>, rules: &Rules) -> Vec<Input> {
    let lane_inputs = lane_inputs(strokes);
    if !rules.manual_fever {
        return lane_inputs;
    }
    let mut judge = Judge::new(chart, rules.clone());
    let mut inputs = Vec::new();
    for input in lane_inputs {
        judge.input(input);
        inputs.push(input);
        if judge.tally.standing().fever_gauge >= rules.ability().fever_threshold && !judge.tally.has_failed()
        {
            let tap = [KeyState::Press, KeyState::Release]
                .map(|state| Input::new(input.time, Action::Fever, state));
            judge.input(tap[0]);
            inputs.extend(tap);
        }
    }
    inputs
}
