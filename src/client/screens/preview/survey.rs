//! What the panels show: the facts of one save, and those of one frame.

use std::ops::Range;
use std::sync::Arc;

use crate::base::time::{SongTime, Span};
use crate::engine::rating;
use crate::session::preview::editor::Selection;
use crate::session::preview::words::Subject;
use crate::session::preview::{Changes, Draft};

/// There is this much to see before the first object and after the last.
const MARGIN: Span = Span::from_ms(2000);
const DIFFICULTY_STEP: Span = Span::from_ms(125);
const MOST_DIFFICULTY_STEPS: i64 = 100_000;

/// Values at even steps of time.
#[derive(Debug, Default)]
pub(super) struct Levels {
    pub start: SongTime,
    pub step: Span,
    pub values: Vec<f32>,
}

impl Levels {
    /// The highest value that `times` touches.
    pub fn peak(&self, times: Range<SongTime>) -> Option<f32> {
        let index = |time: SongTime| (time - self.start).micros().div_euclid(self.step.micros().max(1));
        let first = usize::try_from(index(times.start)).ok()?;
        let count = (index(times.end) - index(times.start)).max(1) as usize;
        self.values.get(first..)?.iter().take(count).copied().reduce(f32::max)
    }
}

pub(super) struct Survey {
    pub draft: Arc<Draft>,
    pub changes: Changes,
    /// Where the playhead can go.
    pub times: Range<SongTime>,
    /// In stars.
    pub difficulty: Levels,
    pub hardest: f32,
    pub kiai: Vec<Range<SongTime>>,
    pub problem_times: Vec<SongTime>,
    pub edit_times: Vec<SongTime>,
}

impl Survey {
    pub fn new(draft: Arc<Draft>, changes: Changes, song_end: SongTime) -> Self {
        let chart = draft.chart();
        let start = (chart.start() - MARGIN).min(SongTime::ZERO);
        let edit_times = draft.edit_times();
        let end = changes
            .times
            .last()
            .into_iter()
            .chain(edit_times.last())
            .fold(chart.end(), |end, &last| end.max(last))
            + MARGIN;
        let step = DIFFICULTY_STEP.max((end - start) / MOST_DIFFICULTY_STEPS);
        let steps = (end - start).micros() / step.micros();
        let values = rating::curve(chart, start, start + step * steps, steps as usize);
        Self {
            hardest: values.iter().copied().fold(1.0, f32::max),
            difficulty: Levels { start, step, values },
            kiai: draft.kiai().collect(),
            problem_times: draft.problem_times(),
            edit_times,
            times: start..end.max(song_end),
            draft,
            changes,
        }
    }

    pub fn reach_to(&mut self, song_end: SongTime) {
        self.times.end = self.times.end.max(song_end);
    }
}

pub(super) struct Sight<'a> {
    pub survey: &'a Survey,
    pub now: SongTime,
    /// What the inspector tells of.
    pub subject: Option<Subject>,
    pub looped: Option<Range<SongTime>>,
    pub peaks: &'a Levels,
    pub selection: &'a Selection,
    /// Whether the panels are out: the mapper is not playing.
    pub shows_panels: bool,
}

impl Sight<'_> {
    pub fn draft(&self) -> &Draft {
        &self.survey.draft
    }

    pub fn time_of(&self, subject: Subject) -> SongTime {
        subject.time(&self.survey.draft, &self.survey.changes)
    }

    pub fn subject_source(&self) -> Option<usize> {
        self.subject?.source(self.draft())
    }

    /// Whether the mapper has chosen the chart's `object`. What is merely at the playhead is not marked.
    pub fn is_selected(&self, object: usize) -> bool {
        *self.selection != Selection::Playhead
            && self.selection.holds(&self.draft().chart().objects()[object], self.now)
    }

    /// Whether the chart's `object` is the subject, or was made by it.
    pub fn is_lit(&self, object: usize) -> bool {
        match self.subject {
            Some(Subject::Source(source)) => self.draft().source_of(object) == Some(source),
            subject => subject == Some(Subject::Object(object)),
        }
    }
}
