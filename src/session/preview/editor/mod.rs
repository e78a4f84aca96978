//! Edits a map's chart: the history of the edits, and keeping them.

mod bosses;
mod figures;
mod objects;
mod selection;
#[cfg(test)]
mod tests;
mod workbench;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use selection::Selection;
use workbench::Workbench;

use super::Draft;
use super::grid::Step;
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::engine::chart::Lane;
use crate::formats::convert::Basis;
use crate::formats::edits::{Edits, Stretch};
use crate::store::edit_files::{self, Unsaved};
use crate::store::home::Home;
use crate::store::map_files::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Back,
}

impl Direction {
    /// The place next to `place` in a ring of `length`.
    const fn turn(self, place: usize, length: usize) -> usize {
        (place + if matches!(self, Self::Forward) { 1 } else { length - 1 }) % length
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Flip,
    Kind(Direction),
    /// A minion's size, or the length of what lasts.
    Size(Direction),
    Remove,
    Add(Lane),
    Figure(Direction),
    MoveBoss,
    Environment(Direction),
    /// Leaves the selection to the converter again.
    TakeBack,
    /// Moves lost edits to the nearest places that fit.
    Refit,
}

/// What an operation is done to.
pub(crate) struct Aim<'a> {
    pub selection: &'a mut Selection,
    pub playhead: SongTime,
    pub step: Step,
    /// The names to choose from.
    pub environments: &'a [&'a str],
}

pub(crate) struct Editor {
    /// The latest save of the map, with the edits that are saved beside it.
    source: Arc<Draft>,
    /// Made at the first edit after each save, so that a save does not wait for it.
    basis: OnceCell<Basis>,
    /// The source with the present edits.
    draft: Arc<Draft>,
    saved: Arc<Edits>,
    earlier: Vec<Arc<Edits>>,
    undone: Vec<Arc<Edits>>,
    /// Where unsaved edits were last kept, and which.
    kept: (Unsaved, Option<Arc<Edits>>),
    home: Home,
}

impl Editor {
    /// Gives the reason, for a map that cannot be edited.
    pub fn open(source: Arc<Draft>, home: &Home) -> Result<Self, Problem> {
        let refuse = |cause, fix| Err(Problem::new(cause, fix));
        let map = &source.map;
        if source.beatmap().is_none() {
            return refuse("only the chart of a .osu file is edited here", "change this file itself");
        } else if !matches!(map.files.location, Location::Folder(_)) {
            let fix =
                "unpack the set into a folder, and preview that; in osu!lazer, choose File > Edit externally";
            return refuse("edits are kept beside the .osu file, and this one is not in a folder", fix);
        } else if map.chart.level.is_some() {
            return refuse("a level is made from the map anew, and takes no edits", "leave out --level");
        }
        Ok(Self {
            basis: OnceCell::new(),
            draft: Arc::clone(&source),
            saved: Arc::clone(&map.edits),
            earlier: Vec::new(),
            undone: Vec::new(),
            kept: (Unsaved::of(map, home), None),
            home: home.clone(),
            source,
        })
    }

    /// Takes up what an earlier preview left unsaved, as a step that can be undone. Gives whether there was any.
    pub fn recover(&mut self) -> Result<bool, Problem> {
        self.kept.1 = self.kept.0.read()?.map(Arc::new);
        let left = self.kept.1.clone().filter(|edits| *edits != self.saved);
        Ok(left.map(|edits| self.step_to(self.drafted(&edits))).is_some())
    }

    pub fn draft(&self) -> &Arc<Draft> {
        &self.draft
    }

    fn edits(&self) -> &Arc<Edits> {
        &self.draft.map.edits
    }

    pub fn is_saved(&self) -> bool {
        *self.edits() == self.saved
    }

    fn basis(&self) -> &Basis {
        let (map, beatmap) = (&self.source.map, self.source.beatmap().expect("only a beatmap is opened"));
        self.basis.get_or_init(|| map.converter.basis(beatmap))
    }

    fn drafted(&self, edits: &Edits) -> Arc<Draft> {
        if *edits == *self.source.map.edits {
            return Arc::clone(&self.source);
        }
        Arc::new(
            self.source.of_map(self.source.map.clone().with_edits(edits.clone(), self.basis().edited(edits))),
        )
    }

    fn step_to(&mut self, draft: Arc<Draft>) {
        self.earlier.push(Arc::clone(self.edits()));
        self.undone.clear();
        self.draft = draft;
    }

    /// Gives what was done, in words, or why nothing was.
    pub fn apply(&mut self, operation: Operation, aim: Aim) -> Result<String, Problem> {
        let mut bench = Workbench::new(self.basis(), &self.draft, aim);
        let done = bench.carry_out(operation)?;
        let (edits, fight) = bench.finish();
        let draft = self.drafted(&edits);
        if fight.is_some_and(|fight| !draft.chart().bosses.iter().any(|boss| Stretch::from(boss) == fight)) {
            let cause = "a fight takes 2 seconds, two presses, and a second between it and other kiai";
            return Err(Problem::new(cause, "choose another place, or select a longer range"));
        }
        let effect = effect(operation, &self.draft, &draft);
        if draft.map.edits != *self.edits() {
            self.step_to(draft);
        }
        Ok(done + &effect)
    }

    /// Undoes a step, or does an undone one again. Gives whether there was one.
    pub fn go(&mut self, direction: Direction) -> bool {
        let (from, to) = match direction {
            Direction::Back => (&mut self.earlier, &mut self.undone),
            Direction::Forward => (&mut self.undone, &mut self.earlier),
        };
        let Some(edits) = from.pop() else { return false };
        to.push(Arc::clone(&self.draft.map.edits));
        self.draft = self.drafted(&edits);
        true
    }

    /// Takes a save of the map or of its edits. Where another program has saved edits and there are unsaved ones here,
    /// these stay, those become the step before, and it gives false.
    pub fn follow(&mut self, source: Arc<Draft>) -> bool {
        let (own, was_saved) = (Arc::clone(self.edits()), self.is_saved());
        // What is read may still be from before our own latest save.
        let is_news = source.map.edits != self.source.map.edits && source.map.edits != self.saved;
        (self.source, self.basis) = (source, OnceCell::new());
        if is_news {
            self.saved = Arc::clone(&self.source.map.edits);
        }
        if is_news && was_saved {
            self.step_to(Arc::clone(&self.source));
            return true;
        }
        self.earlier.extend(is_news.then(|| Arc::clone(&self.saved)));
        self.draft = self.drafted(&own);
        !is_news
    }

    pub fn save(&mut self) -> Result<(), Problem> {
        edit_files::save(&self.source.map, self.edits())?;
        self.saved = Arc::clone(self.edits());
        self.keep_unsaved()
    }

    /// Writes the unsaved edits to the data folder, if they have changed. A failure is given once.
    pub fn keep_unsaved(&mut self) -> Result<(), Problem> {
        let wanted =
            (Unsaved::of(&self.source.map, &self.home), (!self.is_saved()).then(|| Arc::clone(self.edits())));
        if wanted == self.kept {
            return Ok(());
        }
        let (old, _) = std::mem::replace(&mut self.kept, wanted);
        self.kept.0.write(self.kept.1.as_deref())?;
        if old == self.kept.0 { Ok(()) } else { old.write(None) }
    }
}

/// What the mapper may not see at once, to follow the words for what was done.
fn effect(operation: Operation, old: &Draft, new: &Draft) -> String {
    let is_hidden = matches!(operation, Operation::Kind(_) | Operation::Size(_));
    match new.breaches.len().checked_sub(old.breaches.len()) {
        _ if is_hidden && old.chart().objects() == new.chart().objects() => {
            ", which a fight does not show".into()
        }
        Some(more @ 1..) => format!("; {}", count(more, "new fair-play problem")),
        None if new.breaches.is_empty() => "; fair again".into(),
        _ => String::new(),
    }
}
