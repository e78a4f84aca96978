//! One song, from its countdown to its results.

use std::cmp::Reverse;
use std::sync::Arc;

use super::budget::{Budget, Lease, Purpose};
use super::run::Run;
use crate::base::time::{SongTime, Span};
use crate::race::clock::ClockTime;
use crate::race::course::{Course, Schedule};
use crate::race::limits::{MAX_INPUTS, MAX_LEAD, RESULTS_WAIT};
use crate::race::parcel::Parcel;
use crate::race::protocol::{Batch, Lineup, PlayerId, Racer, Results, Round, Row, Standings};
use crate::race::refusal::{Reason, Refusal};

const COUNTDOWN: Span = Span::from_ms(4000);
/// The standings do not wait for someone who is further behind.
const LONGEST_LAG: Span = Span::from_ms(1000);
/// What a racer's judge takes for each object, and for each input with its share of the record.
const BYTES_AN_OBJECT: usize = 300;
const BYTES_AN_INPUT: usize = 160;
const MAX_WATCHED_AT_ONCE: usize = 2000;

pub(super) struct Race {
    round: Round,
    schedule: Schedule,
    runs: Vec<Run>,
    /// The time of the latest standings.
    shown: SongTime,
    lease: Lease,
}

/// What stays of a race until the next one has ended.
pub(super) struct Outcome {
    pub results: Results,
    pub record: Parcel,
    _lease: Lease,
}

/// Smaller is better.
fn rank(row: &Row) -> (bool, bool, Reverse<u64>) {
    (row.left, row.fallen, Reverse(row.score))
}

impl Race {
    /// None where there is no memory for it.
    pub fn start(
        now: ClockTime,
        round: Round,
        course: &Arc<Course>,
        racers: Vec<Racer>,
        budget: &Budget,
    ) -> Option<Self> {
        let mut lease = budget.lease();
        let bytes = racers.len() * course.chart.objects().len() * BYTES_AN_OBJECT;
        lease.grow(bytes, Purpose::Chart).then(|| Self {
            round,
            schedule: course.schedule(now + COUNTDOWN),
            runs: racers.into_iter().map(|racer| Run::new(racer, course)).collect(),
            shown: SongTime::DAWN,
            lease,
        })
    }

    pub fn lineup(&self) -> Lineup {
        Lineup { schedule: self.schedule, racers: self.runs.iter().map(|run| run.racer.clone()).collect() }
    }

    fn run(&self, player: PlayerId) -> Option<&Run> {
        self.runs.iter().find(|run| run.racer.player == player)
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.run(player).is_some_and(|run| !run.has_left)
    }

    pub fn inputs_held(&self, player: PlayerId) -> usize {
        self.run(player).map_or(0, |run| run.inputs.len())
    }

    pub fn retire(&mut self, player: PlayerId) {
        let runs = self.runs.iter_mut().filter(|run| run.racer.player == player);
        runs.for_each(|run| run.has_left = run.complete < self.schedule.until);
    }

    pub fn take(&mut self, now: ClockTime, player: PlayerId, batch: &Batch) -> Result<(), Refusal> {
        let run = self.runs.iter_mut().find(|run| run.racer.player == player && !run.has_left);
        let Some(run) = run.filter(|_| batch.round == self.round) else { return Ok(()) };
        let latest = batch.inputs.iter().map(|input| input.time).fold(batch.complete, SongTime::max);
        if latest > self.schedule.song_time(now + MAX_LEAD).min(self.schedule.until) {
            return Err(Reason::FromTheFuture.into());
        }
        let news = run.news(batch)?;
        if run.inputs.len() + news.len() > MAX_INPUTS
            || !self.lease.grow(news.len() * BYTES_AN_INPUT, Purpose::Inputs)
        {
            return Err(Reason::TooManyInputs.into());
        }
        run.inputs.extend(news);
        run.complete = run.complete.max(batch.complete);
        Ok(())
    }

    /// New standings, if everyone who keeps up has come a step further.
    pub fn standings(&mut self, now: ClockTime) -> Option<Standings> {
        let lagging = self.schedule.song_time(now + -LONGEST_LAG);
        let times = self.runs.iter().filter(|run| !run.has_left).map(|run| run.complete);
        let keeping_up = times.clone().filter(|&time| time.max(self.schedule.from) >= lagging);
        let time = self.schedule.step_at(keeping_up.min().or(times.max())?);
        if time <= self.shown || time < self.schedule.from {
            return None;
        }
        self.shown = time;
        self.runs.iter_mut().for_each(|run| run.advance_to(time));
        let mut rows: Vec<_> = self.runs.iter().map(|run| run.row(time)).collect();
        rows.sort_by_key(rank);
        Some(Standings { round: self.round, time, rows })
    }

    /// A racer's inputs from number `first` on, for someone who watches.
    pub fn inputs_of(&self, player: PlayerId, first: usize) -> Option<Batch> {
        let run = self.run(player).filter(|run| run.complete > SongTime::DAWN)?;
        let rest = run.inputs.get(first..)?;
        let (inputs, later) = rest.split_at(rest.len().min(MAX_WATCHED_AT_ONCE));
        let complete = later.first().map_or(run.complete, |next| next.time);
        Some(Batch { round: self.round, first, inputs: inputs.to_vec(), complete })
    }

    pub fn is_over(&self, now: ClockTime) -> bool {
        let until = self.schedule.until;
        self.runs.iter().all(|run| run.has_left || run.complete >= until)
            || self.schedule.song_time(now + -RESULTS_WAIT) >= until
    }

    /// A finisher gets a point, and one more for each racer behind.
    pub fn finish(self) -> Outcome {
        let mut ends: Vec<_> = self.runs.into_iter().map(|run| run.finish(self.schedule.until)).collect();
        ends.sort_by_key(|(row, ..)| rank(row));
        let ranks: Vec<_> = ends.iter().map(|(row, ..)| rank(row)).collect();
        let (mut finishers, mut record) = (Vec::new(), Vec::new());
        for (row, mut finisher, inputs) in ends {
            finisher.place = 1 + ranks.partition_point(|other| *other < rank(&row));
            let behind = ranks.len() - ranks.partition_point(|other| *other <= rank(&row));
            finisher.points = if finisher.left { 0 } else { 1 + behind as u32 };
            finishers.push(finisher);
            record.push(inputs);
        }
        let record = Parcel::whole(&serde_json::to_vec(&record).expect("inputs are rows"));
        Outcome {
            results: Results { round: self.round, finishers, record: record.label },
            record,
            _lease: self.lease,
        }
    }
}
