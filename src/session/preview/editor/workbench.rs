//! The edits while one operation changes them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Aim, Direction, Operation};
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Kind, Object, Variant};
use crate::formats::convert::Basis;
use crate::formats::edits::{BossEdit, Edits, ObjectEdit, Stretch};
use crate::session::preview::Draft;

pub(super) struct Workbench<'a> {
    pub basis: &'a Basis,
    pub chart: &'a Chart,
    /// As the operation found them, and before bosses take theirs over.
    pub objects: Vec<Object>,
    pub aim: Aim<'a>,
    pub bosses: Vec<BossEdit>,
    /// A fight that the new chart has to have.
    pub fight: Option<Stretch>,
    by_time: BTreeMap<SongTime, Arc<ObjectEdit>>,
    environment: Option<String>,
}

impl<'a> Workbench<'a> {
    pub fn new(basis: &'a Basis, draft: &'a Draft, aim: Aim<'a>) -> Self {
        let Edits { environment, bosses, objects } = Edits::clone(&draft.map.edits);
        let by_time = objects.into_iter().map(|edit| (edit.time, edit)).collect();
        let (chart, objects) = (draft.chart(), basis.objects(&draft.map.edits));
        Self { basis, chart, objects, aim, bosses, fight: None, by_time, environment }
    }

    pub fn finish(mut self) -> (Edits, Option<Stretch>) {
        self.bosses.sort_by_key(|edit| edit.was);
        let objects = self.by_time.into_values().collect();
        (Edits { environment: self.environment, bosses: self.bosses, objects }, self.fight)
    }

    pub fn carry_out(&mut self, operation: Operation) -> Result<String, Problem> {
        let lost_before = self.lost().len();
        let done = match operation {
            Operation::Flip => self.flip(),
            Operation::Kind(direction) => self.change_kind(direction),
            Operation::Size(direction) => self.change_size(direction),
            Operation::Remove => self.remove(),
            Operation::Add(lane) => self.add(lane),
            Operation::Figure(direction) => self.change_figure(direction),
            Operation::MoveBoss => self.move_boss(),
            Operation::Environment(direction) => Ok(self.change_environment(direction)),
            Operation::TakeBack => return self.take_back(),
            Operation::Refit => return self.refit(),
        }?;
        Ok(match lost_before - self.lost().len() {
            0 => done,
            replaced => format!("{done}, in place of {}", count(replaced, "lost edit")),
        })
    }

    /// Puts these objects at `time`, and keeps them there whatever the converter comes to choose.
    pub fn pin(&mut self, time: SongTime, now: Vec<Object>) {
        self.by_time.insert(time, Arc::new(self.basis.edit(time, tidied(now))));
    }

    /// Likewise, but what the converter has there anyway is no edit.
    pub fn put(&mut self, time: SongTime, now: Vec<Object>) {
        self.pin(time, now);
        if self.by_time[&time].now == tidied(self.basis.objects_at(time)) {
            self.by_time.remove(&time);
        }
    }

    fn lost(&self) -> Vec<Arc<ObjectEdit>> {
        self.by_time.values().filter(|edit| self.basis.loss_of(edit).is_some()).cloned().collect()
    }

    fn change_environment(&mut self, direction: Direction) -> String {
        let choices: Vec<_> =
            [None].into_iter().chain(self.aim.environments.iter().copied().map(Some)).collect();
        let place = choices.iter().position(|&name| name == self.environment.as_deref()).unwrap_or(0);
        self.environment = choices[direction.turn(place, choices.len())].map(String::from);
        format!("Environment: {}", self.environment.as_deref().unwrap_or("by the tempo"))
    }

    fn take_back(&mut self) -> Result<String, Problem> {
        let (selection, playhead) = (&*self.aim.selection, self.aim.playhead);
        let of_objects = self.by_time.extract_if(.., |&time, _| selection.holds_time(time, playhead)).count();
        let is_meant = |edit: &mut BossEdit| {
            let is_inside = of_objects == 0 && (edit.now.time..edit.now.end).contains(&playhead);
            is_inside || [edit.was, edit.now].iter().any(|fight| selection.holds_time(fight.time, playhead))
        };
        match of_objects + self.bosses.extract_if(.., is_meant).count() {
            0 => {
                Err(Problem::new("there is no edit here to take back", "go to one with J, or select a range"))
            }
            edits => Ok(format!("Took back {}", count(edits, "edit"))),
        }
    }

    fn refit(&mut self) -> Result<String, Problem> {
        let (mut moved, lost) = (self.refit_bosses(), self.lost());
        lost.iter().for_each(|edit| _ = self.by_time.remove(&edit.time));
        let is_free = |by_time: &BTreeMap<_, _>, time| !by_time.contains_key(&time);
        for (index, edit) in lost.iter().enumerate() {
            // A place is kept for each that is still to come, in case it has to stay.
            let is_kept = |time| lost[index + 1..].binary_search_by_key(&time, |edit| edit.time).is_ok();
            let fitted =
                self.basis.refitted(edit).filter(|it| is_free(&self.by_time, it.time) && !is_kept(it.time));
            moved += usize::from(fitted.is_some());
            let edit = fitted.map_or_else(|| Arc::clone(edit), Arc::new);
            self.by_time.insert(edit.time, edit);
        }
        match moved {
            0 => Err(Problem::new(
                "no lost edit has a place near it that fits",
                "go to one with P; X takes it back",
            )),
            _ => Ok(format!("Moved {} to the nearest place", count(moved, "lost edit"))),
        }
    }
}

/// In the converters' order. Two minions at once are dual orbs, and an orb alone is a large minion.
fn tidied(mut objects: Vec<Object>) -> Vec<Object> {
    let is_dual = objects.iter().filter(|object| matches!(object.kind, Kind::Minion { .. })).count() > 1;
    for object in &mut objects {
        if let Kind::Minion { variant, .. } = &mut object.kind {
            *variant = match *variant {
                _ if is_dual => Variant::Orb,
                Variant::Orb => Variant::Large,
                other => other,
            };
        }
    }
    objects.sort_by_key(|object| (object.is_pickup(), object.lane()));
    objects
}
