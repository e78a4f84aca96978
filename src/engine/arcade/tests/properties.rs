//! What holds for any chart, seed and inputs.

use proptest::prelude::*;

use super::*;
use crate::engine::autoplay::bot::Skill;
use crate::engine::fair;
use crate::formats::convert::convert;
use crate::formats::osu::beatmap::Beatmap;

const REPEATS: i64 = 10;
const REPEAT_EVERY: Span = Span::from_ms(4500);

/// A crowded, unfair chart that is long enough for every system, with boss fights anywhere.
fn any_long_chart() -> impl Strategy<Value = Chart> {
    let fights = prop::collection::vec(
        (0..45_000_i64, 0..15_000_i64).prop_map(|(time, length)| (time, time + length)),
        0..4,
    );
    (any_chart(), fights).prop_map(|(bar, mut fights)| {
        let later = |object: &Object, by: Span| {
            let mut object = Object { time: object.time + by, ..*object };
            if let crate::engine::chart::Kind::NoteSheet { end, .. }
            | crate::engine::chart::Kind::MiniBoss { end, .. } = &mut object.kind
            {
                *end += by;
            }
            object
        };
        let objects = (0..REPEATS)
            .flat_map(|repeat| bar.objects().iter().map(move |object| later(object, REPEAT_EVERY * repeat)));
        fights.sort_unstable();
        with_bosses(objects.collect(), &fights)
    })
}

/// A bot's play, which rewinds at these times and then plays on as another bot would.
fn rewinding_play(chart: &Chart, rules: &Rules, rewinds: &[i64]) -> Vec<Input> {
    let mut arcade = Arcade::new(chart, rules.clone());
    let mut inputs = Vec::new();
    for (attempt, until) in (0..).zip(rewinds.iter().map(|&time| Some(time)).chain([None])) {
        let (start, attempt) = (arcade.field().now(), Referee::bot(chart, rules, Skill::Casual, attempt));
        let is_in_segment =
            |input: &Input| input.time >= start && until.is_none_or(|until| input.time < ms(until));
        for input in
            attempt.into_iter().filter(is_in_segment).chain(until.map(|time| key(Action::Rewind, time)))
        {
            arcade.input(input);
            inputs.push(input);
        }
    }
    inputs
}

#[test]
fn any_schedule_of_frames_gives_the_same_play() {
    let rewinds = prop::collection::btree_set(10_000..46_000_i64, 0..5);
    let frames = prop::collection::vec(1..200_000_i64, 1..30);
    let rewound = std::cell::Cell::new(0);
    check(48, (any_long_chart(), any::<u64>(), rewinds, frames), |(chart, seed, rewinds, frames)| {
        let rules = rules_with(|_| {}).with_seed(seed);
        let inputs = rewinding_play(&chart, &rules, &Vec::from_iter(rewinds));
        let in_one_step = play(&chart, rules.clone(), &inputs);

        let mut stepped = Arcade::new(&chart, rules);
        let mut frames = frames.iter().cycle().map(|&micros| Span::from_micros(micros));
        let mut step_to = |arcade: &mut Arcade, limit: SongTime| {
            let mut time = arcade.field().now().max(ms(-3000));
            while time < limit {
                arcade.advance_to(time);
                time += frames.next().unwrap();
            }
        };
        for &input in &inputs {
            step_to(&mut stepped, input.time);
            stepped.input(input);
        }
        step_to(&mut stepped, ms(70_000));
        assert_eq!(stepped.run().tally.events(), in_one_step.run().tally.events());
        assert_eq!(stepped.run().moments, in_one_step.run().moments);
        assert_eq!(stepped.result(), in_one_step.result());
        assert!(stepped.run().moments.is_sorted_by_key(|moment| moment.time));
        rewound.set(rewound.get() + stepped.rewinds().len());
    });
    assert!(rewound.get() > 30);
}

#[test]
fn a_rewind_returns_to_its_checkpoint_in_every_detail() {
    let rewinds = prop::collection::btree_set(10_000..46_000_i64, 3..9);
    let rewound = std::cell::Cell::new(0);
    check(24, (any_long_chart(), any::<u64>(), rewinds), |(chart, seed, rewinds)| {
        let rules = rules_with(|_| {}).with_seed(seed);
        let mut arcade = Arcade::new(&chart, rules.clone());
        for input in rewinding_play(&chart, &rules, &Vec::from_iter(rewinds)) {
            let before = arcade.rewinds().len();
            arcade.input(input);
            if arcade.rewinds().len() > before {
                assert!(format!("{:?}", Some(&arcade.world)) == format!("{:?}", arcade.checkpoint));
                rewound.set(rewound.get() + 1);
            }
        }
    });
    assert!(rewound.get() > 30);
}

#[test]
fn a_rewind_leaves_only_what_a_straight_play_could_have_scored() {
    check(32, (any_long_chart(), any::<u64>(), 13_000..40_000_i64), |(chart, seed, at)| {
        let rules = rules_with(|_| {}).with_seed(seed);
        let inputs = Referee::bot(&chart, &rules, Skill::Good, seed);
        let mut arcade = play_until(&chart, rules.clone(), &inputs, at);
        arcade.input(key(Action::Rewind, at));
        if let Some(&Rewind { resume, .. }) = arcade.rewinds().first() {
            arcade.advance_to(resume - Span::INSTANT);
            let mut straight = Arcade::new(&chart, rules);
            inputs
                .iter()
                .filter(|input| input.time < resume - Span::INSTANT)
                .for_each(|&input| straight.input(input));
            straight.advance_to(resume - Span::INSTANT);
            assert_eq!(arcade.run().tally.standing(), straight.run().tally.standing());
        }
    });
}

#[test]
fn an_empty_chart_and_one_with_days_of_silence_are_played_to_the_end() {
    assert_eq!(
        play(&chart([]), plain_rules(), &[key(Action::Rewind, 0), key(Action::Power, 0)]).result().score,
        0
    );
    let (first, last) = (-SongTime::LIMIT.ms(), SongTime::LIMIT.ms());
    let chart = with_bosses(vec![minion(Air, first), minion(Air, last)], &[(first, last)]);
    assert_eq!(play(&chart, plain_rules(), &Referee::autoplay(&chart, &plain_rules())).result().miss, 0);
}

/// The text of a map in any mode, at any tempo and density, with two kiai sections.
fn any_beatmap() -> impl Strategy<Value = String> {
    let step = prop::sample::select(&[1, 1, 2, 2, 2, 4, 4, 8, 24_i64][..]);
    let objects = prop::collection::vec((step, 0..512, 0..384, 0..24, 0..16), 60..220);
    (0..4, 200..700_i64, objects, 1..10).prop_map(|(mode, beat, objects, difficulty)| {
        let (mut time, mut lines) = (0, String::new());
        for (step, x, y, shape, sound) in objects {
            time += step * beat / 4;
            lines += &match shape {
                0 => format!("256,192,{time},8,0,{}\n", time + 3 * beat),
                1..6 if mode == 3 => format!("{x},192,{time},128,{sound},{}:0:0:0:0:\n", time + beat),
                1..6 => format!("{x},{y},{time},2,{sound},L|{y}:{x},{},70\n", 1 + shape / 4),
                _ => format!("{x},{y},{time},{},{sound}\n", if shape > 20 { 5 } else { 1 }),
            };
        }
        let kiai: String = (1..5).map(|fifth| format!("{},-100,4,1,0,100,0,{}\n", time * fifth / 5, fifth % 2)).collect();
        format!(
            "osu file format v14\n[General]\nMode:{mode}\n[Difficulty]\nCircleSize:4\nOverallDifficulty:{difficulty}\n\
             [TimingPoints]\n0,{beat},4,1,0,100,1,0\n{kiai}[HitObjects]\n{lines}"
        )
    })
}

#[test]
fn with_any_seed_what_is_added_is_fair_and_autoplay_takes_no_damage() {
    let seen = std::cell::Cell::new((0, 0));
    check(96, (any_beatmap(), any::<u64>()), |(text, seed)| {
        let chart = convert(&Beatmap::parse(text.as_bytes()).unwrap());
        let rules = Rules::new("arcade,perfect".parse().unwrap()).with_seed(seed);
        let arcade = play(&chart, rules.clone(), &Referee::autoplay(&chart, &rules));
        let result = arcade.result();
        assert_eq!(fair::check(arcade.field().chart()).len(), 0);
        assert_eq!((result.damage, result.miss, result.great, result.failed), (0, 0, 0, false));
        assert_eq!(figures(&arcade).bosses as usize, arcade.run().plan.fights.len());
        seen.set((
            seen.get().0 + of_form(&arcade, Form::Sweep).len(),
            seen.get().1 + figures(&arcade).wormholes,
        ));
    });
    let (sweeps, wormholes) = seen.get();
    assert!(sweeps > 300 && wormholes > 100, "{sweeps} sweeps, {wormholes} wormholes");
}
