//! The player's profile: what their plays add up to, and what to play next.

mod charts;
mod songs;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::intake::Intake;
use super::name::NameScreen;
use crate::base::console::count;
use crate::base::wall_clock;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, Rect, TextStyle, WHITE, vec2};
use crate::client::theme::{GOLD, MUTED};
use crate::client::widgets::{Shortcut, grouped, heading_style, shortcuts, titled_page, wrapped};
use crate::engine::chart::Level;
use crate::session::controls::{Key, Pad};
use crate::store::career::{Career, Next};
use crate::store::library::Catalog;

/// A map's hash and a level of it, which the profile leaves for song select to go to.
pub(super) type Wish = Rc<Cell<Option<(String, Option<Level>)>>>;

#[derive(Clone, Copy)]
enum Command {
    Go,
    Rename,
    Back,
}

pub(super) struct ProfileScreen {
    name: String,
    career: Career,
    next: Next,
    /// What those were made from.
    made_from: (u64, Arc<Catalog>),
    /// An index into [`Self::charts`].
    focus: usize,
    wish: Wish,
    intake: Intake,
}

impl ProfileScreen {
    pub fn new(context: &Context, wish: Wish) -> Self {
        let (career, catalog) = (Career::of(&context.scores), context.library.catalog());
        let today = wall_clock::local_date(wall_clock::seconds_now());
        Self {
            name: context.choices().shown_name().into(),
            next: Next::on(&today, career.rating, catalog, &context.scores),
            career,
            made_from: (context.scores.revision, Arc::clone(catalog)),
            focus: 0,
            wish,
            intake: Intake::default(),
        }
    }

    /// A scan brings many catalogs, of which only the last is worth the work.
    fn follow(&mut self, context: &Context) {
        let has_new_songs = !Arc::ptr_eq(&self.made_from.1, context.library.catalog())
            && context.library.progress().is_none();
        if has_new_songs || self.made_from.0 != context.scores.revision {
            let (focus, intake) = (self.focus, std::mem::take(&mut self.intake));
            *self = Self { focus, intake, ..Self::new(context, Rc::clone(&self.wish)) };
        }
    }

    /// Those that can be chosen: the daily song, the suggestions, and then the top plays.
    fn charts(&self) -> Vec<(&str, Option<Level>)> {
        let next =
            self.next.daily.iter().chain(&self.next.suggestions).map(|entry| (&*entry.hash, entry.level));
        next.chain(self.career.top.iter().map(|play| (&*play.score.source_hash, play.score.level))).collect()
    }

    fn draw_heading(&self, gfx: &mut Gfx, page: Rect) {
        gfx.text(&self.name, page.point() + vec2(44.0, 52.0), heading_style(44.0).fit(440.0));
        let journeys = &self.career.journeys;
        let figures = [
            ("RATING", format!("★ {:.2}", self.career.rating)),
            ("PLAYS", grouped(self.career.plays as u64)),
            ("TIME PLAYED", self.career.time_played_text()),
            (
                "JOURNEYS DONE",
                format!("{} of {}", journeys.completed, journeys.begun.max(journeys.completed)),
            ),
            ("BEST JOURNEY", journeys.best.as_ref().map_or("–".into(), |best| grouped(best.result.score))),
        ];
        let mut right = page.right() - 44.0;
        for (index, (label, figure)) in figures.iter().enumerate().rev() {
            let style = TextStyle::display(if index == 0 { 36.0 } else { 24.0 });
            let style = style.gradient(WHITE, if index == 0 { GOLD } else { WHITE }).right();
            let width = gfx.text(figure, vec2(right, page.y + 62.0), style).x;
            let caption = TextStyle::bold(13.0).color(MUTED).right();
            right -= width.max(gfx.text(label, vec2(right, page.y + 30.0), caption).x) + 30.0;
        }
    }

    fn go(&self, context: &mut Context) -> Transition {
        let Some(&(hash, level)) = self.charts().get(self.focus) else { return Transition::Stay };
        if !context.library.catalog().entries().any(|entry| entry.hash == hash) {
            context.toasts.news("That map is not in the library now");
            return Transition::Stay;
        }
        self.wish.set(Some((hash.into(), level)));
        Transition::Pop
    }
}

impl Screen for ProfileScreen {
    fn title(&self) -> String {
        format!(
            "Profile: {}, rating {:.2}, {}",
            self.name,
            self.career.rating,
            count(self.career.plays, "play")
        )
    }

    fn enter(&mut self, context: &mut Context) {
        self.name = context.choices().shown_name().into();
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.intake.poll(context, frame);
        self.follow(context);
        let gfx = &mut context.gfx;
        let page = titled_page(gfx, "", frame.seconds);
        let area = |x, y, w, h| Rect::new(page.x + x, page.y + y, w, h);
        self.draw_heading(gfx, page);
        charts::rating(gfx, area(44.0, 96.0, 420.0, 216.0), &self.career);
        charts::lamps(gfx, area(476.0, 96.0, 400.0, 216.0), &self.career);
        charts::drift(gfx, area(888.0, 96.0, 348.0, 216.0), &self.career);
        let mut rows = songs::next(gfx, area(44.0, 324.0, 420.0, 338.0), &self.next, self.focus);
        let offered = rows.len();
        rows.extend(songs::top(
            gfx,
            area(476.0, 324.0, 760.0, 338.0),
            &self.career,
            self.focus.checked_sub(offered),
        ));

        let before = self.focus;
        for nav in &frame.navs {
            self.focus = match nav {
                Nav::Up => wrapped(self.focus, -1, rows.len().max(1)),
                Nav::Down => wrapped(self.focus, 1, rows.len().max(1)),
                Nav::Left => 0,
                Nav::Right if offered < rows.len() => offered,
                _ => self.focus,
            };
        }
        let pointed_at = rows.iter().position(|&row| frame.hovers(row) || frame.clicks(row));
        self.focus = pointed_at.unwrap_or(self.focus).min(rows.len().saturating_sub(1));
        let keys = [
            Shortcut::new(Command::Go, Key::Enter, Pad::South, "Go to the song"),
            Shortcut::keyboard(Command::Rename, Key::F2, "Change your name"),
            Shortcut::new(Command::Back, Key::Escape, Pad::East, "Back"),
        ];
        let command = shortcuts(gfx, frame, &keys)
            .or(rows.iter().any(|&row| frame.clicks(row)).then_some(Command::Go))
            .or(frame.clicks(area(44.0, 24.0, 300.0, 56.0)).then_some(Command::Rename));
        let (sound, transition) = match command {
            Some(Command::Go) => (Sound::MenuSelect, self.go(context)),
            Some(Command::Rename) => (Sound::MenuSelect, Transition::push(NameScreen::new(context, |_| ()))),
            Some(Command::Back) => (Sound::MenuBack, Transition::Pop),
            None if self.focus != before => (Sound::MenuMove, Transition::Stay),
            None => return Transition::Stay,
        };
        context.play_sound(sound);
        transition
    }

    fn keeps_the_song(&self) -> bool {
        true
    }
}
