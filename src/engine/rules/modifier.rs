//! The modifiers that a player can choose, and which of them go together.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PlaybackRate;
use crate::base::diagnostic::Problem;

/// One change to how a chart is played. The manual's page on the rules describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`description` documents each")]
pub enum Modifier {
    NoFail,
    SuddenDeath,
    Perfect,
    HalfTime,
    Daycore,
    DoubleTime,
    Nightcore,
    WindUp,
    WindDown,
    Flashlight,
    Hidden,
    Mirror,
    Strict,
    Simple,
    ManualFever,
    Autoplay,
    Cinema,
    Arcade,
    HardGauge,
}

/// At most one modifier of a group can be on.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Failing,
    Rate,
    Watching,
}

struct Facts {
    name: &'static str,
    score_percent: u32,
    group: Option<Group>,
    description: &'static str,
}

impl Modifier {
    /// Every modifier, in the order in which they are shown.
    pub const ALL: &[Self] = &[
        Self::NoFail,
        Self::SuddenDeath,
        Self::Perfect,
        Self::HalfTime,
        Self::Daycore,
        Self::DoubleTime,
        Self::Nightcore,
        Self::WindUp,
        Self::WindDown,
        Self::Flashlight,
        Self::Hidden,
        Self::Mirror,
        Self::Strict,
        Self::Simple,
        Self::ManualFever,
        Self::Autoplay,
        Self::Cinema,
        Self::Arcade,
        Self::HardGauge,
    ];

    const fn facts(self) -> Facts {
        use Group::{Failing, Rate, Watching};
        let (name, score_percent, group, description) = match self {
            Self::NoFail => ("no-fail", 50, Some(Failing), "The play goes on at 0 health."),
            Self::SuddenDeath => ("sudden-death", 100, Some(Failing), "The first miss fails."),
            Self::Perfect => ("perfect", 100, Some(Failing), "The first miss or great fails."),
            Self::HalfTime => {
                ("half-time", 50, Some(Rate), "Three quarters of the speed, at the same pitch.")
            }
            Self::Daycore => ("daycore", 50, Some(Rate), "Three quarters of the speed, and lower."),
            Self::DoubleTime => ("double-time", 112, Some(Rate), "Half as fast again, at the same pitch."),
            Self::Nightcore => ("nightcore", 112, Some(Rate), "Half as fast again, and higher."),
            Self::WindUp => ("wind-up", 105, Some(Rate), "The song speeds up to 1.5 as it goes."),
            Self::WindDown => ("wind-down", 50, Some(Rate), "The song slows down to 0.75 as it goes."),
            Self::Flashlight => ("flashlight", 112, None, "Only the near field is lit."),
            Self::Hidden => ("hidden", 106, None, "Objects fade out before they arrive."),
            Self::Mirror => ("mirror", 100, None, "Air and ground are swapped."),
            Self::Strict => ("strict", 110, None, "Windows of 30 and 90 ms in place of 50 and 130."),
            Self::Simple => ("simple", 100, None, "The chart is thinned to its strong beats."),
            Self::ManualFever => ("manual-fever", 100, None, "A full fever waits for your key."),
            Self::Autoplay => ("autoplay", 100, Some(Watching), "Watch a perfect play. It is not ranked."),
            Self::Cinema => ("cinema", 100, Some(Watching), "Only the song and its storyboard."),
            Self::Arcade => ("arcade", 100, None, "Waves, boosters, boss parts, rewinds and wormholes."),
            Self::HardGauge => ("hard-gauge", 100, None, "Every miss and every stray costs health."),
        };
        Facts { name, score_percent, group, description }
    }

    /// The name that files and `--mods` use.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// What it does, in a sentence.
    pub const fn description(self) -> &'static str {
        self.facts().description
    }

    /// Its score factor, as a whole percentage.
    pub const fn score_percent(self) -> u32 {
        self.facts().score_percent
    }

    /// Whether the two cannot be on together.
    pub fn conflicts_with(self, other: Self) -> bool {
        self != other && self.facts().group.is_some() && self.facts().group == other.facts().group
    }
}

impl FromStr for Modifier {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
        Self::ALL.iter().copied().find(|modifier| modifier.name() == wanted).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|modifier| modifier.name()).collect();
            Problem::new(
                format!("there is no modifier \"{name}\""),
                format!("choose from {}", names.join(", ")),
            )
        })
    }
}

/// A set of modifiers with no conflict in it. It parses from and prints as `hidden,double-time`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "BTreeSet<Modifier>")]
pub struct Modifiers(BTreeSet<Modifier>);

impl Modifiers {
    /// Whether `modifier` is on.
    pub fn contains(&self, modifier: Modifier) -> bool {
        self.0.contains(&modifier)
    }

    /// Those that are on, in the order of [`Modifier::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = Modifier> + '_ {
        self.0.iter().copied()
    }

    /// Switches `modifier` on, and off whatever conflicts with it.
    #[must_use]
    pub fn with(mut self, modifier: Modifier) -> Self {
        self.0.retain(|other| !other.conflicts_with(modifier));
        self.0.insert(modifier);
        self
    }

    /// Switches `modifier` off.
    #[must_use]
    pub fn without(mut self, modifier: Modifier) -> Self {
        self.0.remove(&modifier);
        self
    }

    /// The one that sets the rate, if any does.
    pub(crate) fn of_rate(&self) -> Option<Modifier> {
        self.iter().find(|modifier| modifier.facts().group == Some(Group::Rate))
    }

    pub(crate) fn check_rate(&self, rate: PlaybackRate) -> Result<(), Problem> {
        self.of_rate().filter(|_| !rate.is_normal()).map_or(Ok(()), |modifier| {
            let cause = format!("the rate {rate} and the modifier {} conflict", modifier.name());
            Err(Problem::new(cause, "choose one of them"))
        })
    }

    /// Whether the game plays in the player's place.
    pub(crate) fn plays_itself(&self) -> bool {
        self.iter().any(|modifier| modifier.facts().group == Some(Group::Watching))
    }
}

impl TryFrom<BTreeSet<Modifier>> for Modifiers {
    type Error = Problem;

    fn try_from(set: BTreeSet<Modifier>) -> Result<Self, Problem> {
        for first in &set {
            if let Some(second) = set.iter().find(|second| first.conflicts_with(**second)) {
                let cause = format!("the modifiers {} and {} conflict", first.name(), second.name());
                return Err(Problem::new(cause, "choose one of them"));
            }
        }
        Ok(Self(set))
    }
}

impl FromStr for Modifiers {
    type Err = Problem;

    fn from_str(list: &str) -> Result<Self, Problem> {
        let names = list.split(',').filter(|name| !name.trim().is_empty());
        names.map(str::parse).collect::<Result<BTreeSet<_>, _>>()?.try_into()
    }
}

impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Modifier::name).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_and_flags_use_the_same_names() {
        for &modifier in Modifier::ALL {
            assert_eq!(serde_json::to_value(modifier).unwrap(), modifier.name());
            assert_eq!(modifier.name().parse(), Ok(modifier));
        }
    }

    #[test]
    fn a_conflict_names_both_sides() {
        let problem = "hidden,nightcore,half-time".parse::<Modifiers>().unwrap_err();
        assert_eq!(problem.cause, "the modifiers half-time and nightcore conflict");
        assert_eq!(
            Modifiers::default().with(Modifier::NoFail).with(Modifier::Perfect).to_string(),
            "perfect"
        );
    }
}
