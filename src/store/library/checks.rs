//! Finds the maps against which replays from elsewhere are checked.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Catalog, Entry};
use crate::base::background::Pool;
use crate::formats::convert::Converter;
use crate::store::scores::{Claim, Scores, Verdicts};

/// The open claims whose maps are in the library.
pub(crate) struct Checks(Vec<(Arc<Entry>, Vec<Claim>)>);

impl Checks {
    pub fn due(scores: &Scores, catalog: &Catalog) -> Option<Self> {
        let mut by_map = HashMap::<&str, Vec<Claim>>::new();
        scores
            .claims()
            .into_iter()
            .for_each(|claim| by_map.entry(&claim.map).or_default().push(claim.clone()));
        if by_map.is_empty() {
            return None;
        }
        let found = catalog
            .every_version()
            .filter_map(|entry| Some((Arc::clone(entry), by_map.remove(&*entry.hash)?)));
        Some(Self(found.collect())).filter(|checks| !checks.0.is_empty())
    }

    /// It converts each map, which takes a while.
    pub fn run(self) -> Verdicts {
        let check = |(entry, claims): (Arc<Entry>, Vec<Claim>)| {
            let Ok(map) = entry.load(Converter::NEWEST) else { return Vec::new() };
            claims.into_iter().filter_map(|claim| claim.check(&map).map(|holds| (claim, holds))).collect()
        };
        Pool::SHARED.map(self.0, check).into_iter().flatten().collect()
    }
}
