//! The mapper's view: the stage over a timeline, following every save. It writes nothing and keeps no scores.

mod actions;
mod commands;
mod header;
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
mod transport;
mod zones;

use std::sync::Arc;

use super::loading::Loading;
use crate::base::console;
use crate::base::time::SongTime;
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::show::Media;
use crate::session::preview::grid::Step;
use crate::session::preview::words::Subject;
use crate::session::preview::{Changes, Draft, Held, Watcher};
use crate::store::map::Map;
use media::Reloader;
use remarks::Remarks;
use survey::Survey;
use timeline::Lens;
use transport::Transport;

/// With nothing moving, the editor beside it may have the processor.
const IDLE_FRAME_CAP: u32 = 30;
const IDLE_AFTER_SECONDS: f32 = 1.0;

/// The screen that loads `map` and previews it, paused at `from` or else just before its first object.
pub(crate) fn open(map: Map, from: Option<SongTime>) -> impl Screen {
    // Watching starts first, so that a save during the loading is not lost.
    let started =
        Draft::read(&map, &map.name).map(Arc::new).map(|draft| (Watcher::start(Arc::clone(&draft)), draft));
    Loading::new(map, move |context, media| match started {
        Ok((watcher, draft)) => Transition::replace(Preview::new(context, draft, watcher, media, from)),
        Err(problem) => Transition::Quit(Err(problem)),
    })
}

struct Preview {
    watcher: Option<Watcher>,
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
    shows_help: bool,
    idle_seconds: f32,
}

impl Preview {
    fn new(
        context: &mut Context,
        draft: Arc<Draft>,
        watcher: Option<Watcher>,
        mut media: Media,
        from: Option<SongTime>,
    ) -> Self {
        let reloader = Reloader::new(&mut media);
        let survey = Survey::new(draft, Changes::default(), reloader.song_end);
        let chart = survey.draft.chart();
        let from = from.unwrap_or_else(|| {
            Step::BEAT.before(chart, chart.start()).max(chart.start().min(SongTime::ZERO))
        });
        Self {
            transport: Transport::new(context, media, &survey, from),
            lens: Lens::new(&survey),
            watcher,
            reloader,
            held: None,
            survey,
            remarks: Remarks::default(),
            pointed: None,
            is_pointing: false,
            news: None,
            shows_help: false,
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
        let held = if self.held.is_some() { " - last save not shown" } else { "" };
        let (title, difficulty) = (&chart.song.title, self.survey.draft.map.difficulty_label());
        format!("Preview - {title} [{difficulty}] - {objects} - {state}{held}")
    }

    fn enter(&mut self, context: &mut Context) {
        self.transport.start(context, &self.survey);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.follow_saves(context);
        let was_taken = self.transport.is_taken();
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
        for command in commands::pressed(frame, &context.devices).into_iter().chain(of_mouse) {
            match self.carry_out(context, command) {
                Transition::Stay => {}
                leaving => return leaving,
            }
        }
        Transition::Stay
    }
}
