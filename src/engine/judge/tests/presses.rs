//! What a press takes, and where it leaves the runner.

use super::*;
use crate::engine::chart::Lane;
use crate::engine::judge::Outcome::{Collected, Great, Miss, Perfect};

fn moves(objects: &[Object], inputs: &[Input]) -> Vec<(Lane, i64)> {
    let moved = |event: &Event| match event.happening {
        Happening::Moved(lane) => Some((lane, event.time.ms())),
        _ => None,
    };
    judged(objects, inputs, "").tally.events().iter().filter_map(moved).collect()
}

#[test]
fn a_late_target_is_passed_over_only_when_the_next_is_close() {
    let stream = [minion(Air, 1000), minion(Air, 1080)];
    assert_eq!(verdicts(&stream, &taps([(Air, 1054)]))[0], (0, Great, 1054));
    assert_eq!(verdicts(&stream, &taps([(Air, 1055)]))[0], (1, Perfect, 1055));
    let tight = [minion(Air, 1000), minion(Air, 1060)];
    assert_eq!(verdicts(&tight, &taps([(Air, 1050)]))[0], (0, Perfect, 1050));
    assert_eq!(verdicts(&tight, &taps([(Air, 1120)]))[0], (1, Great, 1120));
}

#[test]
fn a_press_prefers_a_target_then_a_mini_boss_then_a_saw_blade() {
    let crowd = [saw(Air, 1000), mini_boss(1000, 2000, 1), minion(Air, 1000), note(Air, 1050)];
    let inputs = [press(Air, 990), press(Air, 991), press(Air, 992), press(Air, 993)];
    let expected = [(2, Perfect, 990), (3, Collected, 990), (1, Perfect, 991), (0, Miss, 992)];
    assert_eq!(verdicts(&crowd, &inputs), expected);
    assert_eq!(play(&crowd, &inputs).stray, 1);
}

#[test]
fn a_jump_lasts_450_ms_and_a_ground_press_ends_it() {
    assert_eq!(moves(&[], &taps([(Air, 0), (Air, 100)])), [(Air, 0), (Ground, 550)]);
    assert_eq!(moves(&[], &taps([(Air, 0), (Ground, 100)])), [(Air, 0), (Ground, 100)]);
}

#[test]
fn a_hold_passes_from_key_to_key_and_a_spare_release_is_ignored() {
    let inputs =
        [release(Air, 500), press(Air, 1000), press(Air, 1300), release(Air, 1400), release(Air, 1900)];
    assert_eq!(verdicts(&[sheet(Air, 1000, 2000)], &inputs)[1], (0, Perfect, 1900));
}

#[test]
fn the_double_strikes_for_a_pinned_runner() {
    let objects = [sheet(Air, 1000, 2000), minion(Ground, 1500)];
    let inputs = [press(Air, 1000), press(Ground, 1500)];
    assert_eq!(play(&objects, &inputs).perfect, 3);
    assert_eq!(moves(&objects, &inputs), [(Air, 1000), (Ground, 2450)]);
    let double = Happening::Pressed { lane: Ground, double: true };
    assert!(judged(&objects, &inputs, "").tally.events().iter().any(|event| event.happening == double));
}

#[test]
fn the_pin_passes_to_the_sheet_that_is_still_held() {
    let objects = [sheet(Ground, 1000, 2000), sheet(Air, 1200, 3000)];
    assert_eq!(moves(&objects, &[press(Ground, 1000), press(Air, 1200)]), [(Air, 2000), (Ground, 3450)]);
}

#[test]
fn objects_see_the_runner_after_all_inputs_of_an_instant() {
    let there_and_back = [press(Air, 1010), press(Ground, 1010)];
    assert_eq!(play(&[saw(Ground, 1000), minion(Ground, 1010)], &there_and_back).damage, 12);
}

#[test]
fn an_object_whose_turn_has_passed_sees_a_new_lane_an_instant_later() {
    // The first sheet ends at 1050, after the note's turn, and the runner is then pinned to the air.
    let objects = [note(Air, 1000), sheet(Ground, 1010, 1050), sheet(Air, 1020, 2000)];
    let judge = judged(&objects, &[press(Ground, 900), press(Air, 910)], "");
    let collected =
        judge.tally.events().iter().filter_map(Event::judgement).find(|judgement| judgement.object == 0);
    assert_eq!(collected.unwrap().time, SongTime::from_micros(1_050_001));
}
