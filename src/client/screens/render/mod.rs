//! Makes a video of a play: first all of its sound, and then its frames, drawn off screen by the game's own show.

mod ffmpeg;
mod reel;

use std::io::Write;
use std::ops::Range;
use std::time::{Duration, Instant};

use ffmpeg::Encoder;
pub(crate) use ffmpeg::Video;
use reel::Reel;

use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::client::app::{Screen, Transition};
use crate::client::audio::{Mixdown, Volumes};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Fill, Gfx, Rect, TextStyle, vec2};
use crate::client::show::{Media, Show, Soundtrack};
use crate::client::theme::{ACCENT, INK, MUTED, PANEL, PANEL_LIGHT};
use crate::client::widgets::heading_style;
use crate::engine::replay::Replay;
use crate::session::play::Playback;
use crate::session::settings::Settings;
use crate::store::files::Scratch;

/// The window answers this often.
const SLICE: Duration = Duration::from_millis(250);
const LONGEST: Span = Span::from_ms(6 * 60 * 60_000);

pub(crate) struct Order {
    pub replay: Replay,
    /// Places in the recording.
    pub from: Option<SongTime>,
    pub to: Option<SongTime>,
    pub video: Video,
    /// Hears how many frames are drawn, and of how many.
    pub progress: Box<dyn FnMut(u64, u64)>,
}

enum Pass {
    Sound(Box<Mixdown>),
    Pictures { encoder: Encoder, frames: u64 },
}

struct Render {
    order: Order,
    /// Of the video's size. The show's sprites are in it.
    gfx: Gfx,
    show: Show,
    soundtrack: Soundtrack,
    places: Range<SongTime>,
    reel: Reel,
    pass: Pass,
    sound: Scratch,
}

pub(crate) fn open(context: &mut Context, order: Order, media: Media) -> Transition {
    Render::new(context, order, media)
        .map_or_else(|problem| Transition::Quit(Err(problem)), Transition::replace)
}

impl Render {
    fn new(context: &mut Context, order: Order, media: Media) -> Result<Self, Problem> {
        let (mut playback, song) = (Playback::of(&order.replay), media.song.clone());
        let own = Gfx::new(context.gfx.skin().clone(), order.video.size);
        let of_window = std::mem::replace(&mut context.gfx, own);
        let show = Show::new(context, media, &order.replay.chart, playback.referee());
        let gfx = std::mem::replace(&mut context.gfx, of_window);

        let whole = show.places_of(&order.replay, &mut playback);
        let places = order.from.unwrap_or(whole.start)..order.to.unwrap_or(whole.end);
        if places.is_empty() {
            let cause = format!(
                "there is nothing from {} to {}",
                places.start.editor_form(),
                places.end.editor_form()
            );
            return Err(Problem::new(
                cause,
                format!("give --from before --to; the play ends at {}", whole.end.editor_form()),
            ));
        } else if places.end - places.start > LONGEST {
            return Err(Problem::new(
                "the limit for a video is 6 hours",
                "choose a part with --from and --to",
            ));
        }
        let soundtrack = show.soundtrack(&mut playback);
        let reel = Reel::new(playback, places.start, show.rate, order.video.fps);
        // Whoever has turned the game down still wants a video with sound.
        let mut mixdown = Box::new(Mixdown::new(song, Volumes::of(&Settings::default())));
        mixdown.cue(reel.segment);
        let sound = Scratch::new(&std::env::temp_dir())?;
        Ok(Self { order, gfx, show, soundtrack, places, reel, pass: Pass::Sound(mixdown), sound })
    }

    /// Does one frame of one pass. Gives whether the video is finished.
    fn step(&mut self, context: &mut Context) -> Result<bool, Problem> {
        let (reel, video) = (&mut self.reel, &self.order.video);
        match &mut self.pass {
            Pass::Sound(_) if reel.playback.position() >= self.places.end => {
                self.pass =
                    Pass::Pictures { encoder: Encoder::start(video, self.sound.path())?, frames: reel.frame };
                *reel =
                    Reel::new(Playback::of(&self.order.replay), self.places.start, self.show.rate, video.fps);
            }
            Pass::Sound(mixdown) => {
                self.show.schedule_recording(mixdown.stage(), &reel.playback, &self.soundtrack);
                let bytes = mixdown.mix(reel.sound_frames(Mixdown::SAMPLE_RATE), reel.time());
                self.sound
                    .file()
                    .write_all(&bytes)
                    .map_err(|error| Problem::writing(self.sound.path(), &error))?;
                if reel.turn() {
                    mixdown.cue(reel.segment);
                }
            }
            Pass::Pictures { encoder, frames } if reel.frame == *frames => {
                return encoder.finish().map(|()| true);
            }
            Pass::Pictures { encoder, frames } => {
                std::mem::swap(&mut context.gfx, &mut self.gfx);
                context.gfx.begin(video.size);
                self.show.follow(context, reel.playback.referee(), reel.time(), false);
                std::mem::swap(&mut context.gfx, &mut self.gfx);
                self.show.draw(&mut self.gfx, reel.playback.referee(), reel.time(), &());
                encoder.add(&self.gfx.capture().rgba)?;
                reel.turn();
                (self.order.progress)(reel.frame, *frames);
            }
        }
        Ok(false)
    }

    fn share(&self) -> f32 {
        if let Pass::Pictures { frames, .. } = self.pass {
            self.reel.frame as f32 / frames as f32
        } else {
            0.0
        }
    }

    fn draw(&self, gfx: &mut Gfx) {
        let center = gfx.bounds().center();
        gfx.rect(gfx.bounds(), Fill::vertical(INK, PANEL_LIGHT));
        gfx.text(
            &self.order.replay.chart.label(),
            center - vec2(0.0, 60.0),
            heading_style(44.0).centered().fit(1100.0),
        );
        let bar = Rect::new(center.x - 400.0, center.y, 800.0, 16.0);
        gfx.rounded(bar, 8.0, PANEL);
        gfx.rounded(Rect { w: bar.h + (bar.w - bar.h) * self.share(), ..bar }, 8.0, ACCENT);
        let text = format!("{}  ·  Esc cancels", self.title());
        gfx.text(&text, center + vec2(0.0, 50.0), TextStyle::bold(20.0).color(MUTED).tabular().centered());
    }

    fn cancelled(&self) -> Transition {
        let problem = Problem::new(
            "it was cancelled, so no video is made",
            "leave the window open until it closes itself",
        );
        Transition::Quit(Err(problem.in_file(&self.order.video.file)))
    }
}

impl Screen for Render {
    fn title(&self) -> String {
        match self.pass {
            Pass::Sound(_) => "Rendering the sound".into(),
            Pass::Pictures { .. } => format!("Rendering: {:.0} %", 100.0 * self.share()),
        }
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let start = Instant::now();
        while start.elapsed() < SLICE {
            match self.step(context) {
                Ok(false) => {}
                outcome => return Transition::Quit(outcome.map(drop)),
            }
        }
        self.draw(&mut context.gfx);
        if frame.has(Nav::Back) { self.cancelled() } else { Transition::Stay }
    }

    fn close(&mut self, _context: &mut Context) -> Transition {
        self.cancelled()
    }
}
