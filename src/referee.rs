//! The one place that chooses a rule set. Everything that judges a play goes through here.

use std::sync::Arc;

use crate::chart::Chart;
use crate::input::Input;
use crate::judge::{Event, Field, Judge, Judgement, PlayResult, Standing};
use crate::rules::Rules;
use crate::time::SongTime;

/// A play in progress under any rule set. A clone is a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    classic: Judge,
}

impl Referee {
    /// `chart` is the one that is played: `mirror` and `simple` have been applied.
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        Self { classic: Judge::new(chart, rules) }
    }

    /// A whole play, judged to its end.
    pub fn judge_all(chart: Arc<Chart>, rules: Rules, inputs: &[Input]) -> Self {
        let mut referee = Self::new(chart, rules);
        inputs.iter().for_each(|&input| referee.input(input));
        referee.advance_to(SongTime::DUSK);
        referee
    }

    /// Judges `input` at its time, or now if that has passed. A rewind that is granted puts [`Self::now`] back.
    pub fn input(&mut self, input: Input) {
        self.classic.input(input);
    }

    /// Judges whatever falls due before `time`.
    pub fn advance_to(&mut self, time: SongTime) {
        self.classic.advance_to(time);
    }

    /// Everything before this instant is judged.
    pub fn now(&self) -> SongTime {
        self.field().now()
    }

    /// The runner and the fate of each object.
    pub fn field(&self) -> &Field {
        &self.classic.field
    }

    pub fn rules(&self) -> &Rules {
        self.classic.tally.rules()
    }

    pub fn standing(&self) -> &Standing {
        self.classic.tally.standing()
    }

    /// Everything that has happened, in order of time. What a rewind took back is not here.
    pub fn events(&self) -> &[Event] {
        self.classic.tally.events()
    }

    pub fn judgements(&self) -> impl Iterator<Item = Judgement> + '_ {
        self.events().iter().filter_map(Event::judgement)
    }

    /// The result if the play ended now.
    pub fn result(&self) -> PlayResult {
        self.classic.tally.result()
    }
}
