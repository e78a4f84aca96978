//! Says of one object which line made it, and why.

use super::layout::{CAPTION, PADDING, PROSE, card};
use super::marks::{BREACH, CHANGED};
use super::survey::Sight;
use super::symbols;
use crate::base::diagnostic::sentence;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{AIR, INK, MUTED, TEXT};
use crate::client::widgets::inset;
use crate::session::preview::grid::TOLERANCE;
use crate::session::preview::words::Subject;

/// A slider's line can run to kilobytes.
const MOST_LETTERS: usize = 200;

pub(super) fn draw(gfx: &mut Gfx, area: Rect, sight: &Sight, is_pointed: bool) {
    card(gfx, area);
    let inner = inset(area, PADDING);
    let Some(subject) = sight.subject else {
        let hint = "Point at an object to see which line made it, and why.";
        gfx.text(hint, inner.point() + vec2(0.0, 8.0), PROSE.color(MUTED).wrap(inner.w, 2));
        return;
    };
    let account = subject.account(sight.draft(), &sight.survey.changes);
    let icon = vec2(inner.x + 16.0, inner.y + 13.0);
    match subject {
        Subject::Object(object) => {
            symbols::draw_object(gfx, &sight.draft().chart().objects()[object], icon, 1.0)
        }
        Subject::Removed(object) => {
            symbols::draw_object(gfx, &sight.survey.changes.removed[object], icon, 1.0)
        }
        Subject::Source(source) => {
            symbols::draw_source(gfx, sight.draft(), &sight.draft().sources()[source], icon, 10.0)
        }
    }
    let is_due = (account.time - sight.now).abs() <= TOLERANCE;
    let place = match (is_pointed, is_due) {
        (true, _) => "under the pointer",
        (false, true) => "at the playhead",
        (false, false) => "comes next",
    };
    let name = TextStyle::bold(16.0).color(TEXT).fit(inner.w - 42.0);
    gfx.text(&account.name, inner.point() + vec2(42.0, 5.0), name);
    let when = format!("{}  ·  {place}", account.time.editor_form());
    gfx.text(&when, inner.point() + vec2(42.0, 24.0), CAPTION.tabular().fit(inner.w - 42.0));

    let mut bottom = inner.bottom();
    if let Some((what, line)) = &account.source {
        let plate = Rect::new(inner.x - 4.0, bottom - 38.0, inner.w + 8.0, 42.0);
        gfx.rounded(plate, 7.0, INK.fade(0.9));
        gfx.text(what, plate.point() + vec2(8.0, 12.0), TextStyle::bold(13.0).color(AIR).fit(plate.w - 16.0));
        let line: String = line.chars().take(MOST_LETTERS).collect();
        gfx.text(
            &line,
            plate.point() + vec2(8.0, 30.0),
            TextStyle::body(13.0).color(MUTED).fit(plate.w - 16.0),
        );
        bottom = plate.y;
    }

    let paragraphs = [
        Some((account.why + ".", TEXT)),
        account.breach.map(|breach| (sentence(&breach.cause) + ".", BREACH)),
        account.change.map(|change| (change + ".", CHANGED)),
    ];
    let mut top = inner.y + 39.0;
    let fits = |&size: &f32| {
        let style = TextStyle::body(size).wrap(inner.w, usize::MAX);
        let heights = paragraphs.iter().flatten().map(|(text, _)| gfx.measure(text, style).y + 2.0);
        heights.sum::<f32>() <= bottom - top
    };
    let size = [14.0, 13.0].into_iter().find(fits).unwrap_or(12.0);
    for (text, color) in paragraphs.into_iter().flatten() {
        let lines = ((bottom - top) / (size * 1.3)) as usize;
        if lines > 0 {
            let style = TextStyle::body(size).color(color).wrap(inner.w, lines);
            top += gfx.text(&text, vec2(inner.x, top + 8.0), style).y + 2.0;
        }
    }
}
