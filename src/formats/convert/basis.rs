//! A conversion that is stopped before its last pass, so that a mapper's edits can go in.

use super::reason::Reason;
use super::{Converter, Explained, Placed, bosses, empty_chart, sort, staged};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Level, Object};
use crate::formats::edits::{BossEdit, Edits, Lost, ObjectEdit, Place, Stretch};
use crate::formats::osu::beatmap::{Beatmap, Interval};

/// The editor rounds to whole milliseconds either way.
const ROUNDING: Span = Span::from_ms(2);

#[derive(Clone, Debug)]
pub(crate) struct Basis {
    song: Chart,
    /// Sorted, and as they are before bosses take theirs over.
    placed: Vec<Placed>,
    kiai: Vec<Interval>,
    added_kiai: Vec<Interval>,
    fights: Vec<Stretch>,
    level: Option<Level>,
}

/// A basis with the edits in that still have their place.
pub(super) struct Applied {
    pub placed: Vec<Placed>,
    pub kiai: Vec<Interval>,
    /// How that differs from the map's own.
    pub added_kiai: Vec<Interval>,
    pub removed_kiai: Vec<Interval>,
    pub lost: Vec<Lost>,
}

/// Whether it stands for a note of the map, and is not among the hazards and pickups that a converter adds.
fn is_note(object: &Object) -> bool {
    object.is_target() || matches!(object.kind, Kind::MiniBoss { .. })
}

fn end_of_notes(objects: &[Object]) -> Option<SongTime> {
    objects.iter().filter(|object| is_note(object)).map(Object::end).max()
}

impl Converter {
    pub(crate) fn basis(self, map: &Beatmap) -> Basis {
        let map = &*self.reading(map);
        let song = empty_chart(map, self);
        let plan = self.plan(map, &song);
        let (kiai, mut unedited) = (bosses::sections(map, &plan.added_kiai), song.clone());
        bosses::stage(&kiai, &mut plan.placed.clone(), &mut unedited);
        let fights = unedited.bosses.iter().map(Stretch::from).collect();
        Basis { song, placed: plan.placed, kiai, added_kiai: plan.added_kiai, fights, level: plan.level }
    }
}

impl Basis {
    /// A level is made from the map anew, so of the edits it takes only the environment.
    pub fn edited(&self, edits: &Edits) -> (Explained, Vec<Lost>) {
        let (Applied { placed, kiai, lost, .. }, mut song) = (self.applied(edits), self.song.clone());
        song.song.source_hash = edits.source_hash(&song.song.source_hash);
        song.environment = edits.environment.clone().or(song.environment);
        let (chart, placed) = staged(&kiai, placed, song, self.level);
        (Explained { chart, origins: placed.iter().map(|placed| placed.origin).collect() }, lost)
    }

    /// The converter's own objects at `time`.
    pub fn objects_at(&self, time: SongTime) -> Vec<Object> {
        let later = &self.placed[self.placed.partition_point(|placed| placed.object.time < time)..];
        later.iter().map(|placed| placed.object).take_while(|object| object.time == time).collect()
    }

    fn beat_at(&self, time: SongTime) -> SongTime {
        let (tempo, from) = (self.song.timing_at(time + ROUNDING), time + ROUNDING);
        let beats = (from - tempo.time).micros().div_euclid(tempo.beat().micros());
        SongTime::from_ms((tempo.time + tempo.beat() * beats).ms())
    }

    /// Why the edit has lost its place, if it has.
    pub fn loss_of(&self, edit: &ObjectEdit) -> Option<&'static str> {
        let is_off_beat = |beat: SongTime| (beat - self.beat_at(edit.time)).abs() > ROUNDING;
        match (end_of_notes(&edit.was), end_of_notes(&self.objects_at(edit.time))) {
            (Some(_), None) => Some("the map no longer gives a note at that time"),
            (None, Some(_)) => Some("the map now gives a note of its own at that time"),
            (Some(then), Some(now)) => {
                (then != now).then_some("the note at that time now has another length")
            }
            (None, None) => edit.beat.is_some_and(is_off_beat).then_some("the beat has moved"),
        }
    }

    pub(super) fn applied(&self, edits: &Edits) -> Applied {
        let mut applied = Applied {
            placed: self.placed.clone(),
            kiai: self.kiai.clone(),
            added_kiai: self.added_kiai.clone(),
            removed_kiai: Vec::new(),
            lost: Vec::new(),
        };
        if self.level.is_none() {
            self.replace_objects(edits, &mut applied);
            self.move_fights(edits, &mut applied);
            applied.lost.sort_by_key(|lost| lost.place.time());
        }
        applied
    }

    fn replace_objects(&self, edits: &Edits, applied: &mut Applied) {
        let (mut times, mut added) = (Vec::new(), Vec::new());
        for edit in &edits.objects {
            if let Some(why) = self.loss_of(edit) {
                applied.lost.push(Lost { place: Place::Objects(edit.time), why });
                continue;
            }
            let begun = &self.placed[..self.placed.partition_point(|placed| placed.object.time <= edit.time)];
            let line = begun.last().or(self.placed.first()).map_or(0, |placed| placed.origin.line);
            added.extend(edit.now.iter().map(|it| Placed::new(it.time, it.kind, line, Reason::Edited)));
            times.push(edit.time);
        }
        sort(&mut added);
        applied.placed.retain(|placed| times.binary_search(&placed.object.time).is_err());
        applied.placed.extend(added);
        applied.placed.sort_by_key(|placed| placed.object.time);
    }

    fn move_fights(&self, edits: &Edits, applied: &mut Applied) {
        let (moved, lost): (Vec<&BossEdit>, Vec<_>) =
            edits.bosses.iter().partition(|edit| self.fights.binary_search(&edit.was).is_ok());
        let why = "the map no longer gives the boss fight that was moved";
        applied.lost.extend(lost.iter().map(|edit| Lost { place: Place::Boss(edit.was), why }));
        let is_moved = |kiai: &Interval| {
            moved.binary_search_by_key(&(kiai.start.ceil() as i64), |edit| edit.was.time.ms()).is_ok()
        };
        applied.removed_kiai = applied.kiai.extract_if(.., |kiai| is_moved(kiai)).collect();
        let is_removed =
            |kiai: &Interval| applied.removed_kiai.iter().any(|it| (it.start..it.end).contains(&kiai.start));
        applied.added_kiai.retain(|kiai| !is_removed(kiai));
        let interval =
            |edit: &&BossEdit| Interval { start: edit.now.time.ms() as f64, end: edit.now.end.ms() as f64 };
        for kiai in [&mut applied.kiai, &mut applied.added_kiai].into_iter().filter(|_| !moved.is_empty()) {
            *kiai = bosses::joined(kiai.drain(..).chain(moved.iter().map(interval)).collect());
        }
    }
}

/// What the editor asks of it.
#[cfg(feature = "client")]
impl Basis {
    pub fn fights(&self) -> &[Stretch] {
        &self.fights
    }

    /// The objects with the edits in, as they are before bosses take theirs over.
    pub fn objects(&self, edits: &Edits) -> Vec<Object> {
        self.applied(edits).placed.iter().map(|placed| placed.object).collect()
    }

    /// The edit that puts `now` at `time`.
    pub fn edit(&self, time: SongTime, now: Vec<Object>) -> ObjectEdit {
        let was = self.objects_at(time);
        ObjectEdit { time, beat: end_of_notes(&was).is_none().then(|| self.beat_at(time)), was, now }
    }

    /// A lost edit at the nearest place that fits it: on the nearest note, or as far after the beat as it was.
    pub fn refitted(&self, lost: &ObjectEdit) -> Option<ObjectEdit> {
        let reach = self.song.timing_at(lost.time).beat() / 4;
        let time = match lost.beat {
            Some(beat) => self.beat_at(beat + reach * 2) + (lost.time - beat),
            None => {
                let later =
                    &self.placed[self.placed.partition_point(|it| it.object.time < lost.time - reach)..];
                let near =
                    later.iter().map(|placed| placed.object).take_while(|it| it.time <= lost.time + reach);
                near.filter(is_note).map(|note| note.time).min_by_key(|&time| (time - lost.time).abs())?
            }
        };
        let (shift, ends) =
            (time - lost.time, [&lost.was, &self.objects_at(time)].map(|it| end_of_notes(it)));
        let refit = |object: &Object| match ends {
            // One that ended with its note still does.
            [Some(then), Some(now)] if object.end() == then && now > time => object.moved(time, now),
            _ => object.moved(time, object.end() + shift),
        };
        let now: Vec<_> = lost.now.iter().map(refit).collect();
        let fits = time.is_within_limit() && now.iter().all(|object| object.end().is_within_limit());
        fits.then(|| self.edit(time, now))
    }
}
