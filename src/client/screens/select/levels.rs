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
/// One for the chosen song, and one that was left behind: a marathon holds up no other song, and scrolling
/// through the list leaves no queue.
const MOST_AT_ONCE: usize = 2;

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
    making: Vec<(Key, Option<Task<Option<Made>>>)>,
}

impl Offer {
    pub fn is_made(&self) -> bool {
        self.made.is_some()
    }

    pub fn chart(&self) -> Option<&Arc<Chart>> {
        self.made.as_ref().map(|made| &made.chart)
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
    fn has(&self, (hash, level): &Key) -> bool {
        *level == self.level && *hash == self.source.hash
    }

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
        self.take_finished();
        let offers = orders.iter().filter_map(|order| self.offer(order)).collect();
        let is_under_way = |order: &Order| self.making.iter().any(|(key, _)| order.has(key));
        if self.making.len() < MOST_AT_ONCE && !orders.iter().any(is_under_way) {
            let missing = orders.into_iter().filter(|order| self.find(order).is_none());
            if let Some(order) = missing.min_by_key(|order| Some(order.level) != first) {
                let key = (order.source.hash.clone(), order.level);
                self.making.push((key, Some(Task::start("level", move || order.make()))));
            }
        }
        offers
    }

    fn take_finished(&mut self) {
        for (key, task) in &mut self.making {
            self.kept.extend(Task::finished(task).map(|made| (key.clone(), made.flatten())));
        }
        self.making.retain(|(_, task)| task.is_some());
        self.kept.drain(..self.kept.len().saturating_sub(MOST_KEPT));
    }

    /// For when a folder may be back.
    pub fn forget_failures(&mut self) {
        self.kept.retain(|(_, made)| made.is_some());
    }

    fn find(&self, order: &Order) -> Option<&Option<Made>> {
        self.kept.iter().find(|(key, _)| order.has(key)).map(|(_, made)| made)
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
