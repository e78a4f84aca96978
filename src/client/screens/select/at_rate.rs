//! Stars at the chosen rate. They take the chart, so those of the chosen song are worked out in the background.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::background::Task;
use crate::engine::chart::{Chart, Level};
use crate::engine::rating;
use crate::engine::rules::PlaybackRate;
use crate::formats::convert::Converter;
use crate::store::library::Entry;

const MOST_KEPT: usize = 5000;
/// Until they are known, and for other songs' dots, stars are taken to grow by this power of the rate.
const GROWTH: f64 = 0.8;

/// The stars at each rate, slowest first. Empty if the map could not be read.
type Table = Vec<f64>;
type Key = (String, Option<Level>);

#[derive(Default)]
pub(super) struct AtRate {
    pub rate: PlaybackRate,
    known: HashMap<Key, Table>,
    awaited: Key,
    task: Option<Task<Table>>,
}

fn key(entry: &Entry) -> Key {
    (entry.hash.clone(), entry.level)
}

impl AtRate {
    pub fn stars(&self, entry: &Entry) -> f64 {
        if self.rate.is_normal() {
            return entry.stars;
        }
        let table = self.known.get(&key(entry)).into_iter().flatten();
        let exact = PlaybackRate::all().zip(table).find(|(rate, _)| *rate == self.rate);
        exact.map_or(entry.stars * self.rate.factor().powf(GROWTH), |(_, &stars)| stars)
    }

    /// Starts on the first of `wanted` that is not known. Each comes with its chart, if that is at hand.
    pub fn follow<'a>(&mut self, wanted: impl IntoIterator<Item = (&'a Arc<Entry>, Option<&'a Arc<Chart>>)>) {
        if let Some(table) = Task::finished(&mut self.task) {
            if self.known.len() >= MOST_KEPT {
                self.known.clear();
            }
            self.known.insert(std::mem::take(&mut self.awaited), table.unwrap_or_default());
        }
        if self.task.is_some() || self.rate.is_normal() {
            return;
        }
        let Some((entry, chart)) =
            wanted.into_iter().find(|(entry, _)| !self.known.contains_key(&key(entry)))
        else {
            return;
        };
        let (entry, chart) = (Arc::clone(entry), chart.cloned());
        self.awaited = key(&entry);
        self.task = Some(Task::start("stars", move || {
            let chart = chart.or_else(|| entry.load(Converter::NEWEST).ok().map(|map| map.chart));
            chart
                .iter()
                .flat_map(|chart| PlaybackRate::all().map(|rate| rating::stars_at(chart, rate)))
                .collect()
        }));
    }
}
