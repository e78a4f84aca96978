//! Takes in what the watcher has seen, and tells of it.

use super::survey::Survey;
use super::{Preview, remarks};
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::client::context::Context;
use crate::session::preview::{SaveEvent, Watcher};
use crate::store::map::Map;

const SAME_SAVE_SECONDS: f32 = 1.0;

impl Preview {
    pub(super) fn follow_saves(&mut self, context: &mut Context) {
        for news in self.watcher.iter().flat_map(Watcher::news).collect::<Vec<_>>() {
            match news {
                SaveEvent::Saved(draft, changes) => {
                    self.announce(&draft.map, format!("Saved: {}", changes.summary));
                    self.survey = Survey::new(draft, changes, self.reloader.song_end);
                    (self.held, self.pointed) = (None, None);
                    self.lens.survey_again(&self.survey);
                    self.transport.change_chart(context, &self.survey);
                }
                SaveEvent::Held(held) => {
                    let file = self.survey.draft.map.path();
                    for remark in held.remarks.iter().take(remarks::MOST_PRINTED) {
                        let problem = Problem::new(&remark.cause, &remark.fix).in_file(&file);
                        console::warning(&Problem { line: remark.line, ..problem });
                    }
                    console::note(escape::terminal(&format!("{file}: keeping the last good chart")));
                    self.held = Some(held);
                }
                SaveEvent::Restored => self.held = None,
                SaveEvent::Stale(stale) => self.reloader.want(stale),
            }
        }
        let map = self.survey.draft.map.clone();
        if let Some(parts) = self.reloader.poll(&map, &context.settings) {
            let names = parts.names();
            self.transport.change_media(context, parts, &map.chart);
            if let Some(names) = names {
                self.survey.reach_to(self.reloader.song_end);
                self.lens.survey_again(&self.survey);
                // A save and the media that it brings along are one piece of news.
                let save = self.news.take().filter(|(_, age)| *age < SAME_SAVE_SECONDS);
                self.announce(&map, format!("Reloaded the {names}"));
                self.news = save.or(self.news.take());
            }
        }
    }

    fn announce(&mut self, map: &Map, news: String) {
        console::note(escape::terminal(&format!("{}: {news}", map.path())));
        self.news = Some((news, 0.0));
    }
}
