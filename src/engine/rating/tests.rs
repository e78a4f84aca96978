use super::*;
use crate::engine::chart::Lane::{Air, Ground};
use crate::testing::{any_chart, chart, check, minion, ms, saw, sheet};

fn steady(count: i64, gap: i64) -> impl Iterator<Item = Object> {
    (0..count).map(move |step| minion(Ground, step * gap))
}

#[test]
fn each_skill_raises_the_rating() {
    let plain = stars(&chart(steady(60, 400)));
    let steps = || (0..60).map(|step| (step, step * 400));
    for (skill, harder) in [
        ("speed", chart(steady(60, 300))),
        ("stamina", chart(steady(600, 400))),
        (
            "lane changes",
            chart(steps().map(|(step, time)| minion(if step % 3 == 0 { Air } else { Ground }, time))),
        ),
        ("rhythm", chart(steps().map(|(step, time)| minion(Ground, time + step % 2 * 100)))),
        ("holds", chart(steps().map(|(_, time)| sheet(Ground, time, time + 200)))),
        ("hazards", chart(steady(60, 400).chain(steps().map(|(_, time)| saw(Air, time))))),
    ] {
        assert!(stars(&harder) > plain + 0.1, "{skill}: {} against {plain}", stars(&harder));
    }
}

#[test]
fn a_rate_gives_the_stars_of_the_chart_written_that_much_faster() {
    let written =
        |gap: i64| {
            chart((0..200).map(|step| {
                minion(if step % 3 == 0 { Air } else { Ground }, step * gap + step % 2 * gap / 4)
            }))
        };
    for (rate, gap) in [("0.5", 480), ("1.2", 200), ("2", 120)] {
        assert_eq!(stars_at(&written(240), rate.parse().unwrap()), stars(&written(gap)), "at {rate}");
    }
}

#[test]
fn an_empty_chart_has_no_stars() {
    assert_eq!(stars(&Chart::default()), 0.0);
    assert_eq!(curve(&Chart::default(), ms(0), ms(0), 2), [0.0; 2]);
}

#[test]
fn a_mirrored_chart_rates_the_same() {
    check(100, any_chart(), |chart| assert_eq!(stars(&chart), stars(&chart.clone().mirrored())));
}

#[test]
fn the_curve_peaks_at_the_burst_and_falls_in_a_break() {
    let burst = (0..50).map(|step| minion(Air, 20_000 + step * 100));
    let curve = curve(&chart(steady(40, 500).chain(burst)), ms(0), ms(50_000), 5);
    assert!(curve[2] > 2.0 * curve[1] && curve[4] < curve[1] / 4.0, "{curve:?}");
}
