//! Shows an avatar, a skin or an environment that is being made.

use super::Preview;
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::client::context::Context;
use crate::session::preview::ContentWatcher;
use crate::store::content::{OwnContent, OwnFolder};

pub(super) struct FollowedContent {
    watcher: ContentWatcher,
    /// For each folder, why its latest save is not shown.
    faults: Vec<Option<Problem>>,
}

impl FollowedContent {
    pub fn start(folders: &[OwnFolder]) -> Option<Self> {
        let start =
            || Self { watcher: ContentWatcher::start(folders.into()), faults: vec![None; folders.len()] };
        (!folders.is_empty()).then(start)
    }
}

impl Preview {
    pub(super) fn follow_content(&mut self, context: &mut Context) {
        let Some(followed) = &mut self.content else { return };
        for (place, content) in followed.watcher.news() {
            followed.faults[place] =
                content.as_ref().err().inspect(|problem| context.report(problem)).cloned();
            let Ok(content) = content else { continue };
            content.warnings().iter().for_each(|warning| context.report(warning));
            match content {
                OwnContent::Avatar(avatar) => context.overrides.avatar = Some(avatar),
                OwnContent::Skin(skin) => context.gfx.set_skin(skin),
                OwnContent::Environment(environment) => context.overrides.environment = Some(environment),
            }
            self.transport.change_chart(context, &self.survey);
            let folder = &self.setting.folders[place];
            let news = format!("Loaded the {}", folder.kind.noun());
            console::note(escape::terminal(&format!("{}: {news}", folder.path.display())));
            self.news = Some((news, 0.0));
        }
    }

    pub(super) fn content_fault(&self) -> Option<&Problem> {
        self.content.as_ref()?.faults.iter().flatten().next()
    }
}
