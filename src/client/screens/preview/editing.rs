//! Carries out the commands that select, edit and save.

use std::sync::Arc;

use super::Preview;
use super::commands::{EditCommand, Selecting};
use super::survey::Survey;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::context::Context;
use crate::session::preview::Changes;
use crate::session::preview::editor::{Aim, Direction, Editor, Operation, Selection};

impl Preview {
    pub(super) fn edit(&mut self, context: &mut Context, command: EditCommand) {
        let done = match &mut self.editor {
            Ok(editor) => {
                let names: Vec<_> = context.content.environments().iter().map(|it| it.id.as_str()).collect();
                let (selection, playhead) = (&mut self.selection, context.audio.now());
                carry_out(
                    editor,
                    command,
                    Aim { selection, playhead, step: self.lens.step, environments: &names },
                )
            }
            Err(why_not) => Err(why_not.clone()),
        };
        let mut news = match done {
            Ok(news) => news,
            Err(problem) => return context.toasts.problem(&problem),
        };
        if matches!(command, EditCommand::Do(Operation::Environment(_)))
            && context.settings.look.environment().is_some()
        {
            news += "; your own setting is shown";
        }
        // A range that has been used stays as it is while the mapper looks around.
        if let Selection::Growing(from) = self.selection {
            self.selection = Selection::Range(from, context.audio.now());
        }
        self.is_leaving = false;
        self.announce(news);
        let edited = self.editor.as_ref().map(|editor| Arc::clone(editor.draft())).ok();
        if let Some(draft) = edited.filter(|draft| !Arc::ptr_eq(draft, &self.survey.draft)) {
            self.show(context, Survey::new(draft, Changes::default(), self.reloader.song_end));
        }
    }

    pub(super) fn select(&mut self, selecting: Selecting, playhead: SongTime) {
        let objects = self.survey.draft.chart().objects();
        self.selection = match (selecting, std::mem::take(&mut self.selection)) {
            (Selecting::Only(object), _) => Selection::of([object]),
            (Selecting::Toggle(object), mut selection) => {
                selection.toggle(&object);
                selection
            }
            (Selecting::Lane(lane), _) => {
                let here =
                    objects.iter().copied().filter(|object| Selection::Playhead.holds(object, playhead));
                Selection::of(here.filter(|object| object.lane() == Some(lane)))
            }
            (Selecting::RangeEnd, Selection::Growing(from)) => Selection::Range(from, playhead),
            (Selecting::RangeEnd, _) => Selection::Growing(playhead),
            (Selecting::Range(from, to), _) => Selection::Range(from, to),
            (Selecting::All, _) => Selection::Range(self.survey.times.start, self.survey.times.end),
        };
    }

    /// It runs a frame after the edit, whose picture then does not wait for the disk.
    pub(super) fn keep_unsaved(&mut self, context: &mut Context) {
        if let Ok(Err(problem)) = self.editor.as_mut().map(Editor::keep_unsaved) {
            context.report(&problem);
        }
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.editor.as_ref().is_ok_and(|editor| !editor.is_saved())
    }
}

fn carry_out(editor: &mut Editor, command: EditCommand, aim: Aim) -> Result<String, Problem> {
    Ok(match command {
        EditCommand::Do(operation) => return editor.apply(operation, aim),
        EditCommand::History(direction) => match (editor.go(direction), direction) {
            (true, Direction::Back) => "Undone".into(),
            (true, Direction::Forward) => "Done again".into(),
            (false, Direction::Back) => "Nothing to undo".into(),
            (false, Direction::Forward) => "Nothing to redo".into(),
        },
        EditCommand::Save if editor.is_saved() => "The edits are saved already".into(),
        EditCommand::Save => editor.save().map(|()| "Edits saved beside the map".into())?,
    })
}
