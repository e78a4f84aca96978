//! A mapper's edits to a converted chart, and the file beside the map that holds them.
//!
//! An edit says what one instant holds, and not what was done to it. So it keeps its meaning when a later save of
//! the map makes the converter choose other lanes there.

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::base::diagnostic::Problem;
use crate::base::hash::sha256_hex;
use crate::base::json::{self, Format, MixUp};
use crate::base::time::SongTime;
use crate::engine::chart::{BossFight, Object};

/// It takes the place of the map's `.osu`.
const ENDING: &str = ".edits.json";
/// An edit of every object of a 90-minute marathon makes about 20 MiB.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

const FORMAT: Format = Format {
    name: "beatlane-edits",
    version: 1,
    noun: "file of edits",
    remedy: "correct it, or delete it to go back to the converter's chart",
    mix_up: Some(MixUp { name: "beatlane-chart", noun: "chart", usage: "give it another name" }),
};

/// The name of the file that holds the edits of the map `map`.
pub(crate) fn file_name(map: &str) -> String {
    format!("{}{ENDING}", map.rsplit_once('.').map_or(map, |(stem, _)| stem))
}

pub(crate) fn is_named_so(path: &Path) -> bool {
    let ending = path.as_os_str().as_encoded_bytes().last_chunk::<{ ENDING.len() }>();
    ending.is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING.as_bytes()))
}

/// What the mapper has put at one instant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectEdit {
    pub time: SongTime,
    /// Where the map has nothing to hit at `time`, the beat at or before it. If that moves, the edit has lost its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat: Option<SongTime>,
    /// What the converter had there, before any boss took it over.
    pub was: Vec<Object>,
    /// What is there in its place.
    pub now: Vec<Object>,
}

/// When a boss fight starts and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stretch {
    pub time: SongTime,
    pub end: SongTime,
}

impl From<&BossFight> for Stretch {
    fn from(fight: &BossFight) -> Self {
        Self { time: fight.time, end: fight.end }
    }
}

/// A boss fight that the mapper has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossEdit {
    pub was: Stretch,
    pub now: Stretch,
}

/// Clones share the edits of objects, so that a long history of them is small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edits {
    pub environment: Option<String>,
    /// Sorted by `was`, each once.
    pub bosses: Vec<BossEdit>,
    /// Sorted by time, each once.
    pub objects: Vec<Arc<ObjectEdit>>,
}

/// A mapper's edits to the chart that a map converts to.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EditsFile {
    /// Where a text editor finds this schema. It is not kept.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
    #[schemars(extend("const" = FORMAT.name))]
    format: String,
    #[serde(deserialize_with = "json::whole")]
    #[schemars(range(min = 1, max = FORMAT.version))]
    version: u64,
    /// The environment, in place of the one that the tempo gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    environment: Option<String>,
    #[serde(default)]
    bosses: Vec<BossEdit>,
    #[serde(default)]
    objects: Vec<Arc<ObjectEdit>>,
}

impl Edits {
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let EditsFile { environment, mut bosses, mut objects, .. } =
            FORMAT.parse(&json::with_short_strings(text), |file: &EditsFile| (&file.format, file.version))?;
        bosses.sort_by_key(|edit| edit.was);
        objects.sort_by_key(|edit| edit.time);
        let edits = Self { environment, bosses, objects };
        match edits.mistake() {
            Some((place, problem)) => Err(Problem { line: line_of(text, place), ..problem }),
            None => Ok(edits),
        }
    }

    /// What a merge or a slip in a text editor can leave.
    fn mistake(&self) -> Option<(Place, Problem)> {
        let objects = self.objects.iter().map(|edit| Place::Objects(edit.time));
        let places: Vec<_> = self.bosses.iter().map(|edit| Place::Boss(edit.was)).chain(objects).collect();
        let twice = places.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let is_mixed =
            |edit: &&Arc<ObjectEdit>| edit.was.iter().chain(&edit.now).any(|it| it.time != edit.time);
        let mixed = self.objects.iter().find(is_mixed).map(|edit| Place::Objects(edit.time));
        let backwards = self.bosses.iter().find(|edit| edit.now.end <= edit.now.time);
        let mistakes = [
            (twice, "stands there twice", "delete one of the two lines"),
            (mixed, "holds an object of another time", "give each object the `time` of its line"),
            (backwards.map(|edit| Place::Boss(edit.was)), "ends before it starts", "correct its `now`"),
        ];
        mistakes.into_iter().find_map(|(place, fault, fix)| {
            Some((place?, Problem::new(format!("the edit at {} ms {fault}", place?.time()), fix)))
        })
    }

    /// The file, with one edit a line.
    #[cfg(any(test, feature = "client"))]
    pub fn to_json(&self) -> String {
        let Self { environment, bosses, objects } = self.clone();
        let (format, version) = (FORMAT.name.into(), FORMAT.version.into());
        json::to_rows(&EditsFile { schema: None, format, version, environment, bosses, objects })
    }

    /// What stands for the map's hash, so that an edited chart has boards of its own. The environment is not played.
    pub fn source_hash(&self, of_map: &str) -> String {
        if self.objects.is_empty() && self.bosses.is_empty() {
            return of_map.into();
        }
        let objects: Vec<_> = self.objects.iter().map(|edit| (edit.time, &edit.now)).collect();
        sha256_hex(&serde_json::to_vec(&(of_map, &self.bosses, objects)).expect("edits have string keys"))
    }
}

/// What tells an edit from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Objects(SongTime),
    /// The converter's fight.
    Boss(Stretch),
}

impl Place {
    pub const fn time(self) -> SongTime {
        match self {
            Self::Objects(time) | Self::Boss(Stretch { time, .. }) => time,
        }
    }
}

/// An edit that a later save of the map has taken the place from. It stays in the file, and is not applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lost {
    pub place: Place,
    pub why: &'static str,
}

impl Lost {
    pub const FIX: &str = "in the preview, M moves it to the nearest place that fits, and X takes it back";

    pub fn cause(&self) -> String {
        format!("an edit has lost its place and is not applied: {}", self.why)
    }
}

fn line_of(text: &str, place: Place) -> Option<u32> {
    lines(text).into_iter().rfind(|(other, _)| *other == place).map(|(_, line)| line)
}

/// The line on which each edit starts.
pub(crate) fn lines(text: &str) -> Vec<(Place, u32)> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Rows<'a> {
        #[serde(borrow)]
        bosses: Vec<&'a RawValue>,
        objects: Vec<&'a RawValue>,
    }
    let Rows { bosses, objects } = serde_json::from_str(text).unwrap_or_default();
    let breaks: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let located = |row: &RawValue| {
        let of_boss = serde_json::from_str(row.get()).map(|edit: BossEdit| Place::Boss(edit.was));
        let of_objects =
            |_| serde_json::from_str(row.get()).map(|edit: ObjectEdit| Place::Objects(edit.time));
        let start = row.get().as_ptr().addr() - text.as_ptr().addr();
        Some((of_boss.or_else(of_objects).ok()?, breaks.partition_point(|&at| at < start) as u32 + 1))
    };
    bosses.into_iter().chain(objects).filter_map(located).collect()
}
