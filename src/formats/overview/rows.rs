//! The rows of the picture: two lanes, their bar lines, boss fights and objects.

use std::ops::Range;

use super::layout::Layout;
use super::{
    BOLD, BOSS, Canvas, Comparison, EFFECTS, FAULT, GOLD, MARGIN, MUTED, PANEL, TEXT, WIDTH, colour, heading,
    symbols,
};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, Variant};
use crate::engine::fair::Breach;

/// From the top of one row to the top of the next.
pub(super) const PITCH: f64 = 78.0;
const HEIGHT: f64 = 64.0;
/// Where a row's first and last bar lines are.
const LEFT: f64 = MARGIN + 92.0;
const RIGHT: f64 = WIDTH - MARGIN - 16.0;
/// The panel reaches this far past them.
const PADDING: f64 = 16.0;

struct Row<'a> {
    times: &'a Range<SongTime>,
    full_length: Span,
    top: f64,
}

impl Row<'_> {
    fn x(&self, time: SongTime) -> f64 {
        let start = Layout::first_line(self.times);
        let elapsed = time.clamp(self.times.start, self.times.end + (start - self.times.start)) - start;
        LEFT + (RIGHT - LEFT) * elapsed.secs_f64() / self.full_length.secs_f64()
    }

    fn y(&self, lane: Option<Lane>) -> f64 {
        let share = match lane {
            Some(Lane::Air) => 0.27,
            None => 0.5,
            Some(Lane::Ground) => 0.73,
        };
        self.top + HEIGHT * share
    }

    /// The part of `start..end` that is in this row, as a band of this height about `y`.
    fn band(&self, start: SongTime, end: SongTime, y: f64, height: f64) -> Option<[f64; 4]> {
        let is_shown = start < self.times.end && end > Layout::first_line(self.times) && end > start;
        is_shown.then(|| [self.x(start), y - height / 2.0, self.x(end) - self.x(start), height])
    }
}

pub(super) fn draw(canvas: &mut Canvas, chart: &Chart, layout: &Layout, breaches: &[Breach]) {
    let objects = chart.objects();
    // The sheets and mini bosses that may reach into this row.
    let mut lasting: Vec<&Object> = Vec::new();
    for (index, times) in layout.rows.iter().enumerate() {
        let row = Row { times, full_length: layout.row_length, top: heading::HEIGHT + PITCH * index as f64 };
        let own = objects.partition_point(|object| object.time < times.start)
            ..objects.partition_point(|object| object.time < times.end);
        backdrop(canvas, &row, chart, layout);
        // Of those that overlap in one lane, as only a crafted map has them, the longest covers the rest.
        lasting.sort_by_key(|object| (object.lane(), std::cmp::Reverse(object.end())));
        lasting.dedup_by_key(|object| object.lane());
        lasting.extend(objects[own.clone()].iter().filter(|object| object.end() > object.time));
        lasting.iter().for_each(|object| body(canvas, &row, object));
        objects[own.clone()].iter().for_each(|object| head(canvas, &row, object));
        for breach in breaches.iter().filter(|breach| own.contains(&breach.object)) {
            let (x, y) = (row.x(breach.time), row.y(objects[breach.object].lane()));
            canvas.add(format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="15" fill="none" stroke="{FAULT}" stroke-width="2.5"/>"#
            ));
        }
    }
}

/// A box around each place, with its sign, and what was there before in faint colours.
pub(super) fn draw_changes(canvas: &mut Canvas, chart: &Chart, layout: &Layout, comparison: &Comparison) {
    let at = |chart: &Chart, time| {
        let later = &chart.objects()[chart.objects().partition_point(|object| object.time < time)..];
        later[..later.partition_point(|object| object.time == time)].to_vec()
    };
    for change in comparison.changes {
        let index = layout
            .rows
            .partition_point(|times| times.end <= change.time)
            .min(layout.rows.len().saturating_sub(1));
        let Some(times) = layout.rows.get(index) else { return };
        let row = Row { times, full_length: layout.row_length, top: heading::HEIGHT + PITCH * index as f64 };
        let (x, now) = (row.x(change.time), at(chart, change.time));
        canvas.add(r#"<g opacity="0.3">"#);
        let old = at(comparison.old, change.time);
        old.iter()
            .filter(|old| now.iter().all(|new| new.lane() != old.lane()))
            .for_each(|old| head(canvas, &row, old));
        canvas.add("</g>");
        for (_, _, sign, colour) in EFFECTS.into_iter().filter(|(effect, ..)| *effect == change.change) {
            let (left, top) = (x - 13.0, row.top + 1.0);
            canvas.add(format!(
                r#"<rect class="change" x="{left:.1}" y="{top:.1}" width="26" height="62" rx="8" fill="none" stroke="{colour}" stroke-width="2"/>"#
            ));
            canvas.text([x - 4.5, row.top + HEIGHT + 11.0], 14.0, colour, BOLD, sign);
        }
    }
}

fn backdrop(canvas: &mut Canvas, row: &Row, chart: &Chart, layout: &Layout) {
    let (middle, width) = (row.y(None), row.x(SongTime::DUSK) - LEFT);
    canvas.text([MARGIN, middle + 4.0], 13.0, MUTED, "", &Layout::first_line(row.times).editor_form());
    canvas.rect([LEFT - PADDING, row.top, width + 2.0 * PADDING, HEIGHT], 10.0, PANEL, 1.0);
    for boss in &chart.bosses {
        for (start, end, opacity) in [(boss.enter, boss.time, 0.07), (boss.time, boss.end, 0.2)] {
            if let Some(band) = row.band(start, end, middle, HEIGHT) {
                canvas.rect(band, 0.0, BOSS, opacity);
            }
        }
        if let Some(band) = row.band(boss.time, boss.end, row.top + 1.0, 2.0) {
            canvas.rect(band, 0.0, BOSS, 1.0);
        }
        if row.times.contains(&boss.time) {
            canvas.text([row.x(boss.time), row.top - 3.0], 10.0, BOSS, BOLD, "BOSS FIGHT");
        }
    }
    for &flash in chart.flashes.iter().filter(|flash| row.times.contains(flash)) {
        canvas.rect([row.x(flash) - 1.5, row.top, 3.0, HEIGHT], 0.0, GOLD, 0.5);
    }
    for lane in Lane::BOTH {
        canvas.rect([LEFT, row.y(Some(lane)) - 0.5, width, 1.0], 0.0, colour(lane), 0.25);
    }
    let from = layout.lines.partition_point(|line| line.time < row.times.start);
    for line in layout.lines[from..].iter().take_while(|line| line.time < row.times.end) {
        canvas.rect(
            [row.x(line.time) - 0.5, row.top, 1.0, HEIGHT],
            0.0,
            TEXT,
            if line.is_bar { 0.4 } else { 0.08 },
        );
    }
}

fn body(canvas: &mut Canvas, row: &Row, object: &Object) {
    let (fill, height, opacity) =
        object.lane().map_or((symbols::MINI_BOSS, 44.0, 0.35), |lane| (colour(lane), 11.0, 0.55));
    if let Some(band) = row.band(object.time, object.end(), row.y(object.lane()), height) {
        canvas.rect(band, 5.0, fill, opacity);
    }
}

fn head(canvas: &mut Canvas, row: &Row, object: &Object) {
    let (x, y) = (row.x(object.time), row.y(object.lane()));
    match object.kind {
        Kind::Minion { lane: Lane::Air, variant: Variant::Orb } => {
            canvas.rect([x - 1.5, y, 3.0, row.y(Some(Lane::Ground)) - y], 0.0, TEXT, 0.9);
        }
        Kind::MiniBoss { hits, .. } => {
            canvas.text([x + 16.0, y + 5.0], 13.0, TEXT, BOLD, &format!("×{hits}"))
        }
        _ => {}
    }
    symbols::put(canvas, symbols::id_of(object.kind), [x, y], object.lane().unwrap_or(Lane::Ground));
}
