mod differential;
mod saved_forms;
mod usual_rows;

use super::limits::{MAX_CONTROL_POINTS, MAX_FILE_BYTES, MAX_MEASURED_POINTS, MAX_OBJECTS, MAX_WARNINGS};
use super::samples::{STEADY, parse, source};
use super::*;
use crate::testing::ms;

const EVERY_SHAPE: &str = include_str!("../../../../../tests/fixtures/maps/every-shape.osu");

fn times(map: &Beatmap) -> Vec<(f64, f64)> {
    map.objects.iter().map(|object| (object.time, (object.end * 1e3).round() / 1e3)).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Beatmap::parse(bytes.as_ref()).unwrap_err().cause
}

#[test]
fn reads_what_a_map_says_of_itself() {
    let map = parse(EVERY_SHAPE);
    assert_eq!((&*map.metadata.title, &*map.metadata.title_unicode), ("Re:Start // Again", "リスタート"));
    assert_eq!((&*map.audio_file, map.preview_time), ("song.ogg", Some(ms(1500))));
    assert_eq!(map.background_file.as_deref(), Some("night, city.jpg"));
    assert_eq!(map.breaks, [Interval { start: 9000.0, end: 12_000.0 }]);
    assert_eq!(map.timing.kiai().collect::<Vec<_>>(), [Interval { start: 3000.0, end: 6000.0 }]);
    assert_eq!((map.overall_difficulty, map.average_bpm(), map.warnings()), (6.5, 119.88, &[][..]));
    assert_eq!(times(&map)[2..4], [(2000.0, 2502.288), (3000.0, 4001.0)]);
    assert_eq!(
        map.objects.iter().map(|object| object.line).collect::<Vec<_>>(),
        (32..40).collect::<Vec<_>>()
    );
}

#[test]
fn the_background_may_be_given_as_a_video_or_else_is_the_first_sprite() {
    const SPRITES: &str =
        "Sprite,Foreground,Centre,\"a, b.png\",0,0\n S,0,0,9,2\n V,0,0,9,1,2\n4,0,0,c.png,0,0";
    for (events, expected) in [
        ("1,0,\"bg.JPG\"", Some("bg.JPG")),
        ("0,0,a.png\nVideo,-50,\"b.bmp\"", Some("b.bmp")),
        ("0,0,a.png\nVideo,0,\"film.AVI\"\nVideo\nSprite", Some("a.png")),
        ("Video,0,film.mp4\nSample,0,0,a.wav\nAnimation,0,0,a.png,0,0,2,9", None),
        (SPRITES, Some("a, b.png")),
        (&format!("{SPRITES}\n0,0,bg.png\n{SPRITES}"), Some("bg.png")),
    ] {
        let map = parse(source(0, STEADY, "0,0,0,1,0") + "[Events]\n" + events);
        assert_eq!((map.background_file.as_deref(), map.warnings()), (expected, &[][..]), "{events}");
    }
}

#[cfg(feature = "client")]
#[test]
fn hit_sounds_fall_back_from_edge_to_object_to_timing_point() {
    let map = parse(EVERY_SHAPE);
    let heard = |time| -> Vec<_> {
        let names =
            |sound: HitSound| Vec::from_iter(sound.samples().into_iter().map(|name| name.choices[0].clone()));
        map.hit_sounds_at(ms(time)).map(|sound| (names(sound).join(" "), sound.volume)).collect()
    };
    assert_eq!(heard(1000), [("soft-hitnormal soft-hitfinish".into(), 60)]);
    assert_eq!(heard(1500), [("normal-hitnormal7 drum-hitclap7".into(), 35)]);
    assert_eq!(heard(3000), [("drum-hitnormal2 drum-hitwhistle2".into(), 80)]);
    assert_eq!(heard(3501), [("normal-hitnormal2".into(), 80)]);
    assert_eq!(heard(4001), [("drum-hitnormal2 drum-hitclap2".into(), 80)]);
    assert_eq!(heard(4500), [("bell.wav".into(), 80)]);
    assert_eq!(heard(3250), []);
}

#[test]
fn a_bad_line_is_skipped_with_its_number_and_cause() {
    let map = parse(include_str!("../../../../../tests/fixtures/maps/bad-lines.osu"));
    assert_eq!(times(&map), [(1000.0, 1000.0), (7000.0, 7500.0)]);
    let causes =
        map.warnings().iter().map(|warning| (warning.line, warning.message.rsplit_once(": its ").unwrap().1));
    let expected = [
        (4, "value is not a number"),
        (8, "beat length is not a number"),
        (13, "time is not a number"),
        (14, "repeat count is over 9,000"),
        (15, "position goes past 131,072"),
        (16, "slider length is not a number"),
        (17, "slider length goes past 131,072"),
        (18, "object type is none that osu! knows"),
        (19, "time is missing"),
    ];
    assert_eq!(causes.collect::<Vec<_>>(), expected);
}

#[test]
fn the_curve_gives_the_end_where_the_declared_length_does_not() {
    let map = parse(include_str!("../../../../../tests/fixtures/maps/curves-without-length.osu"));
    let lengths: Vec<_> = map.objects.iter().map(|object| (object.end - object.time).round()).collect();
    // A polyline, half and three quarters of a circle, a corner twice; then ends that stretch or do not.
    assert_eq!(lengths[..4], [150.0, 314.0, 471.0, 400.0]);
    assert_eq!(lengths[6..], [100.0, 300.0, 257.0, 300.0, 100.0, 100.0]);
}

#[test]
fn a_drumroll_lasts_for_its_declared_length_whatever_its_path() {
    let rolls =
        "0,0,3000,2,0,L|50:0,1 0,0,0,2,0,P|50:0|50:0,1,100 0,0,1000,2,0,L,2,100 0,0,2000,2,0,L|50:0,1,100";
    let expected = [(0.0, 500.0), (1000.0, 2000.0), (2000.0, 2500.0), (3000.0, 3000.0)];
    assert_eq!(times(&parse(source(1, STEADY, rolls))), expected);
    assert_eq!(times(&parse(source(0, STEADY, rolls) + "[General]\nMode:1")), expected);
    assert_eq!(
        times(&parse(source(1, STEADY, rolls)).as_first_read()),
        times(&parse(source(0, STEADY, rolls)))
    );
}

#[test]
fn a_timing_point_out_of_order_outlasts_a_line_that_changed_nothing_when_it_was_read() {
    let read =
        |mode, timing: &str| parse(source(mode, &format!("{STEADY} {timing}"), "0,0,5000,2,0,L|9:9,1,200"));
    let map = read(0, "4000,-100,4,1,0,100,0,0 2000,-50,4,2,0,40,0,1");
    let last = map.timing.styles[2];
    assert_eq!(
        (times(&map)[0].1, last.is_kiai, last.sample_set, last.volume),
        (5500.0, true, SampleSet::Soft, 40)
    );
    assert_eq!(times(&map.as_first_read())[0].1, 6000.0);
    // Each setting is dropped by itself, and only taiko and mania count the velocity as an effect.
    let faster = "4000,-25,4,1,0,100,0,0 2000,-50,4,1,0,100,0,1";
    let kiai_end = |mode| read(mode, faster).timing.kiai().next().unwrap().end;
    assert_eq!((times(&read(0, faster))[0].1, kiai_end(0), kiai_end(3)), (5250.0, f64::INFINITY, 4000.0));
    assert_eq!(times(&read(0, "4000,NaN,4,1,0,100,0,0 2000,-50,4,1,0,100,0,0"))[0].1, 6000.0);
    // A red line replaces one of its time that does not stand right before it.
    assert_eq!(times(&read(0, "6000,500 0,250"))[0].1, 5500.0);
}

#[test]
fn early_formats_are_24_ms_later() {
    let map = parse(EVERY_SHAPE.replace("v14", "v4"));
    assert_eq!((times(&map)[6], map.preview_time), ((6524.0, 8524.0), Some(ms(1524))));
    assert_eq!((map.timing.tempos[0].time, map.breaks[0].start), (1024.0, 9024.0));
    assert_eq!(times(&parse(EVERY_SHAPE.replace("v14", "v5"))), times(&parse(EVERY_SHAPE)));
}

#[test]
fn beat_length_and_velocity_are_clamped() {
    let duration = |timing: &str| times(&parse(source(0, timing, "0,0,0,2,0,L|9:9,1,100")))[0].1;
    assert_eq!([duration("0,0.01"), duration("0,1e9")], [6.0, 60_000.0]);
    assert_eq!(duration("0,500 0,-1,4,1,0,100,0,0"), 50.0);
    assert_eq!(duration("0,-1e6,4,1,0,100,0,0 0,500"), 5000.0);
    assert_eq!(duration("-9,500 -5,-50,4,1,0,100,0,0 0,NaN,4,1,0,100,0,0"), 500.0);
}

#[test]
fn objects_are_sorted_and_may_come_before_the_song() {
    let map = parse(source(0, STEADY, "0,0,900,1,0 0,0,-250.5,1,0 0,0,300,8,0,100"));
    assert_eq!(times(&map), [(-250.5, -250.5), (300.0, 300.0), (900.0, 900.0)]);
}

#[test]
fn average_bpm_is_weighted_over_the_played_part_without_gimmicks() {
    let timing = "0,1000 1000,500 4000,10 5000,250 9000,100";
    assert_eq!(parse(source(0, timing, "0,0,1000,1,0 0,0,5500,8,0,6000")).average_bpm(), 150.0);
    assert_eq!(parse(source(0, "0,352.941176470588", "0,0,0,1,0")).average_bpm(), 170.0);
}

#[test]
fn what_is_no_beatmap_is_refused_by_its_look() {
    for (bytes, looks) in [
        (&b""[..], "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\n<!DOCTYPE html><p>Not found", "HTML"),
        (b"\x89PNG\r\n\x1a\n\0\0", "PNG"),
        (b"PK\x03\x04\n[HitObjects]\n0,0,0,1,0", "zip"),
        (b"\0\0\0\0\0\0", "binary"),
        (b"[Events]\nSprite,Background,Centre,\"a.png\",0,0", "storyboard"),
        (b"[General]\nName: a skin", "plain text"),
    ] {
        assert!(refusal(bytes).contains(looks), "{looks}: {}", refusal(bytes));
    }
}

#[test]
fn a_map_with_no_objects_loads_with_a_warning() {
    assert_eq!(parse("osu file format v14").warnings(), [Warning::whole_file("the map has no objects")]);
}

#[test]
fn past_a_limit_the_map_is_refused() {
    assert!(refusal(vec![b'\n'; MAX_FILE_BYTES + 1]).contains("64 MiB"));
    assert!(
        refusal(format!("[HitObjects]\n{}", "0,0,0,1,0\n".repeat(MAX_OBJECTS + 1)))
            .contains("400000 objects")
    );
    let path = "|1:1".repeat(MAX_CONTROL_POINTS + 1);
    assert!(refusal(format!("[HitObjects]\n0,0,0,2,0,B{path},1,10")).contains("in one slider"));
    let unmeasured = format!("0,0,0,2,0,L{},1\n", "|1:1".repeat(MAX_MEASURED_POINTS / 10));
    assert!(refusal(format!("[HitObjects]\n{}", unmeasured.repeat(10))).contains("sliders with no length"));
}

#[test]
fn repeats_and_warnings_take_bounded_memory() {
    let map = parse(source(0, STEADY, &"0,0,0,2,0,L|9:9,9000,10,2|8 x ".repeat(1200)));
    assert_eq!((map.objects.len(), map.edges.len()), (1200, 2400));
    assert_eq!(map.warnings()[MAX_WARNINGS..], [Warning::whole_file("200 more lines have faults")]);
}
