//! The settings screen: a page for each table of the file.

mod draw;
mod rows;
mod value;

use std::path::PathBuf;

use super::calibration::Calibration;
use super::intake::{self, Intake};
use super::share::Export;
use crate::client::app::{Screen, Transition};
use crate::client::audio::{self, Sound};
use crate::client::context::Context;
#[cfg(not(web))]
use crate::client::desktop::file_types;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, TextStyle, vec2};
use crate::client::theme::MUTED;
use crate::client::widgets::{Shortcut, cycled, panel, rows_in_view, scroll_bar, shortcuts, titled_page};

use crate::base::diagnostic::Problem;
use crate::session::controls::{Bindings, Button, Control, Key, Mouse, Pad};
use crate::session::settings::{Kind, Settings};
use crate::store::{disk, library};
use draw::Touch;
use rows::{Page, Row};

const ROWS_SHOWN: usize = 9;
const PITCH: f32 = 52.0;

#[derive(Clone, Copy)]
enum Command {
    Activate,
    Page(isize),
    Default,
    Clear,
    Done,
}

pub(super) struct SettingsScreen {
    page: Page,
    first: usize,
    focus: usize,
    /// What the next button is for.
    listening: Option<Control>,
    /// The row whose slider the mouse holds.
    dragged: Option<usize>,
    intake: Intake,
    export: Export,
    /// The set that a second press removes.
    doomed: Option<PathBuf>,
    /// Listed when first needed, since that can be slow.
    devices: Option<Vec<String>>,
    osu_folders: Vec<PathBuf>,
}

impl SettingsScreen {
    pub fn new() -> Self {
        Self {
            page: Page::Play,
            first: 0,
            focus: 0,
            listening: None,
            dragged: None,
            intake: Intake::default(),
            export: Export::default(),
            doomed: None,
            devices: None,
            osu_folders: library::find_osu_folders(),
        }
    }

    fn open_page(&mut self, context: &Context, page: Page) {
        (self.page, self.focus) = (page, 0);
        context.play_sound(Sound::MenuMove);
    }

    fn step(&mut self, context: &mut Context, row: &Row, step: isize) {
        if let Row::Field(field) = row {
            let devices = || self.devices.get_or_insert_with(audio::device_names).clone();
            if let Some(next) = value::stepped(context, field, step, devices) {
                value::set(context, field, next);
            }
        }
    }

    fn activate(&mut self, context: &mut Context, row: &Row) -> Transition {
        match row {
            Row::Field(field) if matches!(field.kind, Kind::Number { .. }) => return Transition::Stay,
            Row::Field(_) => self.step(context, row, 1),
            Row::Calibrate => return Transition::push(Calibration::new()),
            Row::HintsAgain => {
                context.settings.progress.hints_seen.clear();
                context.toasts.news("Each hint will be shown once more");
            }
            Row::Binding(control) => self.listening = Some(*control),
            Row::DefaultBindings => context.settings.bindings = Bindings::default(),
            Row::Folder(folder) => {
                context.settings.folders.songs.retain(|other| other != folder);
                context.library.forget_folder(folder);
                context.library.use_settings_folders(&context.settings.folders.songs);
            }
            Row::OsuFolder(folder) => intake::add_folder(context, folder.clone()),
            Row::Set(file) if self.doomed.replace(file.clone()).as_ref() != Some(file) => {
                context.toasts.news(format!("Press again to remove {}", row.label()))
            }
            Row::Set(file) => {
                disk::remove_file(file)
                    .unwrap_or_else(|error| context.report(&Problem::writing(file, &error)));
                context.library.scan();
            }
            Row::Import => self.intake.picker.ask_for_files(context),
            Row::Export => self.export.start(context),
            #[cfg(web)]
            Row::FileTypes => {}
            #[cfg(not(web))]
            Row::FileTypes => match file_types::register() {
                Ok(news) => context.toasts.news(news),
                Err(problem) => context.report(&problem),
            },
            Row::AddFolder => self.intake.picker.ask_for_folder(context),
        }
        context.play_sound(Sound::MenuSelect);
        Transition::Stay
    }

    /// Takes the next button for `control`: a new one is added, and one that it has is removed.
    fn listen(&mut self, context: &mut Context, frame: &Frame, control: Control) {
        let Some(button) = frame.presses().next() else { return };
        if frame.uses_touch {
            self.listening = None;
            return;
        }
        let bindings = &mut context.settings.bindings;
        match bindings.control(button) {
            Some(other) if other == control => bindings.unbind(button),
            Some(other) => {
                context.toasts.news(format!("{} is no longer for {}", button.label(), other.name()));
                bindings.bind(button, control);
            }
            None => bindings.bind(button, control),
        }
        context.play_sound(Sound::MenuSelect);
        self.listening = None;
    }

    fn navigate(&mut self, context: &mut Context, frame: &Frame, rows: &[Row]) {
        let before = self.focus;
        self.focus = before.saturating_add_signed(-frame.wheel().round() as isize).min(rows.len() - 1);
        if frame.uses_touch && frame.wheel() != 0.0 {
            self.first = self
                .first
                .saturating_add_signed(-frame.wheel().round() as isize)
                .min(rows.len().saturating_sub(ROWS_SHOWN));
            self.focus = self.focus.clamp(self.first, self.first + ROWS_SHOWN - 1);
        }
        for nav in &frame.navs {
            match nav {
                Nav::Up => self.focus = (self.focus + rows.len() - 1) % rows.len(),
                Nav::Down => self.focus = (self.focus + 1) % rows.len(),
                Nav::Left => self.step(context, &rows[self.focus], -1),
                Nav::Right => self.step(context, &rows[self.focus], 1),
                _ => {}
            }
        }
        if self.focus != before {
            context.play_sound(Sound::MenuMove);
        }
    }

    /// Draws the rows, and gives whether the focused one was clicked as a whole.
    fn show_rows(&mut self, context: &mut Context, frame: &Frame, area: Rect, rows: &[Row]) -> bool {
        let shown = rows_in_view(&mut self.first, self.focus, rows.len(), ROWS_SHOWN);
        let track = Rect::new(area.right() + 5.0, area.y, 4.0, PITCH * ROWS_SHOWN as f32 - 6.0);
        scroll_bar(&mut context.gfx, track, shown.start as f32..shown.end as f32, rows.len() as f32);
        self.dragged.take_if(|_| !frame.is_mouse_down);
        let mut is_clicked = false;
        for index in shown {
            let (row, place) = (
                &rows[index],
                Rect { y: area.y + PITCH * (index - self.first) as f32, h: PITCH - 6.0, ..area },
            );
            if self.dragged.is_none() && (frame.hovers(place) || frame.clicks(place)) {
                self.focus = index;
            }
            let is_listening = matches!(row, Row::Binding(control) if self.listening == Some(*control));
            draw::row(context, place, row, index == self.focus, is_listening);
            if !(frame.clicks(place) || self.dragged == Some(index)) {
                continue;
            }
            match (draw::touch(place, row, frame.pointer, self.dragged == Some(index)), row) {
                (Touch::Slide(fraction), Row::Field(field)) => {
                    self.dragged = Some(index);
                    value::set(context, field, value::at_fraction(field, fraction));
                }
                (Touch::Step(step), _) => self.step(context, row, step),
                _ => is_clicked = true,
            }
        }
        is_clicked
    }

    /// Draws all but the strip of keys, and gives whether the focused row was clicked.
    fn show(&mut self, context: &mut Context, frame: &Frame, rows: &[Row]) -> bool {
        let page = titled_page(&mut context.gfx, "Settings", frame.seconds);
        let body = Rect::new(page.x + 290.0, page.y + 98.0, 946.0, 560.0);
        panel(&mut context.gfx, body);
        let is_clicked =
            self.show_rows(context, frame, Rect::new(body.x + 14.0, body.y + 14.0, body.w - 28.0, 0.0), rows);
        let help = TextStyle::body(16.0).color(MUTED).wrap(body.w - 60.0, 3);
        context.gfx.text(rows[self.focus].help(), vec2(body.x + 30.0, body.bottom() - 52.0), help);
        for (index, each) in Page::ALL.into_iter().enumerate() {
            let tab = Rect::new(page.x + 44.0, body.y + 62.0 * index as f32, 226.0, 54.0);
            draw::tab(&mut context.gfx, tab, each, each == self.page, tab.contains(frame.pointer));
            if frame.clicks(tab) {
                self.open_page(context, each);
            }
        }
        is_clicked
    }
}

impl Screen for SettingsScreen {
    fn title(&self) -> String {
        match self.listening {
            Some(control) => format!("Settings: press a button for {}", control.name()),
            None => format!("Settings: {}", self.page.label()),
        }
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.intake.poll(context, frame);
        self.export.poll(context);
        let rows = self.page.rows(context, &self.osu_folders);
        if let Some(control) = self.listening {
            // The button that is bound must not also work the screen.
            let untouched = Frame { seconds: frame.seconds, ..Frame::default() };
            self.show(context, &untouched, &rows);
            let cancel = Shortcut::new((), Key::Escape, Pad::Start, "Cancel");
            // The mouse's back button can be bound, so it does not cancel.
            if shortcuts(&mut context.gfx, frame, &[cancel]).is_some()
                && !frame.pressed(Button::Mouse(Mouse::Back))
            {
                context.play_sound(Sound::MenuBack);
                self.listening = None;
            } else {
                self.listen(context, frame, control);
            }
            return Transition::Stay;
        }
        self.navigate(context, frame, &rows);
        let is_clicked = self.show(context, frame, &rows);
        let mut keys = vec![
            Shortcut::new(Command::Activate, Key::Enter, Pad::South, "Choose"),
            Shortcut::new(
                Command::Page(if context.devices.shift() { -1 } else { 1 }),
                Key::Tab,
                Pad::RightBumper,
                "Next page",
            ),
            Shortcut::new(Command::Default, Key::Backspace, Pad::West, "Default value"),
        ];
        if matches!(rows[self.focus], Row::Binding(_)) {
            keys.push(Shortcut::new(Command::Clear, Key::Delete, Pad::North, "Clear"));
        }
        keys.push(Shortcut::new(Command::Done, Key::Escape, Pad::East, "Done"));
        let command = shortcuts(&mut context.gfx, frame, &keys)
            .or(is_clicked.then_some(Command::Activate))
            .or(frame.has(Nav::Previous).then_some(Command::Page(-1)));
        match (command, &rows[self.focus]) {
            (Some(Command::Activate), row) => return self.activate(context, row),
            (Some(Command::Page(step)), _) => self.open_page(context, *cycled(&Page::ALL, &self.page, step)),
            (Some(Command::Default), Row::Field(field)) => {
                Settings::default()
                    .get(field.key)
                    .into_iter()
                    .for_each(|default| value::set(context, field, default));
            }
            (Some(Command::Default), Row::Binding(control)) => context.settings.bindings.reset(*control),
            (Some(Command::Clear), Row::Binding(control)) => context.settings.bindings.clear(*control),
            (Some(Command::Done), _) => {
                context.play_sound(Sound::MenuBack);
                return Transition::Pop;
            }
            _ => {}
        }
        Transition::Stay
    }

    fn keeps_the_song(&self) -> bool {
        true
    }
}
