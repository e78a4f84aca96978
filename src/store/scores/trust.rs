//! Whether a replay belongs on a board: what it can prove by itself, and what only its map can.

use serde::{Deserialize, Serialize};

use super::map_key;
use crate::base::hash::sha256_hex;
use crate::engine::chart::{Chart, Level};
use crate::engine::replay::Replay;
use crate::engine::rules::{Modifier, Modifiers, Setup};
use crate::engine::whole_play;
use crate::formats::convert::Converter;
use crate::store::content::is_bundled_avatar;
use crate::store::map::Map;

/// Why a score is on no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Unranked {
    WrongResult,
    Autoplay,
    Practice,
    HomeMadeAvatar,
    ChangedAvatar,
    ChangedRules,
    ChangedAreas,
    /// Nothing else is amiss with it.
    Journey,
    ChangedChart,
    NewerConverter,
    WaitsForMap,
}

impl Unranked {
    /// To follow "not ranked:".
    pub const fn reason(self) -> &'static str {
        match self {
            Self::WrongResult => "its inputs do not give the result that it states",
            Self::Autoplay => "the game played it",
            Self::Practice => "it was practice",
            Self::HomeMadeAvatar => "its avatar is home-made",
            Self::ChangedAvatar => "its avatar's numbers are not the game's own",
            Self::ChangedRules => "it was not judged by the game's own rules",
            Self::ChangedAreas => "its Arcade areas are not the game's own",
            Self::Journey => "it is a stage of a journey",
            Self::ChangedChart => "its chart is not what its map converts to",
            Self::NewerConverter => "its chart is from a later Beatlane",
            Self::WaitsForMap => "it waits for its map to be imported",
        }
    }

    /// What shows in the replay alone. `is_sound` says whether its inputs give its result.
    pub fn of(replay: &Replay, is_sound: bool) -> Option<Self> {
        let (rules, usual) = (&replay.rules, Setup::usual());
        let starts_elsewhere = rules.setup.area != usual.area && !rules.is_journey_stage();
        let faults = [
            (!is_sound, Self::WrongResult),
            (rules.modifiers().plays_itself(), Self::Autoplay),
            (replay.circumstances.practice, Self::Practice),
            (rules.avatar.as_ref().is_some_and(|avatar| !avatar.bundled), Self::HomeMadeAvatar),
            (rules.avatar.as_ref().is_some_and(|avatar| !is_bundled_avatar(avatar)), Self::ChangedAvatar),
            (!rules.is_as_named(), Self::ChangedRules),
            (rules.setup.areas != usual.areas || starts_elsewhere, Self::ChangedAreas),
            (rules.is_journey_stage(), Self::Journey),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    }
}

/// What a replay says its chart is. Many replays make the same one, which is then checked once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Claim {
    /// The [key](map_key) of the map.
    pub map: String,
    converter: Option<u32>,
    level: Option<Level>,
    /// Those that change a chart.
    modifiers: Modifiers,
    fingerprint: String,
}

/// Of all that Classic and Arcade read of a chart, and of what chooses its board.
fn fingerprint(chart: &Chart) -> String {
    let parts = (chart.hash(), chart.timing(), chart.bosses(), chart.converter, chart.level);
    sha256_hex(&serde_json::to_vec(&parts).expect("a chart has string keys"))
}

impl Claim {
    pub fn of(replay: &Replay) -> Self {
        let changing = replay.rules.modifiers().iter();
        let changing = changing.filter(|modifier| matches!(modifier, Modifier::Mirror | Modifier::Simple));
        Self {
            map: map_key(&replay.chart),
            converter: replay.chart.converter,
            level: replay.chart.level,
            modifiers: changing.fold(Modifiers::default(), Modifiers::with),
            fingerprint: fingerprint(&replay.chart),
        }
    }

    pub(super) fn is_from_a_later_converter(&self) -> bool {
        self.converter > Some(Converter::NEWEST.number())
    }

    /// Whether it holds, or nothing where `map` cannot tell.
    pub fn check(&self, map: &Map) -> Option<bool> {
        // A chart file may have been edited, so it speaks for itself alone and never for the map that it names.
        let is_second_hand = map.is_chart_file() && !map.chart.song.source_hash.is_empty();
        if is_second_hand || self.is_from_a_later_converter() {
            return None;
        }
        let Ok(converter) = Converter::new(self.converter, self.level) else { return Some(false) };
        let chart = map.converted_by(converter).ok()?.chart;
        // The file may have changed since it was found.
        (map_key(&chart) == self.map)
            .then(|| fingerprint(&whole_play::played_chart(&chart, &self.modifiers)) == self.fingerprint)
    }
}
