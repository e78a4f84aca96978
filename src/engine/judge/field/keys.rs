//! What presses and releases do.

use super::{Field, Ledger, Open, PASS_OVER_REACH, TOUCH_WINDOW, Turn};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Kind, Lane};
use crate::engine::input::KeyState;
use crate::engine::judge::event::{Fate, Happening, Judgement, Outcome};

impl Field {
    /// A key of `lane` moves at [`Field::now`].
    pub fn key(&mut self, lane: Lane, state: KeyState, ledger: &mut impl Ledger) {
        if ledger.has_failed() {
            return;
        }
        match state {
            KeyState::Press => self.press(lane, ledger),
            KeyState::Release => self.release(lane, ledger),
        }
        let lane = self.runner.lane_at(self.now);
        if !self.waiting_for[lane].is_empty() {
            self.schedule(self.now, Turn::Runner);
        }
    }

    /// Hits the earliest open mini boss as a press would, if there is one.
    pub fn hit_open_mini_boss(&mut self, ledger: &mut impl Ledger) -> bool {
        let open = self.mini_bosses.first().copied();
        open.inspect(|&mini_boss| self.hit_mini_boss(mini_boss, ledger)).is_some()
    }

    fn press(&mut self, lane: Lane, ledger: &mut impl Ledger) {
        let double = self.runner.pinned() == Some(lane.other());
        ledger.record(self.now, Happening::Pressed { lane, double });
        self.runner.press(lane, self.now);
        self.follow_runner(ledger);

        if let Some(target) = self.target_for(lane) {
            self.hit_target(lane, target, ledger);
        } else if let Some(&mini_boss) = self.mini_bosses.first() {
            self.hit_mini_boss(mini_boss, ledger);
        } else if let Some(saw) = first_within(&self.saws[lane], self.now, TOUCH_WINDOW) {
            self.judge(self.verdict(saw, Outcome::Miss), true, ledger);
        } else {
            ledger.record(self.now, Happening::Stray);
        }

        while !ledger.has_failed()
            && let Some(pickup) = first_within(&self.pickups[lane], self.now, TOUCH_WINDOW)
        {
            self.judge(self.verdict(pickup, Outcome::Collected), false, ledger);
        }
    }

    fn release(&mut self, lane: Lane, ledger: &mut impl Ledger) {
        self.runner.release(lane);
        while self.runner.keys_down(lane) == 0
            && !ledger.has_failed()
            && let Some(sheet) = self.runner.held_sheet(lane)
        {
            self.end_sheet(lane, sheet, ledger);
        }
    }

    /// Every late target but the last is passed over, since the next is past too. So only two can be meant.
    fn target_for(&self, lane: Lane) -> Option<usize> {
        let (targets, late_before) = (&self.targets[lane], (self.now - self.perfect_window, 0));
        let last_late = targets.range(..late_before).next_back();
        let first_fresh =
            targets.range(late_before..).next().filter(|(time, _)| *time <= self.now + self.great_window);
        let is_close = |(time, _): &&(SongTime, usize)| *time <= self.now + PASS_OVER_REACH;
        first_fresh.filter(is_close).or(last_late).or(first_fresh).map(|&(_, index)| index)
    }

    fn hit_target(&mut self, lane: Lane, index: usize, ledger: &mut impl Ledger) {
        let object = self.object(index);
        let error = self.now - object.time;
        let outcome = if error.abs() <= self.perfect_window { Outcome::Perfect } else { Outcome::Great };
        self.judge(Judgement { error: Some(error), ..self.verdict(index, outcome) }, false, ledger);

        if let Kind::NoteSheet { end, .. } = object.kind
            && !ledger.has_failed()
        {
            self.fates[index] = Fate::Held { since: self.now };
            self.runner.hold(lane, index);
            if self.now > end {
                self.end_sheet(lane, index, ledger);
            } else {
                self.schedule(end, Turn::Object(index));
            }
        }
    }

    fn hit_mini_boss(&mut self, index: usize, ledger: &mut impl Ledger) {
        let (hits_left, first_hit) = match (self.fates[index], self.object(index).kind) {
            (Fate::Fought { hits_left, first_hit, .. }, _) => (hits_left - 1, first_hit),
            (_, Kind::MiniBoss { hits, .. }) => (hits - 1, self.now),
            _ => return,
        };
        ledger.record(self.now, Happening::MiniBossHit { object: index, hits_left });
        if hits_left == 0 {
            self.judge(self.verdict(index, Outcome::Perfect), false, ledger);
        } else {
            self.fates[index] = Fate::Fought { hits_left, first_hit, latest_hit: self.now };
            self.schedule(self.mini_boss_deadline(index), Turn::Object(index));
        }
    }
}

fn first_within(open: &Open, now: SongTime, window: Span) -> Option<usize> {
    open.range((now - window, 0)..=(now + window, usize::MAX)).next().map(|&(_, index)| index)
}
