//! Going back to an earlier field, at a cost that does not grow with the chart.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Field, TOUCH_WINDOW, Turn};
use crate::engine::chart::Lane;

impl Field {
    /// Drops the saw blades and pickups that are past. They pile up while the runner stays in one lane.
    pub fn forget_passed(&mut self) {
        let (objects, now) = (self.chart.objects(), self.now);
        let is_in_reach = |&index: &usize| objects[index].time + TOUCH_WINDOW >= now;
        self.dodged.retain(is_in_reach);
        for lane in Lane::BOTH {
            self.waiting_for[lane].retain(is_in_reach);
            self.pickups[lane].retain(|(_, index)| is_in_reach(index));
        }
    }

    /// Becomes a copy of `earlier`, a state that it has been in.
    pub fn return_to(&mut self, earlier: &Self) {
        // A fate can only change while its object waits for a turn or a lane.
        let due = earlier.agenda.iter().filter_map(|&Reverse((_, turn))| match turn {
            Turn::Object(index) => Some(index),
            Turn::Runner => None,
        });
        let waiting = earlier.waiting_for.air.iter().chain(&earlier.waiting_for.ground).copied();
        for index in due.chain(waiting).chain(earlier.next_object..self.next_object) {
            self.fates[index] = earlier.fates[index];
        }
        *self = Self {
            chart: Arc::clone(&earlier.chart),
            runner: earlier.runner.clone(),
            fates: std::mem::take(&mut self.fates),
            targets: earlier.targets.clone(),
            saws: earlier.saws.clone(),
            pickups: earlier.pickups.clone(),
            mini_bosses: earlier.mini_bosses.clone(),
            dodged: earlier.dodged.clone(),
            waiting_for: earlier.waiting_for.clone(),
            agenda: earlier.agenda.clone(),
            ..*earlier
        };
    }
}
