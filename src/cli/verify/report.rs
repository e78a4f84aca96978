//! The report as text, as JSON and as annotations.

use serde_json::{Value, json};

use super::case::{Case, Difference, Remedy, Subject};
use super::sources::MAX_PLACES_SHOWN;
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::cli::Status;
use crate::cli::github::{self, Level};
use crate::engine::replay;
use crate::store::files;

const fn name_of(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Bless => "blessed",
        Remedy::Rerecord => "rerecorded",
    }
}

/// The first two are always told.
fn totals(cases: &[Case]) -> [(&'static str, usize); 5] {
    let with = |status| cases.iter().filter(|case| case.status() == status).count();
    let given =
        |remedy| cases.iter().filter(|case| case.accepted().is_some_and(|(it, _)| *it == remedy)).count();
    let [blessed, rerecorded] =
        [Remedy::Bless, Remedy::Rerecord].map(|remedy| (name_of(remedy), given(remedy)));
    [
        ("passed", with(Status::Fine)),
        ("failed", with(Status::Failed)),
        ("unreadable", with(Status::BadInput)),
        blessed,
        rerecorded,
    ]
}

pub(super) fn print(cases: &[Case], as_annotations: bool) -> Result<(), Problem> {
    for case in cases {
        match &case.findings {
            Err(problem) if as_annotations => {
                console::print(&github::of_problem(Level::Error, "beatlane verify", problem))?
            }
            Err(problem) => console::error(problem),
            Ok(_) => {}
        }
        let accepted =
            case.accepted().map(|(remedy, it)| (name_of(*remedy).to_uppercase(), Level::Notice, it));
        for (label, level, difference) in
            accepted.into_iter().chain(case.failures().iter().map(|it| ("FAIL".into(), Level::Error, it)))
        {
            console::print(&if as_annotations {
                annotations(case, level, difference)
            } else {
                text(case, &label, difference)
            })?;
        }
    }
    let totals =
        totals(cases).into_iter().enumerate().filter(|&(place, (_, number))| place < 2 || number > 0);
    let totals: Vec<_> = totals.map(|(_, (name, number))| format!("{number} {name}")).collect();
    console::print(&format!("{}: {}\n", console::count(cases.len(), "replay"), totals.join(", ")))?;
    if cases.iter().flat_map(Case::failures).any(|failure| failure.kind == Subject::Chart) {
        console::note("note: `beatlane diff REPLAY MAP` shows a changed chart, and --rerecord accepts it");
    }
    Ok(())
}

fn text(case: &Case, label: &str, difference: &Difference) -> String {
    let heading = format!("{label} {}: {}", case.path.display(), difference.summary);
    let lines = [heading].into_iter().chain(difference.details.lines().map(|line| format!("  {line}")));
    lines.map(|line| format!("{}\n", escape::terminal(&line))).collect()
}

/// One on the replay's result, and one on the map for each of the first places that have changed.
fn annotations(case: &Case, level: Level, difference: &Difference) -> String {
    let bytes = files::read(&case.path, replay::MAX_BYTES).unwrap_or_default();
    let line =
        bytes.split(|&byte| byte == b'\n').position(|line| line.trim_ascii().starts_with(b"\"result\""));
    let (replay, Difference { summary, details, changes, .. }) = (case.path.to_string_lossy(), difference);
    let own = github::annotation(level, &replay, line.map(|line| line as u32 + 1), summary, details);
    let title = format!("the chart differs from that of {replay}");
    let places = changes.iter().take(MAX_PLACES_SHOWN);
    let places =
        places.map(|it| github::annotation(level, &it.file, it.line, &title, &it.change.to_string()));
    [own].into_iter().chain(places).collect()
}

pub(super) fn json(cases: &[Case]) -> Value {
    let of_case = |case: &Case| {
        let status = match case.status() {
            Status::Fine => case.accepted().map_or("passed", |(remedy, _)| name_of(*remedy)),
            Status::Failed => "failed",
            Status::BadInput => "unreadable",
        };
        let error = case.findings.as_ref().err();
        json!({
            "file": case.path.to_string_lossy(), "status": status, "failures": case.failures(),
            "accepted": case.accepted().map(|(_, difference)| difference),
            "error": error.map(|it| json!({ "line": it.line, "cause": it.cause, "fix": it.fix })),
        })
    };
    let totals = totals(cases).map(|(name, number)| (name, json!(number)));
    let all = [("replays", json!(cases.len()))]
        .into_iter()
        .chain(totals)
        .chain([("cases", cases.iter().map(of_case).collect())]);
    all.collect()
}
