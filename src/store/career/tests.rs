use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::engine::autoplay::bot::Skill;
use crate::engine::autoplay::masher::Masher;
use crate::engine::chart::{Chart, Lane, Object};
use crate::engine::rating::stars;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::{Carried, Rules, Setup};
use crate::engine::whole_play;
use crate::formats::convert::Converter;
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::library::Library;
use crate::store::map::MapSet;
use crate::testing::{chart, ghost, minion, saw, taps};

fn bundled() -> Vec<Arc<Chart>> {
    let sets = ["tidepool", "skyline-strut", "neon-overdrive", "polar-rush"];
    let maps = sets.into_iter().flat_map(|set| MapSet::open(set.as_ref(), Converter::NEWEST).unwrap().maps);
    maps.map(|map| map.chart).collect()
}

fn song(title: &str, objects: impl IntoIterator<Item = Object>) -> Chart {
    let mut chart = chart(objects);
    (chart.song.title, chart.song.source_hash) = (title.into(), title.into());
    chart
}

fn stream(title: &str, count: i64, gap: i64) -> Chart {
    song(title, (0..count).map(|n| minion(Lane::BOTH[n as usize % 2], 1000 + gap * n)))
}

fn rules(modifiers: &str) -> Rules {
    Rules::new(modifiers.parse().unwrap())
}

fn perfect(chart: &Chart, rules: &Rules) -> Replay {
    whole_play::judge(chart, rules, &whole_play::autoplay(chart, rules))
}

struct Player {
    scores: Scores,
    home: tempfile::TempDir,
}

impl Player {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { scores: Self::open(home.path()), home }
    }

    fn open(home: &Path) -> Scores {
        Scores::open(home.join("replays"), Database::open(&home.join("library.db")).unwrap())
    }

    /// A day after the one before.
    fn play(&mut self, mut replay: Replay) -> Gain {
        replay.circumstances.played_at = Some(86_400 * self.scores.all().len() as i64 + 43_200);
        let score = self.scores.save(&replay).unwrap();
        Gain::of(&self.scores, &score)
    }

    fn career(&self) -> Career {
        Career::of(&self.scores)
    }
}

#[test]
fn mashing_clears_no_bundled_song_and_playing_clears_them() {
    let (charts, rules) = (bundled(), Rules::default());
    let mut casual_clears = 0;
    for (seed, chart) in (0..).zip(&charts) {
        let lamp =
            |inputs: Vec<_>| Referee::judge_all(Arc::clone(chart), rules.clone(), &inputs).result().lamp();
        for masher in Masher::all() {
            assert!(lamp(masher.inputs(chart, seed)) < Lamp::Clear, "{masher:?} on {}", chart.song);
        }
        casual_clears += usize::from(lamp(Referee::bot(chart, &rules, Skill::Casual, seed)) >= Lamp::Clear);
        for modifiers in ["", "hard-gauge", "arcade", "arcade,hard-gauge"] {
            assert_eq!(
                perfect(chart, &self::rules(modifiers)).result().lamp(),
                Lamp::AllPerfect,
                "{modifiers}"
            );
        }
    }
    assert!(10 * casual_clears >= 9 * charts.len(), "{casual_clears}");
}

#[test]
fn ten_songs_at_one_worth_give_that_rating_and_an_easier_one_adds_nothing() {
    let mut player = Player::new();
    let charts: Vec<_> = (0..10).map(|n| stream(&format!("song {n}"), 400 + n, 200)).collect();
    for chart in &charts {
        let [before, after] = player.play(perfect(chart, &rules(""))).ratings;
        assert!(after > before);
    }
    let career = player.career();
    assert!((career.rating - stars(&charts[0]) / 0.9).abs() < 0.02, "{}", career.rating);
    assert_eq!((career.history.len(), career.top.len(), career.plays), (10, 10, 10));
    assert_eq!(player.play(perfect(&stream("easy", 100, 400), &rules(""))).ratings, [career.rating; 2]);
}

#[test]
fn a_song_counts_once_however_it_is_repeated_renamed_or_mirrored() {
    let (mut player, chart) = (Player::new(), stream("song", 200, 200));
    let [_, rating] = player.play(perfect(&chart, &rules(""))).ratings;
    let mut easier_difficulty = stream("SONG", 100, 400);
    easier_difficulty.song.source_hash = "other".into();
    for (chart, modifiers) in
        [(&chart, ""), (&chart, "hidden"), (&stream("copy", 200, 200), "mirror"), (&easier_difficulty, "")]
    {
        assert_eq!(player.play(perfect(chart, &rules(modifiers))).ratings, [rating; 2]);
    }
    assert!(player.play(perfect(&chart, &rules("double-time"))).ratings[1] > 1.2 * rating);
    assert_eq!(player.career().top.len(), 1);
}

#[test]
fn mashing_trivial_charts_and_the_games_own_play_are_worth_nothing() {
    let (mut player, dense) = (Player::new(), stream("dense", 400, 150));
    let mashed = Masher { presses_a_second: 12, is_together: true }.inputs(&dense, 1);
    let slow = || (0..60).map(|n| minion(Lane::Ground, 2000 * n));
    let slow_inputs = taps((0..60).map(|n| (Lane::Ground, 2000 * n)));
    let padded = |title, padding: fn(Lane, i64) -> Object| {
        let chart = song(title, slow().chain((0..3000).map(|n| padding(Lane::Air, 200_000 + 5 * n))));
        assert!(stars(&chart) > 8.0);
        whole_play::judge(&chart, &rules(""), &slow_inputs)
    };
    let tutorial = MapSet::open("tutorial".as_ref(), Converter::NEWEST).unwrap().maps.remove(0).chart;
    for (replay, why) in [
        (whole_play::judge(&dense, &rules(""), &mashed), Unrated::NoClear),
        (perfect(&stream("burst", 60, 60), &rules("")), Unrated::Trivial),
        (perfect(&stream("few", 49, 450), &rules("")), Unrated::Trivial),
        (perfect(&tutorial, &rules("")), Unrated::Trivial),
        (padded("ghosts", ghost), Unrated::Trivial),
        (padded("saws", saw), Unrated::Trivial),
        (perfect(&dense, &rules("autoplay")), Unrated::NotRanked),
        (perfect(&dense, &rules("arcade")), Unrated::Arcade),
    ] {
        assert_eq!(player.play(replay).worth, Err(why));
    }
    assert_eq!((player.career().rating, player.career().plays), (0.0, 7));
}

#[test]
fn a_slowed_play_is_worth_less_and_lights_no_clear() {
    let chart = stream("song", 200, 200);
    let gain = |modifiers| Player::new().play(perfect(&chart, &rules(modifiers)));
    for slowed in ["half-time", "wind-down"].map(gain) {
        assert!(slowed.worth.unwrap() < 0.9 * gain("").worth.unwrap());
        assert_eq!(slowed.bests[1].map(|best| (best.lamp, best.goals.0)), Some((Lamp::Finished, 0)));
    }
}

#[test]
fn a_gain_sets_a_play_against_those_before_it_even_when_asked_later() {
    let (mut player, chart) = (Player::new(), stream("song", 200, 200));
    let late = taps((1..200).map(|n| (Lane::BOTH[n as usize % 2], 1070 + 200 * n)));
    let first = player.play(whole_play::judge(&chart, &rules(""), &late));
    let second = player.play(perfect(&chart, &rules("")));
    assert_eq!((first.is_new_best, &first.old_best, first.bests[0]), (true, &None, None));
    assert_eq!(second.bests.map(|best| best.unwrap().lamp), [Lamp::Clear, Lamp::AllPerfect]);
    assert_eq!((second.is_new_best, second.old_best.unwrap().result.great), (true, 199));
    assert!(!player.play(perfect(&chart, &rules(""))).is_new_best);
    assert_eq!(Gain::of(&player.scores, player.scores.all()[0]), first);
    assert_eq!(player.career().leans.iter().map(|(_, lean)| lean.ms()).collect::<Vec<_>>(), [70, 0, 0]);
}

#[test]
fn journeys_leave_a_record_that_outlives_the_database() {
    let (mut player, chart) = (Player::new(), stream("song", 100, 300));
    for (stages, points) in [(0, 0), (0, 0), (1, 900_000), (2, 5000)] {
        let carried = Some(Carried { stages, points, health: 100, ..Carried::default() });
        let setup = Arc::new(Setup { carried, ..Setup::clone(&Setup::usual()) });
        player.play(perfect(&chart, &Rules { setup, ..rules("arcade") }));
    }
    std::fs::remove_file(player.home.path().join("library.db")).unwrap();
    let Journeys { begun, completed, best } = Career::of(&Player::open(player.home.path())).journeys;
    assert_eq!((begun, completed, best.unwrap().figures.stage), (2, 1, Some(2)));
}

#[test]
fn the_day_chooses_a_song_and_suggestions_lie_just_above_the_rating() {
    let mut player = Player::new();
    let library = Library::open(&Home::at(player.home.path())).unwrap();
    let next = |player: &Player, day: u32| {
        Next::on(&format!("1970-01-{day:02}"), 2.0, library.catalog(), &player.scores)
    };
    let dailies: std::collections::BTreeSet<_> =
        (1..=28).map(|day| next(&player, day).daily.unwrap().title.to_string()).collect();
    assert_eq!(dailies.len(), 4, "every song but the tutorial");

    let Next { daily, suggestions, is_daily_cleared } = next(&player, 1);
    assert_eq!((suggestions.len(), is_daily_cleared), (3, false));
    assert!(suggestions.iter().all(|entry| (2.01..2.8).contains(&entry.stars)));
    for entry in daily.iter().chain(&suggestions[..1]) {
        player.play(perfect(&entry.load(Converter::V2(entry.level)).unwrap().chart, &rules("")));
    }
    let day: u32 = player.scores.all()[0].date()[8..].parse().unwrap();
    assert_eq!(
        [day, day + 9].map(|day| next(&player, day).is_daily_cleared),
        [next(&player, day).daily == daily, false]
    );
    assert!(!next(&player, 1).suggestions.contains(&suggestions[0]));
}
