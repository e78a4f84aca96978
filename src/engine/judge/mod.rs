//! The Classic judge: a pure function of chart, rules and inputs, which can be taken in steps of any size.

mod arcade_result;
mod event;
mod field;
mod lamp;
mod result;
mod runner;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use arcade_result::ArcadeResult;
pub(crate) use event::{Event, Fate, Happening};
pub use event::{Judgement, Outcome};
pub(crate) use field::{Field, Ledger, MINI_BOSS_LEAD, TOUCH_WINDOW};
pub use lamp::Lamp;
pub(crate) use lamp::WithLamp;
pub use result::{Grade, PlayResult};
#[cfg(feature = "client")]
pub(crate) use runner::AIR_TIME;
pub(crate) use tally::{Standing, Tally, combo_factor_tenths};

use crate::base::time::SongTime;
use crate::engine::chart::Chart;
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::rules::Rules;

/// A play under the Classic rules. A clone is a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct Judge {
    pub field: Field,
    pub tally: Tally,
}

impl Judge {
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        Self { field: Field::new(Arc::clone(&chart), &rules), tally: Tally::new(chart, rules) }
    }

    /// Judges whatever falls due before `time`.
    pub fn advance_to(&mut self, time: SongTime) {
        self.field.advance_to(time, &mut self.tally);
    }

    /// Judges `input` at its time, or now if that has passed.
    pub fn input(&mut self, input: Input) {
        self.advance_to(input.time);
        if let Some(lane) = input.action.lane() {
            self.field.key(lane, input.state, &mut self.tally);
        } else if (input.action, input.state) == (Action::Fever, KeyState::Press) {
            self.tally.start_fever(self.field.now());
        }
    }
}
