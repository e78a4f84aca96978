//! A title card, shown while a map's song and pictures are read.

use std::sync::Arc;

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Fill, TextStyle, vec2};
use crate::client::show::Media;
use crate::client::theme::{ACCENT, INK, MUTED, PANEL_LIGHT, ease_out};
use crate::client::widgets::{Shortcut, heading_style, shortcuts};
use crate::engine::chart::{Chart, Song};
use crate::session::controls::{Key, Pad};
use crate::session::settings::Settings;
use crate::store::map::Map;

type Load = Box<dyn FnOnce(Settings) -> Task<Media>>;
type Next = Box<dyn FnOnce(&mut Context, Media) -> Transition>;

pub(crate) struct Loading {
    chart: Arc<Chart>,
    load: Option<Load>,
    reader: Option<Task<Media>>,
    next: Option<Next>,
    shown_for: f32,
}

impl Loading {
    /// `next` replaces this screen.
    pub fn new(map: Map, next: impl FnOnce(&mut Context, Media) -> Transition + 'static) -> Self {
        let (chart, set) = (Arc::clone(&map.chart), map.files.location.clone());
        Self::with(chart, move |settings| set.when_at_hand(move || Media::load(&map, &settings)), next)
    }

    /// For media that are not a map's own.
    pub fn with(
        chart: Arc<Chart>,
        load: impl FnOnce(Settings) -> Task<Media> + 'static,
        next: impl FnOnce(&mut Context, Media) -> Transition + 'static,
    ) -> Self {
        Self { chart, load: Some(Box::new(load)), reader: None, next: Some(Box::new(next)), shown_for: 0.0 }
    }
}

impl Screen for Loading {
    fn title(&self) -> String {
        "Loading".into()
    }

    fn enter(&mut self, context: &mut Context) {
        self.reader = self.load.take().map(|load| load(context.settings.clone()));
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.shown_for += frame.delta;
        let (gfx, Song { title, artist, .. }) = (&mut context.gfx, &self.chart.song);
        let difficulty = self.chart.difficulty_label();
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

        let cancel = [Shortcut::new((), Key::Escape, Pad::East, "Cancel")];
        if frame.has(Nav::Back) || frame.uses_touch && shortcuts(gfx, frame, &cancel).is_some() {
            return Transition::Pop;
        }
        let Some(media) = Task::finished(&mut self.reader) else { return Transition::Stay };
        let unreadable = || {
            Problem::new("its song or pictures cannot be read", "export the mapset anew")
                .in_file(self.chart.label())
        };
        let media = media.unwrap_or_else(|| Media::silent(Some(unreadable())));
        self.next.take().map_or(Transition::Pop, |next| next(context, media))
    }
}
