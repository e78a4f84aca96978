//! What is found of one replay, and what is done about it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::sources::{Present, Sources};
use crate::base::diagnostic::Problem;
use crate::cli::Status;
use crate::engine::chart::diff::Change;
use crate::engine::replay::{FieldChange, Replay, differing_fields};
use crate::store::files;
use crate::store::scores::read_replay;

/// What is done to a replay that differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remedy {
    Bless,
    Rerecord,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Subject {
    Result,
    Chart,
    /// It cannot be found.
    Map,
}

#[derive(Serialize)]
pub(super) struct LocatedChange {
    #[serde(flatten)]
    pub change: Change,
    pub file: String,
    pub line: Option<u32>,
}

/// Something that differs: one line, then the details, and the same as data.
#[derive(Serialize)]
pub(super) struct Difference {
    pub kind: Subject,
    pub summary: String,
    pub details: String,
    pub fields: Vec<FieldChange>,
    pub changes: Vec<LocatedChange>,
}

impl Difference {
    pub fn new(kind: Subject, summary: &str, details: String) -> Self {
        Self { kind, summary: summary.into(), details, fields: Vec::new(), changes: Vec::new() }
    }
}

#[derive(Default)]
pub(super) struct Findings {
    pub failures: Vec<Difference>,
    pub accepted: Option<(Remedy, Difference)>,
}

pub(super) struct Case {
    pub path: PathBuf,
    pub findings: Result<Findings, Problem>,
    pub took: Duration,
}

impl Case {
    pub fn status(&self) -> Status {
        match &self.findings {
            Ok(findings) if findings.failures.is_empty() => Status::Fine,
            Ok(_) => Status::Failed,
            Err(_) => Status::BadInput,
        }
    }

    pub fn accepted(&self) -> Option<&(Remedy, Difference)> {
        self.findings.as_ref().ok()?.accepted.as_ref()
    }

    pub fn failures(&self) -> &[Difference] {
        self.findings.as_ref().map_or(&[], |findings| &findings.failures)
    }
}

pub(super) fn verify(
    path: &Path,
    remedy: Option<Remedy>,
    sources: Option<&Sources>,
) -> Result<Findings, Problem> {
    let replay = read_replay(path)?;
    let present =
        sources.map_or(Ok(None), |sources| sources.find(&replay)).map_err(|problem| problem.in_file(path))?;
    let of_source = match present {
        Some(Ok(present)) if remedy == Some(Remedy::Rerecord) => return rerecord(path, &replay, &present),
        Some(Ok(present)) => present.difference(replay.chart()),
        other => other.and_then(Result::err),
    };
    let mut findings = Findings::default();
    if let Err(mismatch) = replay.verify() {
        let difference = Difference::new(Subject::Result, &mismatch.summary(), mismatch.to_string());
        let difference = Difference { fields: mismatch.fields, ..difference };
        if remedy == Some(Remedy::Bless) {
            files::write_atomically(path, Replay::rejudged(replay).to_json().as_bytes())?;
            findings.accepted = Some((Remedy::Bless, difference));
        } else {
            findings.failures.push(difference);
        }
    }
    findings.failures.extend(of_source);
    Ok(findings)
}

fn rerecord(path: &Path, replay: &Replay, present: &Present) -> Result<Findings, Problem> {
    if !present.is_certain {
        let details =
            "several maps there have its artist, title, mapper and difficulty; name them apart".into();
        let failure = Difference::new(Subject::Map, "its source map cannot be told from another", details);
        return Ok(Findings { failures: vec![failure], accepted: None });
    }
    if *present.chart == *replay.chart() && replay.verify().is_ok() {
        return Ok(Findings::default());
    }
    let fresh = replay.on_chart(present.chart.clone());
    files::write_atomically(path, fresh.to_json().as_bytes())?;
    let same = || Difference::new(Subject::Result, "the judge reads the same chart", String::new());
    let mut difference = present.difference(replay.chart()).unwrap_or_else(same);
    difference.fields = differing_fields(replay.result(), fresh.result());
    let inputs = if replay.is_autoplay() { "autoplay's inputs are made anew" } else { "its inputs are kept" };
    let result = if difference.fields.is_empty() { "the result is the same" } else { "the result has moved" };
    let mut lines: Vec<_> = difference.details.lines().map(String::from).collect();
    lines.push(format!("{inputs}, and {result}"));
    lines.extend(FieldChange::table(&difference.fields, ["before", "after"]));
    difference.details = lines.join("\n");
    Ok(Findings { failures: Vec::new(), accepted: Some((Remedy::Rerecord, difference)) })
}
