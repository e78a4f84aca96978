//! Generated inputs for Arcade: a Classic player's, on all that Arcade adds, with the power key.

use super::plan::Wormhole;
use super::timeline::Arcade;
use crate::engine::chart::{Chart, Kind, Object};
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::rules::Rules;

/// `play` gives the inputs for a Classic chart. This player tries every wormhole, and spends power as it comes.
pub(crate) fn inputs(chart: &Chart, rules: &Rules, play: impl FnOnce(&Chart) -> Vec<Input>) -> Vec<Input> {
    let mut arcade = Arcade::new(chart, rules.clone());
    let plan = &arcade.run().plan;
    // A wormhole asks for a press on time, as a ghost does.
    let as_ghost = |Wormhole { time, lane }| Object::new(time, Kind::Ghost { lane });
    let ghosts = plan.fights.iter().filter_map(|fight| fight.wormhole).map(as_ghost);
    let objects = plan.chart.objects().iter().copied().chain(ghosts).collect();
    let planned = play(&Chart::clone(&plan.chart).with_objects(objects));

    let mut inputs = Vec::with_capacity(planned.len());
    for input in planned {
        arcade.input(input);
        inputs.push(input);
        if arcade.run().power.can_spend() && arcade.world.is_on() {
            for state in [KeyState::Press, KeyState::Release] {
                let key = Input::new(input.time, Action::Power, state);
                arcade.input(key);
                inputs.push(key);
            }
        }
    }
    inputs
}
