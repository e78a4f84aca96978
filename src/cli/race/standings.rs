//! A race's results, as a table or as one line of JSON.

use serde::Serialize;

use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::engine::judge::WithLamp;
use crate::race::protocol::Finisher;

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    place: usize,
    #[serde(flatten)]
    result: WithLamp<'a>,
    avatar: Option<&'a str>,
    played_on: Option<u64>,
    left: bool,
}

pub(super) fn print(finishers: &[Finisher], is_json: bool) -> Result<(), Problem> {
    console::print(&if is_json { json(finishers) } else { finishers.iter().map(row).collect() })
}

fn json(finishers: &[Finisher]) -> String {
    let lines: Vec<_> = finishers
        .iter()
        .map(|Finisher { place, racer, result, played_on, left, .. }| Line {
            name: &racer.name,
            place: *place,
            result: result.with_lamp(),
            avatar: Some(&*racer.avatar).filter(|avatar| !avatar.is_empty()),
            played_on: *played_on,
            left: *left,
        })
        .collect();
    format!("{}\n", escape::json(&serde_json::to_string(&lines).expect("our types have string keys")))
}

fn row(Finisher { place, racer, result, played_on, left, .. }: &Finisher) -> String {
    let note = match (left, played_on) {
        (true, _) => "left".into(),
        (_, Some(score)) => format!("failed, and played on to {score}"),
        _ => result.lamp().name().into(),
    };
    let (name, score, grade) = (&racer.name, result.score, result.grade.name());
    format!("{place:>2}  {name:<24}  {score:>9}  {:>6.2} %  {grade:<2}  {note}\n", result.accuracy * 100.0)
}
