//! Waves, medals and goals as time passes.

use super::Run;
use crate::base::time::SongTime;
use crate::engine::arcade::dice::Question;
use crate::engine::arcade::goals::{Deed, GOAL_TIME, Goal};
use crate::engine::arcade::medals::{MAX_MEDALS, MEDAL_LIFE, Medal, Metal, RISE_CHOICES, tick_after};
use crate::engine::arcade::moment::Occurrence;
use crate::engine::chart::Lane;
use crate::engine::judge::combo_factor_tenths;

const PERFECT_WAVE_POINTS: u64 = 1000;
const MEDAL_POINTS: u32 = 20;

impl Run {
    pub(in crate::engine::arcade) fn turn_waves(&mut self, time: SongTime) {
        while self.plan.waves.get(self.waves_settled).is_some_and(|wave| wave.settled <= time) {
            if !self.spoilt_waves.remove(&self.waves_settled) {
                self.reward(time, Occurrence::PerfectWave, PERFECT_WAVE_POINTS);
            }
            self.waves_settled += 1;
        }
        while self.plan.waves.get(self.waves_started).is_some_and(|wave| wave.start <= time) {
            self.log(time, Occurrence::WaveStarted(self.waves_started));
            self.waves_started += 1;
        }
    }

    pub(super) fn drop_medal(&mut self, index: usize, lane: Lane, time: SongTime) {
        if self.plan.drops_medal(index) && self.medals.len() < MAX_MEDALS {
            if self.medals.is_empty() {
                self.medal_tick = tick_after(time);
            }
            let metal = Metal::of_wave(self.plan.waves[self.plan.wave_of(index)].number);
            let rise = self.plan.dice.roll(Question::MedalRise, index, RISE_CHOICES);
            self.medals.push(Medal { dropped_at: time, lane, metal, rise });
        }
    }

    /// Lets old medals fade, and those near the runner fly to it.
    pub(in crate::engine::arcade) fn turn_medals(&mut self, runner: Lane, time: SongTime) {
        if self.medal_tick == time {
            self.medal_tick = tick_after(time);
            self.medals.retain(|medal| time < medal.dropped_at + MEDAL_LIFE);
            self.catch_medals(time, |medal| medal.is_near_runner(runner, time));
        }
    }

    pub(super) fn catch_medals(&mut self, time: SongTime, is_caught: impl Fn(&Medal) -> bool) {
        while let Some(index) = self.medals.iter().position(&is_caught) {
            let medal = self.medals.remove(index);
            let standing = self.tally.standing_mut();
            let points = MEDAL_POINTS * combo_factor_tenths(standing.combo) / 10;
            standing.combo += 1;
            standing.max_combo = standing.max_combo.max(standing.combo);
            self.reward(time, Occurrence::MedalCaught(medal), points.into());
            self.achieve(Deed::CatchMedal, time);
        }
    }

    pub(in crate::engine::arcade) fn turn_goal(&mut self, time: SongTime) {
        if self.goal_due == time {
            if let Some(goal) = self.goal.take() {
                self.reward(time, Occurrence::GoalTimedOut(goal), goal.points_at_time_out());
            }
            self.goal_due = time + GOAL_TIME;
            self.set_goal(time);
        }
    }

    /// Counts towards the goal, unless that was set at this very instant.
    pub(super) fn achieve(&mut self, deed: Deed, time: SongTime) {
        let Some(goal) = self.goal.as_mut().filter(|goal| goal.deed == deed && goal.set_at < time) else {
            return;
        };
        goal.progress += 1;
        if let Some(goal) = self.goal.take_if(|goal| goal.progress == goal.target) {
            self.reward(time, Occurrence::GoalDone(goal), goal.points_when_done(time));
            self.gain_power(time);
            self.set_goal(time);
        }
    }

    /// This never brings `goal_due` forward: the field may be on its way there.
    fn set_goal(&mut self, time: SongTime) {
        self.goal = Goal::choose(&self.plan.chances, self.plan.dice, self.goals_set, time, self.plan.end);
        if let Some(goal) = self.goal {
            self.goal_due = goal.deadline;
            self.goals_set = (self.goals_set.0 + 1, Some(goal.deed));
            self.log(time, Occurrence::GoalSet(goal));
        }
    }

    pub(super) fn gain_power(&mut self, time: SongTime) {
        self.power.charge();
        self.log(time, Occurrence::PowerGained);
    }
}
