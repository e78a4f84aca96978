//! The places that a run passes through, read from `assets/areas`.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Booster;

const FORMAT_VERSION: u32 = 1;
const MAX_PERCENT: u32 = 1000;

/// One area file. A replay holds a copy of each, so that a change to the files leaves its result alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Area {
    version: u32,
    pub name: String,
    pub description: String,
    /// `#rrggbb`.
    pub color: String,
    /// The environment that is shown in place of the song's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<String>,
    /// The file name, without `.toml`, of the area that its wormholes lead to.
    pub wormhole_to: String,
    pub blow_percent: u32,
    /// Scales every Arcade bonus.
    pub reward_percent: u32,
    pub boss: AreaBoss,
    pub buffs: Buffs,
    /// Weights.
    pub boosters: BTreeMap<Booster, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AreaBoss {
    /// The environment whose boss is shown in place of the song's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<String>,
    pub health_percent: u32,
}

/// Percentages of the enemies that could have each buff.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Buffs {
    pub armoured: u32,
    pub fierce: u32,
    pub swift: u32,
}

/// The bundled areas, by file name.
pub(super) fn bundled() -> BTreeMap<String, Area> {
    static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/areas");
    let read = |file: &include_dir::File<'_>| {
        let area = toml::from_slice(file.contents()).expect("a test reads every bundled area");
        (file.path().with_extension("").display().to_string(), area)
    };
    FILES.files().map(read).collect()
}

impl Area {
    /// What is wrong with its numbers, if anything.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let Buffs { armoured, fierce, swift } = self.buffs;
        let factors = [self.blow_percent, self.reward_percent, self.boss.health_percent];
        if self.version != FORMAT_VERSION {
            Some("has an unknown version")
        } else if factors.iter().chain(self.boosters.values()).any(|&number| number > MAX_PERCENT) {
            Some("has a factor or weight above 1000")
        } else if armoured > 100 || fierce.saturating_add(swift) > 100 {
            Some("buffs more than all of its enemies")
        } else if self.booster_weight() == 0 {
            Some("has no boosters")
        } else {
            None
        }
    }

    pub(crate) fn booster_weight(&self) -> u32 {
        self.boosters.values().sum()
    }

    /// The booster for a roll below [`Self::booster_weight`].
    pub(crate) fn booster(&self, roll: u32) -> Option<Booster> {
        let mut reached = 0;
        self.boosters.iter().find_map(|(&booster, weight)| {
            reached += weight;
            (roll < reached).then_some(booster)
        })
    }
}
