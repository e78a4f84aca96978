//! How a replay's stored outcome differs from the one that it gets now.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::Replay;
use crate::engine::chart::Chart;
use crate::engine::judge::{Judgement, PlayResult};
use crate::engine::referee::Referee;

/// A replay that does not give its stored outcome. It prints as a table of what differs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Mismatch {
    pub(crate) fields: Vec<FieldChange>,
    /// Its number from 1, then the expected and the actual one.
    first_judgement: Option<(usize, [String; 2])>,
}

/// A field of a result, such as `score` or `arcade.medals`, that has another value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct FieldChange {
    pub field: String,
    pub expected: Value,
    pub actual: Value,
}

impl FieldChange {
    /// A line for each, under the headings of the two values.
    pub fn table(changes: &[Self], [first, second]: [&str; 2]) -> Vec<String> {
        let heading = (!changes.is_empty()).then(|| ["field", first, second].map(String::from));
        let rows =
            changes.iter().map(|it| [it.field.clone(), it.expected.to_string(), it.actual.to_string()]);
        let width = changes.iter().map(|change| change.field.len()).fold("field".len(), usize::max);
        let line =
            |[name, expected, actual]: [String; 3]| format!("{name:width$}  {expected:>10}  {actual:>10}");
        heading.into_iter().chain(rows).map(line).collect()
    }
}

impl Mismatch {
    pub(super) fn find(stored: &Replay, referee: &Referee) -> Option<Self> {
        let (result, judgements) = (referee.result(), referee.judgements().collect::<Vec<_>>());
        if result == stored.result && judgements == stored.judgements {
            return None;
        }
        let chart = referee.field().chart();
        let first_judgement = (0..judgements.len().max(stored.judgements.len()))
            .map(|index| (index + 1, [stored.judgements.get(index), judgements.get(index)]))
            .find(|(_, [expected, actual])| expected != actual)
            .map(|(number, both)| (number, both.map(|judgement| describe(judgement, chart))));
        Some(Self { fields: differing_fields(&stored.result, &result), first_judgement })
    }

    /// One line that names what differs.
    pub(crate) fn summary(&self) -> String {
        let fields = self.fields.iter().map(|change| change.field.as_str());
        let names: Vec<_> = fields.chain(self.first_judgement.as_ref().map(|_| "judgements")).collect();
        format!("differs in {}", names.join(", "))
    }
}

pub(crate) fn differing_fields(expected: &PlayResult, actual: &PlayResult) -> Vec<FieldChange> {
    fn walk(name: &str, expected: &Value, actual: &Value, rows: &mut Vec<FieldChange>) {
        match (expected, actual) {
            (Value::Object(expected_fields), Value::Object(actual_fields)) => {
                let added = actual_fields.keys().filter(|key| !expected_fields.contains_key(*key));
                for key in expected_fields.keys().chain(added) {
                    walk(format!("{name}.{key}").trim_start_matches('.'), &expected[key], &actual[key], rows);
                }
            }
            _ if expected != actual => rows.push(FieldChange {
                field: name.into(),
                expected: expected.clone(),
                actual: actual.clone(),
            }),
            _ => {}
        }
    }
    let [expected, actual] =
        [expected, actual].map(|result| serde_json::to_value(result).unwrap_or_default());
    let mut rows = Vec::new();
    walk("", &expected, &actual, &mut rows);
    rows
}

fn describe(judgement: Option<&Judgement>, chart: &Chart) -> String {
    let Some(judgement) = judgement else { return "none".into() };
    let part = if judgement.tail { "the tail of " } else { "" };
    let what = chart.objects().get(judgement.object).map_or("not in the chart".into(), ToString::to_string);
    let error = judgement.error.map_or(String::new(), |error| format!(", error {error} ms"));
    let (outcome, time) = (judgement.outcome.name(), judgement.time);
    format!("{outcome} at {time} ms{error}, on {part}object {} ({what})", judgement.object)
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = FieldChange::table(&self.fields, ["expected", "actual"]);
        match &self.first_judgement {
            Some((number, [expected, actual])) => lines.extend([
                format!("the first judgement that differs is number {number}"),
                format!("  expected  {expected}"),
                format!("  actual    {actual}"),
            ]),
            None => lines.push("every judgement is the same".into()),
        }
        f.write_str(&lines.join("\n"))
    }
}
