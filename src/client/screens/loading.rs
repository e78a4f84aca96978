//! A title card, shown while a map's song and pictures are read.

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Fill, TextStyle, vec2};
use crate::client::show::Media;
use crate::client::theme::{ACCENT, INK, MUTED, PANEL_LIGHT, ease_out};
use crate::client::widgets::heading_style;
use crate::engine::chart::Song;
use crate::store::map::Map;

type Next = Box<dyn FnOnce(&mut Context, Media) -> Transition>;

pub(crate) struct Loading {
    map: Map,
    reader: Option<Task<Media>>,
    next: Option<Next>,
    shown_for: f32,
}

impl Loading {
    /// `next` replaces this screen.
    pub fn new(map: Map, next: impl FnOnce(&mut Context, Media) -> Transition + 'static) -> Self {
        Self { map, reader: None, next: Some(Box::new(next)), shown_for: 0.0 }
    }
}

impl Screen for Loading {
    fn title(&self) -> String {
        "Loading".into()
    }

    fn enter(&mut self, context: &mut Context) {
        let (map, settings) = (self.map.clone(), context.settings.clone());
        self.reader = Some(Task::start("loading", move || Media::load(&map, &settings)));
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.shown_for += frame.delta;
        let (gfx, Song { title, artist, .. }) = (&mut context.gfx, &self.map.chart.song);
        let difficulty = self.map.chart.difficulty_label();
        let center = gfx.bounds().center();
        gfx.rect(gfx.bounds(), Fill::vertical(INK, PANEL_LIGHT));
        gfx.faded(ease_out(self.shown_for, 0.3), |gfx| {
            gfx.text(title, center - vec2(0.0, 50.0), heading_style(56.0).centered().fit(1100.0));
            gfx.text(
                &format!("{artist}  ·  {difficulty}"),
                center + vec2(0.0, 10.0),
                TextStyle::bold(22.0).color(MUTED).centered().fit(1100.0),
            );
            gfx.arc(center + vec2(0.0, 90.0), 20.0, frame.seconds * 7.0, 4.2, 6.0, ACCENT);
        });

        if frame.has(Nav::Back) {
            return Transition::Pop;
        }
        let Some(media) = Task::finished(&mut self.reader) else { return Transition::Stay };
        let unreadable = || {
            Problem::new("its song or pictures cannot be read", "export the mapset anew")
                .in_file(self.map.path())
        };
        let media = media.unwrap_or_else(|| Media::silent(Some(unreadable())));
        self.next.take().map_or(Transition::Pop, |next| next(context, media))
    }
}
