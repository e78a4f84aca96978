//! The mapper's view: the stage over a timeline, following every save. It writes nothing and keeps no scores.

mod commands;
mod header;
mod history;
mod inspector;
mod layout;
mod marks;
mod media;
mod remarks;
mod rows;
mod survey;
mod symbols;
mod timeline;
mod transport;
mod zones;

use std::sync::Arc;

use macroquad::miniquad::window::{clipboard_get, clipboard_set};

use super::loading::Loading;
use crate::cli::output;
use crate::client::app::{Context, Frame, Screen, Transition};
use crate::client::gfx::Rect;
use crate::client::show::Media;
use crate::client::widgets::theme::INK;
use crate::diagnostic::Problem;
use crate::escape;
use crate::map::Map;
use crate::preview::grid::{self, Step};
use crate::preview::words::{self, Subject};
use crate::preview::{Changes, Draft, Held, News, Watcher};
use crate::time::SongTime;
use commands::{Command, Landmark};
use header::Status;
use layout::Layout;
use marks::Marks;
use media::Reloader;
use remarks::Remarks;
use survey::{Sight, Survey};
use timeline::Lens;
use transport::Transport;

/// With nothing moving, the editor beside it may have the processor.
const IDLE_FRAME_CAP: u32 = 30;
const IDLE_AFTER_SECONDS: f32 = 1.0;
const SAME_SAVE_SECONDS: f32 = 1.0;

/// The screen that loads `map` and previews it, paused at `from` or else just before its first object.
pub(crate) fn open(map: Map, from: Option<SongTime>) -> impl Screen {
    // Watching starts first, so that a save during the loading is not lost.
    let started = Draft::of(&map).map(Arc::new).map(|draft| (Watcher::start(Arc::clone(&draft)), draft));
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
        let survey = Survey::new(draft, Changes::default(), reloader.song_end());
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

    fn follow_saves(&mut self, context: &mut Context) {
        for news in self.watcher.iter().flat_map(Watcher::news).collect::<Vec<_>>() {
            match news {
                News::Saved(draft, changes) => {
                    self.announce(&draft.map, format!("Saved: {}", changes.summary));
                    self.survey = Survey::new(draft, changes, self.reloader.song_end());
                    (self.held, self.pointed) = (None, None);
                    self.lens.survey_again(&self.survey);
                    self.transport.change_chart(context, &self.survey);
                }
                News::Held(held) => {
                    let file = self.survey.draft.map.path();
                    for remark in held.remarks.iter().take(remarks::MOST_PRINTED) {
                        let problem = Problem::new(&remark.cause, &remark.fix).in_file(&file);
                        output::warning(&Problem { line: remark.line, ..problem });
                    }
                    output::note(escape::terminal(&format!("{file}: keeping the last good chart")));
                    self.held = Some(held);
                }
                News::Restored => self.held = None,
                News::Stale(stale) => self.reloader.want(stale),
            }
        }
        let map = self.survey.draft.map.clone();
        if let Some(parts) = self.reloader.poll(&map, &context.settings) {
            let names = parts.names();
            self.transport.change_media(context, parts, &map.chart);
            if let Some(names) = names {
                self.survey.reach_to(self.reloader.song_end());
                self.lens.survey_again(&self.survey);
                // A save and the media that it brings along are one piece of news.
                let save = self.news.take().filter(|(_, age)| *age < SAME_SAVE_SECONDS);
                self.announce(&map, format!("Reloaded the {names}"));
                self.news = save.or(self.news.take());
            }
        }
    }

    fn announce(&mut self, map: &Map, news: String) {
        output::note(escape::terminal(&format!("{}: {news}", map.path())));
        self.news = Some((news, 0.0));
    }

    fn obey(&mut self, context: &mut Context, command: Command) -> Transition {
        let (survey, transport) = (&self.survey, &mut self.transport);
        let (chart, now) = (survey.draft.chart(), context.audio.now());
        match command {
            Command::Leave if self.shows_help => self.shows_help = false,
            Command::Leave if transport.looped().is_some() => transport.set_loop(None),
            Command::Leave => return Transition::Pop,
            Command::Help => self.shows_help ^= true,
            Command::Difficulty(steps) => match survey.draft.sibling(steps) {
                Some(Ok(map)) => return Transition::replace(open(map, Some(now))),
                Some(Err(problem)) => context.report(&problem),
                None => context.toasts.news("The set has no other difficulty"),
            },
            Command::Toggle => transport.toggle(context, survey),
            Command::TakeOver => transport.take_over(context, survey),
            Command::Speed(steps) => transport.step_speed(context, steps),
            Command::Zoom(steps) => self.lens.zoom(steps),
            Command::Divide(parts) => self.lens.step = Step::Division(parts),
            Command::Point(time) => transport.seek(context, survey, time),
            Command::GoTo(time) => self.go_to(context, time),
            Command::Beats(count) => self.step(context, self.lens.step, count),
            Command::Bars(count) => self.step(context, Step::Bar, count),
            Command::Visit(landmark, is_forward) => self.visit(context, landmark, is_forward),
            Command::Loop => transport.toggle_loop(chart, now),
            Command::LoopFrom => transport.loop_from(survey, now),
            Command::LoopUntil => transport.loop_until(survey, now),
            Command::LoopOver(from, until) => transport.set_loop(Some(from.min(until)..from.max(until))),
            Command::Accept => self.watcher.iter().for_each(Watcher::accept),
            Command::Copy => {
                let time = self.pointed.map_or(now, |subject| subject.time(&survey.draft, &survey.changes));
                clipboard_set(&time.editor_form());
                context.toasts.news(format!("Copied {}", time.editor_form()));
            }
            Command::Paste => match clipboard_get().as_deref().and_then(words::pasted_time) {
                Some(time) => self.go_to(context, time),
                None => context.toasts.problem(&Problem::new(
                    "The clipboard holds no time",
                    "Copy objects in the osu! editor, or a time such as 01:23:500",
                )),
            },
        }
        Transition::Stay
    }

    fn go_to(&mut self, context: &mut Context, time: SongTime) {
        self.lens.recentre();
        self.transport.seek(context, &self.survey, time);
    }

    fn step(&mut self, context: &mut Context, step: Step, count: i32) {
        let (chart, mut time) = (self.survey.draft.chart(), context.audio.now());
        // A running song has just left a line, and would only ever get back to that one.
        let extra = i32::from(count < 0 && context.audio.is_playing());
        for _ in 0..count.abs() + extra {
            time = if count > 0 { step.after(chart, time) } else { step.before(chart, time) };
        }
        self.go_to(context, time);
    }

    fn visit(&mut self, context: &mut Context, landmark: Landmark, is_forward: bool) {
        let (Survey { draft, changes, .. }, now) = (&self.survey, context.audio.now());
        let (objects, breaches) = (draft.chart().objects().iter(), draft.breaches.iter());
        let (time, none) = match landmark {
            Landmark::Object => {
                (grid::neighbour(objects.map(|object| object.time), now, is_forward), "The chart is empty")
            }
            Landmark::Change => {
                (grid::neighbour(changes.times.iter().copied(), now, is_forward), "No changes to go to")
            }
            Landmark::Breach => (
                grid::neighbour(breaches.map(|breach| breach.time), now, is_forward),
                "No fair-play problems",
            ),
        };
        match time {
            Some(time) => self.go_to(context, time),
            None => context.toasts.news(none),
        }
    }

    /// Draws everything, and gives what the mouse asks for.
    fn draw(&mut self, context: &mut Context, frame: &Frame) -> Vec<Command> {
        let (survey, is_taken) = (&self.survey, self.transport.is_taken());
        let layout = Layout::new(context.gfx.size(), survey.draft.is_crafted(), is_taken);
        let now = context.audio.shown();
        let at_playhead = || words::at_playhead(&survey.draft, &survey.changes, now);
        let subject = self.pointed.or_else(at_playhead).filter(|_| !is_taken);
        let sight = Sight {
            survey,
            now,
            subject,
            looped: self.transport.looped(),
            peaks: self.reloader.peaks(),
            is_at_desk: !is_taken,
        };
        context.gfx.rect(context.gfx.bounds(), INK);

        let mut pointed = draw_stage(context, frame, layout.stage, &mut self.transport, &sight);
        let (gfx, mut commands) = (&mut context.gfx, Vec::new());
        let status = Status {
            is_watching: self.watcher.is_some(),
            held: self.held.as_ref(),
            news: self.news.as_ref(),
            speed: self.transport.speed(),
        };
        commands.extend(header::show(gfx, frame, layout.header, &sight, &status));
        commands.extend(self.lens.show_strip(gfx, frame, layout.strip, &sight));
        if let Some(desk) = &layout.desk {
            pointed = pointed.or(desk.zones.and_then(|area| zones::show(gfx, frame, area, &sight)));
            commands.extend(
                pointed.filter(|_| frame.clicks(gfx.bounds())).map(|it| Command::GoTo(sight.time_of(it))),
            );
            if context.audio.is_playing() {
                self.lens.recentre();
            }
            let (on_timeline, command) = self.lens.show(gfx, frame, desk.timeline, &sight);
            pointed = pointed.or(on_timeline);
            commands.extend(command);
            inspector::draw(gfx, desk.inspector, &sight, self.pointed.is_some());
            let notices = self.reloader.notices();
            commands.extend(self.remarks.show(
                gfx,
                frame,
                desk.remarks,
                &sight,
                self.held.as_ref(),
                &notices,
            ));
            if !desk.remarks.contains(frame.pointer) {
                commands.extend(self.lens.wheel(frame, &context.devices));
            }
        }
        // A pointer that was left lying somewhere does not keep the inspector from the playhead.
        self.is_pointing = frame.pointer_moved || self.is_pointing && !commands::has_key(frame);
        self.pointed = pointed.filter(|_| self.is_pointing);
        commands.extend(commands::show_shortcuts(context, frame, is_taken));
        if self.shows_help {
            commands::draw_help(&mut context.gfx);
            commands = frame.clicks(context.gfx.bounds()).then_some(Command::Help).into_iter().collect();
        }
        commands
    }
}

/// Gives the object under the pointer.
fn draw_stage(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    transport: &mut Transport,
    sight: &Sight,
) -> Option<Subject> {
    let scale = layout::stage_scale(area);
    let pointer = area.contains(frame.pointer).then(|| (frame.pointer - area.point()) / scale);
    let outer = context.gfx.enter_viewport(area, scale);
    let marks = Marks::new(sight, pointer, context.gfx.size());
    transport.draw(context, sight.now, frame.uses_pad, &marks);
    context.gfx.leave_viewport(outer);
    marks.pointed()
}

/// The same frame for a screen that is drawn `zoom` times as large.
fn zoomed(frame: &Frame, zoom: f32) -> Frame {
    Frame { events: frame.events.clone(), navs: Vec::new(), pointer: frame.pointer / zoom, ..*frame }
}

impl Screen for Preview {
    fn title(&self) -> String {
        let chart = self.survey.draft.chart();
        let (objects, state) = (output::count(chart.objects().len(), "object"), self.transport.state());
        let held = if self.held.is_some() { " - last save not shown" } else { "" };
        let (title, difficulty) = (&chart.song.title, self.survey.draft.map.difficulty());
        format!("Preview - {title} [{difficulty}] - {objects} - {state}{held}")
    }

    fn enter(&mut self, context: &mut Context) {
        // The editor beside it needs the disk and the processor more than a scan of the library does.
        context.library.rest(true);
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
            match self.obey(context, command) {
                Transition::Stay => {}
                leaving => return leaving,
            }
        }
        Transition::Stay
    }
}
