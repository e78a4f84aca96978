use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::engine::chart::Lane::{Air, Ground};
use crate::engine::input::Action;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::Rules;
use crate::session::controls::{Button, Key};
use crate::testing::{self, any_chart, any_inputs, chart, minion, ms, sheet, taps};

const D: Button = Button::Key(Key::D);
const F: Button = Button::Key(Key::F);

#[test]
fn seeking_back_and_playing_on_equals_playing_through() {
    let seeks = prop::collection::vec(-100..5000_i64, 1..8);
    testing::check(200, (any_chart(), any_inputs(), seeks), |(chart, inputs, seeks)| {
        let playback = || Playback::new(Arc::new(chart.clone()), Rules::default(), inputs.clone());
        let mut sought = playback();
        for position in seeks.into_iter().map(ms).chain([SongTime::DUSK]) {
            let mut straight = playback();
            straight.advance_to(position);
            sought.seek(position);
            assert_eq!(sought.referee().events(), straight.referee().events());
        }
        assert_eq!(
            sought.referee().result(),
            Referee::judge_all(Arc::new(chart), Rules::default(), &inputs).result()
        );
    });
}

#[test]
fn a_live_play_with_pauses_and_late_stamps_records_what_it_judged() {
    let steps = prop::collection::vec((0..7_u8, 0..4_usize, -30..90_i64), 0..150);
    testing::check(200, (any_chart(), steps), |(chart, steps)| {
        let keys = [
            (Key::D, Action::Air),
            (Key::F, Action::Air),
            (Key::J, Action::Ground),
            (Key::R, Action::Rewind),
        ];
        let (chart, rules) = (Arc::new(chart), Rules::new("no-fail".parse().unwrap()));
        let (mut live, mut time) = (Live::new(Arc::clone(&chart), rules.clone()), ms(0));
        for (step, key, delay) in steps {
            let (key, action) = keys[key];
            time += Span::from_ms(delay);
            match step {
                0 | 1 => assert!(!live.press(Button::Key(key), action, time)),
                2 | 3 => live.release(Button::Key(key), time),
                4 => live.advance_to(time),
                5 if delay < 0 => live.pause(),
                _ => live.resume(),
            }
        }
        live.advance_to(SongTime::DUSK);
        assert!(live.inputs().is_sorted_by_key(|input| input.time));
        assert_eq!(Referee::judge_all(chart, rules, live.inputs()).events(), live.referee().events());
    });
}

/// The misses of a sheet that is held with F, and paused with F let go, when `during_pause` happens.
fn misses_after_pause(during_pause: impl Fn(&mut Live)) -> u32 {
    let mut live = Live::new(Arc::new(chart([sheet(Air, 1000, 3000)])), Rules::default());
    live.press(F, Action::Air, ms(1000));
    live.advance_to(ms(1500));
    live.pause();
    live.release(F, ms(1500));
    during_pause(&mut live);
    live.resume();
    live.release(D, ms(2950));
    live.advance_to(SongTime::DUSK);
    assert_eq!((live.referee().result().stray, live.referee().field().runner().keys_down(Air)), (0, 0));
    live.referee().result().miss
}

#[test]
fn a_pause_keeps_a_hold_only_if_its_lane_is_held_again() {
    assert_eq!(misses_after_pause(|live| assert!(!live.press(D, Action::Air, ms(1500)))), 0);
    assert_eq!(misses_after_pause(|_| {}), 1);
}

#[test]
fn a_rival_waits_for_late_inputs() {
    let chart = Arc::new(chart([minion(Air, 1000), minion(Air, 2000)]));
    let playback = Playback::awaiting(Arc::clone(&chart), Rules::default());
    let mut board =
        Leaderboard { rivals: vec![Rival { name: "Far".into(), kind: RivalKind::Friend, playback }] };
    let mut row_after = |inputs, complete_until| {
        board.rivals[0].playback.receive(inputs, ms(complete_until));
        let row = board.rows_at(ms(3000), &Referee::new(Arc::clone(&chart), Rules::default()))[0];
        (row.score, row.is_waiting, board.rivals[0].playback.referee().result().miss)
    };
    assert_eq!(row_after(Vec::new(), 900), (0, true, 0));
    assert_eq!(row_after(taps([(Air, 1000)]), 1500), (300, true, 0));
    assert_eq!(row_after(Vec::new(), 3000), (300, false, 1));
}

#[test]
fn a_rival_whose_inputs_come_in_late_bursts_shows_only_what_its_player_saw() {
    let bursts = prop::collection::vec((0..12_usize, 0..300_i64, 0..900_i64), 1..30);
    let modifiers = prop::sample::select(&["", "no-fail", "arcade,no-fail"][..]);
    testing::check(
        300,
        (any_chart(), any_inputs(), bursts, modifiers),
        |(chart, inputs, bursts, modifiers)| {
            let (chart, rules) = (Arc::new(chart), Rules::new(modifiers.parse().unwrap()));
            let truth = Referee::judge_all(Arc::clone(&chart), rules.clone(), &inputs);
            let (mut rival, mut unsent, mut now) = (Playback::awaiting(chart, rules), &inputs[..], ms(0));
            for (count, short_by, frame) in bursts {
                let burst;
                (burst, unsent) = unsent.split_at(count.min(unsent.len()));
                rival.receive(
                    burst.into(),
                    unsent.first().map_or(now, |next| next.time) - Span::from_ms(short_by),
                );
                now += Span::from_ms(frame);
                rival.follow(now);
                assert!(truth.events().starts_with(rival.referee().events()));
            }
            rival.receive(unsent.into(), SongTime::DUSK);
            rival.follow(SongTime::DUSK);
            assert_eq!((rival.referee().result(), rival.is_waiting()), (truth.result(), false));
        },
    );
}

#[test]
fn a_late_rival_may_rewind() {
    let replay = Replay::from_json(include_str!("../../../tests/golden/arcade/rewind.blr")).unwrap();
    let mut sender = Referee::new(Arc::clone(&replay.chart), replay.rules.clone());
    let mut rival = Playback::awaiting(Arc::clone(&replay.chart), replay.rules.clone());
    for burst in replay.inputs.chunks(3) {
        burst.iter().for_each(|&input| sender.input(input));
        rival.receive(burst.into(), sender.now());
        rival.follow(SongTime::DUSK);
        assert_eq!((rival.referee().events(), rival.is_waiting()), (sender.events(), true));
    }
    rival.receive(Vec::new(), SongTime::DUSK);
    rival.follow(SongTime::DUSK);
    assert_eq!(rival.referee().result(), replay.result);
}

#[test]
fn the_leaderboard_reorders_as_the_song_goes_on() {
    let chart = Arc::new(chart([minion(Air, 1000), minion(Air, 2000), minion(Air, 3000)]));
    let replay = Replay::record(Arc::clone(&chart), Rules::default(), taps([(Air, 1000)]));
    let mut board = Leaderboard { rivals: vec![Rival::replay("Best".into(), RivalKind::OwnReplay, replay)] };
    let mut player = Playback::new(chart, Rules::default(), taps([(Air, 2000), (Air, 3000)]));
    let leaders = [1500, 2500, 3500, 1500].map(|time| {
        player.follow(ms(time));
        let leader = board.rows_at(ms(time), player.referee())[0];
        (leader.rival, leader.score)
    });
    assert_eq!(leaders, [(Some(0), 300), (Some(0), 300), (None, 600), (Some(0), 300)]);
}

#[test]
fn practice_plays_only_its_stretch() {
    let whole = chart([1000, 2000, 3000, 4000].map(|time| minion(Air, time)));
    let mut practice = Practice::new(ms(2000));
    practice.set_until(Some(ms(4000)));
    assert_eq!(practice.stretch(&whole, practice.from()).objects(), &whole.objects()[1..3]);
    practice.set_from(ms(3500));
    assert_eq!(practice.until(), None);
    assert_eq!(Practice::at(&chart([sheet(Air, 1000, 3000)]), ms(2000)).from(), ms(1000));
    practice.step_speed(-99, Rate::NORMAL);
    assert_eq!(practice.rate(Rate::NORMAL).at(ms(0)), 0.5);
}

#[test]
fn practice_keys_set_a_loop_and_say_where_to_play_afresh() {
    let whole = chart([minion(Air, 10_000), sheet(Air, 30_000, 32_000)]);
    let mut practice = Practice::new(ms(0));
    for (steer, here, afresh, from, until) in [
        (Steer::Back, 2000, Some(2000), 0, None),
        (Steer::Back, 12_000, Some(10_000), 0, None),
        (Steer::Ahead, 12_000, Some(16_000), 0, None),
        (Steer::Ahead, 29_000, Some(30_000), 0, None),
        (Steer::StartLoop, 12_000, None, 12_000, None),
        (Steer::EndLoop, 12_999, None, 12_000, None),
        (Steer::EndLoop, 20_000, Some(12_000), 12_000, Some(20_000)),
        (Steer::Faster, 13_000, None, 12_000, Some(20_000)),
        (Steer::StartLoop, 14_000, None, 14_000, Some(20_000)),
        (Steer::EndLoop, 15_000, Some(15_000), 14_000, None),
        (Steer::EndLoop, 18_000, Some(14_000), 14_000, Some(18_000)),
        (Steer::StartLoop, 17_500, Some(17_500), 17_500, None),
        (Steer::StartLoop, 33_000, None, 30_000, None),
    ] {
        let answer = practice.steer(steer, ms(here), &whole, Rate::NORMAL);
        let expected = (afresh.map(ms), ms(from), until.map(ms));
        assert_eq!((answer, practice.from(), practice.until()), expected, "{steer:?} at {here}");
    }
    assert_eq!(practice.rate(Rate::NORMAL).at(ms(0)), 1.05);
}

#[test]
fn the_report_sorts_errors_and_gathers_misses_into_spots() {
    let objects = [1000, 2000, 3000, 5000, 5500, 9000].map(|time| minion(Ground, time));
    let inputs = taps([(Ground, 870), (Ground, 2002), (Ground, 3060)]);
    let report = Report::of(&Referee::judge_all(Arc::new(chart(objects)), Rules::default(), &inputs));
    assert_eq!((report.early, report.late), (1, 1));
    assert_eq!(report.spots(), [ms(5000), ms(9000)]);
    assert_eq!(report.health[1..], [(ms(5130), 92), (ms(5630), 84), (ms(9130), 76)]);
    let filled: Vec<_> =
        report.histogram().into_iter().filter(|bin| bin.1 > 0).map(|bin| bin.0.ms()).collect();
    assert_eq!(filled, [-130, 0, 60]);
}

#[test]
fn a_ramp_runs_from_the_first_object_to_the_last() {
    let rate = rate_of(
        &Rules::new("wind-up".parse().unwrap()),
        &chart([minion(Air, 10_000), minion(Air, 20_000)]),
        Pitch::Kept,
    );
    assert_eq!([0, 15_000, 30_000].map(|time| rate.at(ms(time))), [1.0, 1.25, 1.5]);
}

#[test]
fn a_rate_has_the_players_pitch_and_a_rate_modifier_its_own() {
    let rate = |rules: &Rules, pitch| rate_of(rules, &chart([minion(Air, 1000)]), pitch);
    let rules = Rules::default().with_rate("1.35".parse().unwrap()).unwrap();
    for pitch in [Pitch::Kept, Pitch::Shifted] {
        assert_eq!(rate(&rules, pitch), Rate::constant(1.35, pitch));
        for (name, speed, own) in [
            ("half-time", 0.75, Pitch::Kept),
            ("daycore", 0.75, Pitch::Shifted),
            ("double-time", 1.5, Pitch::Kept),
            ("nightcore", 1.5, Pitch::Shifted),
        ] {
            assert_eq!(rate(&Rules::new(name.parse().unwrap()), pitch), Rate::constant(speed, own));
        }
    }
}

#[test]
fn a_play_takes_in_the_maps_intro_and_outro_within_reason() {
    let chart = chart([minion(Air, 10_000)]);
    let starts =
        [None, Some(5000), Some(-4000), Some(-9_000_000)].map(|intro| start_of(&chart, intro.map(ms)).ms());
    assert_eq!(starts, [-500, -500, -4500, -60_500]);
    let ends =
        [None, Some(5000), Some(30_000), Some(9_000_000)].map(|outro| end_of(ms(10_000), outro.map(ms)).ms());
    assert_eq!(ends, [11_800, 11_800, 31_800, 311_800]);
}
