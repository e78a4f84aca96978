//! An Arcade play that only goes forwards: the Classic field, with Arcade's timers between its turns.

use std::sync::Arc;

use super::plan::Plan;
use super::run::Run;
use crate::base::time::SongTime;
use crate::engine::chart::{Lane, PerLane};
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::judge::{Field, Ledger};
use crate::engine::rules::{Booster, Rules};

#[derive(Clone, Debug)]
pub(super) struct World {
    pub field: Field,
    pub run: Run,
    /// When each lane was last pressed with none of its keys down.
    held_since: PerLane<SongTime>,
}

impl World {
    pub fn new(plan: Arc<Plan>, rules: Rules) -> Self {
        let field = Field::new(Arc::clone(&plan.chart), &rules);
        Self { field, run: Run::new(plan, rules), held_since: PerLane::default() }
    }

    /// At one instant, inputs come first, then Arcade's timers, then what falls due in the field.
    pub fn advance_to(&mut self, time: SongTime) {
        while let Some(timer) = self.run.next_timer().filter(|&timer| timer < time) {
            self.field.advance_to(timer, &mut self.run);
            if !self.run.has_failed() {
                self.take_turn(timer);
            }
        }
        self.field.advance_to(time, &mut self.run);
    }

    /// Any input but a rewind.
    pub fn input(&mut self, input: Input) {
        self.advance_to(input.time);
        let now = self.field.now();
        if let Some(lane) = input.action.lane() {
            if self.field.runner().keys_down(lane) == 0 {
                self.held_since[lane] = now;
            }
            self.field.key(lane, input.state, &mut self.run);
        } else if input.state == KeyState::Press && self.is_on() {
            match input.action {
                Action::Fever => self.run.tally.start_fever(now),
                Action::Power => self.run.buy_booster(now),
                _ => {}
            }
        }
    }

    /// Becomes a copy of `earlier`, a state that it has been in. A clone would cost as much as the whole play.
    pub fn return_to(&mut self, earlier: &Self) {
        self.field.return_to(&earlier.field);
        self.run.return_to(&earlier.run);
        self.held_since = earlier.held_since;
    }

    /// Whether the play has neither failed nor ended.
    pub fn is_on(&self) -> bool {
        !self.run.has_failed() && self.field.now() <= self.run.plan.end
    }

    fn take_turn(&mut self, time: SongTime) {
        self.fire_rapid(time);
        self.run.fire_drones(time);
        self.run.turn_medals(self.field.runner().lane_at(time), time);
        self.run.turn_waves(time);
        self.run.turn_goal(time);
    }

    /// A lane must have been held for a whole interval, so that taps do not count.
    fn fire_rapid(&mut self, time: SongTime) {
        let Some((_, interval)) = self.run.boosters.fire(Booster::Rapid, time) else { return };
        let is_held = |&lane: &Lane| {
            self.field.runner().keys_down(lane) > 0 && self.held_since[lane] + interval <= time
        };
        if let Some(lane) = Lane::BOTH.into_iter().find(is_held) {
            let is_spent = self.field.hit_open_mini_boss(&mut self.run);
            self.run.fire_rapid(lane, is_spent, time);
        }
    }
}
