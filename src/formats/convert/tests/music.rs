//! Converter 1's charts follow their music.

use super::*;
use crate::engine::simple::simplify;
use crate::formats::osu::beatmap::samples::on_disk;

/// Two bars in two combos, with claps or with only movement.
fn phrase(start: i64, clap: u8, flip: fn(i64) -> i64) -> String {
    let notes = [0, 500, 750, 1000, 1500, 1625, 1750, 2000, 2125, 2250, 2375, 2500, 3000, 3250, 3500];
    let row = |(index, offset): (i64, i64)| {
        let (kind, sounds) =
            (if offset % 2000 == 0 { 5 } else { 1 }, if offset % 1000 == 500 { clap } else { 0 });
        format!("{},{},{},{kind},{sounds} ", 200 + index * 7, flip(index * 151 % 384), start + offset)
    };
    (0..).zip(notes).map(row).collect()
}

#[test]
fn a_phrase_that_returns_gets_the_same_pattern_or_its_mirror() {
    let mirror =
        |pattern: &str| pattern.chars().map(|lane| if lane == 'A' { 'G' } else { 'A' }).collect::<String>();
    for (mode, clap) in [(STANDARD, 8), (STANDARD, 0), (TAIKO, 8), (CATCH, 0)] {
        let between = circles((0..97).map(|step| 6000 + step * 250));
        let rows = phrase(2000, clap, |y| y)
            + &between
            + &phrase(30_500, clap, |y| y)
            + &phrase(61_000, clap, |y| 384 - y);
        let chart = chart_of(mode, &rows);
        let [first, again, flipped] =
            [2000, 30_500, 61_000].map(|start| pattern(&chart, start..start + 4000));
        assert!(first.len() == 15 && first.contains('A') && first.contains('G'), "{first}");
        assert_eq!(again, first);
        assert!(flipped == first || flipped == mirror(&first), "{first} {flipped}");
    }
}

#[test]
fn claps_go_up_and_movement_decides_where_there_are_none() {
    assert_eq!(
        pattern(&chart_of(STANDARD, "0,0,0,1,0 0,0,400,1,8 0,0,800,1,0 0,0,1200,1,8"), 0..2000),
        "GAGA"
    );
    let rising_then_falling = "0,300,0,1,0 0,200,400,1,0 0,100,800,1,0 0,100,1200,1,0 0,300,1600,1,0";
    assert_eq!(pattern(&chart_of(STANDARD, rising_then_falling), 0..2000), "GAAAG");
}

#[test]
fn the_catcher_changes_lane_where_it_turns() {
    let rows = "300,0,0,1,0 200,0,400,1,0 100,0,800,1,0 250,0,1200,1,0 400,0,1600,1,0";
    assert_eq!(pattern(&chart_of(CATCH, rows), 0..2000), "GAAGG");
}

#[test]
fn taiko_follows_its_colours() {
    let chart = chart_of(
        TAIKO,
        "0,0,0,1,0 0,0,125,1,2 0,0,250,1,8 0,0,375,1,4 0,0,1000,1,12 0,0,2000,2,0,L|9:9,1,200 0,0,4000,8,0,5000",
    );
    assert_eq!(pattern(&chart, 0..500), "GAAG");
    assert_eq!(kinds_at(&chart, 375), [minion(Ground, Variant::Large)]);
    assert_eq!(kinds_at(&chart, 1000), [minion(Air, Variant::Orb), minion(Ground, Variant::Orb)]);
    assert_eq!(kinds_at(&chart, 2000), [sheet(Ground, 3000)]);
    assert_eq!(kinds_at(&chart, 4000), [Kind::MiniBoss { end: ms(5000), hits: 5 }]);
}

#[test]
fn mania_follows_its_halves() {
    let rows = "64,0,0,1,0 192,0,100,1,0 320,0,200,1,0 64,0,300,1,0 192,0,300,1,0 448,0,300,1,0 \
        64,0,1000,1,0 448,0,1000,1,0 448,0,2000,128,0,2800:0:0:0:0:";
    let chart = chart_of(MANIA, rows);
    assert_eq!(pattern(&chart, 0..500), "AAGA");
    assert_eq!(kinds_at(&chart, 1000), [minion(Air, Variant::Orb), minion(Ground, Variant::Orb)]);
    assert_eq!(kinds_at(&chart, 2000), [sheet(Ground, 2800)]);
}

#[test]
fn a_fast_stream_is_split_before_it_is_thinned_to_its_strong_beats() {
    let split = chart_of(TAIKO, &circles((0..8).map(|step| step * 40)));
    assert_eq!(pattern(&split, 0..1000), "GAGAGAGA");
    let thinned = press_times(&chart_of(MANIA, &circles((1..=40).map(|step| step * 25))));
    assert!(
        thinned.len() <= 20 && [250, 500, 750, 1000].iter().all(|beat| thinned.contains(beat)),
        "{thinned:?}"
    );
}

#[test]
fn repeats_are_pressed_against_the_sheet_except_in_easy_maps() {
    let map_with_pace = |pace: i64| circles((0..40).map(|step| step * pace)) + "0,0,40000,2,0,L|100:0,3,100";
    let (hard, easy) = (chart_of(STANDARD, &map_with_pace(200)), chart_of(STANDARD, &map_with_pace(750)));
    assert!(["AGG", "GAA"].contains(&&*pattern(&hard, 40_000..42_000)));
    assert_eq!(pattern(&easy, 40_000..42_000).len(), 1);
}

#[test]
fn an_easy_map_lets_go_of_a_sheet_before_the_next_press() {
    let chart = chart_of(MANIA, "64,0,0,128,0,3000:0:0:0:0: 448,0,1000,1,0 448,0,2000,1,0");
    assert_eq!(kinds_at(&chart, 0), [sheet(Air, 875)]);
}

#[test]
fn a_mini_boss_is_trimmed_before_a_note_is_dropped() {
    let chart = chart_of(STANDARD, "0,0,950,1,0 256,192,1000,8,0,3000 0,0,3100,1,0");
    assert_eq!(press_times(&chart), [950, 3100]);
    assert_eq!(kinds_at(&chart, 1100), [Kind::MiniBoss { end: ms(2850), hits: 8 }]);
}

#[test]
fn ghosts_come_where_the_map_is_quiet() {
    let timing = format!("{STEADY} 8000,-100,4,1,0,30,0,0 12000,-100,4,1,0,100,0,0");
    let chart =
        Converter::V1.convert(&parse(source(STANDARD, &timing, &circles((0..80).map(|step| step * 250)))));
    let ghosts: Vec<_> = presses(&chart).filter(|press| matches!(press.kind, Kind::Ghost { .. })).collect();
    assert!(!ghosts.is_empty() && ghosts.iter().all(|ghost| (8000..12_000).contains(&ghost.time.ms())));
}

#[test]
fn one_loud_note_does_not_make_the_rest_quiet() {
    let timing = "0,500,4,1,0,50,1,0 8000,-100,4,1,0,100,0,0 8250,-100,4,1,0,50,0,0";
    let chart =
        Converter::V1.convert(&parse(source(STANDARD, timing, &circles((0..80).map(|step| step * 250)))));
    assert_eq!(presses(&chart).find(|press| matches!(press.kind, Kind::Ghost { .. })), None);
}

#[test]
fn a_thinned_roll_still_uses_both_lanes() {
    // Four columns to a quarter beat, so that every strong beat is in the first column.
    let note = |step: i64| format!("{},0,{},1,0 ", 64 + step % 4 * 128, step * 20);
    let chart = Converter::V1.convert(&parse(source(MANIA, "0,320", &(0..64).map(note).collect::<String>())));
    let lanes = pattern(&chart, 0..2000);
    assert!(lanes.len() >= 16 && !lanes.contains("AAA") && !lanes.contains("GGG"), "{lanes}");
}

#[test]
fn notes_trail_through_a_break_and_hearts_come_every_30_seconds() {
    let chart = chart_of(
        STANDARD,
        &circles((0..1000).map(|step| step * 125).filter(|time| !(10_000..16_000).contains(time))),
    );
    let times_of = |name| {
        chart.objects().iter().filter(move |object| object.kind.name() == name).map(|object| object.time.ms())
    };
    assert!(times_of("note").count() >= 8 && times_of("note").all(|time| (10_000..16_000).contains(&time)));
    assert_eq!(times_of("heart").map(|time| time / 5000 * 5).collect::<Vec<_>>(), [30, 60, 90, 120]);
}

#[test]
fn a_heart_follows_a_hard_passage() {
    let calm = (0..40).map(|step| step * 350);
    let chart =
        chart_of(STANDARD, &circles(calm.chain((0..30).map(|step| 14_000 + step * 125)).chain([18_625])));
    assert_eq!(kinds_at(&chart, 18_125), [Kind::Heart { lane: Air }]);
}

#[test]
fn a_chart_of_nothing_but_chords_has_hearts_too() {
    let chords: String = (0..400).map(|step| format!("64,0,{0},1,0 448,0,{0},1,0 ", step * 200)).collect();
    assert!(kinds_at(&chart_of(MANIA, &chords), 30_000).contains(&Kind::Heart { lane: Ground }));
}

#[test]
fn simple_keeps_the_strong_beats() {
    let chart = chart_of(STANDARD, &circles((0..64).map(|step| step * 125)));
    let simple = simplify(chart.clone());
    assert_eq!(press_times(&simple), (0..16).map(|beat| beat * 500).collect::<Vec<_>>());
    assert!(simple.stars.unwrap() < chart.stars.unwrap() / 2.0);
}

#[test]
fn harder_difficulties_of_the_bundled_songs_rate_higher() {
    let stars_of = |name: &str| -> Vec<f64> {
        let maps =
            on_disk().filter(|(path, _)| path.ends_with(name) && path.iter().any(|part| part == "beatmaps"));
        maps.map(|(_, bytes)| convert(&parse(bytes)).stars.unwrap()).collect()
    };
    let [easy, normal, hard] = ["easy.osu", "normal.osu", "hard.osu"].map(stars_of);
    assert!(easy.len() >= 4);
    assert!(
        (0..easy.len()).all(|song| easy[song] < normal[song] && normal[song] < hard[song]),
        "{easy:?} {normal:?} {hard:?}"
    );
}

/// The digest is that of the release's own output, and never changes.
#[test]
fn converter_1_gives_the_charts_that_it_was_released_with() {
    let mut charts = String::new();
    for song in ["neon-overdrive", "polar-rush", "skyline-strut", "tidepool", "tutorial"] {
        let files = on_disk().filter(|(path, _)| path.parent().unwrap().ends_with(song));
        let is_released = |name: &str| ["easy.osu", "hard.osu", "normal.osu", "tutorial.osu"].contains(&name);
        for (_, bytes) in files.filter(|(path, _)| is_released(&path.file_name().unwrap().to_string_lossy()))
        {
            let text = String::from_utf8(bytes).unwrap();
            let at = text.find("Mode: ").unwrap() + "Mode: ".len();
            let in_mode = |mode: u8| parse(format!("{}{mode}{}", &text[..at], &text[at + 1..]));
            charts.extend((0..4).map(|mode| Converter::V1.convert(&in_mode(mode)).to_json()));
        }
    }
    assert_eq!(
        crate::base::hash::sha256_hex(charts.as_bytes()),
        "46534c5513b6cddc83184033ed74bbc9724200633a78fcca585240f13c63bebe"
    );
}
