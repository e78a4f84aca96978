//! The levels of the chosen song. Each is made in the background when it is first shown, and then kept.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::engine::chart::{Chart, Level};
use crate::formats::convert::{Converter, Origin};
use crate::store::library::Entry;
use crate::store::map::Map;

/// Those of about thirty songs.
const MOST_KEPT: usize = 90;

/// A level to make.
pub(super) struct Order {
    pub source: Arc<Entry>,
    pub level: Level,
    /// The source's map, where that may be in no library.
    pub guest: Option<Map>,
}

/// A level that differs from its source, or is expected to.
#[derive(Clone)]
pub(super) struct Offer {
    pub level: Level,
    pub source: Arc<Entry>,
    /// Its figures are a guess until it is made.
    pub entry: Arc<Entry>,
    made: Option<Made>,
}

/// It holds no map, which would keep its archive open.
#[derive(Clone)]
struct Made {
    entry: Arc<Entry>,
    chart: Arc<Chart>,
    origins: Arc<Vec<Origin>>,
}

/// The source's hash, and the level.
type Key = (String, Level);

#[derive(Default)]
pub(super) struct Levels {
    /// Oldest first. Nothing where the map could not be read.
    kept: VecDeque<(Key, Option<Made>)>,
    /// One at a time, so that scrolling through the list leaves no queue behind.
    making: Option<Task<Option<Made>>>,
    awaited: Option<Key>,
}

impl Offer {
    pub fn is_made(&self) -> bool {
        self.made.is_some()
    }

    /// The level of `source`, which has just been loaded.
    pub fn map(&self, source: Map) -> Result<Map, Problem> {
        let converter = Converter::V2(Some(self.level));
        match self.made.clone() {
            Some(Made { chart, origins, .. }) if chart.song.source_hash == source.chart.song.source_hash => {
                Ok(Map { converter, chart, origins, ..source })
            }
            // The file has been edited since.
            _ => source.converted_by(converter),
        }
    }
}

impl Order {
    fn make(self) -> Option<Made> {
        let converter = Converter::V2(Some(self.level));
        let map =
            self.guest.map_or_else(|| self.source.load(converter), |map| map.converted_by(converter)).ok()?;
        Some(Made { entry: Arc::new(Entry::of(&map)), chart: map.chart, origins: map.origins })
    }
}

impl Levels {
    /// What there is to offer now. It starts on the next level that is not made, `first` before the others.
    pub fn offers(&mut self, orders: Vec<Order>, first: Option<Level>) -> Vec<Offer> {
        if let Some(made) = Task::finished(&mut self.making) {
            self.kept.extend(self.awaited.take().map(|key| (key, made.flatten())));
            if self.kept.len() > MOST_KEPT {
                self.kept.pop_front();
            }
        }
        let offers = orders.iter().filter_map(|order| self.offer(order)).collect();
        let missing = orders.into_iter().filter(|order| self.find(order).is_none());
        if let Some(order) =
            missing.min_by_key(|order| Some(order.level) != first).filter(|_| self.making.is_none())
        {
            self.awaited = Some((order.source.hash.clone(), order.level));
            self.making = Some(Task::start("level", move || order.make()));
        }
        offers
    }

    /// For when a folder may be back.
    pub fn forget_failures(&mut self) {
        self.kept.retain(|(_, made)| made.is_some());
    }

    fn find(&self, order: &Order) -> Option<&Option<Made>> {
        let found =
            self.kept.iter().find(|((hash, level), _)| *level == order.level && *hash == order.source.hash);
        found.map(|(_, made)| made)
    }

    fn offer(&self, order: &Order) -> Option<Offer> {
        let made = match self.find(order) {
            Some(made) => Some(made.clone().filter(|made| made.chart.level.is_some())?),
            None => None,
        };
        let entry = match &made {
            Some(made) => Arc::clone(&made.entry),
            None => Arc::new(order.source.expected_at(order.level)?),
        };
        Some(Offer { level: order.level, source: Arc::clone(&order.source), entry, made })
    }
}
