//! The histogram of hit errors, and health and misses along the song.

use super::Results;
use crate::base::time::{SongTime, Span};
use crate::client::frame::Frame;
use crate::client::gfx::{Fill, Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{ACCENT, BAD, GOLD, GOOD, INK, MUTED, TEXT};
use crate::client::widgets::titled_panel;
use crate::engine::rules::Rules;
use crate::session::play::Report;

const AXIS_STYLE: TextStyle = TextStyle::bold(14.0).color(MUTED);

pub(super) fn errors(gfx: &mut Gfx, area: Rect, report: &Report, rules: &Rules) {
    let room = titled_panel(gfx, area, "TIMING");
    let (plot, bins) = (Rect { h: room.h - 22.0, ..room }, report.histogram());
    let most = bins.iter().map(|bin| bin.1).max().unwrap_or(0).max(1) as f32;
    let pitch = plot.w / bins.len() as f32;
    gfx.rect(Rect::new(plot.center().x - 0.5, plot.y, 1.0, plot.h), MUTED.fade(0.5));
    for (index, &(error, count)) in bins.iter().enumerate() {
        let color = if error.abs() <= rules.perfect_window { GOLD } else { GOOD };
        let height = 3.0 + (plot.h - 3.0) * count as f32 / most;
        let bar =
            Rect::new(plot.x + pitch * (index as f32 + 0.12), plot.bottom() - height, pitch * 0.76, height);
        gfx.rounded(bar, 1.5, color.fade(if count == 0 { 0.3 } else { 1.0 }));
    }
    let (y, reach) = (room.bottom() - 6.0, rules.great_window);
    gfx.text(&format!("{reach} ms early"), vec2(plot.x, y), AXIS_STYLE);
    gfx.text("0", vec2(plot.center().x, y), AXIS_STYLE.centered());
    gfx.text(&format!("{reach} ms late"), vec2(plot.right(), y), AXIS_STYLE.right());

    if !report.errors.is_empty() {
        let errors = || report.errors.iter().map(|error| error.secs_f64() * 1e3);
        let mean = errors().sum::<f64>() / report.errors.len() as f64;
        let spread =
            (errors().map(|error| (error - mean).powi(2)).sum::<f64>() / report.errors.len() as f64).sqrt();
        let line = format!("mean {mean:+.1} ms, spread {spread:.1} ms");
        gfx.text(&line, vec2(room.right(), area.y + 26.0), AXIS_STYLE.color(TEXT).right());
    }
}

impl Results {
    /// Gives the spot nearest to a click.
    pub(super) fn show_health(&self, gfx: &mut Gfx, frame: &Frame, area: Rect) -> Option<usize> {
        const COLUMNS: usize = 240;
        let room = titled_panel(gfx, area, "HEALTH AND MISSES");
        let (plot, chart) = (Rect { h: room.h - 46.0, ..room }, &self.replay.chart);
        let (start, end) = (
            chart.start(),
            chart
                .end()
                .max(self.replay.judgements().last().map_or(SongTime::ZERO, |last| last.time))
                .max(chart.start() + Span::from_ms(1000)),
        );
        let x_of = |time: SongTime| {
            plot.x + plot.w * ((time - start).secs_f32() / (end - start).secs_f32()).clamp(0.0, 1.0)
        };

        gfx.rect(plot, INK.fade(0.6));
        for boss in &chart.bosses {
            gfx.rect(
                Rect::new(x_of(boss.time), plot.y, x_of(boss.end) - x_of(boss.time), plot.h),
                ACCENT.fade(0.16),
            );
        }
        let (health, full) = (&self.report.health, self.replay.rules.ability().max_health as f32);
        let point = |column: usize| {
            let time = start + (end - start) * column as i64 / COLUMNS as i64;
            let (_, health) =
                health[health.partition_point(|(changed, _)| *changed <= time).saturating_sub(1)];
            vec2(x_of(time), plot.bottom() - plot.h * (health as f32 / full).min(1.0))
        };
        let points: Vec<_> = (0..=COLUMNS).map(point).collect();
        for pair in points.windows(2) {
            let column = Rect::new(pair[0].x, pair[0].y, pair[1].x - pair[0].x, plot.bottom() - pair[0].y);
            gfx.rect(column, Fill::vertical(GOOD.fade(0.45 * column.h / plot.h), GOOD.fade(0.03)));
            gfx.line(pair[0], pair[1], 2.5, GOOD);
        }

        let mut ticks: Vec<_> = self.report.misses.iter().map(|&miss| x_of(miss).round()).collect();
        ticks.dedup();
        ticks.iter().for_each(|&x| gfx.rect(Rect::new(x - 1.0, plot.bottom() + 5.0, 2.5, 14.0), BAD));
        if let Some(&spot) = self.spots.get(self.spot) {
            let (x, y) = (x_of(spot), plot.bottom() + 22.0);
            gfx.rect(Rect::new(x - 1.0, plot.y, 2.0, plot.h), TEXT.fade(0.7));
            gfx.polygon(&[vec2(x, y), vec2(x + 8.0, y + 11.0), vec2(x - 8.0, y + 11.0)], TEXT);
        }
        gfx.text(&start.clock_form(), vec2(plot.x, room.bottom() - 2.0), AXIS_STYLE);
        gfx.text(&end.clock_form(), vec2(plot.right(), room.bottom() - 2.0), AXIS_STYLE.right());

        let distance = |spot: &usize| (x_of(self.spots[*spot]) - frame.pointer.x).abs() as u32;
        (0..self.spots.len()).min_by_key(distance).filter(|_| frame.clicks(area))
    }
}
