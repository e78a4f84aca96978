use std::time::{Duration, Instant};

use proptest::prelude::{Strategy, any, prop};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::engine::chart::{Chart, Kind, Lane, Level, Variant};
use crate::engine::rules::Rules;
use crate::engine::whole_play;
use crate::formats::convert::{Converter, crafted};
use crate::formats::osu::beatmap::Beatmap;
use crate::testing::check;

const INFO: &str = r#"{"name": "夜の猫", "name_romanized": "Night Cat", "author": "Some One", // by hand
    "levelDesigner": "Host", "LevelDesigner3": "Guest", "difficulty3": 9, "searchTags": ["cat", "night"],}"#;

fn parse(name: &str, bytes: &[u8], info: Option<&[u8]>, files: &[&str]) -> Result<Album, Problem> {
    let info = info.map(|bytes| Ok(bytes.to_vec()));
    Album::parse(name, bytes, Surroundings { info, has_file: &|name| files.contains(&name) })
}

/// A bar lasts two seconds. The lines are given with spaces between them.
fn album(lines: &str) -> Album {
    let text = format!("#BPM 120\n#BPM0A 60.0\n{}", lines.replace(' ', "\n"));
    parse("map1.bms", text.as_bytes(), None, &[]).unwrap()
}

fn chart_of(album: &Album) -> Chart {
    Converter::NEWEST.explain_album(album).unwrap().chart
}

fn objects(lines: &str) -> String {
    let chart = chart_of(&album(lines));
    let words = chart.objects().iter().map(|object| {
        let what = match object.kind {
            Kind::Minion { variant, .. } => format!("{variant:?}").to_lowercase(),
            Kind::NoteSheet { end, .. } => format!("sheet-{end}"),
            Kind::MiniBoss { end, hits } => format!("{hits}-hits-{end}"),
            kind => kind.name().into(),
        };
        format!("{}{} {what}", object.time, if object.lane() == Some(Lane::Air) { "^" } else { "" })
    });
    words.collect::<Vec<_>>().join(", ")
}

#[test]
fn each_code_becomes_its_object() {
    for (codes, what) in [
        ("01 02 03 34 37", "small"),
        ("04 09 30 33 0E", "medium"),
        ("0A 0B 38 3B", "large"),
        ("0C 0D 0I 0j", "hammer"),
        ("13 14 15 3C 3F", "bullet"),
        ("0H 18", "saw_blade"),
        ("11 12", "boss_attack"),
        ("20 21", "ghost"),
        ("22", "heart"),
        ("23", "note"),
    ] {
        for code in codes.split(' ') {
            assert_eq!(objects(&format!("#00114:{code}")), format!("2000 {what}"), "{code}");
        }
    }
    assert_eq!(objects("#00013:0E #00014:0E0E"), "0^ orb, 0 orb, 1000 medium");
    let effects = album("#00001:10 #00015:0O1J1O251D2S #00014:01");
    assert_eq!((effects.notes.len(), effects.warnings.len()), (1, 0));
}

#[test]
fn each_channel_has_its_lane() {
    for (channels, expected) in [
        ("11 13 51 53 D1 d3", "0^ small"),
        ("12 14 52 54 D2 D4 15 16 18", "0 small"),
        ("31 33", "0^ small, 0^ heart"),
        ("32 34", "0 small, 0 heart"),
        ("01 04 09 17 21 SC", ""),
    ] {
        for channel in channels.split(' ') {
            assert_eq!(objects(&format!("#000{channel}:01")), expected, "{channel}");
        }
    }
}

#[test]
fn a_hold_or_masher_ends_at_the_next_like_code_in_its_channel() {
    assert_eq!(objects("#00254:0F #00054:0F01 #00152:0F0F"), "0 sheet-4000, 1000 small, 2000 sheet-3000");
    assert_eq!(
        objects("#00033:0F0F #00114:0G0G #00214:1616"),
        "0^ sheet-1000, 2000 5-hits-3000, 4000 5-hits-5000"
    );
    assert_eq!(objects("#000D3:0F0F #001D4:0G"), "0^ sheet-1, 1000^ sheet-1001, 2000 1-hits-2001");
    assert_eq!(objects("#00054:000F"), "1000 sheet-1000");
    assert!(album("#00054:000F").warnings[0].0.message.contains("no end"));
}

#[test]
fn tempos_and_bar_lengths_move_what_follows() {
    assert_eq!(objects("#00003:00F0 #00114:0101"), "1500 small, 2000 small");
    assert_eq!(objects("#00108:0A #00114:0001"), "4000 small");
    assert_eq!(objects("#00002:0,75 #00014:0001 #00114:0001"), "750 small, 2500 small");
    assert_eq!(objects("#00002:0.5 #00008:000A #00114:01"), "1500 small");
    let chart = chart_of(&album("#00102:0.75 #00203:F0 #00014:01 #00314:01"));
    let timing: Vec<_> =
        chart.timing().iter().map(|point| (point.time.ms(), point.beat_us, point.meter)).collect();
    assert_eq!(timing, [(0, 500_000, 4), (2000, 500_000, 3), (3500, 250_000, 4)]);
    assert_eq!(chart.average_bpm, Some(146.667));
}

#[test]
fn the_boss_comes_when_it_is_called_or_needed() {
    let fights = |lines: &str| -> Vec<_> {
        let chart = chart_of(&album(&format!("{lines} #02014:01")));
        chart
            .bosses()
            .iter()
            .map(|fight| [fight.enter, fight.time, fight.end].map(|time| time.ms()))
            .collect()
    };
    assert_eq!(fights("#00115:1A #00314:13 #00515:1B"), [[2000, 4000, 10_000]]);
    assert_eq!(fights("#00115:1A #00114:0011 #00215:1B #00214:11"), [[2000, 3000, 4001]]);
    assert_eq!(fights("#00314:13"), [[4000, 6000, 40_001]]);
    assert_eq!(fights("#00354:1717 #00414:18 #00515:1B1B"), [[4000, 6000, 7001], [7001, 8000, 10_000]]);
    assert!(fights("#00115:1B #03015:1A").is_empty());
}

#[test]
fn the_names_come_from_the_album_or_else_from_the_header() {
    let text = b"#TITLE Two Words\n#ARTIST Her\n#LEVELDESIGN Him\n#WAV10 own.wav\n#BPM 90 or so\n#00014:01";
    let names = |Album { song, level, .. }: &Album| {
        [&song.title, &song.artist, &song.creator, &song.difficulty, &song.audio, level]
            .map(String::as_str)
            .join("|")
    };
    let master = parse("MAP3.bms", text, Some(INFO.as_bytes()), &["music.mp3", "cover.gif"]).unwrap();
    assert_eq!(names(&master), "Night Cat|Some One|Guest|Master|music.mp3|9");
    assert_eq!([master.own_title, master.host, master.tags], ["夜の猫", "Host", "cat night"]);
    assert_eq!((master.cover, master.warnings), (Some("cover.gif"), Vec::new()));

    for info in ["{\"name\": ", &"[".repeat(100_000)] {
        let loose = parse("draft.bms", text, Some(info.as_bytes()), &["own.wav"]).unwrap();
        assert_eq!(names(&loose), "Two Words|Her|Him|draft|own.wav|");
        assert!(loose.warnings[0].0.message.starts_with("info.json is left out"));
    }
    let long = format!("#TITLE {}\n#BPM 1", "猫".repeat(50_000));
    assert_eq!(parse("a.bms", long.as_bytes(), None, &[]).unwrap().song.title.chars().count(), 1000);
}

#[test]
fn a_bad_line_costs_only_itself() {
    let text = "#BPM 120\n#0011:01\n#00114:0 1\n#00114:0!\n#00102:0\n#00103:ZZ\n#00108:01\n#BPM02 nan\n#00114:ZZZZ\n#00214:010";
    let album = parse("map1.bms", text.as_bytes(), None, &[]).unwrap();
    assert!(album.warnings.iter().map(|(warning, _)| warning.line).eq(2..=10), "{:?}", album.warnings);
    assert_eq!(album.notes.iter().map(|note| note.time.ms()).collect::<Vec<_>>(), [4000]);
}

#[test]
fn what_cannot_be_timed_or_held_is_refused() {
    let crowded = format!("#BPM 120\n#00014:{}", "01".repeat(lines::MAX_MARKS + 1));
    for (text, cause) in [
        ("", "empty"),
        ("<html>", "HTML"),
        ("#00114:01", "no opening tempo"),
        ("#BPM 1e-300\n#00114:01", "over a week"),
        ("#BPM 120\n#00002:1e308\n#00114:01", "over a week"),
        (&crowded, "limit of 400000"),
    ] {
        let problem = parse("map1.bms", text.as_bytes(), None, &[]).unwrap_err();
        assert!(problem.cause.contains(cause), "{problem}");
    }
}

#[test]
fn a_level_is_easier_and_belongs_to_the_same_song() {
    let bars =
        (1..40).map(|bar| format!("#{bar:03}14:{} #{bar:03}13:{}", "0100".repeat(8), "0001".repeat(8)));
    let album = album(&bars.collect::<Vec<_>>().join(" "));
    let (whole, easy) =
        (chart_of(&album), Converter::V2(Some(Level::Easy)).explain_album(&album).unwrap().chart);
    assert_eq!((easy.level, &easy.song), (Some(Level::Easy), &whole.song));
    assert!((1.0..2.0).contains(&easy.stars.unwrap()) && whole.stars.unwrap() > 3.0);
    assert_eq!(Converter::V1.explain_album(&album).unwrap().chart.objects(), whole.objects());
}

#[test]
fn a_crafted_copy_has_the_same_objects() {
    let chart =
        chart_of(&album("#00113:0E040C21 #00114:0E0A230H #00254:0F0F #00303:B4 #00354:0F0F #00414:0G0G"));
    let copy =
        Converter::NEWEST.convert(&Beatmap::parse(crafted::write_chart(&chart).unwrap().as_bytes()).unwrap());
    assert_eq!((copy.objects(), copy.timing()), (chart.objects(), chart.timing()));
}

/// Lines of every channel and code.
fn any_lines() -> impl Strategy<Value = Vec<String>> {
    let among = |words: &'static str| prop::sample::select(words.split(' ').collect::<Vec<_>>());
    let codes = prop::collection::vec(
        among("00 00 00 01 0A 0E 0F 0F 0G 0H 11 13 16 17 18 1A 1B 1C 21 22 23 F0"),
        1..9,
    );
    let line = (0..12, among("03 08 11 13 13 14 14 15 33 34 53 54 D3 D4"), codes);
    let lines = prop::collection::btree_map((0..12, among("02")), among("0.25 0.75 1.1 2"), 0..3);
    (prop::collection::vec(line, 0..40), lines).prop_map(|(data, lengths)| {
        let data = data.iter().map(|(bar, channel, codes)| format!("#{bar:03}{channel}:{}", codes.concat()));
        data.chain(lengths.iter().map(|((bar, channel), factor)| format!("#{bar:03}{channel}:{factor}")))
            .collect()
    })
}

fn assert_sound(album: &Album, converter: Converter) {
    let explained = converter.explain_album(album).unwrap();
    let chart = &explained.chart;
    assert_eq!(explained.origins.len(), chart.objects().len());
    assert_eq!(Chart::from_json(&chart.to_json()).unwrap().objects(), chart.objects());
    assert!(chart.stars.is_some_and(f64::is_finite) && album.notes.is_sorted_by_key(|note| note.time));
    if chart.level.is_none() {
        assert!(chart.bosses().iter().flat_map(|fight| [fight.enter, fight.time, fight.end]).is_sorted());
        for note in album.notes.iter().filter(|note| note.enemy.needs_boss()) {
            assert!(
                chart.bosses().iter().any(|fight| (fight.time..fight.end).contains(&note.time)),
                "{note:?}"
            );
        }
    }
}

#[test]
fn any_album_gives_a_sound_chart_that_can_be_played() {
    check(128, any_lines(), |lines| {
        let album = album(&lines.join(" "));
        assert_sound(&album, Converter::NEWEST);
        assert_sound(&album, Converter::V2(Some(Level::Easy)));
        let (chart, rules) = (chart_of(&album), Rules::new("arcade,no-fail".parse().unwrap()));
        assert_eq!(whole_play::judge(&chart, &rules, &whole_play::autoplay(&chart, &rules)).verify(), Ok(()));
    });
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    check(
        64,
        (any_lines(), prop::sample::select(&["\r\n", "\r", " \n\n", "\n* note\n"][..])),
        |(lines, ending)| {
            let clean = chart_of(&album(&lines.join(" ")));
            let text =
                format!("\u{feff}{}{ending}#bpm0a 60{ending}#bpm\t120,0", lines.join(ending).to_lowercase());
            let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.as_bytes(), &utf16] {
                let saved = chart_of(&parse("map1.bms", bytes, None, &[]).unwrap());
                assert_eq!((saved.objects(), saved.bosses()), (clean.objects(), clean.bosses()));
            }
        },
    );
}

#[test]
fn a_time_is_its_exact_fraction_rounded() {
    check(256, (30..400_i64, 0..1000_i64, 1..97_usize, any::<usize>()), |(bpm, bar, parts, part)| {
        let part = part % parts;
        let text =
            format!("#BPM {bpm}\n#{bar:03}14:{}01{}", "00".repeat(part), "00".repeat(parts - part - 1));
        let chart = chart_of(&parse("map1.bms", text.as_bytes(), None, &[]).unwrap());
        let (above, below) = (240_000 * (bar * parts as i64 + part as i64), bpm * parts as i64);
        assert_eq!(chart.objects()[0].time.ms(), (2 * above + below) / (2 * below));
        assert_eq!(chart.objects()[0].kind, Kind::Minion { lane: Lane::Ground, variant: Variant::Small });
    });
}

fn mutant(seed: &str, generator: &mut ChaCha8Rng) -> Vec<u8> {
    const TOKENS: &str = "0 00 01 0F 0G 17 1A 1B FF ZZ 999 -1 1e-300 1e308 0.0001 NaN inf , . : # \" [ { / \\ \n \r \t \u{feff} 猫 \
        \n#BPM\t \n#BPM01\t \n#00102: \n#99914: \n#00308:01 \n#002D3: \n#00403:";
    let mut below = |limit: usize| generator.next_u32() as usize % limit.max(1);
    let (tokens, mut bytes): (Vec<_>, _) = (TOKENS.split(' ').collect(), seed.as_bytes().to_vec());
    for _ in 0..=below(12) {
        let start = below(bytes.len());
        let (length, new) = match below(6) {
            0 => (1, vec![below(256) as u8]),
            1 => (below(30), Vec::new()),
            2 => (0, bytes.iter().skip(below(bytes.len())).take(below(200)).copied().collect()),
            _ => (below(4), tokens[below(tokens.len())].into()),
        };
        bytes.splice(start..(start + length).min(bytes.len()), new);
    }
    bytes
}

/// `BEATLANE_FUZZ_SECONDS` keeps it going.
#[test]
fn mutated_albums_are_refused_or_give_a_sound_chart() {
    const SEED: &str = "#GENRE scene_01\n#TITLE Seed\n#BPM 170\n#BPM01 85.5\n#00001:10\n#00113:0E010C21\n#00114:0E040A0H\n\
        #00202:0.75\n#00233:0101\n#00254:0F000F\n#00308:0001\n#00315:1A\n#00314:13141518\n#00403:AA\n#00413:0101010101010101\n\
        #00414:00010001000100010001000100010011\n#00554:1717\n#006D3:0F0G\n#00615:001B\n#00714:2223\n";
    let seconds = std::env::var("BEATLANE_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (until, mut tried, mut read) = (Instant::now() + Duration::from_secs(seconds), 0, 0);
    while tried < 500 || Instant::now() < until {
        let mut generator = ChaCha8Rng::seed_from_u64(tried);
        let [bytes, info] = [SEED, INFO].map(|seed| mutant(seed, &mut generator));
        let level = (tried % 4 == 0).then_some(Level::Easy);
        let outcome = std::panic::catch_unwind(|| {
            parse("map1.bms", &bytes, Some(&info), &[])
                .map(|album| assert_sound(&album, Converter::V2(level)))
        });
        read +=
            u64::from(outcome.unwrap_or_else(|_| panic!("mutant {tried}: {}", bytes.escape_ascii())).is_ok());
        tried += 1;
    }
    println!("{tried} mutants, of which {read} were read");
    assert!(read > tried / 2);
}
