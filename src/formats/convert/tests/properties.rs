//! What holds for every chart, however strange its source.

use super::*;
use crate::engine::simple::simplify;
use crate::formats::convert::v1::level::Level;
use crate::formats::osu::beatmap::samples::{any_source, on_disk};
use crate::testing::{any_chart, check};

fn assert_boss_rules(chart: &Chart) {
    for boss in &chart.bosses {
        assert!((1000..=2000).contains(&(boss.time - boss.enter).ms()));
        let inside: Vec<_> =
            presses(chart).filter(|press| (boss.time..boss.end).contains(&press.time)).collect();
        let (last, others) = inside.split_last().unwrap();
        assert!(
            matches!(last.kind, Kind::BossAttack { .. }) && others.iter().all(|other| other.time < last.time)
        );
        assert!(
            !others.iter().any(
                |other| matches!(other.kind, Kind::Minion { variant, .. } if variant != Variant::Bullet)
            )
        );
    }
    let attacks = presses(chart).filter(|press| matches!(press.kind, Kind::BossAttack { .. }));
    assert_eq!(attacks.count(), chart.bosses.len());
}

fn assert_on_the_music(map: &Beatmap, chart: &Chart) {
    let edges =
        map.objects.iter().flat_map(|object| (0..=object.spans).map(|edge| whole_ms(object.edge_time(edge))));
    let edges: std::collections::BTreeSet<_> = edges.collect();
    assert_eq!(presses(chart).find(|press| !edges.contains(&press.time)), None);
}

fn assert_easy_stays_easy(map: &Beatmap, chart: &Chart) {
    if Level::of(map) == Level::Easy {
        let is_against_sheet =
            |(first, next): &(&Object, &Object)| first.time < next.time && next.time < first.end();
        assert_eq!(presses(chart).zip(presses(chart).skip(1)).find(is_against_sheet), None);
    }
}

/// Everything that is promised of a generated chart.
pub(super) fn assert_sound(bytes: &[u8], map: &Beatmap) {
    let chart = convert(map);
    assert_eq!(Chart::from_json(&chart.to_json()).unwrap().objects(), chart.objects());
    assert_boss_rules(&chart);
    assert_on_the_music(map, &chart);
    let simple = simplify(chart.clone());
    assert_boss_rules(&simple);
    assert_fair_and_clearable(&simple);
    if !map.is_crafted() {
        assert_fair_and_clearable(&chart);
        assert_easy_stays_easy(map, &chart);
        assert_survives_crafting(bytes, map, &chart);
    }
}

#[test]
fn any_map_gives_a_sound_chart() {
    check(setting("BEATLANE_CASES", 400), any_source(), |text| assert_sound(text.as_bytes(), &parse(&text)));
}

#[test]
fn real_maps_give_sound_charts() {
    for (path, bytes) in on_disk() {
        println!("{}", path.display());
        assert_sound(&bytes, &parse(&bytes));
    }
}

#[test]
fn simple_makes_any_chart_fair() {
    check(300, any_chart(), |chart| assert_fair_and_clearable(&simplify(chart)));
}

#[test]
fn removing_an_object_changes_nothing_8_seconds_away() {
    let (mut edits, mut far_changes) = (0, 0);
    for mut map in on_disk().map(|(_, bytes)| parse(bytes)).filter(|map| map.objects.len() >= 100) {
        let before = convert(&map);
        for index in (1..8).map(|eighth| eighth * map.objects.len() / 8).collect::<Vec<_>>() {
            let removed = map.objects.remove(index);
            let is_far = |object: &&Object| (object.time - whole_ms(removed.time)).abs().ms() > 8000;
            let is_local =
                before.objects().iter().filter(is_far).eq(convert(&map).objects().iter().filter(is_far));
            (edits, far_changes) = (edits + 1, far_changes + usize::from(!is_local));
            map.objects.insert(index, removed);
        }
    }
    assert!(edits >= 50 && far_changes * 20 <= edits, "{far_changes} of {edits}");
}
