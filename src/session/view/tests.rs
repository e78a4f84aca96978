use std::collections::BTreeSet;

use macroquad::math::vec2;

use super::layout::{FLOOR_Y, MARKER_X, lane_y};
use super::*;
use crate::base::time::Span;
use crate::engine::chart::Lane::{self, Air, Ground};
use crate::engine::chart::{BossFight, Kind, Object, Variant};
use crate::engine::input::Input;
use crate::engine::judge::Outcome;
use crate::engine::rules::Rules;
use crate::session::play::{self, Playback};
use crate::testing::{
    self, boss_attack, chart, ghost, mini_boss, minion, ms, press, release, saw, sheet, taps,
};

const WINDOW: Vec2 = vec2(1280.0, 720.0);

#[derive(Clone)]
struct Play {
    chart: Arc<Chart>,
    rules: Rules,
    inputs: Vec<Input>,
    effects: Effects,
    approach: Span,
    velocities: Velocities,
}

impl Play {
    fn new(chart: Chart, inputs: Vec<Input>) -> Self {
        let (rules, effects) = (Rules::default(), Effects::default());
        Self {
            chart: Arc::new(chart),
            rules,
            inputs,
            effects,
            approach: Span::from_ms(1200),
            velocities: Velocities::default(),
        }
    }

    fn perfect(chart: Chart) -> Self {
        let inputs = Referee::autoplay(&Arc::new(chart.clone()), &Rules::default());
        Self::new(chart, inputs)
    }

    fn with_modifiers(self, names: &str) -> Self {
        Self { rules: Rules::new(names.parse().unwrap()), ..self }
    }

    fn switched(mut self, switch: impl Fn(&mut Effects)) -> Self {
        switch(&mut self.effects);
        self
    }

    fn at(&self, time: i64) -> Scene {
        let mut referee = Referee::new(Arc::clone(&self.chart), self.rules.clone());
        self.inputs.iter().take_while(|input| input.time <= ms(time)).for_each(|&input| referee.input(input));
        referee.advance_to(ms(time));
        View::new(Arc::clone(&self.chart), self.pace(), self.effects).scene(&referee, ms(time), WINDOW, &())
    }

    fn pace(&self) -> Pace {
        Pace {
            rate: play::rate_of(&self.rules, &self.chart, crate::session::clock::Pitch::Kept),
            velocities: self.velocities.clone(),
            approach: self.approach,
        }
    }

    fn piece(&self, object: usize, time: i64) -> Option<Piece> {
        self.at(time).pieces.into_iter().find(|piece| piece.object == object)
    }

    fn boss(&self, time: i64) -> Boss {
        self.at(time).boss.unwrap()
    }

    fn banner(&self, time: i64) -> Option<BannerKind> {
        self.at(time).hud.banner.map(|banner| banner.kind)
    }
}

fn variant(variant: Variant, lane: Lane, time: i64) -> Object {
    Object::new(ms(time), Kind::Minion { lane, variant })
}

/// Bullets at 10 and 11 s, the boss attack at 14 s, and a last minion at 20 s.
fn fight() -> Chart {
    let bullets = [variant(Variant::Bullet, Air, 10_000), variant(Variant::Bullet, Ground, 11_000)];
    let mut chart = chart(bullets.into_iter().chain([boss_attack(Air, 14_000), minion(Ground, 20_000)]));
    chart.bosses.push(BossFight { enter: ms(8000), time: ms(10_000), end: ms(14_500) });
    chart
}

fn spaced(count: i64, gap: i64) -> Chart {
    chart((0..count).map(|step| minion(Lane::BOTH[(step / 3 % 2) as usize], 5000 + gap * step)))
}

fn stream(count: i64) -> Chart {
    spaced(count, 150)
}

#[test]
fn the_automatic_approach_follows_the_tempo_and_shortens_for_streams() {
    let approach = |bpm: f64, gap| {
        automatic_approach(&{
            let mut chart = spaced(200, gap);
            chart.average_bpm = Some(bpm);
            chart
        })
        .ms()
    };
    assert_eq!(
        [approach(100.0, 300), approach(200.0, 300), approach(200.0, 75), approach(200.0, 20)],
        [1300, 1050, 1000, 650]
    );
    assert_eq!(automatic_approach(&chart([])).ms(), 1300);
}

#[test]
fn a_rate_leaves_the_speed_on_screen_as_it_is() {
    for (modifiers, rate) in [("", 1.0), ("double-time", 1.5), ("half-time", 0.75)] {
        let play = Play::perfect(stream(1)).with_modifiers(modifiers);
        let half_way = play.piece(0, 5000 - (600.0 * rate) as i64).unwrap().position.x;
        assert_eq!(half_way.round(), (MARKER_X + WINDOW.x) / 2.0, "{modifiers}");
    }
}

#[test]
fn the_scroll_can_follow_slider_velocity_and_tempo() {
    let text = "osu file format v14\n[TimingPoints]\n0,500,4,1,0,100,1,0\n4000,-80,4,1,0,100,0,0\n\
                5000,-100,4,1,0,100,0,0\n6000,625,4,1,0,100,1,0\n7000,-1,4,1,0,100,0,0";
    let beatmap = crate::Beatmap::parse(text.as_bytes()).unwrap();
    let chart = chart([1000, 2000, 3000, 4000, 5000, 6000, 7000].map(|time| minion(Air, time)));
    let play = Play { velocities: Velocities::of(&chart, &beatmap), ..Play::perfect(chart) };
    let way = |index: usize| play.piece(index, 1000 * index as i64 + 700).unwrap().position.x - MARKER_X;
    assert_eq!([3, 4, 5, 6].map(|index| (100.0 * way(index) / way(0)).round()), [125.0, 100.0, 80.0, 160.0]);
}

#[test]
fn round_a_fight_everything_is_seen_for_the_whole_approach_and_keeps_its_order() {
    let mut chart = spaced(200, 80);
    chart.bosses.push(BossFight { enter: ms(9000), time: ms(11_000), end: ms(15_000) });
    let play = Play { approach: Span::from_ms(800), ..Play::perfect(chart) };
    for (index, object) in play.chart.objects().iter().enumerate() {
        let scene = play.at(object.time.ms() - 795);
        let mut coming: Vec<_> = scene.pieces.iter().filter(|piece| piece.phase == Phase::Coming).collect();
        coming.sort_by_key(|piece| piece.object);
        assert!(coming.iter().any(|piece| piece.object == index && piece.position.x < WINDOW.x), "{index}");
        assert!(coming.windows(2).all(|pair| pair[1].position.x - pair[0].position.x > 40.0), "{index}");
    }
}

#[test]
fn a_faster_enemy_never_passes_the_one_behind_it() {
    struct Hasty;
    impl ObjectOverrides for Hasty {
        fn speed(&self, object: usize) -> f32 {
            if object == 0 { 1.5 } else { 1.0 }
        }
    }
    let chart = Arc::new(spaced(2, 300));
    let referee = Referee::new(Arc::clone(&chart), Rules::default());
    let view = View::new(chart, Pace::even(Span::from_ms(1200)), Effects::default());
    let pieces = view.scene(&referee, ms(4100), WINDOW, &Hasty).pieces;
    assert!(
        pieces[1].position.x > 1050.0 && pieces[0].position.x - pieces[1].position.x > 160.0,
        "{pieces:?}"
    );
}

#[test]
fn the_boss_slides_in_lunges_and_is_beaten() {
    let play = Play::perfect(fight());
    assert_eq!(play.at(7999).boss, None);
    assert!(play.boss(8000).pivot.x > WINDOW.x + 200.0);
    assert!((1180.0..WINDOW.x + 200.0).contains(&play.boss(8200).pivot.x));
    assert_eq!((play.boss(9000).pivot.x, play.boss(12_000).pivot.x), (1180.0, 1180.0));
    assert!(play.boss(12_650).pivot.x > 1210.0, "it rears");
    assert!(play.boss(13_200).pivot.x < 1050.0, "it lunges");
    assert_eq!(play.boss(13_999).mood, BossMood::Fighting);
    assert!(matches!(play.boss(14_100).mood, BossMood::Beaten(_)));
    assert!(play.boss(16_190).pivot.x > WINDOW.x + 300.0, "it is out of sight before it is dropped");
    assert_eq!(play.at(16_300).boss, None);
    assert_eq!([7000, 12_000, 17_000].map(|time| play.at(time).menace), [0.0, 1.0, 0.0]);
}

#[test]
fn a_boss_whose_attack_is_missed_gets_away() {
    let play = Play::new(fight(), taps([(Air, 10_000), (Ground, 11_000)]));
    assert!(matches!(play.boss(14_200).mood, BossMood::Escaping(_)));
    assert!(play.boss(16_000).pivot.x > WINDOW.x + 300.0);
    assert_eq!(play.banner(14_500), None);
}

#[test]
fn each_bullet_leaves_a_gun_that_glowed_first() {
    for approach in [400, 600, 1200, 4000] {
        let play = Play { approach: Span::from_ms(approach), ..Play::perfect(fight()) };
        for (object, arrival) in [(0, 10_000), (1, 11_000)] {
            let fired = (arrival - approach - 100..arrival)
                .step_by(5)
                .find(|&time| play.piece(object, time).is_some())
                .unwrap();
            let (before, after) = (play.boss(fired - 60).guns[object], play.boss(fired).guns[object]);
            assert!(before.glow > 0.5 && before.flash == 0.0 && after.flash > 0.9, "{before:?} {after:?}");
            assert!(
                play.piece(object, fired).unwrap().position.distance(after.muzzle) < 35.0,
                "at {approach} ms"
            );
        }
    }
}

#[test]
fn a_bullet_with_no_boss_comes_from_the_edge() {
    let play = Play::perfect(chart([variant(Variant::Bullet, Air, 5000)]));
    assert_eq!(play.piece(0, 3800).unwrap().position, vec2(WINDOW.x, lane_y(Air)));
}

#[test]
fn everything_flies_straight_and_evenly_for_its_last_400_ms() {
    let mut objects = stream(30).objects().to_vec();
    objects.extend([
        variant(Variant::Hammer, Ground, 1000),
        ghost(Air, 2000),
        saw(Air, 2500),
        sheet(Air, 3000, 4000),
    ]);
    for chart in [chart(objects), fight()] {
        for approach in [400, 500, 900, 1200] {
            let play = Play {
                approach: Span::from_ms(approach),
                ..Play::new(chart.clone(), Vec::new()).with_modifiers("no-fail")
            };
            for (index, object) in chart.objects().iter().enumerate() {
                let is_in_fight = chart.bosses.iter().any(|fight| object.time < fight.end);
                // A fight has only the 660 units from the guns.
                let distance =
                    if is_in_fight { 660.0 } else { WINDOW.x - MARKER_X } * 400.0 / approach as f32;
                for until in [400, 250, 100, 0] {
                    let piece = play.piece(index, object.time.ms() - until).expect("it is in sight");
                    let x = MARKER_X + distance * until as f32 / 400.0;
                    assert!(
                        piece.position.abs_diff_eq(vec2(x, lane_y(piece.lane)), 0.01),
                        "{object:?} at {until}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_faster_enemy_is_still_in_sight_for_400_ms() {
    struct Hasty;
    impl ObjectOverrides for Hasty {
        fn speed(&self, _object: usize) -> f32 {
            1.5
        }
    }
    let chart = Arc::new(stream(1));
    let referee = Referee::new(Arc::clone(&chart), Rules::default());
    for (approach, x) in [(400, WINDOW.x), (500, WINDOW.x), (1200, 805.0)] {
        let view = View::new(Arc::clone(&chart), Pace::even(Span::from_ms(approach)), Effects::default());
        assert_eq!(view.scene(&referee, ms(4600), WINDOW, &Hasty).pieces[0].position.x.round(), x);
    }
}

#[test]
fn runs_enter_in_four_formations_unless_that_is_switched_off() {
    let play = Play::perfect(spaced(28, 250));
    let shapes: BTreeSet<_> = formation::members(&play.chart, &room::rooms(&play.chart))
        .iter()
        .map(|member| member.unwrap().shape as u8)
        .collect();
    assert_eq!(shapes.len(), 4);
    let strays = |play: &Play, group: usize| {
        let offsets = (7 * group..7 * group + 7).map(|object| {
            let piece = play.piece(object, play.chart.objects()[object].time.ms() - 950).unwrap();
            (piece.position.y - lane_y(piece.lane)).abs()
        });
        offsets.fold(0.0, f32::max)
    };
    let straight = play.clone().switched(|effects| effects.formations = false);
    for group in 0..4 {
        assert!(strays(&play, group) > 40.0 && strays(&straight, group) < 15.0, "group {group}");
        assert_eq!(strays(&Play::perfect(spaced(28, 150)), group), 0.0, "a stream has no room for them");
    }
    assert_eq!(formation::members(&stream(3), &room::rooms(&stream(3))), [None; 3]);
}

#[test]
fn hammers_swing_down_and_ghosts_fade() {
    let play = Play::perfect(chart([variant(Variant::Hammer, Ground, 5000), ghost(Air, 5000)]));
    assert!(play.piece(0, 3850).unwrap().position.y < lane_y(Air));
    assert!(play.piece(1, 4000).unwrap().opacity == 1.0 && play.piece(1, 4900).unwrap().opacity < 0.2);
    assert_eq!(play.switched(|effects| effects.ghost_fade = false).piece(1, 4900).unwrap().opacity, 1.0);
}

#[test]
fn hidden_fades_objects_out_before_they_arrive() {
    let play = Play::perfect(stream(1)).with_modifiers("hidden");
    assert_eq!((play.piece(0, 4200).unwrap().opacity, play.piece(0, 4800)), (1.0, None));
}

#[test]
fn the_camera_zooms_while_a_mini_boss_is_beaten_and_its_hits_count_down() {
    let play = Play::new(
        chart([mini_boss(5000, 7000, 4)]),
        taps([(Air, 5000), (Ground, 5200), (Air, 5400), (Ground, 5600)]),
    );
    assert_eq!([4800, 5300, 5900].map(|time| play.at(time).camera.zoom), [1.0, 1.12, 1.0]);
    for (time, left) in [(4900, 4), (5100, 3), (5500, 1)] {
        assert!(
            matches!(play.piece(0, time).unwrap().form, Form::MiniBoss { hits_left, .. } if hits_left == left)
        );
    }
    assert_eq!(play.switched(|effects| effects.zoom = false).at(5300).camera.zoom, 1.0);
}

#[test]
fn the_ghost_double_strikes_for_a_pinned_runner() {
    let mut inputs = vec![press(Ground, 5000)];
    inputs.extend(taps([(Air, 6000)]).into_iter().chain([release(Ground, 9000)]));
    let play = Play::new(chart([sheet(Ground, 5000, 9000), minion(Air, 6000)]), inputs);
    assert_eq!((play.at(5900).double, play.at(6500).double), (None, None));
    let scene = play.at(6080);
    assert_eq!(scene.runner.root.y, FLOOR_Y);
    assert!((scene.double.unwrap().center.y - lane_y(Air)).abs() < 20.0);
}

#[test]
fn the_ghost_double_holds_a_second_sheet() {
    let play = Play::new(
        chart([sheet(Air, 5000, 19_000), sheet(Ground, 5500, 19_000)]),
        vec![press(Air, 5000), press(Ground, 5500)],
    );
    let scene = play.at(15_000);
    assert!(scene.runner.root.y < 420.0 && scene.double.unwrap().root.y == FLOOR_Y);
    assert!(scene.pieces.len() == 2 && scene.pieces.iter().all(|piece| piece.position.x == MARKER_X));
}

#[test]
fn the_weapon_is_a_pillow_under_autoplay() {
    let play = Play::perfect(stream(1));
    assert_eq!(play.at(0).runner.weapon, Weapon::Own);
    assert_eq!(play.with_modifiers("autoplay").at(0).runner.weapon, Weapon::Pillow);
}

#[test]
fn the_runner_jumps_and_lands_without_a_jerk() {
    let play = Play::new(stream(1), taps([(Air, 1000)]));
    let heights: Vec<_> = (1000..1700).step_by(4).map(|time| FLOOR_Y - play.at(time).runner.root.y).collect();
    assert!(heights[20] > 175.0 && heights[100] > 150.0 && heights[140] == 0.0);
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 20.0), "{heights:?}");
}

#[test]
fn a_blow_hurts_and_a_fail_fells_the_runner_and_stops_the_world() {
    let play = Play::new(chart([minion(Ground, 5000), minion(Ground, 9000)]), Vec::new());
    let (hurt, calm) = (play.at(5160), play.clone().switched(|effects| effects.shake = false).at(5160));
    assert!(hurt.runner.expression == Expression::Hurt && hurt.hud.health_trail > hurt.hud.health_bar);
    assert!(hurt.camera.shake != Vec2::ZERO && calm.camera.shake == Vec2::ZERO);
    let failed = play.with_modifiers("sudden-death");
    assert!(failed.at(60_000).runner.angle < -1.0 && failed.at(60_000).run_seconds < 5.6);
}

#[test]
fn what_rolls_on_after_a_fail_does_not_hide_the_runner() {
    let play = Play::new(chart([minion(Ground, 5000), minion(Ground, 5250)]), Vec::new());
    let piece = play.with_modifiers("sudden-death").piece(1, 9000).unwrap();
    assert!(piece.phase == Phase::Passed && piece.opacity < 0.5, "{piece:?}");
}

#[test]
fn hit_stop_slows_effects_and_never_the_notes() {
    let play = Play::perfect(stream(20));
    let steady = play.clone().switched(|effects| effects.hit_stop = false);
    let age_of_latest =
        |play: &Play, time| play.at(time).bursts.iter().map(|burst| burst.age).fold(9.0, f32::min);
    let (ninth, tenth) = (5000 + 150 * 8, 5000 + 150 * 9);
    assert_eq!(age_of_latest(&play, ninth + 80), age_of_latest(&steady, ninth + 80));
    assert!(age_of_latest(&play, tenth + 80) < 0.25 * age_of_latest(&steady, tenth + 80));
    assert_eq!(play.piece(11, tenth + 80).unwrap().position, steady.piece(11, tenth + 80).unwrap().position);

    let seconds_beaten =
        |time| if let BossMood::Beaten(age) = Play::perfect(fight()).boss(time).mood { age } else { 9.0 };
    assert!(seconds_beaten(14_180) < 0.04 && seconds_beaten(15_000) == 1.0);
}

#[test]
fn the_screen_never_flashes_three_times_in_a_second() {
    let mut chart = stream(1);
    chart.flashes = (0..100).map(|step| ms(40 * step)).collect();
    let play = Play::perfect(chart);
    let flashes: Vec<_> = (0..4000)
        .step_by(10)
        .filter(|&time| play.at(time).camera.flash > play.at(time - 10).camera.flash)
        .collect();
    assert!(
        flashes.len() > 4 && flashes.windows(2).all(|pair| (pair[1] - pair[0]) as f32 / 1.5 > 334.0),
        "{flashes:?}"
    );
    assert_eq!(play.switched(|effects| effects.flashes = false).at(0).camera.flash, 0.0);
}

#[test]
fn banners_announce_the_boss_a_flawless_fight_fever_and_a_full_combo() {
    let banners = |play: Play| [8500, 12_000, 14_500, 20_500].map(|time| play.banner(time));
    assert_eq!(
        banners(Play::perfect(fight())),
        [Some(BannerKind::Boss(0)), None, Some(BannerKind::Flawless), Some(BannerKind::FullCombo)]
    );
    let one_miss = Play::new(fight(), taps([(Air, 10_000), (Air, 14_000), (Ground, 20_000)]));
    assert_eq!(banners(one_miss), [Some(BannerKind::Boss(0)), None, None, None]);

    let (play, sixtieth) = (Play::perfect(stream(120)), 5000 + 150 * 59);
    assert_eq!((play.banner(sixtieth - 1), play.banner(sixtieth + 1)), (None, Some(BannerKind::Fever)));
    assert_eq!((play.at(sixtieth + 2500).fever, play.at(sixtieth + 2500).hud.fever_bar), (1.0, 0.5));
}

#[test]
fn a_hit_shows_its_verdict_and_error_and_the_score_rolls_up() {
    let play = Play::new(stream(1), taps([(Air, 4935)]));
    let scene = play.at(5000);
    assert_eq!(
        (scene.verdicts[0].outcome, scene.verdicts[0].error),
        (Outcome::Great, Some(Span::from_ms(-65)))
    );
    assert!((scene.hud.errors[0].offset + 0.5).abs() < 1e-4 && scene.pieces[0].phase == Phase::Beaten);
    assert!((1..150).contains(&scene.hud.score) && play.at(5400).hud.score == 150);
}

#[test]
fn the_score_never_rolls_back_when_a_rule_set_adds_a_bonus() {
    let mut playback = Playback::autoplay(Arc::new(stream(150)), Rules::new("arcade".parse().unwrap()));
    let view = View::new(
        Arc::clone(playback.referee().field().chart()),
        Pace::even(Span::from_ms(400)),
        Effects::default(),
    );
    let score_at = |time| {
        playback.advance_to(ms(time));
        view.scene(playback.referee(), ms(time), WINDOW, &()).hud.score
    };
    let scores: Vec<_> = (4000..30_000).step_by(10).map(score_at).collect();
    let result = playback.referee().result();
    assert_eq!(scores.windows(2).find(|pair| pair[1] < pair[0]), None);
    assert!(scores.last() == Some(&result.score) && result.arcade.unwrap().bonus > 1000);
}

#[test]
fn a_long_sheet_is_found_behind_any_number_of_short_ones() {
    let short = (0..500).map(|step| sheet(Ground, 1000 + 400 * step, 1200 + 400 * step));
    let play = Play::new(chart(short.chain([sheet(Air, 0, 300_000)])), Vec::new()).with_modifiers("no-fail");
    assert!(play.piece(0, 150_000).is_some() && play.piece(0, 301_000).is_none());
    assert!(play.at(150_000).pieces.len() < 8);
}

#[test]
fn any_play_gives_finite_scenes() {
    testing::check(48, (testing::any_chart(), testing::any_inputs()), |(chart, inputs)| {
        let play = Play::new(chart, inputs);
        for time in (-500..play.chart.end().ms() + 2000).step_by(331) {
            let scene = format!("{:?}", play.at(time));
            assert!(!scene.contains("NaN") && !scene.contains("inf"), "{scene}");
        }
    });
}
