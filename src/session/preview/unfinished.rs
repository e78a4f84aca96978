//! Tells a finished save from a half-written or broken one, which usually parses all the same.

use std::collections::HashSet;

use super::{Draft, Remark};
use crate::formats::osu::beatmap::whole_ms;

/// Deleting up to this many objects at the end is taken for an edit.
const USUAL_DELETION: usize = 12;

/// What speaks against showing `new` in place of `good`. Nothing, for a sound save.
pub(super) fn reasons_to_hold(good: &Draft, new: &Draft) -> Vec<Remark> {
    if new.beatmap().is_none() {
        return Vec::new();
    }
    let known: HashSet<_> = good.warnings().map(|warning| warning.cause).collect();
    let fresh = new.warnings().filter(|warning| !known.contains(&warning.cause));
    let cut = cut_short(good, new).map(|cause| Remark {
        line: None,
        time: None,
        cause,
        fix: "save it again, or show it as it is if you meant this".into(),
    });
    cut.into_iter().chain(fresh).collect()
}

/// Whether `new` would be sound if its last objects were deleted on purpose.
pub(super) fn may_be_meant(good: &Draft, new: &Draft) -> bool {
    let is_whole = !has_blank_tail(new) && !stops_in_a_line(good, new);
    is_whole && cut_short(good, new).is_some() && reasons_to_hold(good, new).len() == 1
}

fn cut_short(good: &Draft, new: &Draft) -> Option<String> {
    let lost = lost(good, new);
    if has_blank_tail(new) && !has_blank_tail(good) {
        Some("the file ends in zero bytes, so it is not written to its end".into())
    } else if stops_in_a_line(good, new) {
        Some("the file stops in the middle of a line, so it is not written to its end".into())
    } else if lost > USUAL_DELETION {
        let end = whole_ms(new.sources().last()?.time).editor_form();
        Some(format!("the file stops at {end} and lacks the last {lost} objects, so it may be half-written"))
    } else {
        None
    }
}

/// Some programs set a file's length before they fill it.
fn has_blank_tail(draft: &Draft) -> bool {
    draft.text.ends_with('\0')
}

/// Many maps have no final line break, so its lack alone says nothing.
fn stops_in_a_line(good: &Draft, new: &Draft) -> bool {
    let is_open = |draft: &Draft| !draft.text.ends_with(['\r', '\n']);
    let last_line = new.text.rsplit(['\r', '\n']).next().unwrap_or_default().trim();
    let mut good_lines = good.sources().iter().map(|source| good.line(source.line));
    let is_stump = !good_lines.clone().any(|line| line == last_line)
        && good_lines.any(|line| line.starts_with(last_line));
    is_open(new) && !last_line.is_empty() && (is_stump || !is_open(good) && lost(good, new) > 0)
}

/// How many objects are missing from the end.
fn lost(good: &Draft, new: &Draft) -> usize {
    let end = new.sources().last().map_or(f64::MIN, |last| last.time);
    let later = good.sources().len() - good.sources().partition_point(|source| source.time <= end);
    later.min(good.sources().len().saturating_sub(new.sources().len()))
}
