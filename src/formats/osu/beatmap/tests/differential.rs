//! Object times against those of `rosu-map`, a port of osu!'s own decoder.

use rosu_map::section::hit_objects::CurveBuffers;

use super::*;
use crate::formats::osu::beatmap::samples::{any_source, on_disk};
use crate::testing::check;

fn assert_agrees(bytes: &[u8], name: &str) {
    let ours = parse(bytes);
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
