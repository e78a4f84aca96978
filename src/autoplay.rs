//! Autoplay is nothing but generated inputs, judged like anyone's.

use crate::chart::Chart;
use crate::input::Input;
use crate::rules::Rules;

/// Inputs that play a fair chart perfectly.
pub(crate) fn inputs(chart: &Chart, _rules: &Rules) -> Vec<Input> {
    use crate::input::KeyState;
    let mut inputs = Vec::new();
    for object in chart.objects().iter().filter(|object| object.is_target()) {
        if let Some(lane) = object.lane() {
            inputs.push(Input::new(object.time, lane.into(), KeyState::Press));
            inputs.push(Input::new(
                object.end() + crate::time::Span::from_ms(20),
                lane.into(),
                KeyState::Release,
            ));
        }
    }
    crate::input::sort(&mut inputs);
    inputs
}
