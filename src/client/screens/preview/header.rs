//! The top line: which map, what its latest save did, and where the playhead is.

use super::Preview;
use super::commands::{Command, Landmark};
use super::layout::CAPTION;
use super::survey::Sight;
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{BAD, GOLD, GOOD, INK, MUTED, PANEL, PANEL_LIGHT, TEXT};
use crate::client::widgets::chip;
use crate::session::preview::grid;

const CLOCK_WIDTH: f32 = 150.0;
const GLOW_SECONDS: f32 = 2.5;

pub(super) fn show(
    gfx: &mut Gfx,
    frame: &Frame,
    area: Rect,
    sight: &Sight,
    preview: &Preview,
) -> Option<Command> {
    let chart = sight.draft().chart();
    let clock = Rect::new(area.right() - CLOCK_WIDTH, area.y + 4.0, CLOCK_WIDTH, area.h - 8.0);
    if clock.contains(frame.pointer) {
        gfx.rounded(clock, 8.0, PANEL_LIGHT);
    }
    let ((bar, beat), right) = (grid::bar_and_beat(chart, sight.now), clock.right() - 6.0);
    let bpm = 60.0 / chart.timing_at(sight.now).beat().secs_f64();
    gfx.text(&sight.now.editor_form(), vec2(right, 18.0), TextStyle::bold(22.0).tabular().right());
    gfx.text(&format!("bar {bar}.{beat}  ·  {bpm:.0} BPM"), vec2(right, 38.0), CAPTION.tabular().right());

    let mut right = clock.x;
    let speed = preview.transport.speed();
    if speed != 1.0 {
        right -= 66.0;
        chip(gfx, &format!("{speed:.2}×"), vec2(right, area.center().y), GOLD);
    }
    let fault = preview.content_fault().map(Problem::headline);
    let (text, color, glow) = match (&preview.held, &preview.news) {
        _ if fault.is_some() => (fault.as_deref().unwrap_or_default(), BAD, 1.0),
        (Some(_), _) => ("Bad save: showing the last good chart", BAD, 1.0),
        (None, Some((news, age))) => (&news[..], GOOD, (2.0 * (1.0 - age / GLOW_SECONDS)).clamp(0.0, 1.0)),
        (None, None) if preview.watcher.is_some() || preview.content.is_some() => {
            ("Watching for saves", GOOD, 0.0)
        }
        (None, None) => ("Built in, so never saved", MUTED, 0.0),
    };
    let style = TextStyle::bold(14.0).color(if glow > 0.5 { INK } else { TEXT }).fit(right * 0.62 - 50.0);
    let width = gfx.measure(text, style).x + 42.0;
    let pill = Rect::new(right - width - 8.0, area.center().y - 15.0, width, 30.0);
    gfx.rounded(pill, 15.0, PANEL.mix(color, glow));
    gfx.circle(vec2(pill.x + 16.0, pill.center().y), 5.0, color.mix(INK, glow));
    gfx.text(text, vec2(pill.x + 29.0, pill.center().y), style);

    let (song, room) = (&chart.song, pill.x - area.x - 14.0);
    let title = format!("{} [{}]", song.title, sight.draft().map.difficulty_label());
    gfx.text(title.trim(), vec2(area.x + 4.0, 18.0), TextStyle::bold(18.0).fit(room));
    let mode = if sight.draft().map.is_chart_file() {
        "chart file"
    } else {
        sight.draft().map.original.listing().mode
    };
    let facts = [
        chart.stars.map(|stars| format!("{stars:.2} stars")),
        Some(count(chart.objects().len(), "object")),
        Some(sight.survey.edit_times.len()).filter(|&edits| edits > 0).map(|edits| count(edits, "edit")),
        preview.has_unsaved_edits().then(|| "not saved".into()),
        Some(if sight.draft().is_crafted() { "crafted" } else { mode }.into()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
    gfx.text(&facts, vec2(area.x + 4.0, 38.0), CAPTION.fit(room));

    let next_change =
        (frame.clicks(pill) && preview.held.is_none()).then_some(Command::Visit(Landmark::Change, true));
    next_change.or(frame.clicks(clock).then_some(Command::Copy))
}
