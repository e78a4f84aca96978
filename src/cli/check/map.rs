//! What is wrong in a map's own lines, its edits and its chart.

use super::report::{Finding, Severity};
use crate::base::diagnostic::{Problem, Warning};
use crate::base::text::decode_text;
use crate::engine::fair;
use crate::formats::edits::Lost;
use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::Beatmap;
use crate::formats::osu::storyboard;
use crate::store::content::Kind;
use crate::store::map::Map;

pub(super) fn check(map: &Map) -> impl Iterator<Item = Finding> {
    check_lines(map).into_iter().chain(check_edits(map)).chain(check_fair_play(map))
}

fn check_edits(map: &Map) -> impl Iterator<Item = Finding> {
    let file = map.edits_path();
    let names = Kind::Environment.bundled_names();
    let is_unknown = |name: &&String| !names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let environment = map.edits.environment.as_ref().filter(is_unknown).map(|name| {
        let cause = format!("the environment \"{name}\" is not bundled, so only players who have it see it");
        Finding::doubt(Problem::new(cause, format!("choose from {}", names.join(", "))).in_file(&file))
    });
    let lost = map.lost.iter().map(move |lost| Finding {
        time: Some(lost.place.time()),
        editor_time: Some(lost.place.time().editor_form()),
        line: map.edit_lines.get(&lost.place).copied(),
        ..Finding::doubt(Problem::new(lost.cause(), Lost::FIX).in_file(&file))
    });
    environment.into_iter().chain(lost)
}

/// The lines of a `.osu` or `.osb` file that its storyboard skips.
pub(super) fn check_storyboard(map: &Map, name: &str) -> Vec<Finding> {
    let file = map.files.path_of(name).display().to_string();
    let finding =
        |warning: &Warning| Finding::warning(&file, warning, "correct the storyboard's line, or delete it");
    match map.files.read(name, map.format.max_bytes) {
        Ok(bytes) => storyboard::Reader::default().read(&decode_text(&bytes)).iter().map(finding).collect(),
        Err(problem) => vec![Finding::doubt(problem)],
    }
}

/// One warning for each line, where both the beatmap's reader and the storyboard's have one.
fn check_lines(map: &Map) -> Vec<Finding> {
    let own =
        map.original.warnings().into_iter().map(|(warning, fix)| Finding::warning(&map.path(), warning, fix));
    let events = map.original.has_storyboard().then(|| check_storyboard(map, &map.name));
    let mut findings: Vec<_> = own.chain(events.into_iter().flatten()).collect();
    findings.sort_by_key(|finding| finding.line.unwrap_or(u32::MAX));
    if map.original.has_storyboard() {
        findings.dedup_by(|next, kept| next.line.is_some() && next.line == kept.line);
    }
    findings
}

fn check_fair_play(map: &Map) -> Vec<Finding> {
    let errors = fair::check(&map.chart).into_iter().map(|breach| {
        let (file, line) = map.place_of([breach.object].into_iter().chain(breach.other));
        Finding {
            time: Some(breach.time),
            editor_time: Some(breach.time.editor_form()),
            rule: Some(breach.rule()),
            ..Finding::new(Severity::Error, file, line, breach.cause(&map.chart), breach.fix(&map.chart))
        }
    });
    let mut findings: Vec<_> = errors.collect();
    findings.extend(doubt_crafted_tag(map, findings.len()));
    findings
}

/// Without edits, only a crafted beatmap has breaches. One that is full of them may be an ordinary map with an unlucky tag.
fn doubt_crafted_tag(map: &Map, breaches: usize) -> Option<Finding> {
    let is_full = breaches >= 10 || (breaches >= 3 && breaches * 4 >= map.chart.objects().len());
    let cause =
        format!("the tag `crafted` has this map converted as placed, which gives {breaches} breaches");
    let fix = "if it is an ordinary map, take the word `crafted` out of its tags";
    (is_full && map.original.beatmap().is_some_and(Beatmap::is_crafted))
        .then(|| Finding::new(Severity::Warning, map.path(), None, cause, fix.into()))
}
