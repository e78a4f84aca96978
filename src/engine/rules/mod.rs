//! The numbers and flags by which a play is judged.

mod ability;
mod arcade_setup;
pub(crate) mod area;
mod gear;
mod modifier;
mod playback_rate;
mod stored;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use ability::{Ability, AvatarChoice};
pub(crate) use arcade_setup::{Carried, CarriedBooster, JOURNEY_SONGS, Setup};
pub(crate) use area::Area;
pub(crate) use gear::{BOOSTER_TIME, Booster, HOLOS_PER_CHARGE, MAX_POWER, MAX_REWIND, MAX_SHIELDS, Tier};
pub use modifier::{Modifier, Modifiers};
pub(crate) use playback_rate::Pitch;
pub use playback_rate::PlaybackRate;
pub(crate) use stored::Stored;

use crate::base::diagnostic::Problem;
use crate::base::time::Span;

/// A way to play a chart. Each has its own rules version and its own score boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ruleset {
    /// Pure timing.
    Classic,
    /// A shoot-'em-up run over the same chart.
    Arcade,
}

impl Ruleset {
    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Arcade => "arcade",
        }
    }

    /// The newest version of its rules.
    pub const fn version(self) -> u32 {
        match self {
            Self::Classic | Self::Arcade => 1,
        }
    }
}

/// What ends a play early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FailOn {
    Nothing,
    NoHealth,
    /// A miss, or no health.
    Miss,
    /// A great, a miss, or no health.
    Great,
}

/// Modifiers and avatar, resolved to the numbers and flags that the judge reads. A replay stores these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Of its rule set. A replay is judged, and saved again, under the one that it was played with.
    pub(crate) version: u32,
    /// They choose the rule set and the board. Beyond that, the judge reads only the fields below.
    pub(crate) modifiers: Modifiers,
    /// Normal wherever a modifier sets the rate. It too chooses the board.
    pub(crate) rate: PlaybackRate,
    pub(crate) perfect_window: Span,
    pub(crate) great_window: Span,
    pub(crate) fail_on: FailOn,
    pub(crate) manual_fever: bool,
    /// Every miss lands its blow, and strays cost health.
    pub(crate) hard_gauge: bool,
    /// The modifiers' factors. The avatar's is in its ability.
    pub(crate) score_percents: Vec<u32>,
    pub(crate) avatar: Option<AvatarChoice>,
    /// Arcade's seed. With none, it comes from the chart.
    pub(crate) seed: Option<u64>,
    /// Arcade's areas and starting state. Like the seed, it means nothing without that modifier.
    pub(crate) setup: Arc<Setup>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Modifiers::default())
    }
}

impl Rules {
    /// The rules with these modifiers and no avatar.
    pub fn new(modifiers: Modifiers) -> Self {
        let (perfect_ms, great_ms) = if modifiers.contains(Modifier::Strict) { (30, 90) } else { (50, 130) };
        let fail_on = modifiers.iter().find_map(|modifier| match modifier {
            Modifier::NoFail => Some(FailOn::Nothing),
            Modifier::SuddenDeath => Some(FailOn::Miss),
            Modifier::Perfect => Some(FailOn::Great),
            _ => None,
        });
        Self {
            version: ruleset_of(&modifiers).version(),
            rate: PlaybackRate::NORMAL,
            perfect_window: Span::from_ms(perfect_ms),
            great_window: Span::from_ms(great_ms),
            fail_on: fail_on.unwrap_or(FailOn::NoHealth),
            manual_fever: modifiers.contains(Modifier::ManualFever),
            hard_gauge: modifiers.contains(Modifier::HardGauge),
            score_percents: modifiers
                .iter()
                .map(Modifier::score_percent)
                .filter(|&percent| percent != 100)
                .collect(),
            avatar: None,
            seed: None,
            setup: Setup::usual(),
            modifiers,
        }
    }

    /// Sets Arcade's seed, which otherwise comes from the chart. Classic has no use for one.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets the rate, which changes no result and has a board of its own.
    ///
    /// # Errors
    /// If it is not the normal rate, and a modifier sets the rate too.
    pub fn with_rate(self, rate: PlaybackRate) -> Result<Self, Problem> {
        self.modifiers.check_rate(rate)?;
        Ok(Self { rate, ..self })
    }

    /// The rate that was set beside the modifiers.
    pub fn rate(&self) -> PlaybackRate {
        self.rate
    }

    /// The rate that was set or that a modifier keeps. One that changes over the song counts as normal.
    pub(crate) fn steady_rate(&self) -> PlaybackRate {
        let of_modifier = |modifier| match modifier {
            Modifier::HalfTime | Modifier::Daycore => Some(PlaybackRate::HALF_TIME),
            Modifier::DoubleTime | Modifier::Nightcore => Some(PlaybackRate::DOUBLE_TIME),
            _ => None,
        };
        self.modifiers.iter().find_map(of_modifier).unwrap_or(self.rate)
    }

    /// The rate that the song never falls below.
    pub(crate) fn slowest_rate(&self) -> PlaybackRate {
        if self.modifiers.contains(Modifier::WindDown) { PlaybackRate::HALF_TIME } else { self.steady_rate() }
    }

    /// The modifiers that these rules were resolved from.
    pub fn modifiers(&self) -> &Modifiers {
        &self.modifiers
    }

    /// Arcade with the modifier of that name, else Classic.
    pub fn ruleset(&self) -> Ruleset {
        ruleset_of(&self.modifiers)
    }

    /// A stage of a journey starts with what the one before left, so it belongs on no board.
    pub(crate) fn is_journey_stage(&self) -> bool {
        self.setup.carried.is_some()
    }

    pub(crate) fn ability(&self) -> Ability {
        self.avatar.as_ref().map(|avatar| avatar.ability).unwrap_or_default()
    }

    /// `points` times every score factor, rounded down once.
    pub(crate) fn scaled_score(&self, points: u64) -> u64 {
        let percents = self.score_percents.iter().copied().chain([self.ability().score_percent]);
        let (scaled, divisor) = percents.fold((u128::from(points), 1_u128), |(scaled, divisor), percent| {
            (scaled.saturating_mul(percent.into()), divisor.saturating_mul(100))
        });
        u64::try_from(scaled / divisor).unwrap_or(u64::MAX)
    }

    /// Whether its numbers and flags are those of the modifiers that it names.
    pub(crate) fn is_as_named(&self) -> bool {
        let resolved = |rules: &Self| {
            (
                rules.perfect_window,
                rules.great_window,
                rules.fail_on,
                rules.manual_fever,
                rules.hard_gauge,
                rules.score_percents.clone(),
            )
        };
        resolved(self) == resolved(&Self::new(self.modifiers.clone()))
    }
}

fn ruleset_of(modifiers: &Modifiers) -> Ruleset {
    if modifiers.contains(Modifier::Arcade) { Ruleset::Arcade } else { Ruleset::Classic }
}
