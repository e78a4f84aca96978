//! Waves, meteor rain, medals, goals and the power bar.

use super::*;
use crate::engine::rules::Booster;

#[test]
fn a_wave_is_eight_bars_and_a_boss_fight_is_one_of_its_own() {
    let chart = with_bosses(beats(&[Ground], 0, 84_000), &[(36_000, 46_000)]);
    let arcade = play(&chart, plain_rules(), &[]);
    let waves = &arcade.run().plan.waves;
    let first_times: Vec<_> =
        waves.iter().map(|wave| arcade.field().chart().objects()[wave.objects.start].time.ms()).collect();
    assert_eq!(first_times, [0, 16_000, 36_000, 46_000, 62_000]);
    assert_eq!(waves[2].kind, WaveKind::Boss(0));
    assert_eq!(moments(&arcade, |what| matches!(what, Occurrence::WaveStarted(_))).len(), 5);
}

#[test]
fn damage_spoils_only_its_own_wave_and_a_shield_block_is_none() {
    let chart = chart(beats(&[Ground], 0, 32_000));
    // The last enemy of the first wave lands its blow after the second has begun.
    let inputs = hits(chart.objects().iter().filter(|object| object.time != ms(15_500)));
    let perfect_waves = |arcade: &Arcade| moments(arcade, |what| what == Occurrence::PerfectWave);
    let hurt = perfect_waves(&play(&chart, plain_rules(), &inputs));
    assert_eq!((times(&hurt), hurt[0].points), (vec![31_630], 1000));
    let shielded = finish(boosted(&chart, plain_rules(), Booster::Shield, 1), &inputs);
    assert_eq!(times(&perfect_waves(&shielded)), [15_630, 31_630]);
}

#[test]
fn every_fourth_wave_with_no_boss_rains_harmless_meteors_for_up_to_18_s() {
    let chart = with_bosses(beats(&[Ground], 0, 80_000), &[(16_000, 26_000)]);
    let arcade = play(&chart, plain_rules(), &hits(chart.objects()));
    let meteors = of_form(&arcade, Form::Meteor);
    assert_eq!((meteors[0].time, meteors[meteors.len() - 1].time), (ms(58_000), ms(75_500)));
    let bonuses = moments(&arcade, |what| matches!(what, Occurrence::MeteorHit(_)));
    assert_eq!(bonuses.iter().map(|moment| moment.points).collect::<Vec<_>>(), [15; 36]);

    let idle_in_rain = hits(chart.objects().iter().filter(|object| !meteors.contains(object)));
    let result = play(&chart, plain_rules(), &idle_in_rain).result();
    assert_eq!(result.miss - arcade.result().miss, 36);
    assert_eq!(result.damage, arcade.result().damage);
}

#[test]
fn a_quarter_of_beaten_enemies_drop_a_medal_worth_20_times_the_combo_factor_and_a_combo() {
    let chart = chart(beats(&[Ground], 0, 400_000));
    let arcade = play(&chart, plain_rules(), &hits(chart.objects()));
    let drops = (0..800).filter(|&index| arcade.run().plan.drops_medal(index)).count();
    assert!((170..230).contains(&drops), "{drops}");
    let caught = moments(&arcade, |what| matches!(what, Occurrence::MedalCaught(_)));
    assert_eq!(arcade.result().combo as usize, 800 + caught.len());
    assert!(caught[0].points < 30 && caught[caught.len() - 1].points == 30);

    let metal = |moment: &Moment| {
        if let Occurrence::MedalCaught(medal) = moment.what { Some(medal.metal) } else { None }
    };
    let mut metals: Vec<_> = caught.iter().filter_map(metal).collect();
    metals.dedup();
    assert_eq!(metals, [Metal::Bronze, Metal::Silver, Metal::Gold, Metal::Neon]);
}

#[test]
fn a_medal_drifts_up_and_fades_after_3_s_unless_the_runner_is_near() {
    let chart = chart([minion(Air, 0), ghost(Ground, 4000)]);
    let drops = |rules: &Rules| {
        let medals = play_until(&chart, rules.clone(), &taps([(Air, 0)]), 100).run().medals.clone();
        medals.first().is_some_and(|medal| medal.rise < 10)
    };
    let rules = (0..).map(|seed| plain_rules().with_seed(seed)).find(drops).unwrap();
    let medals_at = |time| play_until(&chart, rules.clone(), &taps([(Air, 0)]), time).run().medals.clone();
    let medal = medals_at(3000)[0];
    assert!(medal.place(ms(2000)).up > medal.place(ms(1000)).up);
    assert_eq!(medals_at(3001), []);
    assert_eq!(figures(&play(&chart, rules.clone(), &taps([(Air, 0)]))).medals, 0);
    assert_eq!(figures(&play(&chart, rules, &taps([(Air, 0), (Air, 1700)]))).medals, 1);
}

#[test]
fn at_most_32_medals_are_in_the_air() {
    let chart = chart((0..400).map(|step| minion(Air, 2 * step)));
    assert_eq!(play_until(&chart, plain_rules(), &hits(chart.objects()), 900).run().medals.len(), 32);
}

/// Saw blades alone allow only two goals: to dodge them, and to collect Arcade's own pickups.
fn saw_goal() -> (Chart, Rules) {
    let chart = chart((0..90).map(|step| saw(Ground, 2000 * step)));
    let asks_for_saws =
        |rules: &Rules| play_until(&chart, rules.clone(), &[], 1).run().goal.unwrap().deed == Deed::DodgeSaw;
    let rules = (0..).map(|seed| plain_rules().with_seed(seed)).find(asks_for_saws).unwrap();
    (chart, rules)
}

#[test]
fn a_goal_finished_early_scores_by_the_time_left_charges_the_power_bar_and_starts_the_next() {
    let (chart, rules) = saw_goal();
    let arcade = play_until(&chart, rules, &taps((0..90).map(|step| (Air, 2000 * step))), 32_100);
    let done = moments(&arcade, |what| matches!(what, Occurrence::GoalDone(goal) if goal.target == 17));
    assert_eq!((times(&done), done[0].points), (vec![32_060], 1000 + 40 * 27));
    assert_eq!(
        arcade.run().power.points,
        4 + 4 * (moments(&arcade, |what| what == Occurrence::HoloTaken).len() as u32 / 4)
    );
    assert_eq!(arcade.run().goal.map(|goal| (goal.set_at, goal.deadline)), Some((ms(32_060), ms(92_060))));
}

#[test]
fn at_time_out_progress_turns_into_a_little_score_and_a_new_goal_is_set() {
    let (chart, rules) = saw_goal();
    let arcade = play_until(&chart, rules, &taps((0..5).map(|step| (Air, 2000 * step))), 60_001);
    let timed_out = moments(&arcade, |what| matches!(what, Occurrence::GoalTimedOut(_)));
    assert_eq!((times(&timed_out), timed_out[0].points), (vec![60_000], 400 * 5 / 17));
    assert_eq!(arcade.run().goal.map(|goal| goal.set_at), Some(ms(60_000)));
}

#[test]
fn a_goal_asks_only_for_what_the_chart_holds() {
    let chart = chart(beats(&[Ground], 0, 200_000));
    for seed in 0..20 {
        let rules = plain_rules().with_seed(seed);
        let arcade = play(&chart, rules.clone(), &Referee::autoplay(&chart, &rules));
        let impossible = [Deed::DodgeSaw, Deed::HoldSheet, Deed::BeatFlyer, Deed::BeatMiniBoss];
        assert_eq!(
            moments(
                &arcade,
                |what| matches!(what, Occurrence::GoalSet(goal) if impossible.contains(&goal.deed))
            ),
            []
        );
        assert!(figures(&arcade).goals >= 4);
    }
}

#[test]
fn four_holo_pickups_give_4_power_up_to_12_and_a_key_spends_4_on_a_booster() {
    let chart = chart((0..100).map(|step| ghost(Ground, 2000 * step)));
    let holos = of_form(&Arcade::new(&chart, plain_rules()), Form::Holo);
    let collect = taps(holos.iter().filter_map(|holo| Some((holo.lane()?, holo.time.ms()))));
    let power_after = |holo: usize| {
        let arcade = play_until(&chart, plain_rules(), &collect, holos[holo].time.ms() + 100);
        (arcade.run().power.points, figures(&arcade).goals)
    };
    // The fourth also finishes the goal, which is to collect notes, for 4 more.
    assert_eq!([power_after(2), power_after(3)], [(0, 0), (8, 1)]);
    assert_eq!(power_after(holos.len() - 1).0, 12);

    let spend = [key(Action::Power, 100), key(Action::Power, holos[3].time.ms() + 50)];
    let arcade = play_until(&chart, plain_rules(), &merged(collect, spend), holos[3].time.ms() + 100);
    assert_eq!((arcade.run().power.points, figures(&arcade).boosters), (4, 1));
}
