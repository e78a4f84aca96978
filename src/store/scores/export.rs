//! Scores as JSON and CSV, with the same fields in both.

use serde_json::{Map, Value, json};

use super::{Score, Scores};
use crate::base::{escape, wall_clock};

/// New ones go at the end, where they move no column that a script counts to.
const COLUMNS: &str = "played_at,player,title,artist,difficulty,source_hash,modifiers,avatar,ranked,rank,\
    older_conversion,ruleset,rules,score,accuracy,grade,perfect,great,miss,stray,notes,hearts,combo,max_combo,\
    health,damage,failed,full_combo,replay,level,rate";

fn record(scores: &Scores, score: &Score) -> Map<String, Value> {
    let circumstances = json!({
        "played_at": wall_clock::utc_text(score.played_at),
        "player": score.player(),
        "title": score.title,
        "artist": score.artist,
        "difficulty": score.difficulty,
        "level": score.level,
        "source_hash": score.source_hash,
        "modifiers": score.modifiers,
        "rate": score.rate,
        "avatar": score.avatar,
        "ranked": score.is_ranked,
        "rank": scores.rank_of(score).map(|index| index + 1),
        "older_conversion": score.is_older_conversion(),
        "replay": score.replay.to_string_lossy(),
    });
    let result = json!(score.result);
    let value = |column| circumstances.get(column).or(result.get(column)).cloned().unwrap_or_default();
    COLUMNS.split(',').map(|column| (column.into(), value(column))).collect()
}

/// An array with an object for each score, oldest first.
pub(crate) fn to_json(scores: &Scores) -> String {
    crate::base::json::to_rows(
        &scores.all().into_iter().map(|score| record(scores, score)).collect::<Vec<_>>(),
    )
}

pub(crate) fn to_csv(scores: &Scores) -> String {
    let mut writer = csv::Writer::from_writer(format!("{COLUMNS}\n").into_bytes());
    for score in scores.all() {
        writer.write_record(record(scores, score).values().map(cell)).expect("memory is writable");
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
