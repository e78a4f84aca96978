//! The timeline's rows: bars, sections, the waveform, the source's objects over the chart's, and difficulty.

use std::f32::consts::TAU;
use std::ops::Range;

use super::layout::CAPTION;
use super::marks::{self, BREACH, CHANGED, EDITED};
use super::survey::{Levels, Sight};
use super::symbols::{self, SOURCE, lane_color};
use crate::base::time::{SongTime, Span};
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{ACCENT, AIR, BAD, GOLD, GOOD, INK, MUTED, TEXT, VIOLET};
use crate::engine::chart::{Lane, Object};
use crate::formats::osu::beatmap::{HitObject, Mode, whole_ms};
use crate::session::preview::grid::{self, Step};
use crate::session::preview::words::Subject;

const RULER_HEIGHT: f32 = 20.0;
const SECTIONS_HEIGHT: f32 = 26.0;
/// Of the waveform and the difficulty.
const COLUMN: f32 = 2.0;
/// No picture reaches further from its time.
const OVERHANG: f32 = 26.0;
/// Lines nearer than this are left out.
const LINE_GAP: f32 = 7.0;
/// More could not be told apart.
const MOST_OBJECTS: usize = 4000;

/// From time to x and back.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub track: Rect,
    pub start: SongTime,
    /// Units a second.
    pub scale: f32,
}

impl Axis {
    pub fn x_of(&self, time: SongTime) -> f32 {
        self.track.x + (time - self.start).secs_f32() * self.scale
    }

    pub fn time_at(&self, x: f32) -> SongTime {
        self.start + Span::from_secs_f64(f64::from((x - self.track.x) / self.scale))
    }

    pub fn end(&self) -> SongTime {
        self.time_at(self.track.right())
    }

    fn shows(&self, from: SongTime, until: SongTime) -> bool {
        self.x_of(until) >= self.track.x - OVERHANG && self.x_of(from) <= self.track.right() + OVERHANG
    }

    /// The part of `row` that `times` covers, cut a little outside the track.
    fn span(&self, row: Rect, times: Range<SongTime>) -> Rect {
        let [x, right] = [times.start, times.end]
            .map(|time| self.x_of(time).clamp(self.track.x - OVERHANG, self.track.right() + OVERHANG));
        Rect { x, w: right - x, ..row }
    }
}

struct Rows<'a> {
    axis: Axis,
    sight: &'a Sight<'a>,
    ruler: Rect,
    sections: Rect,
    audio: Rect,
    source: Rect,
    air: Rect,
    ground: Rect,
    difficulty: Rect,
    /// Of the pictures. They shrink in steps as the timeline is zoomed out.
    size: f32,
    pointer: Option<Vec2>,
    nearest: Option<(f32, Subject)>,
}

/// Gives what is under `pointer`.
pub(super) fn draw(
    gfx: &mut Gfx,
    axis: Axis,
    sight: &Sight,
    step: Step,
    pointer: Option<Vec2>,
) -> Option<Subject> {
    let (track, mut top) = (axis.track, axis.track.y);
    let mut row = |height: f32| {
        top += height;
        Rect { y: top - height, h: height, ..track }
    };
    let share = (track.h - RULER_HEIGHT - SECTIONS_HEIGHT) / 100.0;
    let mut rows = Rows {
        ruler: row(RULER_HEIGHT),
        sections: row(SECTIONS_HEIGHT),
        audio: row(22.0 * share),
        source: row(19.0 * share),
        air: row(22.0 * share),
        ground: row(22.0 * share),
        difficulty: row(15.0 * share),
        size: ((axis.scale / 50.0).ceil() / 4.0).clamp(0.4, 1.0),
        nearest: None,
        axis,
        sight,
        pointer,
    };
    rows.draw_names(gfx);
    gfx.clipped(track, |gfx| {
        rows.draw_sections(gfx);
        rows.draw_grid(gfx, step);
        rows.draw_levels(gfx);
        rows.draw_edits(gfx);
        rows.draw_playhead(gfx);
        rows.draw_links(gfx);
        rows.draw_sources(gfx);
        rows.draw_objects(gfx);
    });
    rows.nearest.map(|(_, subject)| subject)
}

impl Rows<'_> {
    fn draw_names(&self, gfx: &mut Gfx) {
        let stars = self.sight.survey.difficulty.peak(self.sight.now..self.sight.now).unwrap_or(0.0);
        let names = [
            (self.sections, "Sections", MUTED),
            (self.audio, if self.sight.peaks.values.is_empty() { "No audio" } else { "Audio" }, MUTED),
            (self.source, "osu!", SOURCE),
            (self.air, "Air", AIR),
            (self.ground, "Ground", ACCENT),
            (self.difficulty, &format!("{stars:.1} stars"), MUTED),
        ];
        for (row, name, color) in names {
            gfx.text(name, vec2(row.x - 58.0, row.center().y), CAPTION.color(color).tabular());
        }
        gfx.rect(self.source, INK.fade(0.55));
        gfx.rect(self.air, AIR.fade(0.07));
        gfx.rect(self.ground, ACCENT.fade(0.08));
    }

    fn draw_sections(&self, gfx: &mut Gfx) {
        let (axis, row) = (self.axis, self.sections);
        let mut band = |times: Range<SongTime>, row: Rect, color: Color, name: &str| {
            let band = axis.span(row, times);
            if band.w > 0.0 {
                gfx.rounded(band, 3.0, color);
                let x = band.x.max(row.x) + 5.0;
                let style = TextStyle::bold(11.0).color(INK);
                if band.right() - x > gfx.measure(name, style).x {
                    gfx.text(name, vec2(x, row.center().y), style);
                }
            }
        };
        let [upper, lower] = [row.y, row.center().y].map(|y| Rect { y, h: row.h / 2.0 - 1.0, ..row });
        for boss in &self.sight.draft().chart().bosses {
            band(boss.enter..boss.time, lower, ACCENT.fade(0.6), "ENTERS");
            band(boss.time..boss.end, lower, ACCENT, "BOSS");
        }
        for kiai in &self.sight.survey.kiai {
            band(kiai.clone(), upper, GOLD, "KIAI");
        }
    }

    fn draw_grid(&self, gfx: &mut Gfx, step: Step) {
        const LABEL_GAP: f32 = 44.0;
        let (axis, chart) = (self.axis, self.sight.draft().chart());
        let (mut time, mut labelled) = (Step::Bar.floor(chart, axis.start), f32::MIN);
        let width = |step: Step, time| step.length(chart.timing_at(time)).secs_f32() * axis.scale;
        let line = |gfx: &mut Gfx, time, top: f32, opacity: f32| {
            gfx.rect(
                Rect::new(axis.x_of(time) - 0.5, top, 1.0, axis.track.bottom() - top),
                WHITE.fade(opacity),
            );
        };
        while time < axis.end() {
            // Gimmick maps have thousands of bars in a second.
            let next =
                Step::Bar.after(chart, time.max(axis.start)).max(axis.time_at(axis.x_of(time) + LINE_GAP));
            let times = time.max(axis.start)..next.min(axis.end());
            for (step, opacity) in [(step, 0.05), (Step::BEAT, 0.07)] {
                if width(step, time) >= LINE_GAP {
                    let lines = step.lines(chart, times.clone()).take((axis.track.w / LINE_GAP) as usize);
                    lines.for_each(|time| line(gfx, time, self.audio.y, opacity));
                }
            }
            line(gfx, time, self.ruler.y + 4.0, 0.26);
            let (x, room) = (axis.x_of(time), axis.x_of(next) - axis.x_of(time));
            let every =
                ((LABEL_GAP / width(Step::Bar, time)).ceil().min(1e6) as u64).next_power_of_two() as i64;
            let bar = (x - labelled >= LABEL_GAP - 1.0).then(|| grid::bar_and_beat(chart, time).0);
            if let Some(bar) = bar.filter(|bar| (bar - 1) % every == 0) {
                let anchor = vec2(x + 8.0, self.ruler.y + 10.0);
                let taken = gfx.text(&bar.to_string(), anchor, CAPTION.color(TEXT)).x + 8.0;
                if room > 120.0 {
                    gfx.text(
                        &time.editor_form(),
                        anchor + vec2(taken, 0.0),
                        TextStyle::body(12.0).color(MUTED),
                    );
                }
                labelled = x;
            }
            time = next;
        }
    }

    /// Columns are fixed in the song and not on the screen, so that they do not shimmer as it moves.
    fn columns(&self, levels: &Levels) -> impl Iterator<Item = (f32, f32)> {
        let (axis, length) = (self.axis, Span::from_secs_f64(f64::from(COLUMN / self.axis.scale)));
        let first = axis.start.micros().div_euclid(length.micros());
        let starts = (first..).map(move |column| SongTime::ZERO + length * column);
        let starts = starts.take_while(move |&start| start < axis.end());
        starts.filter_map(move |start| Some((axis.x_of(start), levels.peak(start..start + length)?)))
    }

    fn draw_levels(&self, gfx: &mut Gfx) {
        let (survey, audio, row) = (self.sight.survey, self.audio, self.difficulty);
        for (x, peak) in self.columns(self.sight.peaks) {
            // Stretched, since a mastered song is loud throughout and its beats would not stand out.
            let height = 1.0 + (audio.h - 6.0) * peak * peak.sqrt();
            gfx.rect(
                Rect::new(x, audio.center().y - height / 2.0, COLUMN, height),
                VIOLET.mix(WHITE, 0.3).fade(0.8),
            );
        }
        for (x, stars) in self.columns(&survey.difficulty) {
            let share = stars / survey.hardest;
            let color =
                if share < 0.6 { GOOD.mix(GOLD, share / 0.6) } else { GOLD.mix(BAD, (share - 0.6) / 0.4) };
            let height = (row.h - 3.0) * share;
            gfx.rect(Rect::new(x, row.bottom() - height, COLUMN, height), color.fade(0.55));
        }
    }

    /// The selected range, and a pin under the lanes for each edit, since a removed object leaves nothing else.
    fn draw_edits(&self, gfx: &mut Gfx) {
        let (axis, sight) = (self.axis, self.sight);
        if let Some((from, to)) = sight.selection.range(sight.now) {
            let range = axis.span(self.air.combine_with(self.ground), from..to);
            gfx.rect(range, WHITE.fade(0.16));
            gfx.rounded_outline(
                Rect { x: range.x - 1.0, w: range.w + 2.0, ..range },
                2.0,
                1.5,
                WHITE.fade(0.8),
            );
        }
        let lost = sight.draft().map.lost.iter().map(|lost| (lost.place.time(), BREACH));
        let pins = sight.survey.edit_times.iter().map(|&time| (time, EDITED)).chain(lost);
        for (time, color) in pins.filter(|&(time, _)| axis.shows(time, time)).take(MOST_OBJECTS) {
            let (x, y) = (axis.x_of(time), self.ground.bottom());
            gfx.polygon(&[vec2(x - 6.0, y + 9.0), vec2(x + 6.0, y + 9.0), vec2(x, y)], color);
        }
    }

    fn draw_playhead(&self, gfx: &mut Gfx) {
        let (track, x) = (self.axis.track, self.axis.x_of(self.sight.now));
        if let Some(times) = self.sight.looped.clone() {
            let looped = self.axis.span(track, times);
            gfx.rect(Rect { h: RULER_HEIGHT, ..looped }, AIR.fade(0.3));
            gfx.rect(Rect { x: track.x, w: (looped.x - track.x).max(0.0), ..track }, INK.fade(0.5));
            gfx.rect(Rect { x: looped.right(), ..track }, INK.fade(0.5));
            [looped.x, looped.right()]
                .into_iter()
                .for_each(|x| gfx.rect(Rect { x: x - 1.0, w: 2.0, ..track }, AIR));
        }
        gfx.rect(Rect { x: x - 1.0, w: 2.0, ..track }, TEXT);
        gfx.polygon(&[vec2(x - 6.0, track.y), vec2(x + 6.0, track.y), vec2(x, track.y + 8.0)], TEXT);
    }

    fn center_of(&self, object: &Object) -> Vec2 {
        let y = object
            .lane()
            .map_or(self.ground.y, |lane| if lane == Lane::Air { self.air } else { self.ground }.center().y);
        vec2(self.axis.x_of(object.time), y)
    }

    /// With its radius. Mania's columns are spread from top to bottom, as its halves become the lanes.
    fn place_of(&self, source: &HitObject) -> (Vec2, f32) {
        let (draft, x) = (self.sight.draft(), self.axis.x_of(whole_ms(source.time)));
        if draft.beatmap().is_some_and(|beatmap| beatmap.mode == Mode::Mania) {
            let y = self.source.y + 2.0 + (self.source.h - 4.0) * (source.position.x / 512.0).clamp(0.0, 1.0);
            (vec2(x, y), 3.5)
        } else {
            (vec2(x, self.source.center().y), 10.0 * self.size)
        }
    }

    /// Lines from the subject's source to what is lit.
    fn draw_links(&self, gfx: &mut Gfx) {
        let (Some(source), draft) = (self.sight.subject_source(), self.sight.draft()) else { return };
        let (from, _) = self.place_of(&draft.sources()[source]);
        for object in draft.made_by(source).filter(|&object| self.sight.is_lit(object)).take(MOST_OBJECTS) {
            gfx.line(from, self.center_of(&draft.chart().objects()[object]), 2.0, WHITE.fade(0.55));
        }
    }

    /// A head is preferred to a body that it lies on.
    fn offer(&mut self, subject: Subject, head: Vec2, tail_x: f32, radius: f32) {
        let Some(pointer) = self.pointer else { return };
        let to_body = pointer.distance(vec2(pointer.x.clamp(head.x, tail_x.max(head.x)), head.y));
        let distance = pointer.distance(head).min(to_body + radius);
        if to_body <= radius + 4.0 && self.nearest.is_none_or(|(nearest, _)| distance < nearest) {
            self.nearest = Some((distance, subject));
        }
    }

    fn draw_body(&self, gfx: &mut Gfx, times: Range<SongTime>, y: f32, height: f32, color: Color) {
        if times.end > times.start {
            let body = self.axis.span(Rect::new(0.0, y - height / 2.0, 0.0, height), times);
            gfx.rounded(body, (height / 2.0).min(8.0), color);
        }
    }

    fn draw_sources(&mut self, gfx: &mut Gfx) {
        let (axis, sight) = (self.axis, self.sight);
        let sources = sight.draft().sources().iter().enumerate();
        let shown = sources.filter(|(_, source)| axis.shows(whole_ms(source.time), whole_ms(source.end)));
        for (index, source) in shown.take(MOST_OBJECTS) {
            let ((center, radius), end) = (self.place_of(source), whole_ms(source.end));
            self.draw_body(gfx, whole_ms(source.time)..end, center.y, radius * 1.2, SOURCE.fade(0.4));
            if (axis.x_of(end) - center.x) / f32::from(source.spans) >= LINE_GAP {
                let edges = (1..=source.spans).map(|edge| whole_ms(source.edge_time(edge)));
                for edge in edges.filter(|&edge| axis.shows(edge, edge)) {
                    gfx.circle(vec2(axis.x_of(edge), center.y), radius * 0.5, SOURCE);
                }
            }
            symbols::draw_source(gfx, sight.draft(), source, center, radius);
            if sight.survey.changes.edited_sources.binary_search(&index).is_ok() {
                gfx.arc(center, radius + 2.5, 0.0, TAU, 2.5, CHANGED);
            }
            if sight.subject_source() == Some(index) {
                gfx.arc(center, radius + 5.0, 0.0, TAU, 2.0, WHITE);
            }
            self.offer(Subject::Source(index), center, axis.x_of(end), radius);
        }
    }

    fn draw_objects(&mut self, gfx: &mut Gfx) {
        let (axis, sight, radius) = (self.axis, self.sight, 17.0 * self.size);
        let is_shown = |(_, object): &(usize, &Object)| axis.shows(object.time, object.end());
        for (index, object) in
            sight.survey.changes.removed.iter().enumerate().filter(is_shown).take(MOST_OBJECTS)
        {
            let center = self.center_of(object);
            marks::draw_removed(gfx, center, radius * 0.7, 2.0);
            self.offer(Subject::Removed(index), center, center.x, radius * 0.7);
        }
        let shown: Vec<_> =
            sight.draft().chart().objects().iter().enumerate().filter(is_shown).take(MOST_OBJECTS).collect();
        for &(index, object) in &shown {
            let (center, height) =
                (self.center_of(object), radius * if object.lane().is_some() { 0.8 } else { 2.4 });
            if !sight.draft().breaches_of(index).is_empty() {
                let column = Rect::new(center.x - 1.5, self.ruler.bottom(), 3.0, axis.track.h);
                gfx.rect(column, BREACH.fade(0.7));
            }
            self.draw_body(
                gfx,
                object.time..object.end(),
                center.y,
                height,
                lane_color(object.lane()).fade(0.65),
            );
            self.offer(Subject::Object(index), center, axis.x_of(object.end()), radius);
        }
        shown
            .iter()
            .for_each(|(_, object)| symbols::draw_object(gfx, object, self.center_of(object), self.size));
        for &(index, object) in &shown {
            marks::draw_marks(gfx, sight, index, self.center_of(object), radius + 1.0, 2.0);
        }
    }
}
