//! Whole plays in one call, for the library's users and the command line alike.

use std::sync::Arc;

use crate::engine::chart::Chart;
use crate::engine::input::{self, Input};
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::{Modifier, Modifiers, Rules};
use crate::engine::simple;

/// Judges a whole play. `mirror` and `simple` are applied to the chart first, and the inputs are sorted by time.
pub fn judge(chart: &Chart, rules: &Rules, inputs: &[Input]) -> Replay {
    let mut inputs = inputs.to_vec();
    input::sort(&mut inputs);
    Replay::record(played_chart(chart, rules.modifiers()), rules.clone(), inputs)
}

/// Perfect inputs, for [`judge`] with the same chart and rules. Mini bosses get at most 2,000,000 presses in all.
pub fn autoplay(chart: &Chart, rules: &Rules) -> Vec<Input> {
    Referee::autoplay(&played_chart(chart, rules.modifiers()), rules)
}

/// The chart after the modifiers that change it.
pub(crate) fn played_chart(chart: &Chart, modifiers: &Modifiers) -> Arc<Chart> {
    let mut chart = chart.clone();
    if modifiers.contains(Modifier::Simple) {
        chart = simple::simplify(chart);
    }
    Arc::new(if modifiers.contains(Modifier::Mirror) { chart.mirrored() } else { chart })
}
