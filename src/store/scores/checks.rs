//! The check of replays from elsewhere against their maps.

use std::collections::{HashMap, HashSet};

use super::{Claim, Scores, Unranked};

/// Whether each claim holds.
pub(crate) type Verdicts = HashMap<Claim, bool>;

impl Scores {
    /// What has still to be checked, each once.
    pub fn claims(&self) -> HashSet<&Claim> {
        self.each().filter_map(|score| score.claim.as_ref()).collect()
    }

    /// Checks the scores of a map that is at hand.
    #[cfg(feature = "client")]
    pub fn check_against(&mut self, map: &crate::store::map::Map) {
        let scores = self.of_map(&super::map_key(&map.chart));
        let claims: HashSet<_> = scores.iter().filter_map(|score| score.claim.as_ref()).collect();
        let verdicts =
            claims.into_iter().filter_map(|claim| Some((claim.clone(), claim.check(map)?))).collect();
        self.settle(&verdicts);
    }

    /// A verdict holds for good, since a converter never changes its charts.
    pub fn settle(&mut self, verdicts: &Verdicts) {
        for key in verdicts.keys().map(|claim| &claim.map).collect::<HashSet<_>>() {
            let mut settled = Vec::new();
            self.change(key, |scores| {
                for score in scores {
                    let Some(&holds) = score.claim.as_ref().and_then(|claim| verdicts.get(claim)) else {
                        continue;
                    };
                    (score.claim, score.unranked) = (None, (!holds).then_some(Unranked::ChangedChart));
                    settled.push(score.clone());
                }
            });
            #[cfg(not(web))]
            self.database.write(|connection| {
                settled.iter().try_for_each(|score| score.store(connection, &self.folder))
            });
        }
    }
}
