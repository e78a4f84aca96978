//! One racer's inputs, judged as far as the standings have come.

use std::sync::Arc;

use crate::base::time::SongTime;
use crate::engine::arcade::Part;
use crate::engine::input::{Action, Input};
use crate::engine::referee::Referee;
use crate::engine::rules::{Booster, Ruleset};
use crate::race::course::Course;
use crate::race::protocol::{Batch, Finisher, Racer, Row};
use crate::race::refusal::{Reason, Refusal};

pub(super) struct Run {
    pub racer: Racer,
    pub inputs: Vec<Input>,
    pub complete: SongTime,
    pub has_left: bool,
    course: Arc<Course>,
    /// After a fall, one that lets the racer play on.
    referee: Referee,
    judged: usize,
    has_fallen: bool,
}

impl Run {
    pub fn new(racer: Racer, course: &Arc<Course>) -> Self {
        Self {
            referee: Referee::new(Arc::clone(&course.chart), course.terms.rules(&racer.avatar)),
            racer,
            inputs: Vec::new(),
            complete: SongTime::DAWN,
            has_left: false,
            course: Arc::clone(course),
            judged: 0,
            has_fallen: false,
        }
    }

    /// Those of a batch's inputs that are no repeats.
    pub fn news<'a>(&self, batch: &'a Batch) -> Result<&'a [Input], Refusal> {
        let refuse = |detail| Err(Refusal::because(Reason::BadInputs, detail));
        let Some(known) = self.inputs.len().checked_sub(batch.first) else {
            return refuse("a batch is missing");
        };
        let news = batch.inputs.get(known..).unwrap_or_default();
        let is_classic = self.referee.rules().ruleset() == Ruleset::Classic;
        let times = news.iter().map(|input| input.time).chain([batch.complete]);
        if !news.is_empty() && ![self.complete].into_iter().chain(times).is_sorted() {
            refuse("they are out of order, or outside the time that their batch is for")
        } else if news.iter().any(|input| input.action == Action::Rewind) {
            refuse("a race cannot be rewound")
        } else if is_classic && news.iter().any(|input| input.action == Action::Power) {
            refuse("Classic has no power bar")
        } else {
            Ok(news)
        }
    }

    /// Judges all before `time`, or as much of that as has come.
    pub fn advance_to(&mut self, time: SongTime) {
        let time = time.min(self.complete);
        while let Some(&input) = self.inputs.get(self.judged).filter(|input| input.time < time) {
            self.referee.input(input);
            self.judged += 1;
        }
        self.referee.advance_to(time);
        if self.referee.standing().failed_at.is_some() && !self.has_fallen {
            let rules = self.course.rules_to_play_on(&self.racer.avatar);
            self.referee = Referee::new(Arc::clone(&self.course.chart), rules);
            (self.judged, self.has_fallen) = (0, true);
            self.advance_to(time);
        }
    }

    pub fn row(&self, time: SongTime) -> Row {
        let (rules, standing, now) = (self.referee.rules(), self.referee.standing(), self.referee.now());
        let mut row = Row {
            player: self.racer.player,
            score: rules.scaled_score(standing.points),
            combo: standing.combo,
            health_percent: percent(standing.health.into(), rules.ability().max_health.into()),
            fever: standing.is_in_fever(now),
            fallen: self.has_fallen,
            late: self.complete < time && !self.has_left,
            left: self.has_left,
            ..Row::default()
        };
        if let Some(run) = self.referee.arcade().map(|arcade| arcade.run()) {
            row.goal = run.goal.map(|goal| (goal.progress, goal.target));
            let shield = (run.boosters.shields > 0).then_some(Booster::Shield);
            row.boosters = run.boosters.all_active(now).map(|(booster, _)| booster).chain(shield).collect();
            row.boss_percent = run.plan.fight_at(now).map(|fight| {
                let parts = Part::ALL.map(|part| run.boss(fight).part(part));
                percent(parts.iter().map(|part| part.left).sum(), parts.iter().map(|part| part.full).sum())
            });
        }
        row
    }

    /// Judges to the end. What has not come is missed. Its place and points are still to be set.
    pub fn finish(mut self, until: SongTime) -> (Row, Finisher, Vec<Input>) {
        self.has_left = self.complete < until;
        self.complete = SongTime::DUSK;
        self.advance_to(SongTime::DUSK);
        let row = self.row(until);
        let result = if self.has_fallen {
            self.course.replay(&self.racer.avatar, self.inputs.clone()).result
        } else {
            self.referee.result()
        };
        let played_on = self.has_fallen.then_some(row.score);
        let finisher =
            Finisher { place: 0, racer: self.racer, result, played_on, left: self.has_left, points: 0 };
        (row, finisher, self.inputs)
    }
}

fn percent(part: u64, whole: u64) -> u8 {
    (100 * part).div_ceil(whole.max(1)).min(100) as u8
}
