//! Song select: the library as a list, the chosen song, its board, and the way into every kind of play.

mod all_difficulties;
mod at_rate;
mod board;
mod broken;
mod choose;
mod covers;
mod details;
mod difficulty_list;
mod difficulty_tabs;
mod filter;
mod header;
mod launch;
mod level_tabs;
mod levels;
mod list;
mod list_menus;
mod menu;
mod scores;
mod selection;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use choose::choose;
pub(crate) use selection::Start;

use super::intake::Intake;
use super::modifiers::ModifiersScreen;
use super::profile::{ProfileScreen, Wish};
use super::race::{Chosen, Entrance};
use super::settings::SettingsScreen;
use super::welcome::Welcome;
use crate::client::app::{Screen, Transition};
use crate::client::audio::{Excerpt, Sound};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, Vec2};
use crate::client::widgets::{Menu, SHORTCUTS_HEIGHT, Shortcut, TextField, page, shortcuts};
use crate::engine::chart::Level;
use crate::session::controls::{Button, Key, Pad};
use crate::store::career::Career;
use crate::store::library::{Entry, Sort};
use board::Board;
pub(super) use covers::{Covers, Use};
use difficulty_list::DifficultyList;
use launch::Mode;
use list::List;
use scores::Errand;
use selection::{Position, Selection};

const PAGE_ROWS: isize = 7;

/// Whatever a key, a click or a row of the menu asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Play,
    Practise,
    Race,
    /// Back to a race's lobby, with no song.
    Lobby,
    Score(Errand),
    Song(usize),
    Difficulty(usize),
    Level(Level),
    Mode(Mode),
    Random,
    Favourite,
    Rate(i32),
    Sort(Sort),
    SortMenu,
    Filters,
    Difficulties,
    Modifiers,
    Settings,
    Profile,
    /// To the board, or on it to its other page.
    Scores,
    /// To the board.
    Board,
    Menu,
    ClearSearch,
    /// From the board or a menu, to the list.
    Back,
    ImportFiles,
    AddFolder,
    Rescan,
    Broken,
    Quit,
}

/// What has the keys.
enum Focus {
    Songs,
    Board,
    Menu(Menu),
    Sort(Menu),
    Filters(Menu),
    Difficulties(DifficultyList),
}

pub(crate) struct Select {
    selection: Selection,
    focus: Focus,
    search: TextField,
    list: List,
    board: Board,
    covers: Covers,
    intake: Intake,
    preview: Excerpt,
    /// The difficulty whose audio is playing.
    previewed: Option<Arc<Entry>>,
    /// A play that waits for its level to be made, and what was chosen for it.
    waiting: Option<(Command, Position)>,
    /// A journey is Arcade, over several songs.
    is_journey: bool,
    /// The welcome screen is still to be shown.
    is_first_run: bool,
    /// So is this room.
    room: Option<String>,
    /// The player's, after the revision of the scores that it is from.
    rating: (u64, f64),
    wish: Wish,
    /// Where the song goes, when this chooses one for a race.
    for_race: Option<Rc<Cell<Option<Chosen>>>>,
    /// For the window's title.
    notes: String,
}

impl Select {
    /// Opens at the start's map, in the library or not, or else where the player was last.
    pub fn new(context: &mut Context, mut start: Start) -> Self {
        if start.map.is_none() {
            start.level = start.level.or(context.settings.progress.last_level.parse().ok());
        }
        context.library.use_settings_folders(&context.settings.folders.songs);
        context.library.watch_inbox();
        Self {
            is_first_run: context.settings.progress.first_run && start.map.is_none() && start.room.is_none(),
            room: start.room.take(),
            selection: Selection::new(start, &context.settings.progress.last_map),
            focus: Focus::Songs,
            search: TextField::default(),
            list: List::default(),
            board: Board::default(),
            covers: Covers::new(),
            intake: Intake::default(),
            preview: Excerpt::default(),
            previewed: None,
            waiting: None,
            is_journey: false,
            rating: (0, 0.0),
            wish: Wish::default(),
            for_race: None,
            notes: String::new(),
        }
    }

    /// To choose a race's next song, which it leaves in `chosen`.
    pub(super) fn for_race(context: &mut Context, chosen: Rc<Cell<Option<Chosen>>>) -> Self {
        Self { for_race: Some(chosen), is_first_run: false, ..Self::new(context, Start::default()) }
    }

    fn follow_library(&mut self, context: &mut Context, frame: &Frame) {
        if let Some(hash) = self.intake.poll(context, frame) {
            self.selection.go_to(hash);
        }
        if self.rating.0 != context.scores.revision {
            self.rating = (context.scores.revision, Career::of(&context.scores).rating);
        }
    }

    fn notes(&self, context: &Context) -> String {
        let (rate, filter) = (context.chosen_rules().rate(), self.selection.filter());
        let notes = [
            self.selection
                .entry()
                .filter(|entry| context.library.is_favourite(entry))
                .map(|_| "favourite".into()),
            (!self.selection.text().is_empty()).then(|| "searching".into()),
            context.library.progress().map(|_| "scanning".into()),
            self.for_race.as_ref().map(|_| "for the race".into()),
            (!rate.is_normal()).then(|| format!("{rate}×")),
            (!filter.is_off()).then(|| filter.summary()),
        ];
        notes.into_iter().flatten().map(|note: String| format!(" ({note})")).collect()
    }

    fn navigate(&mut self, context: &Context, frame: &Frame) -> Option<Command> {
        let before = self.selection.position();
        for nav in &frame.navs {
            match nav {
                Nav::Up if context.devices.control() => return Some(Command::Rate(1)),
                Nav::Down if context.devices.control() => return Some(Command::Rate(-1)),
                Nav::Up => self.selection.step_song(-1),
                Nav::Down => self.selection.step_song(1),
                Nav::PageUp => {
                    self.selection.choose_song(self.selection.song.saturating_add_signed(-PAGE_ROWS))
                }
                Nav::PageDown => {
                    self.selection.choose_song(self.selection.song.saturating_add_signed(PAGE_ROWS))
                }
                Nav::Home => self.selection.choose_song(0),
                Nav::End => self.selection.choose_song(usize::MAX),
                Nav::Left => self.selection.step_difficulty(-1),
                Nav::Right => self.selection.step_difficulty(1),
                Nav::Confirm => return Some(Command::Play),
                Nav::Next | Nav::Previous | Nav::Back => {}
            }
            self.selection.follow_levels(&context.scores);
        }
        if self.selection.position() != before {
            context.play_sound(Sound::MenuMove);
        }
        frame.presses().find_map(|button| match button {
            Button::Pad(Pad::Start) => Some(Command::Menu),
            Button::Key(Key::F9) | Button::Pad(Pad::RightStick) => Some(Command::Difficulties),
            Button::Key(Key::F12) => Some(Command::Profile),
            Button::Key(Key::R) if context.devices.control() && !context.devices.alt() => Some(Command::Race),
            _ => None,
        })
    }

    fn play_preview(&mut self, context: &mut Context) {
        let entry = self.selection.entry();
        let sound =
            |entry: &Arc<Entry>| (entry.location.clone(), entry.has_audio.then(|| entry.audio.clone()));
        if entry.is_some() && entry.map(sound) != self.previewed.as_ref().map(sound) {
            self.previewed = entry.cloned();
            match entry.map(sound) {
                Some((location, Some(audio))) => {
                    self.preview.start(location, audio.into(), entry.map(|entry| entry.preview))
                }
                _ => self.preview.stop(&mut context.audio),
            }
        }
        self.preview.update(&mut context.audio);
    }

    fn stop_preview(&mut self, context: &mut Context) {
        self.preview.stop(&mut context.audio);
        self.previewed = None;
    }

    /// Draws all but the menu and the strip of keys, and gives what was clicked.
    fn show(&mut self, context: &mut Context, frame: &Frame) -> Option<Command> {
        let (left, height) = (page(&context.gfx).x, context.gfx.size().y - SHORTCUTS_HEIGHT);
        let entry = self.selection.entry().cloned();
        self.covers.draw_backdrop(&mut context.gfx, entry.as_deref(), frame.delta);

        let songs = Rect::new(left + 700.0, 112.0, 556.0, height - 112.0);
        let card = Rect::new(left + 28.0, 84.0, 640.0, 268.0 + (height - 674.0).min(72.0) * 0.75);
        let levels = Rect::new(card.x, card.bottom() + 8.0, card.w, 40.0);
        let difficulties = Rect::new(card.x, levels.bottom() + 6.0, card.w, 56.0);
        let board =
            Rect::new(card.x, difficulties.bottom() + 8.0, card.w, height - difficulties.bottom() - 18.0);
        let mode = self.mode(context);
        let mut commands = vec![
            self.list.show(context, frame, songs, &self.selection, &mut self.covers),
            header::show(context, frame, left, &mut self.selection, &mut self.search, mode, self.rating.1),
            header::race_button(&mut context.gfx, frame, left, self.for_race.is_some()),
        ];
        if let Some(entry) = entry {
            let has_focus = matches!(self.focus, Focus::Board);
            commands.extend([
                details::card(context, frame, card, &entry, self.selection.is_being_made(), &mut self.covers),
                level_tabs::show(context, frame, levels, &self.selection),
                difficulty_tabs::show(context, frame, difficulties, &self.selection),
                self.board.show(context, frame, board, &entry, has_focus),
            ]);
        } else {
            details::nothing_found(context, card.combine_with(board), &self.selection);
        }
        self.covers.request();
        commands.into_iter().flatten().next()
    }

    fn shortcuts(&self, context: &Context, uses_pad: bool) -> Vec<Shortcut<Command>> {
        match self.focus {
            Focus::Menu(_) | Focus::Difficulties(_) => {
                vec![Shortcut::new(Command::Back, Key::Escape, Pad::East, "Back")]
            }
            Focus::Sort(_) | Focus::Filters(_) => vec![
                Shortcut::new(Command::SortMenu, Key::F4, Pad::RightTrigger, "Sort"),
                Shortcut::new(Command::Filters, Key::F7, Pad::LeftTrigger, "Filter"),
                Shortcut::new(Command::Back, Key::Escape, Pad::East, "Back"),
            ],
            Focus::Board => self
                .score_shortcuts()
                .into_iter()
                .chain([
                    Shortcut::new(Command::Scores, Key::Tab, Pad::RightBumper, "Ranking or all plays"),
                    Shortcut::new(Command::Back, Key::Escape, Pad::East, "Back to the songs"),
                ])
                .collect(),
            Focus::Songs => vec![
                Shortcut::new(Command::Modifiers, Key::F1, Pad::North, "Mods, rate"),
                Shortcut::new(Command::Random, Key::F2, Pad::West, "Random"),
                Shortcut::new(Command::Favourite, Key::F3, Pad::LeftTrigger, "Favourite"),
                Shortcut::new(
                    Command::SortMenu,
                    Key::F4,
                    Pad::RightTrigger,
                    if uses_pad { "Sort, filter" } else { "Sort" },
                ),
                Shortcut::new(Command::Practise, Key::F5, Pad::LeftStick, "Practice"),
                Shortcut::new(Command::Mode(self.mode(context).next()), Key::F6, Pad::LeftBumper, "Mode"),
                Shortcut::keyboard(Command::Filters, Key::F7, "Filter"),
                Shortcut::new(Command::Settings, Key::F8, Pad::Select, "Settings"),
                Shortcut::new(Command::Scores, Key::Tab, Pad::RightBumper, "Scores"),
                match (self.selection.text().is_empty(), &self.for_race) {
                    (true, None) => Shortcut::new(Command::Menu, Key::Escape, Pad::East, "Menu"),
                    (true, Some(_)) => Shortcut::new(Command::Lobby, Key::Escape, Pad::East, "Lobby"),
                    (false, _) => Shortcut::new(Command::ClearSearch, Key::Escape, Pad::East, "Clear"),
                },
            ],
        }
    }

    fn carry_out(&mut self, context: &mut Context, command: Command) -> Transition {
        context.play_sound(match command {
            Command::Back | Command::ClearSearch => Sound::MenuBack,
            Command::Play
            | Command::Practise
            | Command::Race
            | Command::Score(_)
            | Command::Modifiers
            | Command::Settings
            | Command::Profile => Sound::MenuSelect,
            _ => Sound::MenuMove,
        });
        let closes_again = matches!(
            (command, &self.focus),
            (Command::SortMenu, Focus::Sort(_)) | (Command::Filters, Focus::Filters(_))
        );
        self.search.leave();
        if !matches!(command, Command::Scores | Command::Score(_)) {
            self.focus = Focus::Songs;
        }
        match command {
            _ if closes_again => {}
            Command::Play | Command::Practise | Command::Race => return self.launch(context, command),
            Command::Lobby => return Transition::Pop,
            Command::Score(errand) => return self.run_errand(context, errand),
            Command::Profile => return Transition::push(ProfileScreen::new(context, self.wish.clone())),
            Command::Board => self.focus = Focus::Board,
            Command::Modifiers => return Transition::push(ModifiersScreen::default()),
            Command::Settings => return Transition::push(SettingsScreen::new()),
            Command::Broken => return Transition::push(broken::BrokenMaps::default()),
            Command::Quit => return Transition::Quit(Ok(())),
            Command::Song(index) => self.selection.choose_song(index),
            Command::Difficulty(index) => self.selection.choose_difficulty(index),
            Command::Level(level) => self.selection.choose_level(level),
            Command::Mode(mode) => self.set_mode(context, mode),
            Command::Random => self.selection.choose_at_random(),
            Command::Favourite => {
                self.selection.entry().inspect(|entry| context.library.toggle_favourite(entry));
                self.selection.search_again();
            }
            Command::Rate(steps) => {
                let rate = context.chosen_rules().steady_rate().stepped(steps);
                context.settings.play.set_rate(rate);
            }
            Command::Sort(sort) => {
                context.settings.progress.sort = sort;
                self.selection.search_again();
            }
            Command::SortMenu => self.focus = list_menus::sort_menu(context),
            Command::Filters => self.focus = Focus::Filters(Menu::compact(0)),
            Command::Difficulties => self.focus = Focus::Difficulties(DifficultyList::default()),
            Command::Scores if matches!(self.focus, Focus::Board) => self.board.turn_page(),
            Command::Scores if self.selection.entry().is_some() => self.focus = Focus::Board,
            Command::Menu => self.focus = Focus::Menu(Menu::compact(0)),
            Command::ClearSearch => self.selection.clear_search(),
            Command::ImportFiles => self.intake.picker.ask_for_files(context),
            Command::AddFolder => self.intake.picker.ask_for_folder(context),
            Command::Rescan => context.library.scan(),
            Command::Back | Command::Scores => {}
        }
        self.selection.follow_levels(&context.scores);
        Transition::Stay
    }
}

impl Screen for Select {
    fn title(&self) -> String {
        let song = self
            .selection
            .entry()
            .map_or("no song".into(), |entry| format!("{} [{}]", entry.title, entry.difficulty_label()));
        match self.focus {
            _ if self.is_first_run => "Starting".into(),
            Focus::Songs => format!("Song select: {song}{}", self.notes),
            Focus::Board => format!("Scores: {song}: {}", self.board.summary()),
            Focus::Menu(_) => "Menu".into(),
            Focus::Sort(_) => "Sort by".into(),
            Focus::Filters(_) => format!("Filter: {} songs{}", self.selection.found.len(), self.notes),
            Focus::Difficulties(_) => format!("Difficulties: {song}"),
        }
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        if std::mem::take(&mut self.is_first_run) {
            return Transition::push(Welcome::new(context));
        }
        if let Some(room) = self.room.take() {
            return Transition::push(Entrance::by_link(context, &room));
        }
        self.follow_library(context, frame);
        let has_keys = matches!(self.focus, Focus::Songs)
            && !self.selection.edit_search(|line| self.search.take_keys(line, &context.devices, frame));
        self.selection.refresh(&context.library, &context.scores, context.settings.progress.sort);
        let pressed = has_keys.then(|| self.navigate(context, frame)).flatten();
        self.selection.follow_rate(context.chosen_rules().steady_rate());
        self.play_preview(context);
        self.notes = self.notes(context);

        let clicked = if !matches!(self.focus, Focus::Songs | Focus::Board) {
            let untouched = Frame {
                seconds: frame.seconds,
                delta: frame.delta,
                pointer: Vec2::NEG_ONE,
                uses_touch: frame.uses_touch,
                ..Frame::default()
            };
            self.show(context, &untouched);
            match self.focus {
                Focus::Sort(_) => self.show_sort(context, frame),
                Focus::Filters(_) => self.show_filters(context, frame),
                Focus::Difficulties(_) => self.show_difficulties(context, frame),
                _ => self.show_menu(context, frame),
            }
        } else {
            self.show(context, frame)
        };
        let entries = self.shortcuts(context, frame.uses_pad);
        let struck = shortcuts(&mut context.gfx, frame, &entries);
        match struck.or(pressed).or(clicked) {
            Some(command) => self.carry_out(context, command),
            None => self.launch_when_made(context),
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.waiting = None;
        context.scores.refresh();
        if let Some((hash, level)) = self.wish.take() {
            self.selection.go_to_chart(hash, level);
        }
        self.selection.search_again();
        if !context.audio.is_playing() {
            self.previewed = None;
        }
    }

    fn keeps_the_song(&self) -> bool {
        true
    }
}
