//! Score, fever, health, grades and modifiers.

use super::*;
use crate::engine::judge::result::Counts;
use crate::engine::rules::{Ability, AvatarChoice};

/// Air minions every 100 ms from 0, and perfect taps on them.
fn stream(length: i64) -> (Vec<Object>, Vec<Input>) {
    (
        (0..length).map(|step| minion(Air, step * 100)).collect(),
        taps((0..length).map(|step| (Air, step * 100))),
    )
}

fn gains(judge: &Judge) -> Vec<u64> {
    let totals =
        judge.tally.events().iter().filter(|event| event.judgement().is_some()).map(|event| event.points);
    totals.scan(0, |before, total| Some(total - std::mem::replace(before, total))).collect()
}

#[test]
fn combo_and_fever_multiply_the_base_score() {
    let (objects, inputs) = stream(120);
    let gains = gains(&judged(&objects, &inputs, ""));
    assert_eq!([gains[9], gains[10], gains[49], gains[50]], [300, 330, 420, 450]);
    // The 60th perfect, at 5900 ms, fills the gauge after it has scored; fever is over at 10,900 ms.
    assert_eq!([gains[59], gains[60], gains[108], gains[109]], [450, 675, 675, 450]);
}

#[test]
fn manual_fever_waits_for_a_press_with_a_full_gauge() {
    let (objects, mut inputs) = stream(80);
    inputs.extend([1050, 6950].map(|time| Input::new(ms(time), Action::Fever, KeyState::Press)));
    crate::engine::input::sort(&mut inputs);
    let gains = gains(&judged(&objects, &inputs, "manual-fever"));
    assert_eq!([gains[11], gains[69], gains[70]], [330, 450, 675]);
}

#[test]
fn at_no_health_nothing_more_is_judged_unless_failing_is_off() {
    let objects: Vec<_> =
        (0..7).map(|blow| boss_attack(Air, blow * 200)).chain([heart(Ground, 5000)]).collect();
    let outcome = |modifiers| {
        let result = judged(&objects, &[], modifiers).tally.result();
        (result.miss, result.damage, result.health, result.grade)
    };
    assert_eq!([outcome(""), outcome("no-fail")], [(5, 100, 0, Grade::F), (7, 140, 30, Grade::D)]);
}

#[test]
fn sudden_death_and_perfect_fail_early_and_a_fatal_press_collects_nothing() {
    let objects = [minion(Air, 1000), note(Air, 1100), minion(Air, 2000), minion(Air, 3000)];
    let outcome = |modifiers| {
        let result = judged(&objects, &taps([(Air, 1100), (Air, 3000)]), modifiers).tally.result();
        (result.failed, result.perfect, result.great, result.miss, result.notes)
    };
    assert_eq!([outcome("sudden-death"), outcome("perfect")], [(true, 0, 1, 1, 1), (true, 0, 1, 0, 0)]);
}

#[test]
fn strict_narrows_the_windows_of_targets_only() {
    let objects = [minion(Air, 1000), minion(Air, 2000), minion(Air, 3000), sheet(Air, 4000, 5000)];
    let inputs =
        [taps([(Air, 1030), (Air, 2031), (Air, 3091)]), vec![press(Air, 4000), release(Air, 4870)]].concat();
    let result = judged(&objects, &inputs, "strict").tally.result();
    assert_eq!((result.perfect, result.great, result.miss), (3, 1, 1));
}

#[test]
fn score_factors_are_rounded_down_once() {
    let (objects, inputs) = stream(1);
    // 300 x 1.12 x 1.06 x 1.10 is 391.776.
    assert_eq!(judged(&objects, &inputs, "double-time,hidden,strict").tally.result().score, 391);
    assert_eq!(Rules::new("no-fail,flashlight,hidden".parse().unwrap()).scaled_score(7), 4);
}

#[test]
fn an_avatar_sets_its_numbers() {
    let ability = Ability {
        max_health: 150,
        damage_percent: 50,
        note_score: 250,
        score_percent: 90,
        ..Ability::default()
    };
    let rules = Rules {
        avatar: Some(AvatarChoice { name: "any".into(), bundled: false, ability }),
        ..Rules::default()
    };
    let mut judge = Judge::new(Arc::new(chart([note(Ground, 0), saw(Ground, 1000)])), rules);
    judge.advance_to(SongTime::DUSK);
    assert_eq!((judge.tally.result().health, judge.tally.result().score), (144, 225));
}

#[test]
fn grades_use_the_exact_fraction() {
    let counts = |perfect, great, miss| Counts { perfect, great, miss, ..Counts::default() };
    assert_eq!((counts(0, 0, 0).accuracy(), counts(0, 0, 0).grade()), (1.0, Grade::SS));
    assert_eq!((counts(99_999, 1, 0).accuracy(), counts(99_999, 1, 0).grade()), (1.0, Grade::S));
    assert_eq!((counts(94_999, 1, 5000).accuracy(), counts(94_999, 1, 5000).grade()), (0.95, Grade::A));
    let grades = [95, 90, 80, 70, 69].map(|perfect| counts(perfect, 0, 100 - perfect).grade());
    assert_eq!(grades, [Grade::S, Grade::A, Grade::B, Grade::C, Grade::D]);
    assert_eq!(counts(410, 7, 2).accuracy(), 0.9869);
}

#[test]
fn mashing_does_not_earn_the_full_combo() {
    let badge =
        |miss, stray| Counts { perfect: 3, great: 1, miss, stray, ..Counts::default() }.is_full_combo();
    assert_eq!([badge(0, 2), badge(0, 3), badge(1, 0)], [true, false, false]);
}
