//! Scores as JSON and CSV, with the same fields in both.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Score, Scores, Unranked};
use crate::base::{escape, json, wall_clock};
use crate::engine::chart::Level;
use crate::engine::judge::{Grade, Lamp};
use crate::engine::rules::{Modifiers, PlaybackRate, Ruleset};

/// Makes the header and the record from one list, so that they cannot disagree.
macro_rules! fields {
    (|$score:ident, $rank:ident| $($name:ident: $kind:ty = $value:expr,)*) => {
        const COLUMNS: &[&str] = &[$(stringify!($name),)*];

        #[derive(Serialize)]
        struct Record<'a> {
            $($name: $kind,)*
        }

        fn record(($score, $rank): (&Score, Option<usize>)) -> Record<'_> {
            Record { $($name: $value,)* }
        }
    };
}

// New ones go at the end, where they move no column that a script counts to.
fields! { |score, rank|
    played_at: String = wall_clock::utc_text(score.played_at),
    player: &'a str = score.player(),
    title: &'a str = &score.title,
    artist: &'a str = &score.artist,
    difficulty: &'a str = &score.difficulty,
    source_hash: &'a str = &score.source_hash,
    modifiers: &'a Modifiers = &score.modifiers,
    avatar: Option<&'a str> = score.avatar.as_deref(),
    ranked: bool = score.is_ranked(),
    rank: Option<usize> = rank.map(|index| index + 1),
    older_conversion: bool = score.is_older_conversion(),
    ruleset: Ruleset = score.result.ruleset,
    rules: u32 = score.result.rules,
    score: u64 = score.result.score,
    accuracy: f64 = score.result.accuracy,
    grade: Grade = score.result.grade,
    perfect: u32 = score.result.perfect,
    great: u32 = score.result.great,
    miss: u32 = score.result.miss,
    stray: u32 = score.result.stray,
    notes: u32 = score.result.notes,
    hearts: u32 = score.result.hearts,
    combo: u32 = score.result.combo,
    max_combo: u32 = score.result.max_combo,
    health: u32 = score.result.health,
    damage: u64 = score.result.damage,
    failed: bool = score.result.failed,
    full_combo: bool = score.result.full_combo,
    replay: Cow<'a, str> = score.replay.to_string_lossy(),
    level: Option<Level> = score.level,
    rate: PlaybackRate = score.rate,
    lamp: Lamp = score.result.lamp(),
    unranked_because: Option<Unranked> = score.unranked,
}

/// An array with an object for each score, oldest first.
pub(crate) fn to_json(scores: &Scores) -> String {
    json::to_rows(&scores.all_with_ranks().into_iter().map(record).collect::<Vec<_>>())
}

pub(crate) fn to_csv(scores: &Scores) -> String {
    let mut writer = csv::Writer::from_writer((COLUMNS.join(",") + "\n").into_bytes());
    for ranked in scores.all_with_ranks() {
        let fields = serde_json::to_value(record(ranked)).expect("a record has string keys");
        writer
            .write_record(fields.as_object().into_iter().flat_map(Map::values).map(cell))
            .expect("memory is writable");
    }
    String::from_utf8(writer.into_inner().expect("memory is writable")).expect("the cells are UTF-8")
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => escape::spreadsheet(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
