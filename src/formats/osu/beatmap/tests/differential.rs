//! Object times against those of `rosu-map`, a port of osu!'s own decoder.

use proptest::prelude::*;
use proptest::sample::select;
use rosu_map::section::hit_objects::CurveBuffers;

use super::*;
use crate::formats::osu::beatmap::samples::{any_source, on_disk};
use crate::testing::check;

fn assert_agrees(bytes: &[u8], name: &str) {
    let mut ours = parse(bytes);
    if ours.mode == Mode::Taiko {
        // osu! gives a drumroll its length after decoding. Timing points set velocities alike in every mode.
        ours = parse([bytes, b"\n[General]\nMode:0"].concat());
    }
    let mut theirs: rosu_map::Beatmap = rosu_map::from_bytes(bytes).unwrap();
    assert_eq!(ours.objects.len(), theirs.hit_objects.len(), "{name}");
    let mut buffers = CurveBuffers::default();
    for (ours, offset, theirs) in
        ours.objects.iter().zip(&mut theirs.hit_objects).map(|(a, b)| (a, ours.time_offset(), b))
    {
        // rosu-map leaves out the offset of early formats, and flattens curves more coarsely.
        let (time, end) = (theirs.start_time + offset, theirs.end_time_with_bufs(&mut buffers) + offset);
        assert_eq!(ours.time, time, "{name}, line {}", ours.line);
        assert!(
            (ours.end - end).abs() <= 0.001 + (end - time) * 0.002,
            "{name}, line {}: {} or {end}",
            ours.line,
            ours.end
        );
    }
}

#[test]
fn real_maps_agree() {
    on_disk().for_each(|(path, bytes)| assert_agrees(&bytes, &path.display().to_string()));
}

#[test]
fn generated_maps_agree() {
    check(200, any_source(), |text| assert_agrees(text.as_bytes(), "generated"));
}

#[test]
fn timing_points_in_any_order_agree() {
    let beat = select(vec!["500", "250", "-100", "-100", "-50", "-2000", "-4000", "NaN"]);
    let row =
        (0..6, beat, 1..3, select(vec![40, 100]), 0..2).prop_map(|(second, beat, set, volume, kiai)| {
            let is_red = u8::from(!beat.starts_with(['-', 'N']));
            format!("{second}000,{beat},4,{set},0,{volume},{is_red},{kiai} ")
        });
    check(2000, (0..4_u8, prop::collection::vec(row, 1..9)), |(mode, rows)| {
        let sliders: String = (0..6).map(|second| format!("0,0,{second}000,2,0,L|9:9,1,100 ")).collect();
        let text = source(mode, &rows.concat(), &sliders);
        assert_agrees(text.as_bytes(), "shuffled");
        let theirs = rosu_map::from_str::<rosu_map::Beatmap>(&text).unwrap().control_points;
        for style in parse(&text).timing.styles {
            let is_kiai = theirs.effect_point_at(style.time).is_some_and(|effect| effect.kiai);
            let sample = theirs.sample_point_at(style.time).unwrap();
            assert_eq!(
                (style.is_kiai, style.volume.into(), style.sample_set.number()),
                (is_kiai, sample.sample_volume, sample.sample_bank as u8)
            );
        }
    });
}
