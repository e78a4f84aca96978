//! The one place that chooses a rule set. Everything that judges a play goes through here.

use std::sync::Arc;

use crate::base::time::{SongTime, Span};
use crate::engine::arcade::{Arcade, pilot};
use crate::engine::autoplay;
#[cfg(feature = "client")]
use crate::engine::autoplay::bot;
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::judge::{Event, Field, Judge, Judgement, MINI_BOSS_LEAD, PlayResult, Standing, Tally};
use crate::engine::rules::{Rules, Ruleset};

/// A play in progress under any rule set. A clone is a checkpoint.
#[derive(Clone, Debug)]
pub(crate) enum Referee {
    Classic(Box<Judge>),
    Arcade(Box<Arcade>),
}

impl Referee {
    /// `chart` is the one that is played: `mirror` and `simple` have been applied.
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        match rules.ruleset() {
            Ruleset::Classic => Self::Classic(Box::new(Judge::new(chart, rules))),
            Ruleset::Arcade => Self::Arcade(Box::new(Arcade::new(&chart, rules))),
        }
    }

    /// A whole play, judged to its end.
    pub fn judge_all(chart: Arc<Chart>, rules: Rules, inputs: &[Input]) -> Self {
        let mut referee = Self::new(chart, rules);
        inputs.iter().for_each(|&input| referee.input(input));
        referee.advance_to(SongTime::DUSK);
        referee
    }

    /// Inputs that play a fair chart perfectly under these rules.
    pub fn autoplay(chart: &Chart, rules: &Rules) -> Vec<Input> {
        generated(chart, rules, |chart| autoplay::inputs(chart, rules))
    }

    /// Judges `input` at its time, or now if that has passed. A rewind that is granted puts [`Self::now`] back.
    pub fn input(&mut self, input: Input) {
        match self {
            Self::Classic(judge) => judge.input(input),
            Self::Arcade(arcade) => arcade.input(input),
        }
    }

    /// Judges whatever falls due before `time`.
    pub fn advance_to(&mut self, time: SongTime) {
        match self {
            Self::Classic(judge) => judge.advance_to(time),
            Self::Arcade(arcade) => arcade.advance_to(time),
        }
    }

    /// The runner and the fate of each object. Its chart is the one that judgements index.
    pub fn field(&self) -> &Field {
        match self {
            Self::Classic(judge) => &judge.field,
            Self::Arcade(arcade) => arcade.field(),
        }
    }

    /// Everything that has happened, in order of time. What a rewind took back is not here.
    pub fn events(&self) -> &[Event] {
        self.tally().events()
    }

    pub fn judgements(&self) -> impl Iterator<Item = Judgement> + '_ {
        self.events().iter().filter_map(Event::judgement)
    }

    /// The result if the play ended now.
    pub fn result(&self) -> PlayResult {
        match self {
            Self::Classic(judge) => judge.tally.result(),
            Self::Arcade(arcade) => arcade.result(),
        }
    }

    fn tally(&self) -> &Tally {
        match self {
            Self::Classic(judge) => &judge.tally,
            Self::Arcade(arcade) => &arcade.run().tally,
        }
    }
}

/// For a play that goes on in time.
impl Referee {
    /// A bot's inputs. They are sorted by time: a bot never rewinds.
    #[cfg(feature = "client")]
    pub fn bot(chart: &Chart, rules: &Rules, skill: bot::Skill, seed: u64) -> Vec<Input> {
        generated(chart, rules, |chart| bot::inputs(chart, rules, skill, seed))
    }

    /// Everything before this instant is judged.
    pub fn now(&self) -> SongTime {
        self.field().now()
    }

    /// Once everything before this instant is judged, the score is final. This may walk the whole chart.
    pub fn end(&self) -> SongTime {
        let last = match self {
            // No window is longer than a mini boss's lead.
            Self::Classic(judge) => judge.field.chart().end() + MINI_BOSS_LEAD,
            Self::Arcade(arcade) => arcade.run().plan.end,
        };
        last + Span::INSTANT
    }

    pub fn rules(&self) -> &Rules {
        self.tally().rules()
    }

    pub fn standing(&self) -> &Standing {
        self.tally().standing()
    }

    /// The play, if it is an Arcade one.
    pub fn arcade(&self) -> Option<&Arcade> {
        match self {
            Self::Classic(_) => None,
            Self::Arcade(arcade) => Some(arcade),
        }
    }
}

fn generated(chart: &Chart, rules: &Rules, play: impl FnOnce(&Chart) -> Vec<Input>) -> Vec<Input> {
    match rules.ruleset() {
        Ruleset::Classic => play(chart),
        Ruleset::Arcade => pilot::inputs(chart, rules, play),
    }
}
