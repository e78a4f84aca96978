//! Crafted maps.

use super::*;

fn crafted_chart(tags: &str, objects: &str) -> Chart {
    convert(&parse(source(STANDARD, STEADY, objects).replace("Tags:test", &format!("Tags:{tags}"))))
}

#[test]
fn each_zone_and_sound_gives_its_object() {
    let (circle, slider) = ("0:0:0:0:", "L|500:0,2,50");
    for (x, y, sounds, shape, expected) in [
        (169, 159, 0, circle, vec![minion(Air, Variant::Small)]),
        (-20, 224, 2, circle, vec![minion(Ground, Variant::Medium)]),
        (0, 500, 10, circle, vec![minion(Ground, Variant::Large)]),
        (0, 160, 0, circle, vec![minion(Air, Variant::Orb), minion(Ground, Variant::Orb)]),
        (0, 0, 0, slider, vec![sheet(Air, 1500)]),
        (0, 223, 0, slider, vec![sheet(Air, 1500), sheet(Ground, 1500)]),
        (170, 191, 0, circle, vec![Kind::SawBlade { lane: Air }]),
        (339, 192, 10, slider, vec![Kind::SawBlade { lane: Ground }]),
        (200, 0, 6, circle, vec![Kind::Heart { lane: Air }]),
        (200, 300, 2, circle, vec![Kind::Note { lane: Ground }]),
        (340, 191, 6, slider, vec![minion(Air, Variant::Hammer)]),
        (600, 192, 2, circle, vec![Kind::Ghost { lane: Ground }]),
    ] {
        let row = format!("{x},{y},1000,{},{sounds},{shape}", if shape == slider { 2 } else { 1 });
        assert_eq!(kinds_at(&crafted_chart("crafted", &row), 1000), expected, "{row}");
    }
}

#[test]
fn the_tag_is_a_whole_word_in_any_case() {
    let is_crafted =
        |tags| crafted_chart(tags, "200,0,0,1,0").objects()[0].kind == Kind::SawBlade { lane: Air };
    assert_eq!(["a CRAFTED b", "handcrafted", "craftedness"].map(is_crafted), [true, false, false]);
}

#[test]
fn the_word_in_a_phrase_is_no_tag_except_to_converter_1() {
    let map = |tags: &str| parse(source(STANDARD, STEADY, "200,0,0,1,0").replace("Tags:test", tags));
    let is_placed = |converter: Converter, tags| {
        converter.convert(&map(tags)).objects()[0].kind == Kind::SawBlade { lane: Air }
    };
    for tags in
        ["Tags:Hand  Crafted", "Tags:a well crafted b", "Tags:yoshi's crafted world", "Tags:crafted by me"]
    {
        assert_eq!([Converter::NEWEST, Converter::V1].map(|by| is_placed(by, tags)), [false, true], "{tags}");
    }
    for tags in
        ["Tags:hand, crafted", "Tags:hand crafted crafted", "Version:A (crafted)\nTags:left hand crafted"]
    {
        assert!(is_placed(Converter::NEWEST, tags), "{tags}");
    }
    for tags in ["Tags:left hand", "Tags:hand crafted"] {
        let text = source(STANDARD, STEADY, "200,0,0,1,0").replace("Tags:test", tags);
        let copy = crafted_copy(&parse(&text), text.as_bytes(), Converter::NEWEST);
        assert!(parse(copy.replace("(crafted)", "Mine")).is_crafted(), "{tags}");
    }
}

#[test]
fn nothing_is_repaired() {
    let chart = crafted_chart("crafted", "0,0,1000,1,0 0,0,1010,1,0 0,0,1020,8,0,1100");
    assert_eq!(chart.objects().len(), 3);
    assert_eq!(fair::check(&chart).iter().map(fair::Breach::rule).collect::<Vec<_>>(), [1, 3, 3]);
}

#[test]
fn a_spinner_asks_for_the_same_hits_crafted_or_not() {
    let spinner = "256,192,1000,8,0,3000";
    assert_eq!(
        kinds_at(&crafted_chart("crafted", spinner), 1000),
        [Kind::MiniBoss { end: ms(3000), hits: 9 }]
    );
    assert_eq!(crafted_chart("crafted", spinner).objects(), chart_of(STANDARD, spinner).objects());
}

#[test]
fn a_written_map_keeps_its_song_and_gets_a_name_of_its_own() {
    let text = include_str!("../../../../tests/fixtures/maps/every-shape.osu").replace("v14", "v4");
    let (map, chart) = (parse(&text), convert(&parse(&text)));
    assert_survives_crafting(Converter::NEWEST, text.as_bytes(), &map, &chart);
    let written = crafted_copy(&map, text.as_bytes(), Converter::NEWEST);
    let again = parse(&written);
    assert_eq!(
        (&*again.metadata.difficulty, &*again.metadata.tags),
        ("Every Shape (crafted)", "test fixture crafted by-place")
    );
    assert_eq!(
        (&again.timing, &again.background_file, again.warnings()),
        (&map.timing, &map.background_file, &[][..])
    );
    assert_survives_crafting(Converter::NEWEST, written.as_bytes(), &again, &chart);
}

#[test]
fn a_map_saved_by_a_spreadsheet_is_written_as_osu_reads_it() {
    let text = include_str!("../../../../tests/fixtures/maps/every-shape.osu")
        .replace("0,0,\"night, city.jpg\",0,0", "");
    let save = |line: &str| match line.starts_with(|c: char| c.is_ascii_digit()) {
        true => line.replace(',', ";").replace('.', ",") + ";;\n",
        false => line.replace("[Timing", "[TIMING").replace(":1.4", ":1,4") + ";;\n",
    };
    let saved: String = text.lines().map(save).collect();
    let [clean, mended] =
        [text, saved].map(|text| crafted_copy(&parse(&text), text.as_bytes(), Converter::NEWEST));
    assert_eq!(mended, clean);
}

#[test]
fn by_place_a_hit_sound_changes_no_object() {
    let kinds = |x, y| kinds_at(&crafted_chart("crafted by-place", &format!("{x},{y},1000,1,14")), 1000);
    let sizes = [Variant::Small, Variant::Medium, Variant::Large].map(|size| minion(Air, size));
    let others = [Kind::SawBlade { lane: Air }, Kind::Note { lane: Air }, Kind::Heart { lane: Air }];
    let last = [minion(Air, Variant::Hammer), Kind::Ghost { lane: Air }];
    let row: Vec<_> =
        [56, 57, 169, 170, 227, 339, 340, 453, 454].into_iter().flat_map(|x| kinds(x, 0)).collect();
    assert_eq!(row, [&sizes[..], &others, &last].concat());
    assert_eq!(
        (kinds(0, 224), kinds(400, 192)),
        (vec![minion(Ground, Variant::Small)], vec![Kind::Ghost { lane: Ground }])
    );
}
