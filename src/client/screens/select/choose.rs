//! The choice of difficulty, for a command that was given a set with several.

use std::sync::Arc;

use super::covers::{Covers, Use};
use super::stars::star_badge;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, TextStyle, WHITE, vec2};
use crate::client::theme::{MUTED, RADIUS, TEXT};
use crate::client::widgets::{
    Shortcut, grade, heading_style, page, plate, rows_in_view, scroll_bar, shortcuts,
};
use crate::engine::chart::Level;
use crate::session::controls::{Key, Pad};
use crate::store::library::{Entry, Mapset};
use crate::store::map::Map;

const ROWS_SHOWN: usize = 8;
const PITCH: f32 = 62.0;

type Then = Box<dyn FnOnce(&mut Context, Map) -> Transition>;

struct Choose {
    /// Each difficulty as mapped, and what would be played of it.
    maps: Vec<(Arc<Entry>, Map)>,
    level: Option<Level>,
    then: Option<Then>,
    covers: Covers,
    first: usize,
    focus: usize,
}

/// A screen that offers `maps`, of which there is at least one, and does `then` with the chosen one. Each
/// comes after the entry of its difficulty as mapped, easiest first.
pub(crate) fn choose(
    context: &Context,
    maps: Vec<(Entry, Map)>,
    level: Option<Level>,
    then: impl FnOnce(&mut Context, Map) -> Transition + 'static,
) -> Box<dyn Screen> {
    let maps: Vec<_> = maps.into_iter().map(|(entry, map)| (Arc::new(entry), map)).collect();
    let set = Mapset(maps.iter().map(|(entry, _)| Arc::clone(entry)).collect());
    // It starts on the level that song select offers, so that Enter leads to the same board.
    let source = level.map(|level| set.source_of(level, &context.scores));
    let focus = set.0.iter().position(|entry| Some(entry) == source).unwrap_or(0);
    Box::new(Choose { maps, level, then: Some(Box::new(then)), covers: Covers::new(), first: 0, focus })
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

        let shown = rows_in_view(&mut self.first, self.focus, self.maps.len(), ROWS_SHOWN);
        let track = Rect::new(page.right() - 34.0, picture.y, 5.0, PITCH * ROWS_SHOWN as f32 - 8.0);
        scroll_bar(gfx, track, shown.start as f32..shown.end as f32, self.maps.len() as f32);
        let mut is_clicked = false;
        for index in shown {
            let ((entry, map), top) = (&self.maps[index], picture.y + PITCH * (index - self.first) as f32);
            let row = Rect::new(page.x + 650.0, top, 586.0, PITCH - 8.0);
            if frame.hovers(row) || frame.clicks(row) {
                (self.focus, is_clicked) = (index, frame.clicks(row));
            }
            plate(gfx, row, index == self.focus);
            star_badge(gfx, map.chart.stars.unwrap_or(0.0), vec2(row.x + 16.0, row.center().y));
            let note = match (self.level, map.chart.level) {
                (None, _) => String::new(),
                (_, None) => "as mapped".into(),
                _ => format!("from ★ {:.2}", entry.stars),
            };
            let faint = TextStyle::body(15.0).color(if index == self.focus { TEXT } else { MUTED });
            let used = gfx.text(&note, vec2(row.right() - 64.0, row.center().y), faint.right()).x;
            gfx.text(
                &map.difficulty_label(),
                vec2(row.x + 100.0, row.center().y),
                TextStyle::bold(21.0).fit(row.w - 170.0 - used),
            );
            if let Some(best) = context.scores.best_grade(&entry.hash, map.chart.level) {
                grade(gfx, best, vec2(row.right() - 36.0, row.center().y), 26.0);
            }
        }
        is_clicked
    }
}

impl Screen for Choose {
    fn title(&self) -> String {
        format!("Choose a difficulty: {}", self.maps[self.focus].1.difficulty_label())
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let steps = |nav| frame.navs.iter().filter(|&&each| each == nav).count() as isize;
        let step = steps(Nav::Down) - steps(Nav::Up) - frame.wheel().round() as isize;
        if step != 0 {
            self.focus = (self.focus as isize + step).rem_euclid(self.maps.len() as isize) as usize;
            context.play_sound(Sound::MenuMove);
        }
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
