//! A column of buttons and adjustable values.

use super::{around, plate};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, TextStyle, Vec2, vec2};
use crate::client::theme::{GOLD, TEXT};

const ROW_WIDTH: f32 = 440.0;
const VALUE_WIDTH: f32 = 190.0;
/// How far beside an arrow a click still counts. One on the label changes nothing.
const ARROW_REACH: f32 = 16.0;

pub(crate) struct MenuRow<T> {
    id: T,
    label: String,
    value: Option<String>,
    is_ticked: bool,
}

impl<T> MenuRow<T> {
    pub fn button(id: T, label: impl Into<String>) -> Self {
        Self { id, label: label.into(), value: None, is_ticked: false }
    }

    /// A row whose value left and right change.
    pub fn stepper(id: T, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { id, label: label.into(), value: Some(value.into()), is_ticked: false }
    }

    /// One of several, of which the one that holds has a tick.
    pub fn option(id: T, label: impl Into<String>, is_ticked: bool) -> Self {
        Self { is_ticked, ..Self::button(id, label) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuAction<T> {
    Chosen(T),
    /// By this many steps to the right.
    Stepped(T, i32),
}

#[derive(Debug, Default)]
pub(crate) struct Menu {
    focus: usize,
    is_compact: bool,
}

impl Menu {
    /// With lower rows, and the focus on this one.
    pub fn compact(focus: usize) -> Self {
        Self { focus, is_compact: true }
    }

    /// From one row to the next.
    pub fn pitch(&self) -> f32 {
        if self.is_compact { 50.0 } else { 62.0 }
    }

    /// `top` is the centre of the first row.
    pub fn row_area(&self, top: Vec2, index: usize) -> Rect {
        around(top + vec2(0.0, self.pitch() * index as f32), vec2(ROW_WIDTH, (self.pitch() * 0.84).round()))
    }
    /// Draws the rows downwards from `top`, their first centre, and gives what the player did.
    pub fn show<T: Copy>(
        &mut self,
        context: &mut Context,
        frame: &Frame,
        top: Vec2,
        rows: &[MenuRow<T>],
    ) -> Option<MenuAction<T>> {
        let areas: Vec<_> = (0..rows.len()).map(|index| self.row_area(top, index)).collect();
        let area = |index: usize| areas[index];
        let before = self.focus.min(rows.len().checked_sub(1)?);
        self.focus = before;
        let mut action = None;
        for nav in &frame.navs {
            let row = &rows[self.focus];
            match (nav, row.value.is_some()) {
                (Nav::Up, _) => self.focus = (self.focus + rows.len() - 1) % rows.len(),
                (Nav::Down, _) => self.focus = (self.focus + 1) % rows.len(),
                (Nav::Left | Nav::Right, true) => {
                    let earlier = if let Some(MenuAction::Stepped(_, steps)) = action { steps } else { 0 };
                    action =
                        Some(MenuAction::Stepped(row.id, earlier + if *nav == Nav::Left { -1 } else { 1 }));
                }
                (Nav::Confirm, false) => action = Some(MenuAction::Chosen(row.id)),
                _ => {}
            }
        }
        for (index, row) in rows.iter().enumerate() {
            if frame.hovers(area(index)) {
                self.focus = index;
            }
            let values = value_area(area(index));
            if row.value.is_none() && frame.clicks(area(index)) {
                action = Some(MenuAction::Chosen(row.id));
            } else if frame.clicks(area(index)) && frame.pointer.x > values.x - ARROW_REACH {
                let step = if frame.pointer.x < values.center().x { -1 } else { 1 };
                action = Some(MenuAction::Stepped(row.id, step));
            }
        }
        match action {
            Some(MenuAction::Chosen(_)) => context.play_sound(Sound::MenuSelect),
            _ if action.is_some() || self.focus != before => context.play_sound(Sound::MenuMove),
            _ => {}
        }
        for (index, row) in rows.iter().enumerate() {
            draw_row(context, row, area(index), index == self.focus);
        }
        action
    }
}

fn value_area(row: Rect) -> Rect {
    Rect::new(row.right() - VALUE_WIDTH - 22.0, row.y, VALUE_WIDTH, row.h)
}

fn draw_row<T>(context: &mut Context, row: &MenuRow<T>, area: Rect, is_focused: bool) {
    let (gfx, style) = (&mut context.gfx, TextStyle::bold(if area.h < 50.0 { 19.0 } else { 22.0 }));
    plate(gfx, area, is_focused);
    if row.is_ticked {
        gfx.icon(
            "icons/check",
            vec2(area.x + 28.0, area.center().y),
            20.0,
            if is_focused { TEXT } else { GOLD },
        );
    }
    let Some(value) = &row.value else {
        gfx.text(&row.label, area.center(), style.centered().fit(area.w - 30.0));
        return;
    };
    let (values, y) = (value_area(area), area.center().y);
    gfx.text(&row.label, vec2(area.x + 22.0, y), style);
    gfx.text(
        value,
        values.center(),
        style.color(if is_focused { TEXT } else { GOLD }).centered().tabular().fit(values.w - 28.0),
    );
    for (tip, base) in [(values.left(), values.left() + 11.0), (values.right(), values.right() - 11.0)] {
        gfx.polygon(&[vec2(tip, y), vec2(base, y - 9.0), vec2(base, y + 9.0)], TEXT);
    }
}
