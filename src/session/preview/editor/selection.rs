//! Which objects an edit is done to.

use std::ops::RangeInclusive;

use crate::base::time::SongTime;
use crate::engine::chart::{Lane, Object};
use crate::session::preview::grid::TOLERANCE;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Selection {
    /// Whatever is at the playhead.
    #[default]
    Playhead,
    /// By time and lane, which a save of the map leaves as they are. Sorted, and never empty.
    Objects(Vec<(SongTime, Option<Lane>)>),
    /// From this time to wherever the playhead goes.
    Growing(SongTime),
    Range(SongTime, SongTime),
}

impl Selection {
    pub fn of(objects: impl IntoIterator<Item = Object>) -> Self {
        Self::of_spots(objects.into_iter().map(|object| (object.time, object.lane())).collect())
    }

    fn of_spots(mut spots: Vec<(SongTime, Option<Lane>)>) -> Self {
        spots.sort_unstable();
        spots.dedup();
        if spots.is_empty() { Self::Playhead } else { Self::Objects(spots) }
    }

    /// Takes an object in, or out if it is in.
    pub fn toggle(&mut self, object: &Object) {
        let mut spots = if let Self::Objects(spots) = self { std::mem::take(spots) } else { Vec::new() };
        match spots.binary_search(&(object.time, object.lane())) {
            Ok(place) => _ = spots.remove(place),
            Err(_) => spots.push((object.time, object.lane())),
        }
        *self = Self::of_spots(spots);
    }

    /// Its first and last time, if it is a range.
    pub fn range(&self, playhead: SongTime) -> Option<(SongTime, SongTime)> {
        let (from, to) = match *self {
            Self::Growing(from) => (from, playhead),
            Self::Range(from, to) => (from, to),
            Self::Playhead | Self::Objects(_) => return None,
        };
        Some((from.min(to), from.max(to)))
    }

    /// All that it holds starts within these.
    pub fn times(&self, playhead: SongTime) -> RangeInclusive<SongTime> {
        let (first, last) = match self {
            Self::Objects(spots) => return spots[0].0..=spots[spots.len() - 1].0,
            _ => self.range(playhead).unwrap_or((playhead, playhead)),
        };
        first - TOLERANCE..=last + TOLERANCE
    }

    pub fn holds(&self, object: &Object, playhead: SongTime) -> bool {
        match self {
            Self::Objects(spots) => spots.binary_search(&(object.time, object.lane())).is_ok(),
            _ => self.times(playhead).contains(&object.time),
        }
    }

    pub(super) fn holds_time(&self, time: SongTime, playhead: SongTime) -> bool {
        match self {
            Self::Objects(spots) => spots.binary_search_by_key(&time, |spot| spot.0).is_ok(),
            _ => self.times(playhead).contains(&time),
        }
    }
}
