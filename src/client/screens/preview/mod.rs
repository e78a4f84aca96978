//! The mapper's view: the stage over a timeline, following every save. It writes only the edits, and keeps no scores.

mod actions;
mod commands;
mod content;
mod editing;
mod header;
mod help;
mod history;
mod inspector;
mod layout;
mod marks;
mod media;
mod panels;
mod remarks;
mod rows;
mod saves;
mod survey;
mod symbols;
mod timeline;
mod toolbar;
mod transport;
mod zones;

use std::sync::Arc;

use super::loading::Loading;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::show::Media;
use crate::session::preview::editor::{Editor, Selection};
use crate::session::preview::grid::Step;
use crate::session::preview::words::Subject;
use crate::session::preview::{Changes, Draft, Held, Watcher};
use crate::store::content::OwnFolder;
use crate::store::map::Map;
use commands::Command;
use content::FollowedContent;
use media::Reloader;
use remarks::Remarks;
use survey::Survey;
use timeline::Lens;
use transport::Transport;

/// With nothing moving, the editor beside it may have the processor.
const IDLE_FRAME_CAP: u32 = 30;
const IDLE_AFTER_SECONDS: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Setting {
    /// Where it stands at first. Otherwise that is just before the first object.
    pub from: Option<SongTime>,
    /// Avatars, skins and environments to show, again at every save.
    pub folders: Vec<OwnFolder>,
    /// Whether the map is only there to show them, so that the stage has the window to itself.
    pub is_of_content: bool,
}

/// The screen that loads `map` and previews it.
pub(crate) fn open(map: Map, setting: Setting) -> impl Screen {
    // Watching starts first, so that a save during the loading is not lost.
    let started =
        Draft::read(&map, &map.name).map(Arc::new).map(|draft| (Watcher::start(Arc::clone(&draft)), draft));
    Loading::new(map, move |context, media| match started {
        Ok((watcher, draft)) => Transition::replace(Preview::new(context, draft, watcher, media, setting)),
        Err(problem) => Transition::Quit(Err(problem)),
    })
}

struct Preview {
    setting: Setting,
    watcher: Option<Watcher>,
    content: Option<FollowedContent>,
    reloader: Reloader,
    held: Option<Held>,
    survey: Survey,
    transport: Transport,
    lens: Lens,
    remarks: Remarks,
    /// Under the pointer in the last frame.
    pointed: Option<Subject>,
    is_pointing: bool,
    /// What was loaded last, and how many seconds ago.
    news: Option<(String, f32)>,
    help: Option<help::Page>,
    /// Or why this map cannot be edited.
    editor: Result<Editor, Problem>,
    selection: Selection,
    /// The mapper has been told of unsaved edits, and may go.
    is_leaving: bool,
    idle_seconds: f32,
}

impl Preview {
    fn new(
        context: &mut Context,
        draft: Arc<Draft>,
        watcher: Option<Watcher>,
        mut media: Media,
        setting: Setting,
    ) -> Self {
        let reloader = Reloader::new(&mut media);
        let mut editor = Editor::open(Arc::clone(&draft), &context.home);
        match editor.as_mut().map(Editor::recover) {
            Ok(Ok(true)) => {
                context.toasts.news("Your unsaved edits are back. Ctrl+S saves them, and Ctrl+Z drops them")
            }
            Ok(Err(problem)) => context.report(&problem),
            _ => {}
        }
        let draft = editor.as_ref().map_or(draft, |editor| Arc::clone(editor.draft()));
        let survey = Survey::new(draft, Changes::default(), reloader.song_end);
        let chart = survey.draft.chart();
        let from = setting.from.unwrap_or_else(|| {
            Step::BEAT.before(chart, chart.start()).max(chart.start().min(SongTime::ZERO))
        });
        Self {
            transport: Transport::new(context, media, &survey, from),
            lens: Lens::new(&survey),
            content: FollowedContent::start(&setting.folders),
            setting,
            watcher,
            reloader,
            held: None,
            survey,
            remarks: Remarks::default(),
            pointed: None,
            is_pointing: false,
            news: None,
            help: None,
            editor,
            selection: Selection::default(),
            is_leaving: false,
            idle_seconds: 0.0,
        }
    }
}

/// The same frame for a screen that is drawn `zoom` times as large.
fn zoomed(frame: &Frame, zoom: f32) -> Frame {
    Frame { events: frame.events.clone(), navs: Vec::new(), pointer: frame.pointer / zoom, ..*frame }
}

impl Screen for Preview {
    fn title(&self) -> String {
        let chart = self.survey.draft.chart();
        let (objects, state) = (console::count(chart.objects().len(), "object"), self.transport.state());
        let held =
            if self.held.is_some() || self.content_fault().is_some() { " - last save not shown" } else { "" };
        let (title, difficulty) = (&chart.song.title, self.survey.draft.map.difficulty_label());
        let unsaved = if self.has_unsaved_edits() { " - unsaved edits" } else { "" };
        format!("Preview - {title} [{difficulty}] - {objects} - {state}{held}{unsaved}")
    }

    fn close(&mut self, context: &mut Context) -> Transition {
        self.keep_unsaved(context);
        Transition::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        self.transport.start(context, &self.survey);
        if self.setting.is_of_content && self.setting.from.is_none() {
            self.transport.toggle(context, &self.survey);
        }
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.keep_unsaved(context);
        self.follow_saves(context);
        self.follow_content(context);
        let was_taken = self.transport.is_taken();
        let mut of_keys = if was_taken { Vec::new() } else { commands::pressed(frame, &context.devices) };
        // An edit is in this frame's picture already.
        while let Some(&Command::Edit(command)) = of_keys.first() {
            self.edit(context, command);
            of_keys.remove(0);
        }
        self.transport.advance(context, frame, &self.survey);

        let zoom = layout::zoom(&context.gfx);
        let outer = context.gfx.enter_viewport(context.gfx.bounds(), zoom);
        let of_mouse = self.draw(context, &zoomed(frame, zoom));
        context.gfx.leave_viewport(outer);

        let is_busy = frame.pointer_moved || !frame.events.is_empty() || context.audio.is_playing();
        self.idle_seconds = if is_busy { 0.0 } else { self.idle_seconds + frame.delta };
        context.overrides.frame_cap = (self.idle_seconds > IDLE_AFTER_SECONDS).then_some(IDLE_FRAME_CAP);
        self.news.iter_mut().for_each(|(_, age)| *age += frame.delta);
        if was_taken {
            return Transition::Stay;
        }
        for command in of_keys.into_iter().chain(of_mouse) {
            match self.carry_out(context, command) {
                Transition::Stay => {}
                leaving => {
                    self.keep_unsaved(context);
                    return leaving;
                }
            }
        }
        Transition::Stay
    }
}
