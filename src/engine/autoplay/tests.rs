use super::bot::Skill;
use super::*;
use crate::engine::chart::Lane::{Air, Ground};
use crate::engine::judge::{Grade, PlayResult};
use crate::engine::referee::Referee;
use crate::testing::{chart, heart, mini_boss, minion, note, saw, sheet};

fn result(chart: &Chart, rules: &Rules, inputs: &[Input]) -> PlayResult {
    Referee::judge_all(Arc::new(chart.clone()), rules.clone(), inputs).result()
}

#[track_caller]
fn assert_flawless(chart: &Chart) {
    for rules in [Rules::default(), Rules::new("strict".parse().unwrap())] {
        let result = result(chart, &rules, &inputs(chart, &rules));
        let pickups = chart.objects().iter().filter(|object| object.is_pickup()).count();
        let got = (result.grade, result.damage, (result.notes + result.hearts) as usize);
        assert_eq!(got, (Grade::SS, 0, pickups), "{:?}", chart.objects());
    }
}

fn stream(length: i64) -> Chart {
    chart((0..length).map(|step| minion(Lane::BOTH[(step % 2) as usize], 1000 + 200 * step)))
}

#[test]
fn a_pickup_is_collected_at_any_distance_from_a_target() {
    for lane in Lane::BOTH {
        for gap in -200..=200 {
            assert_flawless(&chart([minion(lane.other(), 1900), note(lane, 2000), minion(lane, 2000 + gap)]));
        }
    }
}

#[test]
fn it_dodges_mashes_and_reaches_past_a_held_sheet() {
    assert_flawless(&chart([
        saw(Ground, 500),
        saw(Air, 800),
        saw(Ground, 1100),
        saw(Ground, 1500),
        sheet(Ground, 2000, 3000),
        heart(Air, 2300),
        saw(Air, 2600),
        mini_boss(3200, 3700, 4),
        note(Air, 3400),
        saw(Ground, 4000),
        minion(Air, 4000),
    ]));
}

#[test]
fn a_sheet_that_ends_on_a_press_in_the_other_lane_loses_no_pickup() {
    for (held, picked) in [(Ground, Ground), (Ground, Air), (Air, Ground), (Air, Air)] {
        assert_flawless(&chart([sheet(held, 0, 353), minion(held.other(), 353), note(picked, 734)]));
    }
}

#[test]
fn it_makes_no_needless_press() {
    let chart =
        chart([note(Ground, 500), saw(Air, 1000), minion(Air, 2000), note(Air, 2200), saw(Ground, 2300)]);
    assert_eq!(inputs(&chart, &Rules::default()).len(), 2);
}

#[test]
fn it_starts_a_manual_fever_as_early_as_the_automatic_one() {
    let (chart, manual, automatic) =
        (stream(200), Rules::new("manual-fever".parse().unwrap()), Rules::default());
    let score = |rules, inputs: Vec<Input>| result(&chart, rules, &inputs).score;
    assert_eq!(score(&manual, inputs(&chart, &manual)), score(&automatic, inputs(&chart, &automatic)));
    assert!(score(&manual, inputs(&chart, &automatic)) < score(&manual, inputs(&chart, &manual)));
}

#[test]
fn a_better_bot_plays_better() {
    let (chart, rules) = (stream(1000), Rules::new("no-fail".parse().unwrap()));
    let accuracy =
        Skill::ALL.map(|skill| result(&chart, &rules, &bot::inputs(&chart, &rules, skill, 1)).accuracy);
    assert!(accuracy.is_sorted_by(|worse, better| worse < better), "{accuracy:?}");
}
