//! What happens by itself as time passes.

use super::{Field, Ledger, TOUCH_WINDOW, Turn};
use crate::base::time::Span;
use crate::engine::chart::{Kind, Lane};
use crate::engine::judge::event::{Fate, Judgement, Outcome};

impl Field {
    pub(super) fn take_turn(&mut self, turn: Turn, ledger: &mut impl Ledger) {
        let Turn::Object(index) = turn else {
            self.report_lane(ledger);
            return self.wake_waiting_from(0);
        };
        let object = self.object(index);
        match (object.kind, self.fates[index]) {
            (_, Fate::Judged { .. } | Fate::Dropped { .. }) => {}
            (Kind::NoteSheet { lane, end }, Fate::Held { .. }) => {
                if self.now == end {
                    self.end_sheet(lane, index, ledger);
                    // Those whose turn is past see the runner's new lane at the next instant.
                    self.wake_waiting_from(index);
                    self.schedule(self.now + Span::INSTANT, Turn::Runner);
                }
            }
            (Kind::NoteSheet { .. }, _) => {
                let head = self.verdict(index, Outcome::Miss);
                self.judge(head, false, ledger);
                self.judge(Judgement { tail: true, ..head }, false, ledger);
            }
            (Kind::Minion { lane, .. }, _) => self.miss(index, self.runner.lane_at(self.now) == lane, ledger),
            (Kind::BossAttack { .. }, _) => self.miss(index, true, ledger),
            (Kind::Ghost { .. }, _) => self.close(index),
            (Kind::MiniBoss { .. }, _) => {
                if self.now == self.mini_boss_deadline(index) {
                    self.miss(index, true, ledger);
                }
            }
            (Kind::SawBlade { lane }, _) => self.saw_turn(lane, index, ledger),
            (Kind::Note { lane } | Kind::Heart { lane }, _) => self.pickup_turn(lane, index, ledger),
        }
    }

    fn miss(&mut self, index: usize, hurts: bool, ledger: &mut impl Ledger) {
        self.judge(self.verdict(index, Outcome::Miss), hurts, ledger);
    }

    fn saw_turn(&mut self, lane: Lane, index: usize, ledger: &mut impl Ledger) {
        let is_clear = self.runner.lane_at(self.now) != lane;
        if self.now == self.object(index).time + TOUCH_WINDOW {
            if self.dodged.remove(&index) || is_clear {
                self.judge(self.verdict(index, Outcome::Perfect), false, ledger);
            } else {
                self.miss(index, true, ledger);
            }
        } else if is_clear {
            self.dodged.insert(index);
        } else {
            self.waiting_for[lane.other()].insert(index);
        }
    }

    fn pickup_turn(&mut self, lane: Lane, index: usize, ledger: &mut impl Ledger) {
        if self.now > self.object(index).time + TOUCH_WINDOW {
            self.close(index);
        } else if self.runner.lane_at(self.now) == lane {
            self.judge(self.verdict(index, Outcome::Collected), false, ledger);
        } else {
            self.waiting_for[lane].insert(index);
        }
    }

    /// Gives a turn at this instant to the objects, from index `first` on, that wait for the runner's lane.
    fn wake_waiting_from(&mut self, first: usize) {
        let waiting = &mut self.waiting_for[self.runner.lane_at(self.now)];
        if !waiting.is_empty() {
            for index in waiting.split_off(&first) {
                self.schedule(self.now, Turn::Object(index));
            }
        }
    }
}
