//! Lessons written into a map as `//hint,START,END,text`, which osu! takes for comments.

use crate::base::time::SongTime;
use crate::formats::osu::storyboard::fields;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub start: SongTime,
    pub end: SongTime,
    /// `{air}`, `{ground}` and `{fever}` stand for the player's keys.
    pub text: String,
}

/// The hints in a map's text, in order of time.
pub(crate) fn hints(text: &str) -> Vec<Hint> {
    let mut hints: Vec<_> = text.split(['\n', '\r']).filter_map(hint).collect();
    hints.sort_by_key(|hint| hint.start);
    hints
}

fn hint(line: &str) -> Option<Hint> {
    let mut parts = line.trim().strip_prefix("//hint,")?.splitn(3, ',').map(str::trim);
    let mut time = || parts.next().and_then(fields::number).map(fields::time);
    Some(Hint { start: time()?, end: time()?, text: parts.next()?.to_owned() })
}
