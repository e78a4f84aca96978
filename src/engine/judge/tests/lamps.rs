use super::*;

/// Twenty minions, of which the first `missed` are skipped and the next `late` are greats, after some strays.
fn lamp(missed: i64, late: i64, strays: i64) -> Lamp {
    let objects: Vec<_> = (0..20).map(|n| minion(Air, 5000 + 1000 * n)).collect();
    let hits = (missed..20).map(|n| (Air, 5000 + 1000 * n + if n < missed + late { 100 } else { 0 }));
    play(&objects, &taps((0..strays).map(|n| (Ground, 50 * n)).chain(hits))).lamp()
}

#[test]
fn each_lamp_begins_where_its_rule_says() {
    assert_eq!([lamp(0, 0, 20), lamp(0, 0, 21)], [Lamp::AllPerfect, Lamp::Finished]);
    assert_eq!([lamp(0, 1, 10), lamp(0, 1, 11)], [Lamp::FullCombo, Lamp::Finished]);
    assert_eq!([lamp(4, 0, 0), lamp(5, 0, 0), lamp(4, 0, 1)], [Lamp::Clear, Lamp::Finished, Lamp::Finished]);
    assert_eq!([lamp(2, 9, 5), lamp(2, 9, 6)], [Lamp::Clear, Lamp::Finished]);
    assert_eq!(judged(&[minion(Air, 1000)], &[], "sudden-death").tally.result().lamp(), Lamp::Failed);
}

#[test]
fn on_the_hard_gauge_every_miss_and_stray_costs_health() {
    let health = |objects: &[Object], inputs: &[Input]| {
        ["", "hard-gauge"].map(|modifiers| judged(objects, inputs, modifiers).tally.result().health)
    };
    assert_eq!(health(&[minion(Air, 1000)], &[]), [100, 92]);
    assert_eq!(health(&[minion(Ground, 1000)], &[]), [92, 92]);
    assert_eq!(health(&[sheet(Air, 1000, 2000)], &[]), [100, 84]);
    assert_eq!(health(&[minion(Air, 1000)], &taps([(Air, 0), (Air, 500), (Air, 1000)])), [100, 96]);
    assert_eq!(health(&[ghost(Air, 1000)], &[]), [100, 100]);
}

#[test]
fn the_hard_gauge_gives_back_a_jump_that_was_needed() {
    for object in [saw(Ground, 1000), note(Air, 1000)] {
        let result = judged(&[object], &taps([(Air, 900)]), "hard-gauge").tally.result();
        assert_eq!((result.stray, result.health), (1, 100));
    }
}

#[test]
fn the_fiftieth_stray_ends_a_play_on_the_hard_gauge() {
    let inputs = taps((0..60).map(|n| (Ground, 100 * n)));
    let result = |modifiers| judged(&[ghost(Air, 9000)], &inputs, modifiers).tally.result();
    assert_eq!((result("hard-gauge").lamp(), result("hard-gauge").stray), (Lamp::Failed, 50));
    assert_eq!((result("hard-gauge,no-fail").failed, result("hard-gauge,no-fail").health), (false, 0));
}
