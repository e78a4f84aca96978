//! The player's own inputs, and how many of them the server has been sent.

use crate::base::time::SongTime;
use crate::engine::input::Input;
use crate::race::course::Schedule;
use crate::race::protocol::{Batch, Round};

/// A backlog goes out in batches of this many, which keeps it within the limit on messages.
const MAX_BATCH: usize = 400;

pub(super) struct Outgoing {
    inputs: Vec<Input>,
    complete: SongTime,
    sent: usize,
    sent_until: SongTime,
}

impl Outgoing {
    pub fn new() -> Self {
        Self { inputs: Vec::new(), complete: SongTime::DAWN, sent: 0, sent_until: SongTime::DAWN }
    }

    /// `inputs` are all so far.
    pub fn follow(&mut self, inputs: &[Input], complete: SongTime) {
        self.inputs.extend(inputs.get(self.inputs.len()..).unwrap_or_default());
        self.complete = self.complete.max(complete);
    }

    /// Goes back to what the server has acknowledged.
    pub fn resume(&mut self, acknowledged: usize) {
        (self.sent, self.sent_until) = (acknowledged.min(self.inputs.len()), SongTime::DAWN);
    }

    /// The next one, if a step has passed or there is a backlog. Nothing after `latest` goes out yet.
    pub fn batch(&mut self, round: Round, schedule: &Schedule, latest: SongTime) -> Option<Batch> {
        let step = schedule.step_at(self.complete.min(latest));
        if step <= self.sent_until || step < schedule.from {
            return None;
        }
        let due = &self.inputs[self.sent..];
        let due = &due[..due.partition_point(|input| input.time < step)];
        let (inputs, backlog) = due.split_at(due.len().min(MAX_BATCH));
        let complete = backlog.first().map_or(step, |next| next.time);
        let batch = Batch { round, first: self.sent, inputs: inputs.to_vec(), complete };
        (self.sent, self.sent_until) = (self.sent + inputs.len(), complete);
        Some(batch)
    }
}
