//! How readable real maps are at the default settings: what covers what, in a bot's play of each.

use std::path::Path;
use std::sync::Arc;

use crate::base::time::Span;
use crate::client::legibility::Inspector;
use crate::engine::autoplay::bot::{self, Skill};
use crate::engine::rules::Rules;
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::session::play::Playback;
use crate::session::view::automatic_approach;
use crate::store::map::MapSet;

/// Each object is in at least two frames.
const STEP: Span = Span::from_ms(311);

pub(super) fn run(folder: &Path) {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let sets = files
        .filter(|file| table::is_map(file.path()))
        .flat_map(|file| MapSet::open(file.path(), Converter::NEWEST));
    let maps: Vec<_> = sets.flat_map(|set| set.maps).collect();
    let mut approaches: Vec<_> = maps.iter().map(|map| automatic_approach(&map.chart).ms()).collect();
    approaches.sort();
    let quartiles =
        [0, 1, 2, 3, 4].map(|quarter| approaches.get(approaches.len().saturating_sub(1) * quarter / 4));
    println!(
        "{} maps. Automatic approach in ms, by quartile: {:?}",
        maps.len(),
        quartiles.map(|ms| ms.copied().unwrap_or(0))
    );

    let mut inspector = Inspector::new("default");
    for modifiers in ["no-fail", "no-fail,arcade"] {
        let rules = Rules::new(modifiers.parse().expect("modifiers"));
        let (mut neighbours, mut covered, mut frames, mut hidden) = (0, 0, 0, 0);
        for map in &maps {
            let inputs = bot::inputs(&map.chart, &rules, Skill::Expert, 1);
            let playback = Playback::new(Arc::clone(&map.chart), rules.clone(), inputs);
            let mut staged = inspector.stage(playback, map.chart.environment.as_deref().unwrap_or_default());
            let found = inspector.inspect(&mut staged, STEP);
            if found.covered_by_effects > 0 || found.covered_centres * 100 > found.neighbours {
                println!("  {}: {found:?}", map.path());
            }
            (neighbours, covered) = (neighbours + found.neighbours, covered + found.covered_centres);
            (frames, hidden) = (frames + found.frames, hidden + found.covered_by_effects);
        }
        let clear = 100.0 - 100.0 * covered as f64 / neighbours.max(1) as f64;
        println!("{}: {clear:.2} % of {neighbours} neighbours keep their centres", rules.ruleset().name());
        println!("  an effect covers a marker or a next object in {hidden} of {frames} frames");
    }
}
