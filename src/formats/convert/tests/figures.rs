//! Converter 2's lanes.

use super::*;

fn flipped(pattern: &str) -> String {
    pattern.chars().map(|lane| if lane == 'A' { 'G' } else { 'A' }).collect()
}

fn bars(chart: &Chart, bars: std::ops::Range<i64>) -> Vec<String> {
    bars.map(|bar| pattern(chart, bar * 2000..bar * 2000 + 2000)).collect()
}

#[test]
fn a_song_starts_on_the_ground_and_a_bar_that_returns_is_repeated_or_flipped() {
    let chart = charted(STANDARD, "", &sounded(every(250, 0..32_000), |_| 0));
    assert!(bars(&chart, 0..4).iter().all(|bar| bar.starts_with('G')));
    let later = bars(&chart, 4..16);
    let [same, mirrored] =
        [later[0].clone(), flipped(&later[0])].map(|bar| later.iter().filter(|other| **other == bar).count());
    assert!(same >= 4 && mirrored >= 4 && same + mirrored == later.len(), "{later:?}");
}

#[test]
fn the_figure_turns_where_the_claps_are() {
    for (claps, turns) in [([500, 750, 1500, 1750], [2, 4, 6]), ([250, 1000, 1250, 1250], [1, 2, 4])] {
        let chart = charted(
            STANDARD,
            "",
            &sounded(every(250, 0..32_000), |time| 8 * u8::from(claps.contains(&(time % 2000)))),
        );
        let bar = pattern(&chart, 16_000..18_000).into_bytes();
        assert!(turns.iter().all(|&index| bar[index] != bar[index - 1]), "{claps:?}: {bar:?}");
    }
}

#[test]
fn a_stream_changes_lane_mostly_on_the_beat_and_never_trills_for_long() {
    for mode in [STANDARD, CATCH, MANIA] {
        let lanes = pattern(&charted(mode, "", &circles(every(125, 0..64_000))), 0..64_000).into_bytes();
        let changes: Vec<_> = (1..lanes.len()).filter(|&index| lanes[index] != lanes[index - 1]).collect();
        assert!((20..45).contains(&(100 * changes.len() / lanes.len())), "{mode}: {}", changes.len());
        assert!(2 * changes.iter().filter(|&&index| index % 4 == 0).count() >= changes.len(), "{mode}");
        assert!(changes.chunk_by(|a, b| b - a == 1).all(|trill| trill.len() < 8), "{mode}");
    }
}

#[test]
fn a_triple_stays_in_one_lane_also_across_a_bar_line() {
    let starts = every(1000, 750..32_000);
    let chart =
        charted(STANDARD, "", &circles(starts.clone().flat_map(|start| every(125, start..start + 375))));
    let triples: std::collections::BTreeSet<_> =
        starts.map(|start| pattern(&chart, start..start + 375)).collect();
    assert_eq!(Vec::from_iter(triples), ["AAA", "GGG"]);
}

#[test]
fn taiko_and_two_key_mania_keep_the_lanes_that_a_person_chose() {
    let wanted = "GGAGAAGGGAGAAAGG";
    let rows = |air: &str, ground: &str| -> String {
        let row = |(lane, time): (char, i64)| {
            if lane == 'A' { air } else { ground }.replace('T', &time.to_string())
        };
        wanted.chars().zip(every(250, 0..4000)).map(row).collect()
    };
    assert_eq!(pattern(&charted(TAIKO, "", &rows("0,0,T,1,8 ", "0,0,T,1,0 ")), 0..4000), wanted);
    let two_keys =
        source(MANIA, STEADY, &rows("128,0,T,1,0 ", "384,0,T,1,0 ")).replace("CircleSize:4", "CircleSize:2");
    assert_eq!(pattern(&convert(&parse(two_keys)), 0..4000), wanted);
}

#[test]
fn each_object_names_its_section_its_look_and_its_figure() {
    let objects =
        sounded(every(250, 0..32_000), |time| 8 * u8::from([250, 1000, 1250].contains(&(time % 2000))));
    let Explained { chart, origins } =
        Converter::V2(None).explain(&parse(source(STANDARD, STEADY, &objects)));
    let told =
        origins[chart.objects().iter().position(|object| object.time == ms(16_250)).unwrap()].to_string();
    assert!(told.starts_with("Driving section from 00:00:000. A medium minion, as is usual"), "{told}");
    assert!(told.contains("Figure \"") && told.ends_with("its claps and whistles"), "{told}");

    let plain =
        Converter::V2(None).explain(&parse(source(STANDARD, STEADY, &circles(every(250, 0..64_000)))));
    let told: Vec<_> = plain.origins.iter().map(Origin::to_string).collect();
    assert!(
        told.iter().any(|text| text.contains("a free choice"))
            && !told.iter().any(|text| text.contains("claps"))
    );
}
