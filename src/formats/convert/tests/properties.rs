//! What holds for every chart, however strange its source.

use super::*;
use crate::engine::simple::simplify;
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
    if v1::level::Level::of(map) == v1::level::Level::Easy && chart.level.is_none()
        || chart.level == Some(Level::Easy)
    {
        let is_against_sheet =
            |(first, next): &(&Object, &Object)| first.time < next.time && next.time < first.end();
        assert_eq!(presses(chart).zip(presses(chart).skip(1)).find(is_against_sheet), None);
    }
}

fn assert_charters_habits(chart: &Chart) {
    let is_in_fight = |time: SongTime| chart.bosses.iter().any(|boss| (boss.time..boss.end).contains(&time));
    let sheets: Vec<_> = presses(chart).filter(|press| press.end() > press.time).collect();
    for object in chart.objects() {
        match object.kind {
            Kind::SawBlade { lane } => {
                assert!(lane == Ground || is_in_fight(object.time), "{object:?}");
                assert!(
                    sheets.iter().all(|sheet| (sheet.end() - object.time).abs().ms() >= 150),
                    "{object:?}"
                );
            }
            Kind::Ghost { .. } => assert!(!is_in_fight(object.time) && chart.level != Some(Level::Easy)),
            Kind::Note { .. } | Kind::Heart { .. } => {
                assert!(
                    sheets.iter().all(|sheet| !(sheet.time..=sheet.end()).contains(&object.time)),
                    "{object:?}"
                );
            }
            _ => {}
        }
    }
}

/// Everything that is promised of a generated chart.
pub(super) fn assert_sound(bytes: &[u8], map: &Beatmap) {
    EVERY_CONVERTER.into_iter().for_each(|converter| assert_sound_by(converter, bytes, map));
}

fn assert_sound_by(converter: Converter, bytes: &[u8], map: &Beatmap) {
    let chart = converter.convert(map);
    let explained = converter.explain(map);
    assert_eq!((&explained.chart, explained.origins.len()), (&chart, chart.objects().len()));
    assert_eq!(Chart::from_json(&chart.to_json()).unwrap().objects(), chart.objects());
    assert_boss_rules(&chart);
    assert_on_the_music(&converter.reading(map), &chart);
    let simple = simplify(chart.clone());
    assert_boss_rules(&simple);
    assert_fair_and_clearable(&simple);
    if !converter.takes_as_crafted(map) || chart.level.is_some() {
        if converter != Converter::V1 {
            assert_charters_habits(&chart);
        }
        assert_fair_and_clearable(&chart);
        assert_easy_stays_easy(&converter.reading(map), &chart);
        assert_survives_crafting(converter, bytes, map, &chart);
    }
}

#[test]
fn any_map_gives_a_sound_chart() {
    check(setting("BEATLANE_CASES", 400), any_source(), |text| assert_sound(text.as_bytes(), &parse(&text)));
}

#[test]
fn any_long_map_gives_a_sound_chart() {
    check(setting("BEATLANE_CASES", 400) / 8, any_source(), |text| {
        let mut map = parse(&text);
        let once = map.objects.clone();
        for delay in [20_000.0, 40_000.0, 60_000.0] {
            map.objects.extend(once.iter().map(|object| {
                let mut later = object.clone();
                (later.time, later.end) = (object.time + delay, object.end + delay);
                later
            }));
        }
        map.objects.sort_by(|a, b| a.time.total_cmp(&b.time));
        assert_sound(text.as_bytes(), &map);
    });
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
    EVERY_CONVERTER.into_iter().for_each(assert_edits_stay_local);
}

fn assert_edits_stay_local(converter: Converter) {
    let (mut edits, mut far_changes) = (0, 0);
    for mut map in on_disk().map(|(_, bytes)| parse(bytes)).filter(|map| map.objects.len() >= 100) {
        let before = converter.convert(&map);
        for index in (1..8).map(|eighth| eighth * map.objects.len() / 8).collect::<Vec<_>>() {
            let removed = map.objects.remove(index);
            let is_far = |object: &&Object| (object.time - whole_ms(removed.time)).abs().ms() > 8000;
            let is_local = before.objects().iter().filter(is_far).eq(converter
                .convert(&map)
                .objects()
                .iter()
                .filter(is_far));
            (edits, far_changes) = (edits + 1, far_changes + usize::from(!is_local));
            map.objects.insert(index, removed);
        }
    }
    println!("{converter:?}: {far_changes} of {edits}");
    assert!(edits >= 50 && far_changes * 20 <= edits, "{converter:?}: {far_changes} of {edits}");
}
