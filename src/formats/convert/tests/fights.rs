//! Kiai and bosses, by converter 1, whose rules crafted maps keep.

use super::*;

/// Circles every half second until 20 s, with kiai switched on and off at these times.
fn with_kiai(switches: &[i64], more: &str) -> Chart {
    let point = |(index, time)| format!(" {time},-100,4,1,0,100,0,{}", (index + 1) % 2);
    let timing = STEADY.to_owned() + &switches.iter().enumerate().map(point).collect::<String>();
    Converter::V1.convert(&parse(source(TAIKO, &timing, &(circles((0..=40).map(|step| step * 500)) + more))))
}

#[test]
fn a_fight_has_bullets_and_ends_in_one_attack() {
    let chart = with_kiai(&[4000, 8000], "0,0,7500,1,4");
    assert_eq!(fights(&chart), [[2000, 4000, 8000]]);
    assert_eq!(kinds_at(&chart, 3500), [minion(Ground, Variant::Small)]);
    assert_eq!(kinds_at(&chart, 4000), [minion(Ground, Variant::Bullet)]);
    assert_eq!(kinds_at(&chart, 7500), [Kind::BossAttack { lane: Ground }]);
    assert!(!kinds_at(&chart, 8000).contains(&minion(Ground, Variant::Bullet)));
}

#[test]
fn sections_under_a_second_apart_are_one() {
    assert_eq!(fights(&with_kiai(&[4000, 5000, 5999, 7000], "")), [[2000, 4000, 7000]]);
    assert_eq!(fights(&with_kiai(&[4000, 6000, 7000, 9000], "")), [[2000, 4000, 6000], [6000, 7000, 9000]]);
}

#[test]
fn a_short_or_empty_section_is_only_a_flash() {
    let chart = with_kiai(&[4000, 5999, 20_000, 25_000], "");
    assert_eq!((fights(&chart), chart.flashes), (vec![], vec![ms(4000), ms(20_000)]));
}

#[test]
fn kiai_that_is_never_switched_off_takes_the_last_press() {
    let chart = with_kiai(&[16_000], "");
    assert_eq!(fights(&chart), [[14_000, 16_000, 20_001]]);
    assert_eq!(kinds_at(&chart, 20_000), [Kind::BossAttack { lane: Ground }]);
}
