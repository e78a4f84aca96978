//! The first run: it offers the tutorial, calibration and the player's osu! folder.

use std::path::PathBuf;

use super::calibration::Calibration;
use super::intake::{self, Intake};
use super::play::{self, PlayRequest};
use crate::base::console::count;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Excerpt;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Place, Rect, TextStyle, WHITE, vec2};
use crate::client::stage::{Figure, Scenery};
use crate::client::theme::{INK, MUTED};
use crate::client::widgets::{Menu, MenuAction, MenuRow, Shortcut, heading_style, page, panel, shortcuts};
use crate::engine::rules::Modifiers;
use crate::formats::convert::Converter;
use crate::session::controls::{Key, Pad};
use crate::session::view::layout::{FLOOR_Y, stage_top};
use crate::store::library::{self, LAZER_ADVICE};
use crate::store::map::Map;
use crate::store::map_files::Location;

const TUTORIAL: &str = "tutorial";
const ENVIRONMENT: &str = "rooftops";

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Tutorial,
    Calibrate,
    OsuFolders,
    OtherFolder,
    Files,
    Start,
}

pub(super) struct Welcome {
    menu: Menu,
    /// Found, and not in the library yet.
    osu_folders: Vec<PathBuf>,
    /// How many the library has.
    folders: usize,
    tutorial: Option<Map>,
    intake: Intake,
    music: Excerpt,
    scenery: Scenery,
    runner: Figure,
}

impl Welcome {
    pub fn new(context: &mut Context) -> Self {
        let mut osu_folders = library::find_osu_folders();
        osu_folders.retain(|folder| context.library.folders().all(|known| known != folder));
        let avatar = context.content.avatar_of(&context.rules(Modifiers::default()));
        Self {
            menu: Menu::default(),
            osu_folders,
            folders: 0,
            tutorial: Location::bundled_named(TUTORIAL)
                .and_then(|set| set.open().ok())
                .and_then(|set| Map::load(&set, set.maps().first()?, Converter::NEWEST).ok()),
            intake: Intake::default(),
            music: Excerpt::default(),
            scenery: Scenery::new(&mut context.gfx, context.content.environment_or_default(ENVIRONMENT)),
            runner: Figure::new(&mut context.gfx, &avatar, 1.4),
        }
    }

    fn rows(&self) -> Vec<MenuRow<Offer>> {
        vec![
            MenuRow::button(Offer::Tutorial, "Play the tutorial"),
            MenuRow::button(Offer::Calibrate, "Calibrate my sound"),
            if cfg!(web) {
                MenuRow::button(Offer::Files, "Import my maps…")
            } else if self.osu_folders.is_empty() {
                MenuRow::button(Offer::OtherFolder, "Add a song folder…")
            } else {
                MenuRow::button(Offer::OsuFolders, "Add my osu! songs")
            },
            MenuRow::button(Offer::Start, "Go to the songs"),
        ]
    }

    /// Gives the panel that the menu goes on.
    fn draw(&self, context: &mut Context, frame: &Frame) -> Rect {
        let (gfx, seconds) = (&mut context.gfx, frame.seconds);
        let (page, skin) = (page(gfx), gfx.skin().clone());
        self.scenery.draw(gfx, seconds.into(), context.settings.effects.low_effects);
        self.runner.draw_running(
            gfx,
            Place::at(vec2(page.x + 360.0, stage_top(gfx.size()) + FLOOR_Y + 5.0)).scale(1.4),
            seconds.into(),
        );
        let logo = Rect::new(page.x + 50.0, page.y + 50.0 + 5.0 * (seconds * 1.6).sin(), 600.0, 200.0);
        gfx.picture(skin.pictures.get("hud/logo"), logo, WHITE);
        let motto = TextStyle::bold(24.0).outline(3.0, INK).centered();
        gfx.text("Two lanes. Any osu! beatmap.", vec2(logo.center().x, page.y + 272.0), motto);

        let area = Rect::new(page.x + 720.0, page.y + 70.0, 500.0, 490.0);
        panel(gfx, area);
        let at = |y: f32| vec2(area.center().x, area.y + y);
        gfx.text("Welcome!", at(52.0), heading_style(44.0).centered());
        let folder = match self.osu_folders.first() {
            Some(folder) => format!(
                "Found osu!'s songs in {}. They are read in place, and never changed.",
                folder.display()
            ),
            None if self.folders > 0 => "Your songs are being read. You can start right away.".into(),
            None if frame.uses_touch => "Any .osz file on this device becomes a run.".into(),
            None => "Drop .osz files or a folder of maps onto this window.".into(),
        };
        let note = TextStyle::body(15.0).centered().wrap(area.w - 60.0, 4);
        let height = gfx.text(&folder, at(374.0), note).y;
        if self.osu_folders.is_empty() && self.folders == 0 {
            gfx.text(LAZER_ADVICE, at(386.0 + height), note.color(MUTED));
        }
        area
    }
}

impl Screen for Welcome {
    fn title(&self) -> String {
        format!("Welcome: {}", count(self.folders, "song folder"))
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.intake.poll(context, frame);
        self.folders = context.library.folders().count();
        self.music.update(&mut context.audio);
        let (area, rows) = (self.draw(context, frame), self.rows());
        let chosen = match self.menu.show(context, frame, vec2(area.center().x, area.y + 126.0), &rows) {
            Some(MenuAction::Chosen(offer)) => Some(offer),
            _ => None,
        };
        let skip = [Shortcut::new(Offer::Start, Key::Escape, Pad::East, "Go to the songs")];
        let chosen = shortcuts(&mut context.gfx, frame, &skip).or(chosen);
        match chosen {
            Some(Offer::Tutorial) => {
                if let Some(map) = self.tutorial.clone() {
                    return Transition::push(play::open(PlayRequest::new(
                        map,
                        context.rules(Modifiers::default()),
                    )));
                }
            }
            Some(Offer::Calibrate) => return Transition::push(Calibration::new()),
            Some(Offer::OsuFolders) => {
                self.osu_folders.drain(..).for_each(|folder| intake::add_folder(context, folder))
            }
            Some(Offer::Files) => self.intake.picker.ask_for_files(context),
            Some(Offer::OtherFolder) => self.intake.picker.ask_for_folder(context),
            Some(Offer::Start) => {
                context.settings.progress.first_run = false;
                return Transition::Pop;
            }
            None => {}
        }
        Transition::Stay
    }

    fn enter(&mut self, _context: &mut Context) {
        if let Some(map) = &self.tutorial {
            self.music.start(map.files.location.clone(), map.chart.song.audio.clone(), None);
        }
    }
}
