//! Takes in what the watcher has seen, and tells of it.

use std::sync::Arc;

use super::survey::Survey;
use super::{Preview, remarks};
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::client::context::Context;
use crate::formats::edits::Edits;
use crate::session::preview::{Changes, Draft, SaveEvent, Watcher};

const SAME_SAVE_SECONDS: f32 = 1.0;

impl Preview {
    pub(super) fn follow_saves(&mut self, context: &mut Context) {
        for news in self.watcher.iter().flat_map(Watcher::news).collect::<Vec<_>>() {
            match news {
                SaveEvent::Saved(draft, changes) => self.take_save(context, draft, changes),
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
                self.announce(format!("Reloaded the {names}"));
                self.news = save.or(self.news.take());
            }
        }
    }

    fn take_save(&mut self, context: &mut Context, saved: Arc<Draft>, changes: Changes) {
        let (shown, mut draft) = (Arc::clone(&self.survey.draft), Arc::clone(&saved));
        if let Ok(editor) = &mut self.editor {
            if !editor.follow(Arc::clone(&saved)) {
                let cause = "another program has saved other edits, and your unsaved ones are still shown";
                let problem = Problem::new(cause, "Ctrl+Z shows the saved ones, and Ctrl+S replaces them");
                context.report(&problem.in_file(saved.map.edits_path()));
            }
            draft = Arc::clone(editor.draft());
        }
        self.held = None;
        let is_own_save =
            self.editor.is_ok() && draft.is_same_save(&shown) && draft.map.edits == shown.map.edits;
        if is_own_save {
            return;
        }
        // The watcher has compared the files, and knows nothing of unsaved edits.
        let is_unedited = [&shown, &draft, &saved].iter().all(|draft| *draft.map.edits == Edits::default());
        let changes = if is_unedited { changes } else { Changes::between(&shown, &draft) };
        let lost = Some(draft.map.lost.len()).filter(|&lost| lost > 0);
        let lost = lost.map_or(String::new(), |lost| format!("; {}", console::count(lost, "lost edit")));
        console::warnings(draft.map.lost_edits());
        self.show(context, Survey::new(draft, changes, self.reloader.song_end));
        self.announce(format!("Saved: {}{lost}", self.survey.changes.summary));
    }

    pub(super) fn show(&mut self, context: &mut Context, survey: Survey) {
        (self.survey, self.pointed) = (survey, None);
        self.lens.survey_again(&self.survey);
        self.transport.change_chart(context, &self.survey);
    }

    pub(super) fn announce(&mut self, news: String) {
        let map = &self.survey.draft.map;
        console::note(escape::terminal(&format!("{}: {news}", map.path())));
        self.news = Some((news, 0.0));
    }
}
