//! The room's song on this computer: found in the library or fetched from the host, and then loaded.

use std::sync::{Arc, Weak};

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::audio::Excerpt;
use crate::client::context::Context;
use crate::client::show::Media;
use crate::engine::rating::stars_at;
use crate::formats::convert::Converter;
use crate::race::course::Course;
use crate::race::protocol::SongState;
use crate::race::visit::Visit;
use crate::store::library::{Catalog, Entry, import_received};
use crate::store::map::Map;
use crate::store::scores::map_key;

#[derive(Default)]
pub(super) struct RoomSong {
    pub course: Option<Arc<Course>>,
    /// At its rate.
    pub stars: f64,
    /// At its rate.
    pub length: SongTime,
    pub map: Option<(Map, Entry)>,
    /// What was picked here last, which need not be in the library.
    pub hosted: Option<Map>,
    /// Nobody is ready before it is loaded, so that the countdown waits for no disk.
    pub media: Option<Media>,
    searched: Weak<Catalog>,
    finding: Option<Task<Result<Map, Problem>>>,
    loading: Option<Task<Media>>,
    preview: Excerpt,
}

impl RoomSong {
    pub fn follow(&mut self, context: &mut Context, visit: &Visit) {
        let course = visit.guest().course.clone();
        if course.as_ref().map(Arc::as_ptr) != self.course.as_ref().map(Arc::as_ptr) {
            self.preview.stop(&mut context.audio);
            *self = Self { course, hosted: self.hosted.take(), ..Self::default() };
            if let Some(course) = &self.course {
                let (chart, rate) = (&course.chart, course.terms.rules("").steady_rate());
                self.stars = stars_at(chart, rate);
                self.length =
                    SongTime::from_secs_f64((chart.end() - chart.start()).secs_f64() / rate.factor());
            }
        }
        let Some(course) = self.course.clone() else { return };
        if self.map.is_none() {
            self.find(context, visit, &course);
        }
        self.load(context, visit);
        self.preview.update(&mut context.audio);
    }

    /// The library is searched again when it changes, so a song can also be dropped onto the window.
    fn find(&mut self, context: &mut Context, visit: &Visit, course: &Arc<Course>) {
        let received = visit.guest().take_song();
        if let Some(archive) = received {
            let (home, song) = (context.home.clone(), course.chart.song.clone());
            self.finding =
                Some(Task::start("race song", move || import_received(&home, &archive.contents(), &song)));
        }
        let hosted = self.hosted.clone().filter(|map| map.chart.song == course.chart.song);
        match hosted.map(|map| Some(Ok(map))).or_else(|| Task::finished(&mut self.finding)) {
            Some(Some(Ok(map))) => {
                if visit.guest().status().song == SongState::Fetching {
                    context.library.scan();
                }
                visit.guest().set_song(SongState::Has);
                let entry = Entry::of(&map);
                (self.map, self.media) = (Some((map, entry)), None);
            }
            Some(failure) => {
                failure.and_then(Result::err).iter().for_each(|problem| context.report(problem));
                visit.guest().set_song(SongState::Lacks);
            }
            None if self.finding.is_none()
                && !self.searched.ptr_eq(&Arc::downgrade(context.library.catalog())) =>
            {
                let entry =
                    context.library.find(&map_key(&course.chart)).filter(|entry| entry.has_audio).cloned();
                self.searched = Arc::downgrade(context.library.catalog());
                self.finding =
                    entry.map(|entry| Task::start("race song", move || entry.load(Converter::NEWEST)));
                if self.finding.is_none() && visit.guest().status().song == SongState::Looking {
                    visit.guest().set_song(SongState::Lacks);
                }
            }
            None => {}
        }
    }

    fn load(&mut self, context: &Context, visit: &Visit) {
        if let Some(media) = Task::finished(&mut self.loading) {
            let media = media.unwrap_or_else(|| Media::silent(None));
            let song = media.song.clone();
            self.preview.start_loaded(song, self.map.as_ref().map(|(_, entry)| entry.preview));
            self.media = Some(media);
        }
        match &self.map {
            Some((map, _)) if self.media.is_none() && self.loading.is_none() => {
                let (map, settings) = (map.clone(), context.settings.clone());
                self.loading =
                    Some(map.files.location.clone().when_at_hand(move || Media::load(&map, &settings)));
            }
            Some(_) => {}
            None => {
                self.media = (visit.guest().status().song == SongState::Silent).then(|| Media::silent(None))
            }
        }
    }

    /// For a race, after which it is loaded again.
    pub fn take_media(&mut self, context: &mut Context) -> Media {
        self.preview.stop(&mut context.audio);
        self.media.take().unwrap_or_else(|| Media::silent(None))
    }
}
