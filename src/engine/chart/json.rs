//! The chart's file format.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{BossFight, Chart, Kind, Lane, Level, Object, Song, TimingPoint, Variant, check_object};
use crate::base::diagnostic::{Problem, Warning};
use crate::base::json::{self, Format, MixUp};
use crate::base::time::SongTime;

const FORMAT: Format = Format {
    name: "beatlane-chart",
    version: 1,
    noun: "chart",
    remedy: "correct it, or write it anew with `beatlane convert MAP -o FILE.json`",
    mix_up: Some(MixUp {
        name: "beatlane-replay",
        noun: "replay",
        usage: "give it to `beatlane watch` or `beatlane verify`",
    }),
};

/// At any depth, for telling what a misspelt one means.
const KEYS: &str = "format version converter level environment average_bpm stars song title artist creator \
    difficulty audio source_hash timing beat_us meter bosses enter flashes objects kind lane time end hits variant";

/// What a map becomes, and all that the judge reads of it.
#[derive(Serialize, Deserialize, JsonSchema)]
struct ChartFile {
    #[schemars(extend("const" = FORMAT.name))]
    format: String,
    #[serde(deserialize_with = "json::whole")]
    #[schemars(range(min = 1, max = FORMAT.version))]
    version: u64,
    #[serde(default, deserialize_with = "json::whole", skip_serializing_if = "Option::is_none")]
    converter: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    average_bpm: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<f64>,
    #[serde(default)]
    song: Song,
    #[serde(default)]
    timing: Vec<TimingPoint>,
    #[serde(default)]
    bosses: Vec<BossFight>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flashes: Vec<SongTime>,
    objects: Vec<Object>,
}

impl ChartFile {
    fn into_chart(mut self) -> Result<Chart, Problem> {
        if let Some(point) = self.timing.iter().find(|point| point.beat_us == 0 || point.meter == 0) {
            let cause = format!("the timing point at {} ms has a `beat_us` or `meter` of 0", point.time);
            return Err(Problem::new(cause, "make both at least 1"));
        }
        if let Some(boss) = self.bosses.iter().find(|boss| ![boss.enter, boss.time, boss.end].is_sorted()) {
            let cause = format!("the boss fight at {} ms has its times out of order", boss.time);
            return Err(Problem::new(
                cause,
                "make its `enter` at most its `time`, and its `end` at least that",
            ));
        }
        self.timing.sort_by_key(|point| point.time);
        self.bosses.sort_by_key(|boss| boss.time);
        self.flashes.sort();
        let Self {
            converter,
            level,
            environment,
            average_bpm,
            stars,
            song,
            timing,
            bosses,
            flashes,
            objects,
            ..
        } = self;
        Ok(Chart {
            converter,
            level,
            environment,
            average_bpm,
            stars,
            song,
            timing,
            bosses,
            flashes,
            ..Chart::new(objects)?
        })
    }
}

impl Chart {
    /// Reads a chart file.
    ///
    /// # Errors
    /// If the text is no chart, is damaged, or comes from a later version.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        FORMAT
            .parse(&json::with_short_strings(text), |file: &ChartFile| (&file.format, file.version))?
            .into_chart()
    }

    /// A warning for each key that [`Self::from_json`] passes over.
    pub(crate) fn unknown_keys(text: &str) -> Vec<Warning> {
        json::unknown_keys::<ChartFile>(text, &Vec::from_iter(KEYS.split(' ')))
    }

    /// The chart file, with one object a line.
    pub fn to_json(&self) -> String {
        json::to_rows(self)
    }
}

impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            converter,
            level,
            environment,
            average_bpm,
            stars,
            song,
            timing,
            bosses,
            flashes,
            objects,
        } = self.clone();
        let (format, version) = (FORMAT.name.into(), FORMAT.version.into());
        ChartFile {
            format,
            version,
            converter,
            level,
            environment,
            average_bpm,
            stars,
            song,
            timing,
            bosses,
            flashes,
            objects,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Chart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = ChartFile::deserialize(deserializer)?;
        let chart = FORMAT.check(&file.format, file.version).and_then(|()| file.into_chart());
        chart.map_err(|problem| de::Error::custom(problem.cause))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum KindName {
    Minion,
    NoteSheet,
    MiniBoss,
    SawBlade,
    Ghost,
    Note,
    Heart,
    BossAttack,
}

/// One object. A mini boss has `end` and `hits`, every other kind has `lane`, and a note sheet also `end`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(extend(
    "if" = { "properties": { "kind": { "const": "mini_boss" } } },
    "then" = { "required": ["end", "hits"] },
    "else" = {
        "required": ["lane"],
        "if": { "properties": { "kind": { "const": "note_sheet" } } },
        "then": { "required": ["end"] }
    }
))]
struct ObjectRow {
    kind: KindName,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<Lane>,
    time: SongTime,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<SongTime>,
    #[serde(default, deserialize_with = "json::whole", skip_serializing_if = "Option::is_none")]
    hits: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Variant>,
}

impl ObjectRow {
    /// The kind, or the name of a key that it needs and lacks.
    fn kind(&self) -> Result<Kind, &'static str> {
        let (lane, end) = (self.lane.ok_or("lane"), self.end.ok_or("end"));
        Ok(match self.kind {
            KindName::Minion => Kind::Minion { lane: lane?, variant: self.variant.unwrap_or_default() },
            KindName::NoteSheet => Kind::NoteSheet { lane: lane?, end: end? },
            KindName::MiniBoss => Kind::MiniBoss { end: end?, hits: self.hits.ok_or("hits")? },
            KindName::SawBlade => Kind::SawBlade { lane: lane? },
            KindName::Ghost => Kind::Ghost { lane: lane? },
            KindName::Note => Kind::Note { lane: lane? },
            KindName::Heart => Kind::Heart { lane: lane? },
            KindName::BossAttack => Kind::BossAttack { lane: lane? },
        })
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |kind| ObjectRow {
            kind,
            lane: self.lane(),
            time: self.time,
            end: None,
            hits: None,
            variant: None,
        };
        match self.kind {
            Kind::Minion { variant, .. } => ObjectRow { variant: Some(variant), ..row(KindName::Minion) },
            Kind::NoteSheet { end, .. } => ObjectRow { end: Some(end), ..row(KindName::NoteSheet) },
            Kind::MiniBoss { end, hits } => {
                ObjectRow { end: Some(end), hits: Some(hits), ..row(KindName::MiniBoss) }
            }
            Kind::SawBlade { .. } => row(KindName::SawBlade),
            Kind::Ghost { .. } => row(KindName::Ghost),
            Kind::Note { .. } => row(KindName::Note),
            Kind::Heart { .. } => row(KindName::Heart),
            Kind::BossAttack { .. } => row(KindName::BossAttack),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let row = ObjectRow::deserialize(deserializer)?;
        let lacks = |key| de::Error::custom(format!("the object at {} ms has no `{key}`", row.time));
        let object = Self::new(row.time, row.kind().map_err(lacks)?);
        check_object(&object).map_err(|problem| de::Error::custom(problem.cause))?;
        Ok(object)
    }
}

macro_rules! schema_as {
    ($type:ident, $written:ident) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                $written::json_schema(generator)
            }
        }
    };
}

schema_as!(Chart, ChartFile);
schema_as!(Object, ObjectRow);
