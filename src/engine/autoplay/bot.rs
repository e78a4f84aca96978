//! Bots: autoplay with a person's lapses, which grow with the pace.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Stroke, perform, plan};
use crate::base::time::Span;
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::rules::Rules;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Skill {
    Beginner,
    Casual,
    #[default]
    Good,
    Expert,
    Master,
}

struct Habits {
    /// The standard deviation of its timing at an easy pace.
    spread: Span,
    lapses_per_mille: i64,
    /// Presses a second beyond which spread and lapses grow.
    easy_pace: i64,
}

impl Skill {
    #[cfg(any(test, feature = "bench"))]
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Casual, Self::Good, Self::Expert, Self::Master];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Casual => "casual",
            Self::Good => "good",
            Self::Expert => "expert",
            Self::Master => "master",
        }
    }

    const fn habits(self) -> Habits {
        let (spread_ms, lapses_per_mille, easy_pace) = match self {
            Self::Beginner => (52, 110, 3),
            Self::Casual => (38, 40, 5),
            Self::Good => (27, 12, 7),
            Self::Expert => (19, 3, 10),
            Self::Master => (13, 1, 14),
        };
        Habits { spread: Span::from_ms(spread_ms), lapses_per_mille, easy_pace }
    }
}

/// A bot's play. The same chart, skill and seed always give the same one.
pub(crate) fn inputs(chart: &Chart, rules: &Rules, skill: Skill, seed: u64) -> Vec<Input> {
    const MAX_STRAIN_PERCENT: i64 = 200;
    let (chart, habits) = (Arc::new(chart.clone()), skill.habits());
    let perfect = plan::strokes(&chart);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut strokes = Vec::new();
    for (index, stroke) in perfect.iter().enumerate() {
        let pace =
            index + 1 - perfect.partition_point(|other| other.down <= stroke.down - Span::from_ms(1000));
        let strain_percent = (100 * pace as i64 / habits.easy_pace).clamp(100, MAX_STRAIN_PERCENT);
        if rng.random_range(0..100_000) >= habits.lapses_per_mille * strain_percent {
            let spread = habits.spread * (100 + strain_percent) / 200;
            let down = stroke.down + bell_curve(&mut rng, spread);
            let up = (stroke.up + bell_curve(&mut rng, spread)).max(down + Span::from_ms(15));
            strokes.push(Stroke { down, up, ..*stroke });
        }
    }
    perform(&strokes, chart, rules)
}

/// Three even draws from -d to d add up to a bell with the standard deviation d.
fn bell_curve(rng: &mut ChaCha8Rng, deviation: Span) -> Span {
    Span::from_micros((0..3).map(|_| rng.random_range(-deviation.micros()..=deviation.micros())).sum())
}
