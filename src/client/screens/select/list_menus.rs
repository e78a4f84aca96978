//! The menus that drop over the song's card: the order of the list, and its filters.

use std::collections::BTreeSet;

use super::filter::{Filter, LAMP_CHOICES};
use super::{Command, Focus, Select};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, Tint, vec2};
use crate::client::theme::{INK, MUTED, RADIUS};
use crate::client::widgets::{
    Menu, MenuAction, MenuRow, SHORTCUTS_HEIGHT, capitalised, cycled, heading_style, page, panel,
};
use crate::store::library::Sort;

#[derive(Clone, Copy)]
enum Row {
    LeastStars,
    MostStars,
    Mode,
    Played,
    Lamp,
    Group,
    Clear,
}

/// It leaves the list in view, so that each change is seen. A click beside it gives nothing.
fn drop_down<T: Copy>(
    context: &mut Context,
    frame: &Frame,
    menu: &mut Menu,
    [heading, note]: [&str; 2],
    rows: &[MenuRow<T>],
) -> Option<Option<MenuAction<T>>> {
    let (gfx, height) = (&mut context.gfx, 86.0 + menu.pitch() * rows.len() as f32);
    let area = Rect::new(page(gfx).x + 204.0, 84.0, 480.0, height);
    let above_the_strip = Rect { h: gfx.size().y - SHORTCUTS_HEIGHT, ..gfx.bounds() };
    gfx.rect(Rect { w: area.right() + 10.0, ..above_the_strip }, INK.fade(0.6));
    gfx.rounded(area, RADIUS, INK);
    panel(gfx, area);
    gfx.text(heading, area.point() + vec2(22.0, 38.0), heading_style(30.0));
    gfx.text(note, vec2(area.right() - 22.0, area.y + 40.0), TextStyle::body(14.0).color(MUTED).right());
    let action = menu.show(context, frame, vec2(area.center().x, area.y + 96.0), rows);
    (frame.clicks(area) || !frame.clicks(above_the_strip)).then_some(action)
}

pub(super) fn sort_menu(context: &Context) -> Focus {
    Focus::Sort(Menu::compact(
        Sort::ALL.iter().position(|&sort| sort == context.settings.progress.sort).unwrap_or(0),
    ))
}

impl Select {
    pub(super) fn show_sort(&mut self, context: &mut Context, frame: &Frame) -> Option<Command> {
        let Focus::Sort(menu) = &mut self.focus else { return None };
        let rows =
            Sort::ALL.map(|sort| MenuRow::option(sort, sort.label(), sort == context.settings.progress.sort));
        match drop_down(context, frame, menu, ["Sort by", ""], &rows) {
            Some(Some(MenuAction::Chosen(sort))) => Some(Command::Sort(sort)),
            Some(_) => None,
            None => Some(Command::Back),
        }
    }

    pub(super) fn show_filters(&mut self, context: &mut Context, frame: &Frame) -> Option<Command> {
        let Focus::Filters(menu) = &mut self.focus else { return None };
        let mut filter = self.selection.filter().clone();
        let note = if context.chosen_rules().steady_rate().is_normal() {
            ""
        } else {
            "Stars count at the normal rate"
        };
        let Some(action) = drop_down(context, frame, menu, ["Filter", note], &filter_rows(&filter)) else {
            return Some(Command::Back);
        };
        match action? {
            MenuAction::Stepped(Row::LeastStars, steps) => filter.step_least_stars(steps),
            MenuAction::Stepped(Row::MostStars, steps) => filter.step_most_stars(steps),
            MenuAction::Stepped(Row::Mode, steps) => {
                let known: BTreeSet<_> =
                    context.library.catalog().entries().map(|entry| &*entry.mode).collect();
                let modes: Vec<_> = [None].into_iter().chain(known.into_iter().map(Some)).collect();
                filter.mode = cycled(&modes, &filter.mode.as_deref(), steps as isize).map(String::from);
            }
            MenuAction::Stepped(Row::Played, steps) => {
                filter.is_played =
                    *cycled(&[None, Some(false), Some(true)], &filter.is_played, steps as isize);
            }
            MenuAction::Stepped(Row::Lamp, steps) => {
                filter.lamp = *cycled(&LAMP_CHOICES, &filter.lamp, steps as isize)
            }
            MenuAction::Stepped(Row::Group, steps) => {
                filter.group = filter.group.stepped(steps, &context.library.catalog().collections);
            }
            MenuAction::Chosen(_) | MenuAction::Stepped(Row::Clear, _) => filter = Filter::default(),
        }
        self.selection.set_filter(filter);
        None
    }
}

fn filter_rows(filter: &Filter) -> [MenuRow<Row>; 7] {
    let [least, most] =
        filter.stars().map(|bound| bound.map_or("Any".into(), |stars| format!("★ {stars:.1}")));
    let played = filter.is_played.map_or("Any", |is_played| if is_played { "Played" } else { "Not played" });
    [
        MenuRow::stepper(Row::LeastStars, "Stars from", least),
        MenuRow::stepper(Row::MostStars, "Stars up to", most),
        MenuRow::stepper(Row::Mode, "Mode", filter.mode.as_deref().map_or("Any".into(), capitalised)),
        MenuRow::stepper(Row::Played, "Played", played),
        MenuRow::stepper(Row::Lamp, "Lamp", filter.lamp.map_or("Any", |(label, _)| label)),
        MenuRow::stepper(Row::Group, "Show", filter.group.name()),
        MenuRow::button(Row::Clear, "Clear the filters"),
    ]
}
