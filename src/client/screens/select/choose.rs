//! The choice of difficulty, for a command that was given a set with several.

use super::covers::{Covers, Use};
use super::stars::star_badge;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, TextStyle, WHITE, vec2};
use crate::client::theme::RADIUS;
use crate::client::widgets::{
    Shortcut, grade, heading_style, page, plate, rows_in_view, scroll_bar, shortcuts,
};
use crate::session::controls::{Key, Pad};
use crate::store::library::Entry;
use crate::store::map::Map;

const ROWS_SHOWN: usize = 8;
const PITCH: f32 = 62.0;

type Then = Box<dyn FnOnce(&mut Context, Map) -> Transition>;

struct Choose {
    maps: Vec<(Entry, Map)>,
    then: Option<Then>,
    covers: Covers,
    first: usize,
    focus: usize,
}

/// A screen that offers `maps`, of which there is at least one, and does `then` with the chosen one.
pub(crate) fn choose(
    maps: Vec<Map>,
    then: impl FnOnce(&mut Context, Map) -> Transition + 'static,
) -> Box<dyn Screen> {
    let maps = maps.into_iter().map(|map| (Entry::of(&map), map)).collect();
    Box::new(Choose { maps, then: Some(Box::new(then)), covers: Covers::new(), first: 0, focus: 0 })
}

impl Choose {
    /// Gives whether a row was clicked.
    fn show(&mut self, context: &mut Context, frame: &Frame) -> bool {
        let (gfx, entry) = (&mut context.gfx, &self.maps[self.focus].0);
        let page = page(gfx);
        self.covers.draw_backdrop(gfx, Some(entry), frame.delta);
        gfx.text("Choose a difficulty", page.point() + vec2(44.0, 52.0), heading_style(44.0));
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
            let (entry, top) = (&self.maps[index].0, picture.y + PITCH * (index - self.first) as f32);
            let row = Rect::new(page.x + 650.0, top, 586.0, PITCH - 8.0);
            if frame.hovers(row) || frame.clicks(row) {
                (self.focus, is_clicked) = (index, frame.clicks(row));
            }
            plate(gfx, row, index == self.focus);
            star_badge(gfx, entry.stars, vec2(row.x + 16.0, row.center().y));
            gfx.text(
                &entry.difficulty,
                vec2(row.x + 100.0, row.center().y),
                TextStyle::bold(21.0).fit(row.w - 170.0),
            );
            if let Some(best) = context.scores.best_grade(&entry.hash) {
                grade(gfx, best, vec2(row.right() - 36.0, row.center().y), 26.0);
            }
        }
        is_clicked
    }
}

impl Screen for Choose {
    fn title(&self) -> String {
        format!("Choose a difficulty: {}", self.maps[self.focus].0.difficulty)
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
