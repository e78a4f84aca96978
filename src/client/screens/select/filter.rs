//! What song select leaves out, beside what the search does.

use crate::client::widgets::{capitalised, cycled};
use crate::store::library::{Collections, Mapset};
use crate::store::scores::{Score, Scores};

/// Bounds are set in half stars, up to ten stars.
const MOST_HALF_STARS: i32 = 20;
/// Of a collection, in the summary.
const MAX_NAME_CHARS: usize = 18;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Filter {
    /// In half stars.
    from: Option<i32>,
    /// In half stars, and above `from`.
    to: Option<i32>,
    pub mode: Option<String>,
    pub is_played: Option<bool>,
    pub lamp: Option<LampChoice>,
    pub group: Group,
}

/// What the menu calls it, and its term in a search.
pub(super) type LampChoice = (&'static str, &'static str);

pub(super) const LAMP_CHOICES: [Option<LampChoice>; 8] = [
    None,
    Some(("Not cleared", "lamp<clear")),
    Some(("Cleared", "lamp>=clear")),
    Some(("Failed", "lamp=failed")),
    Some(("Finished", "lamp=finished")),
    Some(("Only clear", "lamp=clear")),
    Some(("Full combo", "lamp=full-combo")),
    Some(("All perfect", "lamp=all-perfect")),
];

/// The part of the library that is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Group {
    #[default]
    All,
    Favourites,
    Collection(String),
}

impl Group {
    pub fn name(&self) -> &str {
        match self {
            Self::All => "All songs",
            Self::Favourites => "Favourites",
            Self::Collection(name) => name,
        }
    }

    /// Goes round all songs, the favourites and each collection.
    pub fn stepped(&self, steps: i32, collections: &Collections) -> Self {
        let collections = collections.names().map(|name| Self::Collection(name.into()));
        let groups: Vec<_> = [Self::All, Self::Favourites].into_iter().chain(collections).collect();
        cycled(&groups, self, steps as isize).clone()
    }
}

fn stars(halves: i32) -> f64 {
    f64::from(halves) / 2.0
}

impl Filter {
    pub fn is_off(&self) -> bool {
        *self == Self::default()
    }

    /// It pushes the other bound along.
    pub fn step_least_stars(&mut self, steps: i32) {
        let from = (self.from.unwrap_or(0) + steps).clamp(0, MOST_HALF_STARS);
        self.from = Some(from).filter(|&from| from > 0);
        self.to = self.to.map(|to| to.max(from + 1)).filter(|&to| to <= MOST_HALF_STARS);
    }

    /// From none, a step up goes to just above the other bound, and a step down to ten stars.
    pub fn step_most_stars(&mut self, steps: i32) {
        let start = if steps > 0 { self.from.unwrap_or(0) } else { MOST_HALF_STARS + 1 };
        self.to = Some(self.to.unwrap_or(start) + steps).filter(|to| (1..=MOST_HALF_STARS).contains(to));
        self.from =
            self.from.map(|from| self.to.map_or(from, |to| from.min(to - 1))).filter(|&from| from > 0);
    }

    /// The least and the most.
    pub fn stars(&self) -> [Option<f64>; 2] {
        [self.from, self.to].map(|bound| bound.map(stars))
    }

    /// The part that the search language can say, to go before what is typed.
    pub fn terms(&self) -> String {
        let [from, to] = self.stars();
        let terms = [
            from.map(|from| format!("stars>={from} ")),
            to.map(|to| format!("stars<={to} ")),
            self.mode.as_ref().map(|mode| format!("mode=\"{mode}\" ")),
            self.lamp.map(|(_, term)| format!("{term} ")),
            match &self.group {
                Group::Collection(name) => Some(Collections::term(name) + " "),
                _ => None,
            },
        ];
        terms.into_iter().flatten().collect()
    }

    /// Watching autoplay is not playing, and neither is a friend's play.
    pub fn keep_by_play(&self, sets: &mut Vec<Mapset>, scores: &Scores) {
        let Some(is_wanted) = self.is_played else { return };
        sets.retain_mut(|set| {
            set.0.retain(|entry| {
                let mut plays = scores.of_map(&entry.hash).iter();
                plays.any(Score::is_own_play) == is_wanted
            });
            !set.0.is_empty()
        });
    }

    /// Empty if it is off.
    pub fn summary(&self) -> String {
        let parts = [
            match self.stars() {
                [None, None] => None,
                [from, None] => from.map(|from| format!("★ {from}+")),
                [from, Some(to)] => Some(format!("★ {}–{to}", from.unwrap_or(0.0))),
            },
            self.mode.as_deref().map(capitalised),
            self.is_played.map(|is_played| if is_played { "Played" } else { "Not played" }.into()),
            self.lamp.map(|(label, _)| label.into()),
            (self.group != Group::All).then(|| self.group.name().chars().take(MAX_NAME_CHARS).collect()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_never_cross_and_each_can_be_taken_off_again() {
        let mut filter = Filter::default();
        filter.step_least_stars(6);
        filter.step_most_stars(1);
        assert_eq!(filter.terms(), "stars>=3 stars<=3.5 ");
        filter.step_least_stars(2);
        assert_eq!(filter.summary(), "★ 4–4.5");
        filter.step_most_stars(-7);
        assert_eq!(filter.stars(), [Some(0.5), Some(1.0)]);
        (0..2).for_each(|_| filter.step_most_stars(-1));
        assert!(filter.is_off());
        filter.step_most_stars(-1);
        assert_eq!(filter.stars(), [None, Some(10.0)]);
        filter.step_least_stars(99);
        assert_eq!(filter.summary(), "★ 10+");
    }
}
