//! A song as a bar: how busy it is, where its bosses are, and a playhead that the mouse can drag.

use crate::base::time::{SongTime, Span};
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{ACCENT, AIR, INK, MUTED, TEXT};
use crate::engine::chart::Chart;

const COLUMNS: usize = 160;

pub(crate) struct Timeline {
    start: SongTime,
    length: Span,
    /// Each column's height from 0 to 1, and whether a boss is there.
    columns: Vec<(f32, bool)>,
    is_dragged: bool,
}

impl Timeline {
    pub fn new(chart: &Chart, start: SongTime, end: SongTime) -> Self {
        Self::of_recording(chart, start, end, |time| time)
    }

    /// Over places in a recording that may hold rewinds. `song_time_at` is asked for them in order.
    pub fn of_recording(
        chart: &Chart,
        start: SongTime,
        end: SongTime,
        song_time_at: impl FnMut(SongTime) -> SongTime,
    ) -> Self {
        let length = (end - start).max(Span::from_ms(1));
        let edges: Vec<_> = (0..=COLUMNS as i64)
            .map(|column| start + length * column / COLUMNS as i64)
            .map(song_time_at)
            .collect();
        let before = |time: SongTime| chart.objects().partition_point(|object| object.time < time);
        let counts: Vec<_> = (0..COLUMNS)
            .map(|column| before(edges[column + 1]).saturating_sub(before(edges[column])))
            .collect();
        let most = counts.iter().copied().max().unwrap_or(0).max(1) as f32;
        let has_boss = |time: SongTime| chart.bosses.iter().any(|boss| (boss.time..boss.end).contains(&time));
        let columns =
            counts.iter().enumerate().map(|(column, &count)| (count as f32 / most, has_boss(edges[column])));
        Self { start, length, columns: columns.collect(), is_dragged: false }
    }

    pub fn x_of(&self, area: Rect, time: SongTime) -> f32 {
        area.x + area.w * ((time - self.start).secs_f32() / self.length.secs_f32()).clamp(0.0, 1.0)
    }

    /// Draws it with the playhead at `now`, and gives the time that the mouse has dragged it to.
    pub fn show(&mut self, gfx: &mut Gfx, frame: &Frame, area: Rect, now: SongTime) -> Option<SongTime> {
        gfx.rounded(
            Rect::new(area.x - 64.0, area.y - 6.0, area.w + 128.0, area.h + 12.0),
            12.0,
            INK.fade(0.85),
        );
        let (pitch, playhead) = (area.w / COLUMNS as f32, self.x_of(area, now));
        for (column, &(height, has_boss)) in self.columns.iter().enumerate() {
            let (x, height) = (area.x + pitch * column as f32, 2.0 + (area.h - 2.0) * height);
            let color = if has_boss { ACCENT } else { AIR };
            let bar = Rect::new(x, area.bottom() - height, pitch * 0.7, height);
            gfx.rect(bar, color.fade(if x < playhead { 1.0 } else { 0.4 }));
        }
        gfx.rounded(Rect::new(playhead - 2.0, area.y - 4.0, 4.0, area.h + 8.0), 2.0, TEXT);
        let (style, y) = (TextStyle::bold(15.0).centered().tabular(), area.center().y);
        gfx.text(&now.clock_form(), vec2(area.x - 32.0, y), style.color(TEXT));
        gfx.text(&(self.start + self.length).clock_form(), vec2(area.right() + 32.0, y), style.color(MUTED));

        let is_grabbed = frame.clicks(area);
        self.is_dragged = is_grabbed || self.is_dragged && frame.is_mouse_down;
        let fraction = ((frame.pointer.x - area.x) / area.w).clamp(0.0, 1.0);
        let time = self.start + Span::from_secs_f64(self.length.secs_f64() * f64::from(fraction));
        (is_grabbed || self.is_dragged && frame.pointer_moved).then_some(time)
    }
}
