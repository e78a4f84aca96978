//! The operations on single objects.

use super::{Direction, Selection, Workbench};
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Kind, Lane, Object, Variant};
use crate::engine::fair::{self, FEWEST_HITS, SAME_LANE_GAP, SHORTEST_MINI_BOSS, SHORTEST_SHEET};
use crate::session::preview::grid::TOLERANCE;

const SIZES: [Variant; 4] = [Variant::Small, Variant::Medium, Variant::Large, Variant::Hammer];
const LATEST: SongTime = SongTime::LIMIT;

/// Two thirds as many hits as are still fair.
fn mini_boss(time: SongTime, end: SongTime) -> Kind {
    const MOST_HITS: i64 = 60;
    Kind::MiniBoss {
        end,
        hits: (fair::most_hits(end - time) * 2 / 3).clamp(FEWEST_HITS.into(), MOST_HITS) as u32,
    }
}

impl Workbench<'_> {
    fn is_selected(&self, object: &Object) -> bool {
        self.aim.selection.holds(object, self.aim.playhead)
    }

    fn first_selected(&self) -> Result<Object, Problem> {
        self.objects.iter().copied().find(|object| self.is_selected(object)).ok_or_else(|| {
            Problem::new(
                "no object is selected",
                "click one, step to one with , or . or select a range with R",
            )
        })
    }

    /// Gives the words for what the selected objects have become, or for those that are gone.
    fn change_selected(
        &mut self,
        change: impl Fn(&Self, Object) -> Option<Object>,
    ) -> Result<String, Problem> {
        let first = self.first_selected()?;
        let (mut instants, mut changed, mut number) = (Vec::new(), Vec::new(), 0);
        for together in self.objects.chunk_by(|a, b| a.time == b.time) {
            let (selected, mut now): (Vec<Object>, Vec<_>) =
                together.iter().partition(|it| self.is_selected(it));
            let known = changed.len();
            changed.extend(selected.iter().filter_map(|&object| change(self, object)));
            number += selected.len();
            if changed[known..] != selected {
                now.extend(&changed[known..]);
                instants.push((together[0].time, now));
            }
        }
        instants.into_iter().for_each(|(time, now)| self.put(time, now));
        let words = match number {
            1 => changed.first().unwrap_or(&first).name(),
            _ => count(number, "object"),
        };
        if let Selection::Objects(_) = self.aim.selection {
            *self.aim.selection = Selection::of(changed);
        }
        Ok(words)
    }

    pub(super) fn flip(&mut self) -> Result<String, Problem> {
        Ok(format!("Flipped: {}", self.change_selected(|_, object| Some(object.mirrored()))?))
    }

    pub(super) fn remove(&mut self) -> Result<String, Problem> {
        Ok(format!("Removed: {}", self.change_selected(|_, _| None)?))
    }

    /// All become the kind that follows that of the first.
    pub(super) fn change_kind(&mut self, direction: Direction) -> Result<String, Problem> {
        let first = self.first_selected()?;
        let kinds = self.kinds_for(first);
        let own = kinds.iter().position(|kind| kind.name() == first.kind.name()).unwrap_or(0);
        let next = direction.turn(own, kinds.len());
        let changed =
            self.change_selected(|bench, it| Some(Object::new(it.time, bench.kinds_for(it)[next])))?;
        Ok(format!("Now: {changed}"))
    }

    /// What the object can become. Where the converter had that kind there, it is the converter's.
    fn kinds_for(&self, object: Object) -> [Kind; 7] {
        let (time, own) = (object.time, self.basis.objects_at(object.time));
        let lane = object.lane().or_else(|| own.iter().find_map(Object::lane)).unwrap_or(Lane::Ground);
        let beat = Span::from_ms(self.chart.timing_at(time).beat().ms());
        let later = &self.objects[self.objects.partition_point(|other| other.time <= time)..];
        let next = later.iter().take_while(|it| it.time < time + beat * 2).find(|it| it.lane() == Some(lane));
        let room =
            next.map_or(beat, |next| next.time - time - Span::from_ms(beat.ms() / 4).max(SAME_LANE_GAP));
        let kinds = [
            Kind::Minion { lane, variant: Variant::Small },
            Kind::NoteSheet { lane, end: (time + room.min(beat).max(SHORTEST_SHEET)).min(LATEST) },
            Kind::Ghost { lane },
            Kind::SawBlade { lane },
            Kind::Note { lane },
            Kind::Heart { lane },
            mini_boss(time, (time + (beat * 2).max(SHORTEST_MINI_BOSS)).min(LATEST)),
        ];
        kinds.map(|kind| match own.iter().find(|own| own.kind.name() == kind.name()) {
            Some(own) if own.lane() == Some(lane.other()) => own.mirrored().kind,
            Some(own) => own.kind,
            None => kind,
        })
    }

    pub(super) fn change_size(&mut self, direction: Direction) -> Result<String, Problem> {
        let has_size =
            |object: &&Object| self.is_selected(object) && self.resized(**object, direction) != **object;
        if self.first_selected().map(|_| self.objects.iter().find(has_size))?.is_none() {
            let cause = "nothing that is selected has another size";
            return Err(Problem::new(cause, "select a single minion, a note sheet or a mini boss"));
        }
        Ok(format!("Now: {}", self.change_selected(|bench, object| Some(bench.resized(object, direction)))?))
    }

    /// What lasts grows or shrinks by a step of the grid.
    fn resized(&self, object: Object, direction: Direction) -> Object {
        let (time, step) = (object.time, self.aim.step);
        let end = match direction {
            Direction::Forward => step.after(self.chart, object.end()).min(LATEST),
            Direction::Back => step.before(self.chart, object.end()),
        };
        let kind = match object.kind {
            Kind::Minion { lane, variant } => SIZES
                .iter()
                .position(|&size| size == variant)
                .map(|size| Kind::Minion { lane, variant: SIZES[direction.turn(size, SIZES.len())] }),
            Kind::NoteSheet { lane, .. } if end > time + TOLERANCE => Some(Kind::NoteSheet { lane, end }),
            Kind::MiniBoss { .. } if end > time + TOLERANCE => Some(mini_boss(time, end)),
            _ => None,
        };
        Object::new(time, kind.unwrap_or(object.kind))
    }

    /// On the grid's nearest line, or beside an object at the playhead. It becomes the selection.
    pub(super) fn add(&mut self, lane: Lane) -> Result<String, Problem> {
        let line = self.aim.step.nearest(self.chart, self.aim.playhead);
        let near =
            |time: SongTime| self.objects.iter().map(|it| it.time).find(|&it| (it - time).abs() <= TOLERANCE);
        let time = near(self.aim.playhead).or_else(|| near(line)).unwrap_or(line);
        let mut now: Vec<_> = self.objects.iter().copied().filter(|object| object.time == time).collect();
        if !time.is_within_limit() || now.iter().any(|object| object.lane() != Some(lane.other())) {
            let cause = format!("the {} lane is taken at {}", lane.name(), time.editor_form());
            return Err(Problem::new(cause, "go to a free step; 1 to 9 divide the beat"));
        }
        let added = Object::new(time, Kind::Minion { lane, variant: Variant::Small });
        now.push(added);
        self.put(time, now);
        *self.aim.selection = Selection::of([added]);
        Ok(format!("Added: {added}"))
    }
}
