//! The choice of difficulty, for a command that was given a set with several.

use std::sync::Arc;

use super::covers::{Covers, Use};
use super::difficulty_list::{DifficultyList, Row};
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, WHITE, vec2};
use crate::client::theme::RADIUS;
use crate::client::widgets::{Shortcut, heading_style, page, shortcuts};
use crate::engine::chart::Level;
use crate::engine::rating;
use crate::engine::rules::PlaybackRate;
use crate::session::controls::{Key, Pad};
use crate::store::library::{Entry, Mapset};
use crate::store::map::Map;

type Then = Box<dyn FnOnce(&mut Context, Map) -> Transition>;

struct Choose {
    /// Each difficulty as mapped, and what would be played of it.
    maps: Vec<(Arc<Entry>, Map)>,
    level: Option<Level>,
    then: Option<Then>,
    covers: Covers,
    rows: Vec<Row>,
    list: DifficultyList,
    focus: usize,
}

/// A screen that offers `maps`, of which there is at least one, and does `then` with the chosen one. Each
/// comes after the entry of its difficulty as mapped, easiest first.
pub(crate) fn choose(
    context: &Context,
    maps: Vec<(Entry, Map)>,
    level: Option<Level>,
    rate: PlaybackRate,
    then: impl FnOnce(&mut Context, Map) -> Transition + 'static,
) -> Box<dyn Screen> {
    let maps: Vec<_> = maps.into_iter().map(|(entry, map)| (Arc::new(entry), map)).collect();
    let set = Mapset(maps.iter().map(|(entry, _)| Arc::clone(entry)).collect());
    // It starts on the level that song select offers, so that Enter leads to the same board.
    let source = level.map(|level| set.source_of(level, &context.scores));
    let focus = set.0.iter().position(|entry| Some(entry) == source).unwrap_or(0);
    let row = |(entry, map): &(Arc<Entry>, Map)| Row {
        name: map.difficulty_label(),
        stars: if rate.is_normal() {
            map.chart.stars.unwrap_or(0.0)
        } else {
            rating::stars_at(&map.chart, rate)
        },
        note: match (level, map.chart.level) {
            (None, _) => String::new(),
            (_, None) => "as mapped".into(),
            _ => format!("from ★ {:.2}", entry.stars),
        },
        best: context.scores.best(&entry.hash, map.chart.level),
    };
    let rows = maps.iter().map(row).collect();
    Box::new(Choose {
        maps,
        rows,
        level,
        then: Some(Box::new(then)),
        covers: Covers::new(),
        list: DifficultyList::default(),
        focus,
    })
}

impl Choose {
    /// Gives whether a row was clicked.
    fn show(&mut self, context: &mut Context, frame: &Frame) -> bool {
        let (gfx, entry) = (&mut context.gfx, &self.maps[self.focus].0);
        let page = page(gfx);
        self.covers.draw_backdrop(gfx, Some(entry), frame.delta);
        gfx.text("Choose a difficulty", page.point() + vec2(44.0, 52.0), heading_style(44.0));
        if let Some(level) = self.level {
            let advice = format!("The game makes its {} level from the one that you choose.", level.label());
            gfx.text(&advice, page.point() + vec2(46.0, 104.0), TextStyle::bold(19.0));
        }
        let picture = Rect::new(page.x + 44.0, page.y + 150.0, 560.0, 315.0);
        self.covers.draw(gfx, entry, Use::Card, picture);
        self.covers.request();
        gfx.rounded_outline(picture, RADIUS, 3.0, WHITE);
        gfx.text(
            &entry.title,
            vec2(picture.x, picture.bottom() + 44.0),
            TextStyle::display(36.0).fit(picture.w),
        );
        gfx.text(
            &entry.artist,
            vec2(picture.x, picture.bottom() + 86.0),
            TextStyle::bold(20.0).fit(picture.w),
        );

        let area = Rect::new(page.x + 650.0, picture.y, 586.0, 506.0);
        self.list.show(context, frame, area, &self.rows, &mut self.focus)
    }
}

impl Screen for Choose {
    fn title(&self) -> String {
        format!("Choose a difficulty: {}", self.maps[self.focus].1.difficulty_label())
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let is_clicked = self.show(context, frame);
        let keys = [
            Shortcut::new(true, Key::Enter, Pad::South, "Choose"),
            Shortcut::new(false, Key::Escape, Pad::East, "Quit"),
        ];
        match shortcuts(&mut context.gfx, frame, &keys).or(is_clicked.then_some(true)) {
            Some(true) => self
                .then
                .take()
                .map_or(Transition::Pop, |then| then(context, self.maps[self.focus].1.clone())),
            Some(false) => Transition::Pop,
            None => Transition::Stay,
        }
    }
}
