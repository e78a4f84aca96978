//! What Arcade adds to the rules of a play, and so to its replay.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, BOOSTER_TIME, Booster, HOLOS_PER_CHARGE, MAX_POWER, MAX_REWIND, MAX_SHIELDS, Tier, area};
use crate::base::diagnostic::Problem;
use crate::base::time::Span;

pub(crate) const JOURNEY_SONGS: usize = 3;
const FIRST_AREA: &str = "home";
/// Far beyond any journey, and far from overflowing.
const MAX_CARRIED_COUNT: u32 = 1 << 30;
const MAX_CARRIED_POINTS: u64 = 1 << 52;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Setup {
    /// The key of the area in which the play starts.
    pub area: String,
    /// What a stage of a journey takes over from the one before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carried: Option<Carried>,
    pub areas: BTreeMap<String, Area>,
}

/// The state in which one stage of a journey ends and the next starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Carried {
    /// Songs finished.
    pub stages: u32,
    /// Before score factors.
    pub points: u64,
    pub combo: u32,
    pub health: u32,
    pub fever_gauge: u32,
    pub waves: u32,
    /// Waves with no boss, which bring the next meteor rain nearer.
    pub plain_waves: u32,
    pub boosters: BTreeMap<Booster, CarriedBooster>,
    pub pierces: u32,
    pub shields: u32,
    #[serde(rename = "time_bar_ms")]
    pub time_bar: Span,
    pub power: u32,
    pub holos: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct CarriedBooster {
    pub tier: Tier,
    #[serde(rename = "left_ms")]
    pub left: Span,
}

impl Setup {
    /// The bundled areas, from the first.
    pub fn usual() -> Arc<Self> {
        static USUAL: LazyLock<Arc<Setup>> = LazyLock::new(|| {
            Arc::new(Setup { area: FIRST_AREA.into(), carried: None, areas: area::bundled() })
        });
        Arc::clone(&USUAL)
    }

    /// Refuses numbers, read from a file, that no play can give.
    pub fn check(&self) -> Result<(), Problem> {
        let refuse = |cause: String| Err(Problem::new(cause, "record the replay anew"));
        let mut named = self.areas.values().map(|area| &area.wormhole_to).chain([&self.area]);
        if let Some(key) = named.find(|key| !self.areas.contains_key(*key)) {
            refuse(format!("it names the area \"{key}\" and does not hold it"))
        } else if let Some((key, fault)) =
            self.areas.iter().find_map(|(key, area)| Some((key, area.fault()?)))
        {
            refuse(format!("its area \"{key}\" {fault}"))
        } else if self.carried.as_ref().is_some_and(|carried| !carried.is_possible()) {
            refuse("what it carries over from the stage before is out of range".into())
        } else {
            Ok(())
        }
    }
}

impl Carried {
    fn is_possible(&self) -> bool {
        let counts = [self.stages, self.combo, self.waves, self.plain_waves];
        let is_within = |span: Span, most: Span| (Span::ZERO..=most).contains(&span);
        counts.iter().all(|&count| count <= MAX_CARRIED_COUNT)
            && self.points <= MAX_CARRIED_POINTS
            && self
                .boosters
                .iter()
                .all(|(booster, left)| booster.lasts() && is_within(left.left, BOOSTER_TIME))
            && self.pierces <= Tier::III.pierces()
            && self.shields <= MAX_SHIELDS
            && is_within(self.time_bar, MAX_REWIND)
            && self.power <= MAX_POWER
            && self.holos < HOLOS_PER_CHARGE
    }
}
