//! A person's keys, judged as they come. What is recorded is exactly what was judged.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Lane, PerLane};
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::referee::Referee;
use crate::engine::rules::{Rules, Ruleset};
use crate::session::controls::Button;

pub(crate) struct Live {
    referee: Referee,
    inputs: Vec<Input>,
    /// The lane buttons that are really down. In a pause this moves on without the judge.
    down: BTreeMap<Button, Lane>,
    /// Presses less releases, as the judge has been told.
    told: PerLane<usize>,
    is_paused: bool,
}

impl Live {
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        let referee = Referee::new(chart, rules);
        Self {
            referee,
            inputs: Vec::new(),
            down: BTreeMap::new(),
            told: PerLane::default(),
            is_paused: false,
        }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Gives whether the press rewound the play, to [`Referee::now`].
    pub fn press(&mut self, button: Button, action: Action, time: SongTime) -> bool {
        if let Some(lane) = action.lane() {
            self.down.insert(button, lane);
            self.told[lane] += usize::from(!self.is_paused);
        }
        let is_arcade_only = matches!(action, Action::Power | Action::Rewind);
        if self.is_paused || is_arcade_only && self.referee.rules().ruleset() == Ruleset::Classic {
            return false;
        }
        let judged_at = self.tell(action, KeyState::Press, time);
        self.referee.now() < judged_at
    }

    pub fn release(&mut self, button: Button, time: SongTime) {
        self.down.remove(&button);
        self.release_what_is_up(time);
    }

    /// Until [`Self::resume`], keys do nothing, so a sheet stays held while its key is up.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// A lane that is not held again by now is let go.
    pub fn resume(&mut self) {
        self.is_paused = false;
        self.release_what_is_up(self.referee.now());
    }

    pub fn advance_to(&mut self, time: SongTime) {
        self.referee.advance_to(time);
    }

    fn release_what_is_up(&mut self, time: SongTime) {
        for lane in Lane::BOTH {
            while !self.is_paused
                && self.told[lane] > self.down.values().filter(|&&down| down == lane).count()
            {
                self.told[lane] -= 1;
                self.tell(lane.into(), KeyState::Release, time);
            }
        }
    }

    /// Gives the time at which it was judged, which is never in the judge's past.
    fn tell(&mut self, action: Action, state: KeyState, time: SongTime) -> SongTime {
        let input = Input::new(time.max(self.referee.now()), action, state);
        self.referee.input(input);
        self.inputs.push(input);
        input.time
    }
}
