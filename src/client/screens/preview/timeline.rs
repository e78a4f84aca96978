//! Which part of the song the timeline shows, and what the mouse does on it and on the strip below.

use super::commands::{Command, Selecting};
use super::layout::{CAPTION, card};
use super::marks::{BREACH, CHANGED, EDITED};
use super::rows::{self, Axis};
use super::survey::{Sight, Survey};
use crate::base::time::SongTime;
use crate::client::devices::{Devices, Event};
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, Tint, vec2};
use crate::client::theme::{AIR, TEXT};
use crate::client::widgets::Timeline;
use crate::session::controls::{Button, Mouse};
use crate::session::preview::grid::Step;
use crate::session::preview::words::Subject;

/// For the names of the rows.
const GUTTER: f32 = 66.0;
/// Units a second.
const SCALES: [f32; 2] = [8.0, 1600.0];
/// At first a beat is this wide.
const BEAT_WIDTH: f32 = 96.0;
const ZOOM_STEP: f32 = 1.3;
/// Where the playhead rests, as a share of the width.
const REST: f32 = 0.25;

#[derive(Clone, Copy)]
enum Drag {
    /// The timeline stays as it was, starting at this time.
    Playhead(SongTime),
    Loop(SongTime),
    Range(SongTime),
}

pub(super) struct Lens {
    /// What the arrows move by, and what clicks snap to.
    pub step: Step,
    /// Units a second.
    scale: f32,
    /// Where the playhead is, as a share of the width. A click moves it there and leaves the song in place.
    playhead: f32,
    is_returning: bool,
    drag: Option<Drag>,
    /// Touchpads turn by parts of a notch.
    notches: f32,
    strip: Timeline,
    /// The times that the timeline showed in the last frame.
    shown: [SongTime; 2],
}

fn strip_of(survey: &Survey) -> Timeline {
    Timeline::new(survey.draft.chart(), survey.times.start, survey.times.end)
}

impl Lens {
    pub fn new(survey: &Survey) -> Self {
        let bpm = survey.draft.chart().average_bpm.unwrap_or(120.0).clamp(90.0, 260.0);
        Self {
            step: Step::BEAT,
            scale: BEAT_WIDTH * bpm as f32 / 60.0,
            playhead: REST,
            is_returning: false,
            drag: None,
            notches: 0.0,
            strip: strip_of(survey),
            shown: Default::default(),
        }
    }

    pub fn survey_again(&mut self, survey: &Survey) {
        self.strip = strip_of(survey);
    }

    pub fn zoom(&mut self, steps: f32) {
        self.scale = (self.scale * ZOOM_STEP.powf(steps)).clamp(SCALES[0], SCALES[1]);
    }

    /// Lets the playhead glide back to its resting place.
    pub fn recentre(&mut self) {
        self.is_returning = true;
    }

    /// As in the osu! editor, turning the wheel down goes on in the song.
    pub fn wheel(&mut self, frame: &Frame, devices: &Devices) -> Option<Command> {
        if devices.control() || devices.alt() {
            return Some(Command::Zoom(frame.wheel()));
        }
        self.notches -= frame.wheel();
        let whole = self.notches.trunc();
        self.notches -= whole;
        let step = if devices.shift() { Command::Bars } else { Command::Beats };
        (whole != 0.0).then(|| step(whole as i32))
    }

    /// Gives what is under the pointer, and what the mouse asks for.
    pub fn show(
        &mut self,
        gfx: &mut Gfx,
        frame: &Frame,
        area: Rect,
        sight: &Sight,
        has_shift: bool,
    ) -> (Option<Subject>, Option<Command>) {
        card(gfx, area);
        let track = Rect::new(area.x + GUTTER, area.y + 2.0, area.w - GUTTER - 8.0, area.h - 8.0);
        if self.is_returning {
            self.playhead += (REST - self.playhead) * (1.0 - (-8.0 * frame.delta).exp());
        }
        let mut axis = Axis { track, start: sight.now, scale: self.scale };
        axis.start = axis.time_at(track.x - self.playhead * track.w);
        if let Some(Drag::Playhead(start)) = self.drag {
            axis.start = start;
            self.playhead = ((axis.x_of(sight.now) - track.x) / track.w).clamp(0.0, 1.0);
        }
        self.shown = [axis.start, axis.end()];
        let pointer = Some(frame.pointer).filter(|&pointer| track.contains(pointer));
        let pointed = rows::draw(gfx, axis, sight, self.step, pointer);
        if let Step::Division(parts) = self.step {
            gfx.text(&format!("Step 1/{parts}"), vec2(area.x + 8.0, track.y + 11.0), CAPTION);
        }
        (pointed, self.follow_mouse(frame, axis, sight, pointed, has_shift))
    }

    fn follow_mouse(
        &mut self,
        frame: &Frame,
        axis: Axis,
        sight: &Sight,
        pointed: Option<Subject>,
        has_shift: bool,
    ) -> Option<Command> {
        let under = axis.time_at(frame.pointer.x.clamp(axis.track.x, axis.track.right()));
        let on_grid = self.step.nearest(sight.draft().chart(), under);
        let is_grabbed = |button| frame.pressed(Button::Mouse(button)) && axis.track.contains(frame.pointer);
        if is_grabbed(Mouse::Left) && has_shift {
            self.drag = Some(Drag::Range(on_grid));
        } else if is_grabbed(Mouse::Left) {
            (self.drag, self.is_returning) = (Some(Drag::Playhead(axis.start)), false);
            // The drag lasts for one more frame at least, in which the playhead finds its new place.
            return Some(Command::Point(pointed.map_or(on_grid, |subject| sight.time_of(subject))));
        }
        if is_grabbed(Mouse::Right) {
            self.drag = Some(Drag::Loop(on_grid));
        }
        let is_let_go =
            frame.events.iter().any(|event| matches!(event, Event::Release(Button::Mouse(Mouse::Right), _)));
        match self.drag? {
            Drag::Playhead(_) if frame.is_mouse_down => {
                frame.pointer_moved.then(|| Command::Point(SongTime::from_ms(under.ms())))
            }
            Drag::Playhead(_) => self.drag.take().and(None),
            Drag::Range(from) => {
                self.drag = self.drag.filter(|_| frame.is_mouse_down);
                Some(Command::Select(Selecting::Range(from, on_grid)))
            }
            Drag::Loop(from) => {
                self.drag = self.drag.filter(|_| !is_let_go);
                Some(Command::LoopOver(from, on_grid))
            }
        }
    }

    /// The whole song, with the timeline's part of it, the loop, the changes and the breaches.
    pub fn show_strip(&mut self, gfx: &mut Gfx, frame: &Frame, area: Rect, sight: &Sight) -> Option<Command> {
        let bars = Rect::new(area.x + GUTTER, area.y + 6.0, area.w - 2.0 * GUTTER, area.h - 12.0);
        let dragged_to = self.strip.show(gfx, frame, bars, sight.now);
        let x_of = |time| self.strip.x_of(bars, time);
        let between = |from, until| {
            Rect::new(x_of(from), area.y + 2.0, (x_of(until) - x_of(from)).max(3.0), area.h - 4.0)
        };
        if let Some(times) = &sight.looped {
            gfx.rect(between(times.start, times.end), AIR.fade(0.25));
        }
        if sight.shows_panels {
            gfx.rounded_outline(between(self.shown[0], self.shown[1]), 3.0, 1.5, TEXT.fade(0.7));
        }
        let mut pins = |times: &mut dyn Iterator<Item = SongTime>, y: f32, point: f32, color| {
            let mut last = f32::MIN;
            for x in times.map(x_of) {
                if x - last >= 3.0 {
                    gfx.polygon(&[vec2(x - 5.0, y), vec2(x + 5.0, y), vec2(x, y + point)], color);
                    last = x;
                }
            }
        };
        pins(&mut sight.survey.edit_times.iter().copied(), area.y - 3.0, 9.0, EDITED);
        pins(&mut sight.survey.changes.times.iter().copied(), area.y - 3.0, 9.0, CHANGED);
        pins(&mut sight.survey.problem_times.iter().copied(), area.bottom() + 1.0, -9.0, BREACH);
        dragged_to.map(|time| Command::GoTo(self.step.nearest(sight.draft().chart(), time)))
    }
}
