//! What converter 2 does by section: sizes, accents, hearts, dense passages and bosses.

use super::*;

const KIAI: &str = "32000,-100,4,1,0,100,0,1 48000,-100,4,1,0,100,0,0";

fn variants(chart: &Chart, times: std::ops::Range<i64>) -> Vec<Variant> {
    let inside = presses(chart).filter(|press| times.contains(&press.time.ms()));
    let mut variants: Vec<_> = inside
        .filter_map(|press| if let Kind::Minion { variant, .. } = press.kind { Some(variant) } else { None })
        .collect();
    variants.dedup();
    variants
}

#[test]
fn a_quiet_section_is_small_and_hammers_lead_to_the_dual_that_opens_the_next() {
    let chart = charted(STANDARD, "", &circles(every(1000, 0..16_000).chain(every(250, 16_000..48_000))));
    assert_eq!(variants(&chart, 0..20_000), [Variant::Small, Variant::Hammer, Variant::Orb, Variant::Medium]);
}

#[test]
fn the_attack_lands_on_the_crash_whatever_the_mapper_put_there() {
    let run = circles(every(500, 0..47_000));
    for last in [
        "0,0,47750,1,0 0,0,48000,1,4",
        "0,0,48010,1,4",
        "0,0,47000,2,0,L|200:0,1,200",
        "0,0,47000,8,0,48000",
        "0,0,48000,8,0,50000",
    ] {
        let chart = charted(STANDARD, KIAI, &format!("{run} {last}"));
        let crash = if last.contains("48010") { 48_010 } else { 48_000 };
        assert_eq!(fights(&chart), [[30_000, 32_000, crash + 1]], "{last}");
        assert!(matches!(kinds_at(&chart, crash)[..], [Kind::BossAttack { .. }]), "{last}");
    }
    assert_eq!(fights(&charted(STANDARD, KIAI, &format!("{run} 0,0,48011,1,4"))), [[30_000, 32_000, 48_000]]);
}

#[test]
fn a_song_with_no_kiai_has_its_boss_at_the_climax_and_never_at_the_start() {
    let song = |dense: i64, end: i64| {
        let times = every(500, 0..dense)
            .chain(every(250, dense..dense + 16_000))
            .chain(every(500, dense + 16_000..end));
        source(STANDARD, STEADY, &circles(times))
    };
    let text = song(40_000, 80_000);
    let chart = convert(&parse(&text));
    assert_eq!(fights(&chart), [[38_000, 40_000, 56_001]]);
    assert_survives_crafting(Converter::NEWEST, text.as_bytes(), &parse(&text), &chart);
    assert!(matches!(fights(&convert(&parse(song(0, 80_000))))[..], [[_, 20_000..=i64::MAX, _]]));
    assert!(convert(&parse(song(24_000, 59_000))).bosses.is_empty());
    assert!(convert(&parse(text.replace("Tags:test", "Tags:crafted"))).bosses.is_empty());
}

#[test]
fn a_passage_too_dense_to_read_keeps_its_pulse_or_is_mashed_before_a_fight() {
    let blur = |start: i64| (0..64).map(move |step| start + step * 125 / 2);
    let times = every(250, 0..8000)
        .chain(blur(8000))
        .chain(every(250, 12_000..28_000))
        .chain(blur(28_000))
        .chain(every(250, 32_000..48_001));
    let chart = charted(STANDARD, KIAI, &circles(times));
    let thinned: Vec<_> =
        press_times(&chart).into_iter().filter(|time| (8000..12_000).contains(time)).collect();
    assert_eq!(thinned, Vec::from_iter(every(125, 8000..12_000)));
    let mashed: Vec<_> =
        chart.objects().iter().filter(|object| matches!(object.kind, Kind::MiniBoss { .. })).collect();
    assert!(
        matches!(mashed[..], [boss] if boss.time.ms() >= 27_900 && boss.end().ms() > 31_500),
        "{mashed:?}"
    );
}

#[test]
fn two_minutes_have_two_hearts_near_their_thirds() {
    let chart = charted(STANDARD, "", &circles(every(250, 0..120_000)));
    let hearts = chart.objects().iter().filter(|object| matches!(object.kind, Kind::Heart { .. }));
    assert!(matches!(
        hearts.map(|heart| heart.time.ms()).collect::<Vec<_>>()[..],
        [35_000..=50_000, 75_000..=90_000]
    ));
}

#[test]
fn an_easy_map_is_no_row_of_sheets() {
    let sliders: String =
        every(1000, 0..32_000).map(|time| format!("0,0,{time},2,0,L|200:0,1,100 ")).collect();
    let chart = charted(STANDARD, "", &sliders);
    assert_eq!(presses(&chart).filter(|press| press.end() > press.time).count(), 16);
}

#[test]
fn notes_that_are_turned_down_are_ghosts() {
    let chart =
        charted(STANDARD, "9000,-100,4,1,0,30,0,0 9400,-100,4,1,0,100,0,0", &circles(every(250, 0..32_000)));
    let is_ghost = |time| matches!(kinds_at(&chart, time)[..], [Kind::Ghost { .. }]);
    assert_eq!([8750, 9000, 9250, 9500].map(is_ghost), [false, true, true, false]);
}

#[test]
fn a_fight_that_a_short_spinner_completes_has_no_ghost() {
    let timing = "0,500,4,1,0,100,1,0 3600,-100,4,1,0,100,0,1 6000,-100,4,1,0,100,0,0";
    let objects = format!("{} 0,0,4300,8,0,4310", circles(every(250, 0..4000)));
    let text = source(STANDARD, timing, &objects);
    let chart = convert(&parse(&text));
    assert_eq!(chart.bosses.len(), 1);
    properties::assert_sound(text.as_bytes(), &parse(&text));
}
