use super::*;
use crate::engine::chart::Lane::{Air, Ground};
use crate::testing::{chart, heart, mini_boss, minion, saw, sheet};

fn faults(objects: impl IntoIterator<Item = Object>) -> Vec<Fault> {
    check(&chart(objects)).iter().map(|breach| breach.fault).collect()
}

/// Asserts that `objects(fair)` is fair, and that one millisecond towards `step` it has just this fault.
#[track_caller]
fn assert_edge<const N: usize>(fair: i64, step: i64, fault: Fault, objects: fn(i64) -> [Object; N]) {
    assert_eq!(faults(objects(fair)), []);
    let mut found = faults(objects(fair + step));
    found.dedup();
    assert_eq!(found, [fault]);
}

#[test]
fn presses_keep_their_distance() {
    assert_edge(60, -1, Fault::SameLaneTooClose, |time| [minion(Air, 0), minion(Air, time)]);
    assert_edge(30, -1, Fault::OtherLaneTooClose, |time| [minion(Air, 0), minion(Ground, time)]);
    assert_edge(0, 1, Fault::OtherLaneTooClose, |time| [minion(Air, 0), minion(Ground, time)]);
    assert_eq!(faults([minion(Air, 0), minion(Air, 0)]), [Fault::SameLaneTooClose]);
}

#[test]
fn a_sheet_has_its_lane_to_itself() {
    assert_edge(150, -1, Fault::ShortSheet, |end| [sheet(Air, 0, end)]);
    assert_edge(560, -1, Fault::PressInSheet, |time| [sheet(Air, 0, 500), minion(Air, time)]);
    assert_eq!(faults([sheet(Air, 0, 500), minion(Ground, 250)]), []);
}

#[test]
fn a_mini_boss_has_the_stage_to_itself() {
    assert_edge(500, -1, Fault::ShortMiniBoss, |end| [mini_boss(0, end, 3)]);
    assert_edge(7, 1, Fault::MiniBossHits, |hits| [mini_boss(0, 1000, hits as u32)]);
    assert_edge(3, -1, Fault::MiniBossHits, |hits| [mini_boss(0, 1000, hits as u32)]);
    assert_edge(1250, -1, Fault::CrowdedMiniBoss, |time| [mini_boss(0, 1000, 3), saw(Air, time)]);
    assert_edge(850, 1, Fault::CrowdedMiniBoss, |end| {
        [sheet(Air, 0, end), minion(Ground, 200), mini_boss(1000, 2000, 3)]
    });
    assert_eq!(faults([mini_boss(0, 1000, 3), heart(Air, 500)]), []);
}

#[test]
fn a_saw_blade_can_be_dodged() {
    assert_edge(150, -1, Fault::CrowdedSaw, |time| [saw(Air, 0), minion(Air, time)]);
    assert_edge(-150, 1, Fault::CrowdedSaw, |time| [saw(Air, 0), heart(Air, time)]);
    assert_edge(650, -1, Fault::CrowdedSaw, |time| [sheet(Air, 0, 500), saw(Air, time)]);
    assert_edge(300, -1, Fault::OppositeSaws, |time| [saw(Air, 0), saw(Ground, time)]);
    assert_edge(200, -1, Fault::DodgeTakesPress, |time| [saw(Ground, 0), minion(Air, time)]);
    assert_edge(0, 1, Fault::DodgeTakesPress, |time| [saw(Ground, 0), minion(Air, time), minion(Air, 100)]);
    assert_edge(0, -1, Fault::DodgeTakesPress, |end| {
        [sheet(Air, -500, end), saw(Ground, 0), minion(Air, 100)]
    });
}

#[test]
fn a_breach_names_both_objects_and_the_fix() {
    let chart = chart([minion(Air, 61_000), minion(Air, 61_040)]);
    let breach = check(&chart)[0];
    assert_eq!((breach.rule(), breach.object), (1, 1));
    assert_eq!(breach.cause(&chart), "this air minion comes only 40 ms after the air minion at 01:01:000");
    assert!(breach.fix(&chart).contains("60 ms"));
}
