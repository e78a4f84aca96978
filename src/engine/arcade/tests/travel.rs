//! The time bar, wormholes, areas and journeys.

use super::*;
use crate::engine::replay::Replay;
use crate::engine::rules::{Booster, Carried, MAX_REWIND, Setup, Tier};

/// Ghosts in the air lane cost nothing, and leave the runner on the ground.
fn quiet_chart() -> Chart {
    chart((0..100).map(|step| ghost(Air, 1000 * step)))
}

fn from(inputs: &[Input], time: i64) -> Vec<Input> {
    inputs.iter().copied().filter(|input| input.time >= ms(time)).collect()
}

/// Its time bar starts full.
fn rewindable() -> Rules {
    let mut rules = plain_rules();
    Arc::make_mut(&mut rules.setup).carried =
        Some(Carried { health: 100, time_bar: MAX_REWIND, ..Carried::default() });
    rules
}

#[test]
fn the_time_bar_starts_empty_and_fills_with_time_and_pickups() {
    let chart = quiet_chart();
    let bar = |inputs: &[Input], time| {
        play_until(&chart, plain_rules(), inputs, time).run().time_bar(ms(time)).ms()
    };
    assert_eq!([0, 12_000, 99_000].map(|time| bar(&[], time)), [0, 1000, 4000]);
    let clock = of_form(&Arcade::new(&chart, plain_rules()), Form::Clock)[0];
    let (lane, time) = (clock.lane().unwrap(), clock.time.ms());
    let gain = bar(&taps([(lane, time)]), time + 100) - bar(&taps([(lane.other(), time - 100)]), time + 100);
    assert!((999..=1001).contains(&gain), "{gain}");
}

#[test]
fn a_rewind_goes_back_by_what_the_bar_holds_with_a_lead_in() {
    let now_after = |time| {
        let mut arcade = Arcade::new(&quiet_chart(), plain_rules());
        arcade.input(key(Action::Rewind, time));
        (arcade.field().now().ms(), arcade.rewinds().last().map(|rewind| rewind.resume.ms()))
    };
    assert_eq!(now_after(11_000), (11_000, None));
    assert_eq!(now_after(18_000), (15_500, Some(16_500)));
    assert_eq!(now_after(90_000), (85_000, Some(86_000)));
    assert_eq!(now_after(200_000), (200_000, None));
}

#[test]
fn a_rewind_takes_back_a_miss_and_rolls_nothing_anew() {
    let chart = chart(beats(&[Ground], 0, 30_000));
    let perfect = hits(chart.objects());
    let slip = hits(chart.objects().iter().filter(|object| object.time < ms(18_000)));
    // The keys that the player presses through the lead-in hit nothing.
    let lead_in = taps([(Air, 15_200), (Ground, 15_700)]);
    let rewound = play(
        &chart,
        rewindable(),
        &[slip, vec![key(Action::Rewind, 19_900)], lead_in, from(&perfect, 15_900)].concat(),
    );
    let straight = play(&chart, rewindable(), &perfect);
    assert_eq!(rewound.run().tally.events(), straight.run().tally.events());
    assert_eq!((rewound.result().score, figures(&rewound).rewinds), (straight.result().score, 1));
}

#[test]
fn a_press_just_before_the_lead_in_ends_counts_unless_it_repeats_one() {
    let chart = chart([
        ghost(Air, 0),
        minion(Ground, 3980),
        minion(Air, 4020),
        minion(Ground, 4100),
        ghost(Air, 9000),
    ]);
    let again = taps([(Ground, 3980), (Air, 3990), (Ground, 4100)]);
    let result = play(
        &chart,
        rewindable(),
        &[taps([(Ground, 3980)]), vec![key(Action::Rewind, 8000)], again].concat(),
    )
    .result();
    assert_eq!((result.perfect, result.great, result.miss, result.stray), (3, 0, 0, 0));
}

#[test]
fn a_hold_outlasts_a_lead_in_only_if_its_lane_is_held() {
    let chart = chart([ghost(Air, 0), sheet(Ground, 2000, 9000)]);
    let misses = |after: &[Input]| {
        let before = [press(Ground, 2000), release(Ground, 7000), key(Action::Rewind, 8000)];
        play(&chart, rewindable(), &[&before, after].concat()).result().miss
    };
    assert_eq!([misses(&[press(Ground, 3500)]), misses(&[])], [0, 1]);
}

#[test]
fn song_that_is_played_again_does_not_fill_the_time_bar() {
    let chart = quiet_chart();
    let mut arcade = Arcade::new(&chart, plain_rules());
    let clocks = of_form(&arcade, Form::Clock);
    let mut time = SongTime::ZERO;
    while time < ms(100_000) {
        if let Some(clock) = clocks.iter().find(|clock| (time - clock.time).abs() < Span::from_ms(50)) {
            arcade.input(Input::new(time, clock.lane().unwrap().into(), KeyState::Press));
        }
        arcade.input(Input::new(time, Action::Rewind, KeyState::Press));
        time = arcade.field().now() + Span::from_ms(10);
    }
    let rewound: i64 = arcade.rewinds().iter().map(|rewind| (rewind.from - rewind.resume).ms()).sum();
    let earned = 100_000 / 12 + 1000 * clocks.len() as i64;
    assert!((earned - 1500..=earned).contains(&rewound), "{rewound} of {earned}");
}

/// Two fights, each followed by a breath and more minions.
fn two_bosses() -> Chart {
    let parts =
        [(0, 10_000), (15_000, 40_000), (45_000, 50_000)].map(|(from, to)| beats(&[Ground], from, to));
    with_bosses(parts.concat(), &[(0, 10_000), (30_000, 40_000)])
}

fn entering(chart: &Chart, fights: &[usize]) -> Vec<Input> {
    let plan = Arc::clone(&Arcade::new(chart, plain_rules()).run().plan);
    let wormholes = fights.iter().map(|&fight| plan.fights[fight].wormhole.unwrap());
    taps(wormholes.map(|wormhole| (wormhole.lane, wormhole.time.ms())))
}

#[test]
fn a_beaten_boss_leaves_a_wormhole_that_may_be_ignored_and_the_next_opens_the_way_back() {
    let chart = two_bosses();
    let areas = |inputs: &[Input]| {
        let arcade = play(&chart, plain_rules(), inputs);
        [13_000, 13_250, 49_000].map(|time| arcade.run().area_key_at(ms(time)).to_owned())
    };
    let perfect = |fights| merged(Referee::autoplay(&chart, &Rules::default()), entering(&chart, fights));
    assert_eq!(areas(&perfect(&[])), ["home", "home", "home"]);
    assert_eq!(areas(&perfect(&[0])), ["home", "aurora", "aurora"]);
    assert_eq!(areas(&perfect(&[0, 1])), ["home", "aurora", "home"]);
    assert_eq!(areas(&entering(&chart, &[0])), ["home", "home", "home"]);
}

#[test]
fn aurora_has_harder_blows_more_buffs_and_better_rewards() {
    let chart = chart(beats(&[Ground], 0, 200_000));
    let start_in = |area: &str| rules_with(|setup| setup.area = area.into());
    let [home, aurora] = ["home", "aurora"].map(|area| play(&chart, start_in(area), &hits(chart.objects())));
    assert!(of_form(&aurora, Form::Plain).len() + 40 < of_form(&home, Form::Plain).len());
    let wave_bonus = |arcade: &Arcade| moments(arcade, |what| what == Occurrence::PerfectWave)[0].points;
    assert_eq!([wave_bonus(&home), wave_bonus(&aurora)], [1000, 2000]);
    let blow = |area| play(&crate::testing::chart([saw(Ground, 0)]), start_in(area), &[]).result().damage;
    assert_eq!([blow("home"), blow("aurora")], [12, 18]);
}

#[test]
fn a_replay_holds_its_areas_and_refuses_impossible_ones() {
    assert_eq!(Setup::usual().check(), Ok(()));
    let reloaded = |rules| {
        Replay::from_json(&Replay::record(Arc::new(chart([saw(Ground, 0)])), rules, Vec::new()).to_json())
    };
    let harsh =
        reloaded(rules_with(|setup| setup.areas.get_mut("home").unwrap().blow_percent = 300)).unwrap();
    assert_eq!((harsh.verify().is_ok(), harsh.result().damage), (true, 36));

    let mut text = harsh.to_json();
    text = text.replace("\"wormhole_to\": \"aurora\"", "\"wormhole_to\": \"mars\"");
    assert_eq!(
        Replay::from_json(&text).unwrap_err().cause,
        "it names the area \"mars\" and does not hold it"
    );
    let greedy = rules_with(|setup| setup.carried = Some(Carried { power: 13, ..Carried::default() }));
    assert!(reloaded(greedy).unwrap_err().cause.contains("out of range"));
}

#[test]
fn a_stage_of_a_journey_starts_as_the_one_before_ended() {
    let chart = chart(beats(&[Ground], 0, 48_000));
    let first = play(&chart, rules_of(Buffs::default(), Booster::Drone), &hits(&chart.objects()[2..]));
    let carried = first.run().carried_out();
    assert_eq!((carried.health, carried.waves, carried.boosters[&Booster::Drone].tier), (84, 3, Tier::III));

    let rules = rules_with(|setup| setup.carried = Some(carried.clone()));
    let second = play_until(&chart, rules.clone(), &[], 0);
    let (run, standing) = (second.run(), second.run().tally.standing());
    assert_eq!(
        (standing.points, standing.combo, standing.health),
        (first.run().tally.standing().points, first.result().combo, 84)
    );
    assert_eq!(
        run.boosters.active(Booster::Drone, ms(0)).map(|drone| (drone.tier, drone.until)),
        Some((Tier::III, ms(8000)))
    );
    assert_eq!((run.power.points, run.time_bar(ms(0))), (first.run().power.points, MAX_REWIND));
    assert!(matches!(run.wave(), Some(Wave { number: 4, kind: WaveKind::Meteors { .. }, .. })));

    let replay = Replay::record(Arc::new(chart), rules, Vec::new());
    assert_eq!(Replay::from_json(&replay.to_json()), Ok(replay));
}

#[test]
fn a_failed_stage_ends_with_the_waves_and_the_time_that_it_reached() {
    let chart = chart(beats(&[Ground], 0, 100_000));
    let rules = Rules::new("arcade,sudden-death".parse().unwrap());
    let inputs = hits(chart.objects().iter().filter(|object| object.time < ms(17_000)));
    let carried = play(&chart, rules, &inputs).run().carried_out();
    assert_eq!((carried.waves, carried.time_bar.ms()), (2, 17_130 / 12));
}
