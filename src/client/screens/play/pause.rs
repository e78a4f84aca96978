//! The pause menu, which in practice also sets the stretch and the speed.

use crate::base::time::{SongTime, Span};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{GOLD, MUTED};
use crate::client::widgets::{Menu, MenuAction, MenuRow, Timeline, heading_style, page, veil};
use crate::engine::chart::Chart;
use crate::session::clock::Rate;
use crate::session::controls::{Button, Pad};
use crate::session::play::Practice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Resume,
    Retry,
    PractiseHere,
    Adjust,
    Quit,
}

#[derive(Clone, Copy)]
enum Row {
    Choice(Choice),
    From,
    Until,
    Speed,
}

pub(super) struct Pause {
    /// Why the game paused by itself.
    pub reason: Option<&'static str>,
    /// The menu of scroll speed, offset, dim and volumes, while it is open in this one's place.
    pub adjusting: Option<Menu>,
    menu: Menu,
    timeline: Timeline,
    /// The song cannot go on as it was once the stretch has been changed.
    has_new_stretch: bool,
}

/// What the menu is about.
pub(super) struct Paused<'a> {
    pub chart: &'a Chart,
    pub time: SongTime,
    pub practice: Option<&'a mut Practice>,
    pub rate: Rate,
    pub offers_practice: bool,
}

impl Pause {
    pub fn new(reason: Option<&'static str>, chart: &Chart) -> Self {
        let timeline = Timeline::new(chart, SongTime::ZERO.min(chart.start()), chart.end());
        Self { reason, adjusting: None, menu: Menu::default(), timeline, has_new_stretch: false }
    }

    pub fn show(&mut self, context: &mut Context, frame: &Frame, mut paused: Paused) -> Option<Choice> {
        let gfx = &mut context.gfx;
        let page = page(gfx);
        let top = vec2(page.center().x, page.y + if paused.practice.is_some() { 58.0 } else { 140.0 });
        veil(gfx, 0.78);
        gfx.text(
            if paused.practice.is_some() { "PRACTICE" } else { "PAUSED" },
            top,
            heading_style(64.0).centered(),
        );
        let line = self.reason.map_or_else(|| paused.chart.label(), String::from);
        let color = if self.reason.is_some() { GOLD } else { MUTED };
        gfx.text(&line, top + vec2(0.0, 58.0), TextStyle::bold(20.0).color(color).centered().fit(1100.0));

        let before = paused.practice.as_deref().map(|practice| (practice.from(), practice.until()));
        if let Some(practice) = paused.practice.as_deref_mut() {
            self.show_timeline(
                gfx,
                frame,
                Rect::new(page.x + 180.0, page.bottom() - 110.0, page.w - 360.0, 56.0),
                paused.chart,
                practice,
            );
        }
        let action = self.menu.show(context, frame, top + vec2(0.0, 130.0), &self.rows(&paused));
        if let (Some(MenuAction::Stepped(row, steps)), Some(practice)) =
            (action, paused.practice.as_deref_mut())
        {
            step(practice, row, steps, paused.chart, paused.rate);
        }
        self.has_new_stretch |= before != paused.practice.map(|practice| (practice.from(), practice.until()));

        let choice = match action {
            Some(MenuAction::Chosen(Row::Choice(choice))) => Some(choice),
            _ => (frame.has(Nav::Back) || frame.pressed(Button::Pad(Pad::Start))).then_some(Choice::Resume),
        };
        choice.map(
            |choice| if choice == Choice::Resume && self.has_new_stretch { Choice::Retry } else { choice },
        )
    }

    fn rows(&self, paused: &Paused) -> Vec<MenuRow<Row>> {
        let button = |choice, label| MenuRow::button(Row::Choice(choice), label);
        let mut rows = vec![button(Choice::Resume, if self.has_new_stretch { "Start" } else { "Resume" })];
        if let Some(practice) = &paused.practice {
            rows.extend([
                MenuRow::stepper(Row::From, "From", practice.from().clock_form()),
                MenuRow::stepper(
                    Row::Until,
                    "Loop until",
                    practice.until().map_or("off".into(), SongTime::clock_form),
                ),
                MenuRow::stepper(
                    Row::Speed,
                    "Speed",
                    format!("{:.2}×", practice.rate(paused.rate).at(paused.time)),
                ),
            ]);
        }
        rows.push(button(Choice::Retry, "Retry"));
        rows.extend(paused.offers_practice.then(|| button(Choice::PractiseHere, "Practise from here")));
        rows.extend([
            button(Choice::Adjust, "Adjust scroll, offset, dim, volume"),
            button(Choice::Quit, "Quit"),
        ]);
        rows
    }

    fn show_timeline(
        &mut self,
        gfx: &mut Gfx,
        frame: &Frame,
        area: Rect,
        chart: &Chart,
        practice: &mut Practice,
    ) {
        if let Some(time) = self.timeline.show(gfx, frame, area, practice.from()) {
            practice.set_from(Practice::leaving_something(chart, time));
        }
        if let Some(until) = practice.until() {
            let [left, right] = [practice.from(), until].map(|time| self.timeline.x_of(area, time));
            gfx.rect(Rect::new(left, area.y, right - left, area.h), GOLD.fade(0.35));
        }
    }
}

/// Times move by whole bars.
fn step(practice: &mut Practice, row: Row, steps: i32, chart: &Chart, rate: Rate) {
    const FIRST_LOOP_BARS: i64 = 4;
    let bar = chart.timing_at(practice.from()).bar().clamp(Span::from_ms(1000), Span::from_ms(8000));
    let moved = |time: SongTime| {
        (time + bar * steps.into()).min(chart.end() + bar).max(SongTime::ZERO.min(chart.start()))
    };
    match (row, practice.until()) {
        (Row::From, _) => practice.set_from(Practice::leaving_something(chart, moved(practice.from()))),
        (Row::Until, Some(until)) => practice.set_until(Some(moved(until))),
        (Row::Until, None) => {
            practice.set_until((steps > 0).then(|| practice.from() + bar * FIRST_LOOP_BARS))
        }
        (Row::Speed, _) => practice.step_speed(steps, rate),
        (Row::Choice(_), _) => {}
    }
}
