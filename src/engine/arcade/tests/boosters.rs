//! Boosters and buffed enemies.

use super::*;
use crate::engine::rules::{Booster, Tier};

const ALL_ARMOURED: Buffs = Buffs { armoured: 100, fierce: 0, swift: 0 };

fn taken(arcade: &Arcade) -> Vec<Moment> {
    moments(arcade, |what| matches!(what, Occurrence::BoosterTaken(..)))
}

#[test]
fn a_booster_comes_from_a_beaten_carrier_lasts_15_s_and_rises_to_tier_three() {
    let chart = chart(beats(&[Ground], 0, 60_000));
    let rules = rules_of(Buffs::default(), Booster::Spread);
    let inputs = hits(chart.objects().iter().filter(|object| object.time < ms(33_000)));
    let arcade = play(&chart, rules.clone(), &inputs);
    let tiers = [Tier::I, Tier::II, Tier::III, Tier::III]
        .map(|tier| Occurrence::BoosterTaken(Booster::Spread, Some(tier)));
    assert_eq!(times(&taken(&arcade)), [5000, 14_000, 23_000, 32_000]);
    assert_eq!(taken(&arcade).iter().map(|moment| moment.what).collect::<Vec<_>>(), tiers);
    let is_on = |time| arcade.run().boosters.active(Booster::Spread, ms(time)).is_some();
    assert!(is_on(46_999) && !is_on(47_000));

    let after_a_lapse = play(&chart, rules, &taps([(Ground, 5000), (Ground, 23_000)]));
    assert_eq!(taken(&after_a_lapse)[1].what, tiers[0]);
}

#[test]
fn rapid_fire_lets_a_held_key_beat_a_mini_boss() {
    let chart = chart([mini_boss(0, 3000, 6)]);
    for (tier, interval) in [(1, 200), (2, 140), (3, 100)] {
        let arcade = finish(boosted(&chart, plain_rules(), Booster::Rapid, tier), &[press(Air, 0)]);
        let shots = times(&moments(&arcade, |what| what == Occurrence::RapidShot(Air)));
        assert_eq!(shots, (1..=5).map(|shot| shot * interval).collect::<Vec<_>>());
        assert_eq!((arcade.result().perfect, arcade.result().damage), (1, 0));
    }
    assert_eq!(
        finish(boosted(&chart, plain_rules(), Booster::Rapid, 3), &taps([(Air, 0)])).result().damage,
        20
    );
    assert_eq!(play(&chart, plain_rules(), &[press(Air, 0)]).result().damage, 20);
}

#[test]
fn rapid_fire_spread_drones_and_bombs_hurt_boss_parts() {
    let chart = with_bosses(beats(&[Air, Ground], 0, 12_000), &[(0, 12_000)]);
    let health_left = |booster, tier| {
        let boss = finish(boosted(&chart, plain_rules(), booster, tier), &[press(Air, 0)]).run().boss(0);
        Part::ALL.iter().map(|&part| boss.part(part).left).sum::<u64>()
    };
    for booster in [Booster::Rapid, Booster::Spread, Booster::Drone, Booster::Bomb] {
        assert!(health_left(booster, 1) < health_left(booster, 0), "{booster:?}");
        assert!(health_left(booster, 3) < health_left(booster, 1), "{booster:?}");
    }
}

#[test]
fn a_spread_fans_more_shots_by_tier_and_they_catch_medals() {
    assert_eq!([Tier::I, Tier::II, Tier::III].map(|tier| fan_slopes(tier).len()), [3, 4, 5]);
    let chart = chart(beats(&[Air], 0, 14_000));
    let quick_catches = |tier| {
        let arcade = finish(boosted(&chart, plain_rules(), Booster::Spread, tier), &hits(chart.objects()));
        let is_quick = |moment: &&Moment| matches!(moment.what, Occurrence::MedalCaught(medal) if moment.time - medal.dropped_at <= Span::from_ms(500));
        arcade.run().moments.iter().filter(is_quick).count()
    };
    assert_eq!(quick_catches(0), 0);
    assert!(quick_catches(3) > 0);
}

#[test]
fn a_green_enemy_takes_two_notes_in_a_row() {
    let chart = chart(beats(&[Ground], 0, 1000));
    let bonus = |presses: &[i64]| {
        let inputs = taps(presses.iter().map(|&time| (Ground, time)));
        let arcade = play(&chart, rules_of(ALL_ARMOURED, Booster::Heal), &inputs);
        assert_eq!(
            [0, 1].map(|index| arcade.run().form(index)),
            [Form::Armour { core: 1 }, Form::Core { armour: 0 }]
        );
        moments(&arcade, |what| what == Occurrence::BuffedBeaten(Ground))
            .iter()
            .map(|moment| moment.points)
            .sum::<u64>()
    };
    assert_eq!([bonus(&[0, 500]), bonus(&[0]), bonus(&[500])], [200, 0, 0]);
}

#[test]
fn pierce_beats_an_armoured_enemy_in_one_hit_3_5_or_8_times() {
    let chart = chart((0..20).map(|step| minion(Ground, 200 * step)));
    let first_notes = hits(chart.objects().iter().step_by(2));
    for (tier, pierces) in [(0, 0), (1, 3), (2, 5), (3, 8)] {
        let arcade = finish(
            boosted(&chart, rules_of(ALL_ARMOURED, Booster::Heal), Booster::Pierce, tier),
            &first_notes,
        );
        assert_eq!(moments(&arcade, |what| what == Occurrence::Pierced(Ground)).len() as u64, pierces);
        assert_eq!((arcade.result().miss, arcade.result().damage), (10, 8 * (10 - pierces)));
    }
}

#[test]
fn a_red_enemy_hurts_double_and_a_blue_one_is_judged_like_any_other() {
    let chart = chart([minion(Ground, 0)]);
    for (fierce, swift, form, damage) in
        [(100, 0, Form::Fierce, 16), (0, 100, Form::Swift, 8), (0, 0, Form::Plain, 8)]
    {
        let arcade = play(&chart, rules_of(Buffs { armoured: 0, fierce, swift }, Booster::Heal), &[]);
        assert_eq!((arcade.run().form(0), arcade.result().damage), (form, damage));
    }
}

#[test]
fn a_drone_shoots_down_a_missed_enemy_once_a_reload_and_it_is_still_a_miss() {
    let chart = chart((0..12).map(|step| minion(Ground, 150 * step)));
    for (tier, shot_down) in [(1, 3), (2, 6), (3, 12)] {
        let result = finish(boosted(&chart, plain_rules(), Booster::Drone, tier), &[]).result();
        assert_eq!((result.miss, result.damage), (12, 8 * (12 - shot_down)));
    }
}

#[test]
fn a_shield_blocks_one_blow_and_stacks_to_two() {
    let chart = chart([saw(Ground, 0), minion(Ground, 500), minion(Ground, 1000)]);
    let damage =
        |shields| finish(boosted(&chart, plain_rules(), Booster::Shield, shields), &[]).result().damage;
    assert_eq!([0, 1, 2, 3].map(damage), [28, 16, 8, 8]);
}

#[test]
fn a_heal_acts_at_once_up_to_the_maximum() {
    let chart = chart(beats(&[Ground], 0, 5500));
    let health = |from| {
        let inputs = hits(chart.objects().iter().filter(|object| object.time >= ms(from)));
        play(&chart, rules_of(Buffs::default(), Booster::Heal), &inputs).result().health
    };
    assert_eq!([health(5000), health(500)], [100 - 80 + 25, 100]);
}

#[test]
fn a_bomb_clears_the_hazards_in_view() {
    let chart = chart([ghost(Air, 0), saw(Ground, 1000), saw(Ground, 2000), saw(Ground, 2400)]);
    let result = finish(boosted(&chart, plain_rules(), Booster::Bomb, 1), &taps([(Ground, 1000)])).result();
    assert_eq!((result.miss, result.damage), (1, 12));
}
