use proptest::prelude::*;

use super::*;
use crate::base::time::SongTime;
use crate::engine::chart::Lane::Air;
use crate::testing::{self, minion, ms, taps};

fn sample() -> Replay {
    let chart = testing::chart([minion(Air, 1000), minion(Air, 2000)]);
    Replay::record(Arc::new(chart), Rules::default(), taps([(Air, 1000), (Air, 2010)]))
}

#[test]
fn a_saved_and_reloaded_replay_gives_the_same_result() {
    let modifiers = prop::sample::select(&["", "no-fail", "strict,manual-fever", "perfect,hidden"][..]);
    testing::check(
        200,
        (testing::any_chart(), testing::any_inputs(), modifiers),
        |(chart, inputs, modifiers)| {
            let replay = Replay::record(Arc::new(chart), Rules::new(modifiers.parse().unwrap()), inputs);
            let reloaded = Replay::from_json(&replay.to_json()).unwrap();
            assert_eq!(reloaded, replay);
            assert_eq!(reloaded.verify(), Ok(()));
        },
    );
}

#[test]
fn a_play_of_objects_at_the_limits_of_time_can_be_read_again() {
    let chart = testing::chart([-1, 1].map(|sign| minion(Air, sign * SongTime::LIMIT.ms())));
    for inputs in [Vec::new(), crate::autoplay(&chart, &Rules::default())] {
        let replay = crate::judge(&chart, &Rules::default(), &inputs);
        assert_eq!(Replay::from_json(&replay.to_json()), Ok(replay));
    }
}

#[test]
fn a_mismatch_shows_each_field_and_the_first_judgement() {
    let mut replay = sample();
    replay.inputs[2].time = ms(2060);
    let report = replay.verify().unwrap_err().to_string();
    let lines: Vec<_> =
        report.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for line in [
        "score 600 450",
        "great 0 1",
        "the first judgement that differs is number 2",
        "actual great at 2060 ms, error 60 ms, on object 1 (air minion at 00:02:000)",
    ] {
        assert!(lines.iter().any(|found| found == line), "{report}");
    }
}

#[test]
fn a_changed_error_is_a_mismatch_though_no_figure_moves() {
    let mut replay = sample();
    replay.inputs[2].time = ms(2011);
    assert_eq!(replay.verify().unwrap_err().summary(), "differs in judgements");
}

#[test]
fn later_versions_and_impossible_numbers_are_refused() {
    for (from, to, cause) in [
        ("\"version\": 1", "\"version\": 2", "version 2"),
        ("\"rules\": 1", "\"rules\": 9", "classic rules version 9"),
        ("\"great_ms\": 130", "\"great_ms\": 9999", "out of range"),
        ("\"ruleset\": \"classic\"", "\"ruleset\": \"arcade\"", "disagree"),
    ] {
        let problem = Replay::from_json(&sample().to_json().replacen(from, to, 1)).unwrap_err();
        assert!(problem.cause.contains(cause), "{problem}");
    }
}
