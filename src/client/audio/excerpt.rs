//! The music of song select: a looping excerpt that fades in and out.

use std::time::Duration;

use super::{Audio, Music};
use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::base::time::{SongTime, Span};
use crate::store::map_files::Location;

const FADE_IN: Duration = Duration::from_millis(400);
/// Also how long a choice must stand before it is loaded, so that scrolling through a list loads nothing.
const FADE_OUT: Duration = Duration::from_millis(150);
const END_FADE: Span = Span::from_ms(1000);
/// Where osu! starts a song that names no preview time.
const DEFAULT_START_PERCENT: i64 = 40;

type Loader = Box<dyn FnOnce() -> Task<Result<Music, Problem>>>;

#[derive(Default)]
enum State {
    #[default]
    Quiet,
    Chosen(Loader),
    Leaving(Loader, Instant),
    Loading(Option<Task<Result<Music, Problem>>>),
    Playing {
        from: SongTime,
        end: SongTime,
        is_fading: bool,
    },
}

/// A song that cannot be loaded previews as silence; playing it says why.
#[derive(Default)]
pub(crate) struct Excerpt {
    state: State,
    from: Option<SongTime>,
}

impl Excerpt {
    /// The audio file `name` of a set, which is read in the background.
    pub(crate) fn start(&mut self, set: Location, name: String, from: Option<SongTime>) {
        let load = move || set.clone().when_at_hand(move || Music::load(&set.open()?, &name));
        *self = Self { state: State::Chosen(Box::new(load)), from };
    }

    pub(crate) fn start_loaded(&mut self, song: Music, from: Option<SongTime>) {
        *self = Self { state: State::Chosen(Box::new(|| Task::start("excerpt", || Ok(song)))), from };
    }

    pub(crate) fn stop(&mut self, audio: &mut Audio) {
        self.state = State::Quiet;
        audio.load(Music::silent());
    }

    /// Call it every frame.
    pub(crate) fn update(&mut self, audio: &mut Audio) {
        self.state = match std::mem::take(&mut self.state) {
            State::Chosen(load) => {
                audio.fade(0.0, FADE_OUT);
                State::Leaving(load, Instant::now())
            }
            State::Leaving(load, since) if since.elapsed() >= FADE_OUT => {
                audio.load(Music::silent());
                State::Loading(Some(load()))
            }
            State::Loading(mut loaded) => match Task::finished(&mut loaded).flatten() {
                Some(Ok(song)) if song.end() > SongTime::ZERO + END_FADE => {
                    let end = song.end();
                    let usual = SongTime::ZERO + (end - SongTime::ZERO) * DEFAULT_START_PERCENT / 100;
                    let from = self.from.filter(|from| (SongTime::ZERO..end - END_FADE).contains(from));
                    audio.load(song);
                    begin(audio, from.unwrap_or(usual), end)
                }
                _ => State::Loading(loaded),
            },
            // It also starts over after the device was lost, which pauses.
            State::Playing { from, end, .. } if audio.now() >= end || !audio.is_playing() => {
                begin(audio, from, end)
            }
            State::Playing { from, end, is_fading: false } if audio.now() >= end - END_FADE => {
                audio.fade(0.0, Duration::from_secs_f64(END_FADE.secs_f64()));
                State::Playing { from, end, is_fading: true }
            }
            unchanged => unchanged,
        };
    }
}

fn begin(audio: &mut Audio, from: SongTime, end: SongTime) -> State {
    audio.fade(0.0, Duration::ZERO);
    audio.play(from);
    audio.fade(1.0, FADE_IN);
    State::Playing { from, end, is_fading: false }
}
