//! Loads the song, its waveform, the pictures and the hit sounds again, off the main thread.

use super::survey::Levels;
use crate::base::background::Task;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::client::audio::Music;
use crate::client::show::{Media, Parts};
use crate::session::preview::{Remark, Stale};
use crate::session::settings::Settings;
use crate::store::map::Map;

const PEAK_STEP: Span = Span::from_ms(4);

#[derive(Default)]
pub(super) struct Reloader {
    /// Saves that come during a load wait here, so that one load runs at a time.
    stale: Stale,
    loading: Option<Task<Parts>>,
    pub song_end: SongTime,
    /// A song whose waveform is still to be drawn.
    unmeasured: Option<Music>,
    measuring: Option<Task<Levels>>,
    pub peaks: Levels,
    song_problem: Option<Remark>,
    sample_problem: Option<Remark>,
    picture_warnings: Vec<Remark>,
}

impl Reloader {
    /// Takes the problems out of `media`: here they are listed for as long as they hold.
    pub fn new(media: &mut Media) -> Self {
        let mut reloader = Self::default();
        reloader.note_song(media.notice.take().as_ref().map_or(Ok(&media.song), Err));
        reloader.note_pictures(&media.footage.warnings);
        reloader.note_samples(media.own_sounds.problem.take().as_ref());
        media.footage.skipped.clear();
        reloader
    }

    pub fn want(&mut self, stale: Stale) {
        self.stale |= stale;
    }

    /// Gives what has been loaded since the last call.
    pub fn poll(&mut self, map: &Map, settings: &Settings) -> Option<Parts> {
        let loaded = Task::finished(&mut self.loading).flatten();
        if let Some(parts) = &loaded {
            parts.song.iter().for_each(|song| self.note_song(song.as_ref()));
            parts.footage.iter().for_each(|footage| self.note_pictures(&footage.warnings));
            parts.own_sounds.iter().for_each(|sounds| self.note_samples(sounds.problem.as_ref()));
        }
        if self.loading.is_none() && self.stale != Stale::default() {
            let (stale, mut map, settings) = (std::mem::take(&mut self.stale), map.clone(), settings.clone());
            self.loading = Some(Task::start("reloading", move || {
                // A set remembers the names that it has seen, and would miss a new file.
                map.files = map.files.location.open().unwrap_or(map.files);
                Parts::load(&map, &settings, stale)
            }));
        }
        if let Some(peaks) = Task::finished(&mut self.measuring) {
            self.peaks = peaks.unwrap_or_default();
        }
        if let Some(song) = self.unmeasured.take_if(|_| self.measuring.is_none()) {
            self.measuring = Some(Task::start("waveform", move || waveform(&song)));
        }
        loaded
    }

    /// What is wrong with the media.
    pub fn notices(&self) -> Vec<&Remark> {
        self.song_problem.iter().chain(&self.sample_problem).chain(&self.picture_warnings).collect()
    }

    fn note_song(&mut self, song: Result<&Music, &Problem>) {
        self.song_problem = song.err().map(|problem| {
            console::warning(problem);
            let file = problem.file.as_deref().map(without_folders).unwrap_or_default();
            Remark { cause: format!("\"{file}\": {}", problem.cause), ..problem.clone().into() }
        });
        let song = song.map_or_else(|_| Music::silent(), Music::clone);
        (self.song_end, self.unmeasured) = (song.end(), Some(song));
    }

    fn note_samples(&mut self, problem: Option<&Problem>) {
        self.sample_problem = problem.inspect(|problem| console::warning(problem)).cloned().map(Remark::from);
    }

    fn note_pictures(&mut self, warnings: &[String]) {
        let remark = |warning: &String| {
            let (place, cause) = warning.split_once(": ").unwrap_or(("", warning));
            let cause = format!("in {}: {cause}", without_folders(place));
            Remark::from(Problem::new(cause, "correct the line, or add the file; the rest is shown"))
        };
        self.picture_warnings = warnings.iter().map(remark).collect();
    }
}

/// The loudest moment is 1.
fn waveform(song: &Music) -> Levels {
    let mut values = song.peaks(PEAK_STEP);
    let loudest = values.iter().copied().fold(f32::EPSILON, f32::max);
    values.iter_mut().for_each(|value| *value /= loudest);
    Levels { start: SongTime::ZERO, step: PEAK_STEP, values }
}

fn without_folders(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
