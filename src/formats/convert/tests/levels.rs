//! Easier charts from harder maps.

use super::*;

fn at(level: Level, map: &Beatmap) -> Chart {
    Converter::V2(Some(level)).convert(map)
}

#[test]
fn each_level_comes_near_its_stars_at_any_tempo_and_keeps_the_boss() {
    for (mode, beat) in [(STANDARD, 240), (TAIKO, 300), (CATCH, 340), (MANIA, 400), (STANDARD, 440)] {
        let map =
            parse(source(mode, &format!("0,{beat},4,1,0,100,1,0"), &circles(every(beat / 4, 0..90_000))));
        for &level in Level::ALL {
            let chart = at(level, &map);
            assert!(
                (chart.stars.unwrap() - level.stars()).abs() <= 0.6,
                "{beat} {level:?}: {:?}",
                chart.stars
            );
            assert_eq!((chart.level, chart.bosses.len()), (Some(level), 1));
        }
    }
}

#[test]
fn easy_keeps_the_beats_and_normal_brings_eighths_and_duals() {
    let map =
        parse(source(STANDARD, STEADY, &circles(every(250, 0..16_000).chain(every(125, 16_000..64_000)))));
    let [easy, normal] = [Level::Easy, Level::Normal].map(|level| at(level, &map));
    let has_dual = |chart: &Chart| press_times(chart).windows(2).any(|pair| pair[0] == pair[1]);
    assert!(press_times(&easy).iter().all(|time| time % 500 == 0) && !has_dual(&easy));
    assert!(every(2000, 0..64_000).all(|downbeat| press_times(&easy).contains(&downbeat)));
    assert!(pattern(&easy, 0..64_000).matches('G').count() * 2 > presses(&easy).count());
    let off_the_beat: Vec<_> = press_times(&normal).into_iter().filter(|time| time % 500 != 0).collect();
    assert!(!off_the_beat.is_empty() && off_the_beat.iter().all(|time| time % 250 == 0) && has_dual(&normal));
}

#[test]
fn a_map_that_is_as_easy_is_left_as_it_is() {
    let map = parse(source(STANDARD, STEADY, &circles(every(500, 0..64_000))));
    assert_eq!(at(Level::Normal, &map), convert(&map));
}

#[test]
fn only_converter_2_has_levels() {
    assert_eq!(Converter::new(None, Some(Level::Hard)), Ok(Converter::V2(Some(Level::Hard))));
    assert_eq!(Converter::new(Some(1), Some(Level::Hard)).unwrap_err().cause, "converter 1 has no levels");
    assert_eq!(Converter::new(Some(3), None).unwrap_err().cause, "there is no converter 3");
}
