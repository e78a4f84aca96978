//! Each cell of the object table.

use super::*;
use crate::engine::judge::Outcome::{Collected, Miss, Perfect};

/// The figures of `object` alone, after a hit that leaves a combo of 1 to break and the runner on the ground.
fn after_a_hit(object: Object, inputs: &[Input]) -> (u64, u32, u32, u64) {
    let (score, combo, miss, damage) =
        figures(&[minion(Ground, 0), object], &[&taps([(Ground, 0)]), inputs].concat());
    (score - 300, combo, miss, damage)
}

#[test]
fn a_minion_scores_by_its_window() {
    for (time, score) in [(950, 300), (1050, 300), (949, 150), (1051, 150), (870, 150), (1130, 150)] {
        assert_eq!(after_a_hit(minion(Air, 1000), &taps([(Air, time)])), (score, 2, 0, 0), "{time}");
    }
}

#[test]
fn a_missed_minion_hurts_only_in_its_lane() {
    assert_eq!(verdicts(&[minion(Air, 1000)], &[]), [(0, Miss, 1130)]);
    assert_eq!(after_a_hit(minion(Air, 1000), &[]), (0, 0, 1, 0));
    assert_eq!(after_a_hit(minion(Ground, 1000), &[]), (0, 0, 1, 8));
    assert_eq!(after_a_hit(minion(Ground, 1000), &taps([(Air, 681)])), (0, 0, 1, 0));
    assert_eq!(after_a_hit(minion(Ground, 1000), &taps([(Air, 680)])), (0, 0, 1, 8));
}

#[test]
fn a_sheet_head_scores_as_a_minion_and_a_kept_tail_is_perfect() {
    let sheet = sheet(Air, 1000, 2000);
    assert_eq!(after_a_hit(sheet, &[press(Air, 1000)]), (600, 3, 0, 0));
    assert_eq!(after_a_hit(sheet, &[press(Air, 1100), release(Air, 1870)]), (450, 3, 0, 0));
    assert_eq!(verdicts(&[sheet], &[press(Air, 1000), release(Air, 2500)])[1], (0, Perfect, 2000));
}

#[test]
fn a_missed_head_counts_twice_and_a_dropped_tail_once() {
    let sheet = sheet(Ground, 1000, 2000);
    assert_eq!(after_a_hit(sheet, &[]), (0, 0, 2, 0));
    assert_eq!(verdicts(&[sheet], &[]), [(0, Miss, 1130), (0, Miss, 1130)]);
    assert_eq!(after_a_hit(sheet, &[press(Ground, 1000), release(Ground, 1869)]), (300, 0, 1, 0));
}

#[test]
fn a_head_hit_after_its_end_is_finished_at_once() {
    assert_eq!(
        verdicts(&[sheet(Air, 1000, 1020)], &[press(Air, 1040)]),
        [(0, Perfect, 1040), (0, Perfect, 1040)]
    );
}

#[test]
fn a_mini_boss_falls_at_its_last_hit_in_either_lane() {
    let (boss, hits) = (mini_boss(1000, 2000, 3), taps([(Air, 870), (Ground, 1300), (Air, 1700)]));
    assert_eq!(after_a_hit(boss, &hits), (1000, 2, 0, 0));
    assert_eq!(verdicts(&[boss], &hits), [(0, Perfect, 1700)]);
}

#[test]
fn a_mini_boss_strikes_when_the_hits_stop_or_its_time_is_up() {
    let boss = mini_boss(1000, 2000, 9);
    assert_eq!(after_a_hit(boss, &[]), (0, 0, 1, 20));
    assert_eq!(verdicts(&[boss], &taps([(Air, 869)])), [(0, Miss, 1300)]);
    assert_eq!(verdicts(&[boss], &taps([(Air, 880)])), [(0, Miss, 1300)]);
    assert_eq!(verdicts(&[boss], &taps([(Air, 1100)])), [(0, Miss, 1500)]);
    assert_eq!(verdicts(&[boss], &taps([(Air, 1100), (Air, 1400), (Air, 1700)])), [(0, Miss, 2000)]);
}

#[test]
fn a_saw_blade_is_dodged_by_one_instant_out_of_its_lane() {
    assert_eq!(after_a_hit(saw(Air, 1000), &[]), (200, 2, 0, 0));
    for jump in [551, 1060] {
        assert_eq!(verdicts(&[saw(Ground, 1000)], &taps([(Air, jump)])), [(0, Perfect, 1060)]);
    }
    assert_eq!(verdicts(&[saw(Air, 1000)], &taps([(Air, 610)])), [(0, Perfect, 1060)]);
}

#[test]
fn a_saw_blade_hurts_when_struck_or_stood_in() {
    assert_eq!(after_a_hit(saw(Ground, 1000), &[]), (0, 0, 1, 12));
    assert_eq!(verdicts(&[saw(Ground, 1000)], &taps([(Air, 550)])), [(0, Miss, 1060)]);
    assert_eq!(after_a_hit(saw(Air, 1000), &taps([(Air, 940)])), (0, 0, 1, 12));
    assert_eq!(verdicts(&[saw(Air, 1000)], &taps([(Air, 1060)])), [(0, Miss, 1060)]);
}

#[test]
fn a_ghost_scores_as_a_minion_and_costs_nothing() {
    assert_eq!(after_a_hit(ghost(Ground, 1000), &taps([(Ground, 1000)])), (300, 2, 0, 0));
    assert_eq!(after_a_hit(ghost(Ground, 1000), &taps([(Ground, 1100)])), (150, 2, 0, 0));
    assert_eq!(after_a_hit(ghost(Ground, 1000), &taps([(Ground, 1131)])), (0, 1, 0, 0));
    assert_eq!(verdicts(&[ghost(Ground, 1000)], &[]), []);
}

#[test]
fn a_note_is_a_bonus_that_leaves_the_combo_alone() {
    assert_eq!(after_a_hit(note(Ground, 1000), &[]), (100, 1, 0, 0));
    assert_eq!(verdicts(&[note(Ground, 1000)], &[]), [(0, Collected, 940)]);
    assert_eq!(verdicts(&[note(Ground, 1000)], &taps([(Air, 610)])), [(0, Collected, 1060)]);
    assert_eq!(after_a_hit(note(Air, 1000), &taps([(Air, 1061)])), (0, 1, 0, 0));
}

#[test]
fn a_heart_heals_up_to_the_maximum() {
    let health = |blows: i64, lane| {
        let objects: Vec<_> =
            (0..blows).map(|blow| boss_attack(Air, blow * 200)).chain([heart(lane, 5000)]).collect();
        let result = play(&objects, &[]);
        (result.health, result.hearts)
    };
    assert_eq!([health(2, Ground), health(1, Ground), health(1, Air)], [(90, 1), (100, 1), (80, 0)]);
}

#[test]
fn a_boss_attack_scores_high_and_hurts_in_any_lane() {
    assert_eq!(after_a_hit(boss_attack(Air, 1000), &taps([(Air, 1000)])), (1000, 2, 0, 0));
    assert_eq!(after_a_hit(boss_attack(Air, 1000), &taps([(Air, 1100)])), (500, 2, 0, 0));
    assert_eq!(after_a_hit(boss_attack(Air, 1000), &[]), (0, 0, 1, 20));
}
