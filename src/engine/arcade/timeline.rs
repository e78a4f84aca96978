//! The rewind. It undoes nothing: it judges again from a checkpoint, and stops earlier.

use std::collections::VecDeque;
use std::sync::Arc;

use super::bars::{MIN_REWIND, TimeBar};
use super::plan::Plan;
use super::run::Run;
use super::world::World;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Lane, PerLane};
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::judge::{Field, PlayResult};
use crate::engine::rules::Rules;

/// After a rewind, this much of the past is played again as it was, before the player takes over.
const LEAD_IN: Span = Span::from_ms(1000);
/// A press this shortly before the player takes over is meant for what follows...
const EARLY_START: Span = Span::from_ms(50);
/// ...unless the lead-in has its own press in that lane this late, which the player is only repeating.
const ECHO: Span = Span::from_ms(130);

/// A rewind that was granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rewind {
    pub from: SongTime,
    /// Where the song is heard from again.
    pub lead_in: SongTime,
    /// Where the player takes over.
    pub resume: SongTime,
}

/// A play under the Arcade rules. A clone is a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct Arcade {
    pub(super) world: World,
    /// The world at the start of the latest lead-in. No later one starts earlier.
    pub(super) checkpoint: Option<Arc<World>>,
    /// The inputs that lead from the checkpoint to the world.
    history: Vec<Input>,
    /// During a lead-in, the inputs that it has yet to play.
    script: Option<VecDeque<Input>>,
    /// The keys that the player really holds, which a rewind does not take back.
    keys_down: PerLane<u32>,
    rewinds: Vec<Rewind>,
}

impl Arcade {
    pub fn new(chart: &Chart, rules: Rules) -> Self {
        Self {
            world: World::new(Arc::new(Plan::new(chart, &rules)), rules),
            checkpoint: None,
            history: Vec::new(),
            script: None,
            keys_down: PerLane::default(),
            rewinds: Vec::new(),
        }
    }

    pub fn field(&self) -> &Field {
        &self.world.field
    }

    pub fn run(&self) -> &Run {
        &self.world.run
    }

    #[cfg(feature = "client")]
    pub fn rewinds(&self) -> &[Rewind] {
        &self.rewinds
    }

    pub fn result(&self) -> PlayResult {
        let arcade = Some(self.run().result(self.rewinds.len() as u32));
        PlayResult { arcade, ..self.run().tally.result() }
    }

    /// Judges whatever falls due before `time`.
    pub fn advance_to(&mut self, time: SongTime) {
        while let Some(script) = &mut self.script
            && let Some(&input) = script.front().filter(|input| input.time < time)
        {
            script.pop_front();
            self.play(input);
        }
        if let Some(resume) = self.resume().filter(|&resume| resume <= time) {
            self.hand_over(resume);
        }
        self.world.advance_to(time);
    }

    /// Judges `input` at its time, or now if that has passed.
    pub fn input(&mut self, input: Input) {
        self.advance_to(input.time);
        let now = self.field().now();
        let input = Input { time: now, ..input };
        if let Some(lane) = input.action.lane() {
            let keys = &mut self.keys_down[lane];
            *keys =
                if input.state == KeyState::Press { keys.saturating_add(1) } else { keys.saturating_sub(1) };
        }
        match (input.action.lane(), input.state, self.resume()) {
            (Some(_), KeyState::Press, Some(resume)) if self.is_early_start(input, resume) => {
                self.script.get_or_insert_default().push_back(Input { time: resume, ..input });
            }
            (_, _, Some(_)) => {}
            (Some(lane), KeyState::Release, None) => self.release_spare_keys(lane, now),
            (_, KeyState::Press, None) if input.action == Action::Rewind => self.rewind(now),
            (_, KeyState::Press, None) => self.play(input),
            (None, KeyState::Release, None) => {}
        }
    }

    /// When the lead-in ends, if one is playing.
    fn resume(&self) -> Option<SongTime> {
        self.script.as_ref().and(self.rewinds.last()).map(|rewind| rewind.resume)
    }

    fn is_early_start(&self, press: Input, resume: SongTime) -> bool {
        let lead_in = self.script.iter().flatten().rev().chain(self.history.iter().rev());
        let mut latest = lead_in.take_while(|input| resume - input.time <= ECHO);
        resume - press.time <= EARLY_START
            && !latest.any(|input| (input.action, input.state) == (press.action, press.state))
    }

    fn play(&mut self, input: Input) {
        self.world.input(input);
        self.history.push(input);
    }

    fn hand_over(&mut self, resume: SongTime) {
        for input in self.script.take().unwrap_or_default() {
            self.play(input);
        }
        for lane in Lane::BOTH {
            self.release_spare_keys(lane, resume);
        }
    }

    /// Lets go of the keys that the world holds and the player does not. So a hold outlasts a lead-in if its lane is held.
    fn release_spare_keys(&mut self, lane: Lane, time: SongTime) {
        for _ in self.keys_down[lane]..self.field().runner().keys_down(lane) {
            self.play(Input::new(time, lane.into(), KeyState::Release));
        }
    }

    fn rewind(&mut self, from: SongTime) {
        let (run, floor) = (self.run(), self.rewinds.last().map(|rewind| rewind.resume));
        let resume = (from - run.time_bar(from)).max(floor.unwrap_or(run.plan.start));
        if !self.world.is_on() || from - resume < MIN_REWIND {
            return;
        }
        let lead_in = resume - LEAD_IN;
        let start = || World::new(Arc::clone(&self.world.run.plan), self.world.run.tally.rules().clone());
        let mut world = self.checkpoint.take().map_or_else(start, Arc::unwrap_or_clone);
        let mut script = VecDeque::new();
        for input in self.history.drain(..).take_while(|input| input.time < resume) {
            if input.time < lead_in {
                world.input(input);
            } else {
                script.push_back(input);
            }
        }
        world.advance_to(lead_in);
        world.run.time_bar = TimeBar::emptied_at(from);
        world.field.forget_passed();
        self.world.return_to(&world);
        self.checkpoint = Some(Arc::new(world));
        self.script = Some(script);
        self.rewinds.push(Rewind { from, lead_in, resume });
    }
}
