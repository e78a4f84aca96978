//! A replay: one self-contained play, which is its own golden score.

mod compare;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use compare::Mismatch;
pub(crate) use compare::{FieldChange, differing_fields};

use crate::base::diagnostic::Problem;
use crate::base::json::{self, Format, MixUp};
use crate::engine::chart::{Chart, Object};
use crate::engine::input::Input;
use crate::engine::judge::{Judgement, PlayResult};
use crate::engine::referee::Referee;
use crate::engine::rules::{Rules, Ruleset, Stored};

const FORMAT: Format = Format {
    name: "beatlane-replay",
    version: 1,
    noun: "replay",
    remedy: "get a sound copy, or record it anew with `--record FILE.blr`",
    mix_up: Some(MixUp {
        name: "beatlane-chart",
        noun: "chart",
        usage: "record a play of it with `beatlane judge CHART --inputs FILE --record FILE.blr`",
    }),
};

pub(crate) const EXTENSION: &str = "blr";
/// A dense 90-minute marathon makes about 25 MiB.
pub(crate) const MAX_BYTES: u64 = 512 << 20;

/// The chart that was played, the rules, the inputs, and what the judge made of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(crate) chart: Arc<Chart>,
    pub(crate) rules: Rules,
    pub(crate) inputs: Vec<Input>,
    pub(crate) judgements: Vec<Judgement>,
    pub(crate) result: PlayResult,
    pub(crate) circumstances: Circumstances,
}

/// What is known of a play beyond what the judge reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Circumstances {
    /// Seconds since 1970, for a play in the game.
    pub played_at: Option<i64>,
    pub player: Option<String>,
    /// It began in mid-song, or was rewound or slowed by hand.
    pub practice: bool,
}

/// One play, with its chart, rules, inputs and result.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ReplayFile<'a> {
    #[schemars(extend("const" = FORMAT.name))]
    format: String,
    #[serde(deserialize_with = "json::whole")]
    #[schemars(range(min = 1, max = FORMAT.version))]
    version: u64,
    ruleset: Ruleset,
    rules: u32,
    #[serde(default)]
    source_hash: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    practice: bool,
    #[serde(serialize_with = "Stored::write", deserialize_with = "Stored::deserialize")]
    #[schemars(with = "Stored")]
    modifiers: Rules,
    result: Cow<'a, PlayResult>,
    chart: Cow<'a, Chart>,
    inputs: Cow<'a, [Input]>,
    judgements: Cow<'a, [Judgement]>,
}

impl Replay {
    /// Judges a whole play. `chart` is the one that is played: `mirror` and `simple` have been applied.
    pub(crate) fn record(chart: Arc<Chart>, rules: Rules, inputs: Vec<Input>) -> Self {
        let referee = Referee::judge_all(Arc::clone(&chart), rules.clone(), &inputs);
        let (judgements, result) = (referee.judgements().collect(), referee.result());
        Self { chart, rules, inputs, judgements, result, circumstances: Circumstances::default() }
    }

    /// The chart that was played, after `mirror` and `simple`.
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// The objects that judgements index: those of the chart, with what Arcade's seed adds among them.
    pub fn judged_objects(&self) -> Vec<Object> {
        Referee::new(Arc::clone(&self.chart), self.rules.clone()).field().chart().objects().to_vec()
    }

    /// The rules that it was played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The inputs, exactly as they were judged.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The stored judgements, in the order in which they fell.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// The stored result.
    pub fn result(&self) -> &PlayResult {
        &self.result
    }

    /// Judges the inputs anew, and compares with what is stored.
    ///
    /// # Errors
    /// If any figure or judgement differs.
    pub fn verify(&self) -> Result<(), Mismatch> {
        self.verify_by(&self.referee_at_end())
    }

    /// `referee` is [that of its end](Self::referee_at_end).
    pub(crate) fn verify_by(&self, referee: &Referee) -> Result<(), Mismatch> {
        Mismatch::find(self, referee).map_or(Ok(()), Err)
    }

    pub(crate) fn referee_at_end(&self) -> Referee {
        Referee::judge_all(Arc::clone(&self.chart), self.rules.clone(), &self.inputs)
    }

    /// The same play, with the judgements and result that it gets today.
    pub(crate) fn rejudged(self) -> Self {
        Self { circumstances: self.circumstances, ..Self::record(self.chart, self.rules, self.inputs) }
    }

    /// Whether its inputs are the game's own for its chart.
    pub(crate) fn is_autoplay(&self) -> bool {
        self.rules.modifiers().plays_itself() || self.inputs == Referee::autoplay(&self.chart, &self.rules)
    }

    /// The same play on another chart. Inputs that were autoplay's are made anew.
    pub(crate) fn on_chart(&self, chart: Arc<Chart>) -> Self {
        let inputs =
            if self.is_autoplay() { Referee::autoplay(&chart, &self.rules) } else { self.inputs.clone() };
        Self { circumstances: self.circumstances.clone(), ..Self::record(chart, self.rules.clone(), inputs) }
    }

    /// Reads a `.blr` file, without judging it.
    ///
    /// # Errors
    /// If the text is no replay, is damaged, or comes from a later version.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let text = json::with_short_strings(text);
        let file = FORMAT.parse(&text, |file: &ReplayFile| (&file.format, file.version))?;
        let (rules, ruleset) = (Rules { version: file.rules, ..file.modifiers }, file.ruleset);
        if !(1..=ruleset.version()).contains(&file.rules) {
            let (name, found, newest) = (ruleset.name(), file.rules, ruleset.version());
            let cause = format!(
                "this replay has {name} rules version {found}, and this Beatlane knows 1 to {newest}"
            );
            return Err(Problem::new(cause, "update Beatlane"));
        }
        if rules.ruleset() != ruleset {
            return Err(Problem::new(
                "the replay is damaged: its `ruleset` and modifiers disagree",
                FORMAT.remedy,
            ));
        }
        rules.check()?;
        let mut chart = file.chart.into_owned();
        if !file.source_hash.is_empty() {
            chart.song.source_hash = file.source_hash.into_owned();
        }
        Ok(Self {
            chart: Arc::new(chart),
            rules,
            inputs: file.inputs.into_owned(),
            judgements: file.judgements.into_owned(),
            result: file.result.into_owned(),
            circumstances: Circumstances {
                played_at: file.played_at,
                player: file.player,
                practice: file.practice,
            },
        })
    }

    /// The `.blr` file, with one object, input or judgement a line.
    pub fn to_json(&self) -> String {
        let Circumstances { played_at, player, practice } = self.circumstances.clone();
        json::to_rows(&ReplayFile {
            format: FORMAT.name.into(),
            version: FORMAT.version.into(),
            ruleset: self.rules.ruleset(),
            rules: self.rules.version,
            source_hash: Cow::Borrowed(&self.chart.song.source_hash),
            played_at,
            player,
            practice,
            modifiers: self.rules.clone(),
            result: Cow::Borrowed(&self.result),
            chart: Cow::Borrowed(&self.chart),
            inputs: Cow::Borrowed(&self.inputs),
            judgements: Cow::Borrowed(&self.judgements),
        })
    }
}
