//! Who clears a folder of maps, and how quickly 20,000 scores on one map are listed.
//!
//! The argument is the folder, by default the bundled songs.

use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use super::library::{median, ms, report};
use crate::base::background::Pool;
use crate::base::wall_clock;
use crate::engine::autoplay::bot::Skill;
use crate::engine::autoplay::masher::Masher;
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::judge::Lamp;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::Rules;
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::map::MapSet;
use crate::store::scores::{FEWEST_HITS, SHORTEST, Scores};

const SCORES: u64 = 20_000;
const CASUAL_STARS: f64 = 4.0;
/// Plays of each song. With one, luck moves the figure by several points.
const CASUAL_SEEDS: usize = 20;

/// Prints the figures, and gives whether each keeps to its limit. `game` is the path of the binary.
pub fn run(game: &str) -> bool {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let files = walkdir::WalkDir::new(folder.as_deref().unwrap_or("beatmaps")).sort_by_file_name();
    let files = files.into_iter().flatten().filter(|file| table::is_map(file.path()));
    let sets = files.flat_map(|file| MapSet::open(file.path(), Converter::NEWEST));
    let charts: Vec<_> = sets.flat_map(|set| set.maps).map(|map| map.chart).collect();
    clears(&charts) & listing(game)
}

/// The share of the charts, in per cent, on which `play` lights less than `lamp`.
fn short_of(
    lamp: Lamp,
    charts: &[Arc<Chart>],
    rules: &Rules,
    play: impl Fn(&Chart, u64) -> Vec<Input> + Sync,
) -> f64 {
    let falls_short = |(seed, chart): (u64, &Arc<Chart>)| {
        Referee::judge_all(Arc::clone(chart), rules.clone(), &play(chart, seed)).result().lamp() < lamp
    };
    let outcomes = Pool::SHARED.map((0..).zip(charts).collect(), falls_short);
    100.0 * outcomes.into_iter().filter(|&falls_short| falls_short).count() as f64
        / charts.len().max(1) as f64
}

fn clears(all: &[Arc<Chart>]) -> bool {
    let (rules, mut is_met) = (Rules::default(), true);
    let subset =
        |is_in: &dyn Fn(&Chart) -> bool| all.iter().filter(|chart| is_in(chart)).cloned().collect::<Vec<_>>();
    // A folder of maps also holds tests of one or two objects, which any press clears and any slip fails.
    let is_song = |chart: &Chart| {
        let targets = chart.objects().iter().filter(|object| object.is_target()).count();
        targets >= FEWEST_HITS && chart.end() - chart.start() >= SHORTEST
    };
    let charts = subset(&is_song);
    let easy = subset(&|chart| is_song(chart) && chart.stars <= Some(CASUAL_STARS));
    let easy_plays: Vec<_> = easy.iter().cycle().take(CASUAL_SEEDS * easy.len()).cloned().collect();
    println!(
        "{} charts, {} of them songs, {} of those up to {CASUAL_STARS} stars",
        all.len(),
        charts.len(),
        easy.len()
    );
    for masher in Masher::all() {
        let cleared =
            100.0 - short_of(Lamp::Clear, &charts, &rules, |chart, seed| masher.inputs(chart, seed));
        let how = if masher.is_together { "both lanes together" } else { "by turns" };
        is_met &= report(
            &format!("cleared by mashing {} a second, {how}", masher.presses_a_second),
            cleared,
            3.0,
            "%",
        );
    }
    for modifiers in ["", "hard-gauge"] {
        let rules = Rules::new(modifiers.parse().expect("modifiers"));
        let short = short_of(Lamp::AllPerfect, all, &rules, |chart, _| Referee::autoplay(chart, &rules));
        is_met &= report(&format!("not all-perfect by autoplay {modifiers}"), short, 0.0, "%");
    }
    for skill in Skill::ALL {
        let short = |charts| {
            short_of(Lamp::Clear, charts, &rules, |chart, seed| Referee::bot(chart, &rules, skill, seed))
        };
        if skill == Skill::Casual {
            is_met &= report("not cleared by the casual bot, up to 4 stars", short(&easy_plays), 10.0, "%");
            let play = |chart: &Chart, seed| Referee::bot(chart, &rules, skill, seed);
            println!(
                "  its health runs out in {:.1} % of them",
                short_of(Lamp::Finished, &easy_plays, &rules, play)
            );
        }
        println!("the {} bot clears {:.1} % of all songs", skill.name(), 100.0 - short(&charts));
    }
    is_met
}

fn listing(game: &str) -> bool {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let (home, rules) = (Home::at(scratch.path()), Rules::default());
    let chart =
        MapSet::open("tidepool".as_ref(), Converter::NEWEST).expect("a bundled song").maps.remove(0).chart;
    let (now, friends) = (wall_clock::seconds_now(), home.replays().join("friends"));
    fs::create_dir_all(&friends).expect("a temporary folder");
    let write = |number: u64| {
        let inputs = Referee::bot(&chart, &rules, Skill::ALL[number as usize % Skill::ALL.len()], number);
        let mut replay = Replay::record(Arc::clone(&chart), rules.clone(), inputs);
        replay.circumstances.played_at = Some(now - 600 * number as i64);
        let folder = if number.is_multiple_of(10) { friends.clone() } else { home.replays() };
        fs::write(folder.join(format!("{number}.blr")), replay.to_json()).expect("a temporary folder");
    };
    Pool::SHARED.map((0..SCORES).collect(), write);

    let run = |args: &str| {
        let output = Command::new(game).args(args.split(' ')).env("BEATLANE_HOME", scratch.path()).output();
        assert!(output.expect("the game starts").status.success());
    };
    let start = Instant::now();
    run("scores");
    println!("\n{SCORES} scores on one map, read, judged and checked with no index: {:.1?}", start.elapsed());
    let scores = Scores::open(home.replays(), Database::open(&home.database()).expect("our own database"));
    assert_eq!(scores.all().iter().filter(|score| score.is_ranked()).count() as u64, SCORES);
    let commands = ["scores", "scores --json", "scores --csv", "profile --json"];
    commands
        .map(|args| report(&format!("`{args}`"), ms(median(|| run(args)).0), 1000.0, "ms"))
        .into_iter()
        .all(|is_met| is_met)
}
