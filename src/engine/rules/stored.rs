//! The rules as a replay holds them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{AvatarChoice, FailOn, Modifiers, PlaybackRate, Rules, Ruleset, Setup};
use crate::base::diagnostic::Problem;
use crate::base::time::Span;

const MAX_WINDOW: Span = Span::from_ms(130);
const MAX_SCORE_FACTORS: usize = 8;

/// [`Rules`] has no public `Deserialize`, so that no numbers reach the judge without [`Rules::check`].
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Rules")]
pub(crate) struct Stored {
    /// It has a key of its own in the replay.
    #[serde(skip)]
    version: u32,
    #[serde(rename = "names")]
    modifiers: Modifiers,
    #[serde(default, skip_serializing_if = "PlaybackRate::is_normal")]
    rate: PlaybackRate,
    #[serde(rename = "perfect_ms")]
    perfect_window: Span,
    #[serde(rename = "great_ms")]
    great_window: Span,
    fail_on: FailOn,
    manual_fever: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hard_gauge: bool,
    score_percents: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    avatar: Option<AvatarChoice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    /// Only an Arcade replay holds it; see [`Self::write`].
    #[serde(rename = "arcade", default = "Setup::usual", skip_serializing)]
    #[schemars(!skip_serializing, skip_serializing_if = "Stored::is_left_out")]
    setup: Arc<Setup>,
}

impl Stored {
    /// Keeps the usual setup, which is long, from being the schema's default.
    const fn is_left_out(_: &Arc<Setup>) -> bool {
        true
    }

    pub fn write<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            #[serde(flatten, with = "Stored")]
            rules: &'a Rules,
            #[serde(skip_serializing_if = "Option::is_none")]
            arcade: Option<&'a Setup>,
        }
        Written { rules, arcade: (rules.ruleset() == Ruleset::Arcade).then_some(&rules.setup) }
            .serialize(serializer)
    }
}

impl Rules {
    /// Refuses numbers, read from a file, that no modifier or avatar can give.
    pub(crate) fn check(&self) -> Result<(), Problem> {
        self.ability().check().map_err(|(_, problem)| problem)?;
        self.setup.check()?;
        self.modifiers
            .check_rate(self.rate)
            .map_err(|problem| Problem::new(problem.cause, "record the replay anew"))?;
        let windows = [Span::ZERO, self.perfect_window, self.great_window, MAX_WINDOW];
        let factors = &self.score_percents;
        if !windows.is_sorted()
            || factors.len() > MAX_SCORE_FACTORS
            || factors.iter().any(|&percent| percent > 1000)
        {
            return Err(Problem::new(
                "its windows or score factors are out of range",
                "record the replay anew",
            ));
        }
        Ok(())
    }
}
