use std::io::Cursor;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::client::backdrop::{Footage, Wanted};
use crate::engine::autoplay::bot::{self, Skill};
use crate::engine::chart::{BossFight, Kind, Object, Variant};
use crate::engine::rules::Rules;
use crate::session::view::motion::noise;
use crate::store::map_files::Location;
use crate::testing::{chart, folder_with, ms};

const SKINS: [&str; 2] = ["default", "beatlane-clean"];
const MINIONS: [Variant; 5] =
    [Variant::Small, Variant::Medium, Variant::Large, Variant::Hammer, Variant::Orb];

/// Unbroken sixteenths of every size, the second half of them in a boss fight.
fn stream(bpm: i64) -> Arc<Chart> {
    const STEPS: i64 = 128;
    let (mut random, mut lane) = (ChaCha8Rng::seed_from_u64(bpm as u64), Lane::Ground);
    let at = |step: i64| ms(3000 + step * 15_000 / bpm);
    let (mut objects, mut step) = (Vec::new(), 0);
    while step < STEPS {
        lane = if random.random_bool(0.2) { lane.other() } else { lane };
        let kind = match random.random_range(0..24) {
            0 => Kind::NoteSheet { lane, end: at(step + 3) },
            1 => Kind::Ghost { lane },
            2 => Kind::Note { lane },
            3 => Kind::Heart { lane },
            _ if step >= STEPS / 2 => Kind::Minion { lane, variant: Variant::Bullet },
            pick => Kind::Minion { lane, variant: MINIONS[pick % MINIONS.len()] },
        };
        objects.push(Object::new(at(step), kind));
        step += if matches!(kind, Kind::NoteSheet { .. }) { 4 } else { 1 };
    }
    objects.push(Object::new(at(STEPS + 6), Kind::BossAttack { lane }));
    let mut chart = chart(objects);
    chart.bosses.push(BossFight { enter: at(STEPS / 2 - 20), time: at(STEPS / 2), end: at(STEPS + 8) });
    chart.average_bpm = Some(bpm as f64);
    Arc::new(chart)
}

fn findings(inspector: &mut Inspector, bpm: i64, modifiers: &str) -> Findings {
    let (chart, rules) = (stream(bpm), Rules::new(modifiers.parse().unwrap()));
    let inputs = bot::inputs(&chart, &rules, Skill::Expert, 1);
    let mut staged = inspector.stage(Playback::new(chart, rules, inputs), "ocean");
    inspector.inspect(&mut staged, Span::from_ms(97))
}

#[test]
fn in_dense_streams_no_centre_is_covered_and_no_effect_hides_anything() {
    for skin in SKINS {
        let mut inspector = Inspector::new(skin);
        for (bpm, modifiers) in
            [(150, "no-fail"), (180, "no-fail,arcade"), (240, "no-fail"), (200, "no-fail,double-time")]
        {
            let found = findings(&mut inspector, bpm, modifiers);
            assert!(found.neighbours > 90 && found.frames > 70, "{found:?}");
            assert!(
                found.covered_centres * 100 <= found.neighbours,
                "{skin}, {bpm} BPM, {modifiers}: {found:?}"
            );
            assert_eq!(found.covered_by_effects, 0, "{skin}, {bpm} BPM, {modifiers}");
        }
    }
}

#[test]
fn the_measure_sees_a_wall_of_sprites_and_what_lies_over_the_lanes() {
    let mut inspector = Inspector::new("default");
    (inspector.settings.play.auto_scroll, inspector.settings.play.approach) = (false, Span::from_ms(4000));
    let found = findings(&mut inspector, 240, "no-fail");
    assert!(found.covered_centres * 2 > found.neighbours, "{found:?}");
    let found = findings(&mut inspector, 60, "no-fail,flashlight");
    assert!(found.covered_by_effects > 10, "{found:?}");
}

/// Every kind in each lane, a second apart: first in the open, and then in a boss fight.
fn parade() -> Arc<Chart> {
    let mut objects = Vec::new();
    for is_fight in [false, true] {
        for lane in Lane::BOTH {
            let minions =
                MINIONS.into_iter().chain([Variant::Bullet]).map(|variant| Kind::Minion { lane, variant });
            let others =
                [Kind::Ghost { lane }, Kind::SawBlade { lane }, Kind::Note { lane }, Kind::Heart { lane }];
            for kind in minions.chain(others) {
                objects.push(Object::new(ms(3000 + 1000 * objects.len() as i64), kind));
            }
            let time = ms(3000 + 1000 * objects.len() as i64);
            objects.push(Object::new(time, Kind::NoteSheet { lane, end: time + Span::from_ms(300) }));
        }
        let time = ms(3000 + 1000 * objects.len() as i64);
        objects.push(Object::new(time, Kind::MiniBoss { end: time + Span::from_ms(300), hits: 2 }));
        objects.extend(
            is_fight
                .then(|| Object::new(time + Span::from_ms(2000), Kind::BossAttack { lane: Lane::Ground })),
        );
    }
    let mut chart = chart(objects);
    chart.bosses.push(BossFight { enter: ms(23_500), time: ms(26_000), end: chart.end() + Span::from_ms(1) });
    Arc::new(chart)
}

/// What has less than 3:1 at any of three places on its way.
fn faint_objects(inspector: &mut Inspector, environment: &str) -> Vec<String> {
    inspector.settings.effects.ghost_fade = false;
    let chart = parade();
    let mut staged = inspector.stage(Playback::autoplay(Arc::clone(&chart), Rules::default()), environment);
    let mut faint = Vec::new();
    for (index, object) in chart.objects().iter().enumerate() {
        for until in [1050, 700, 350] {
            let scene = inspector.draw(&mut staged, object.time - Span::from_ms(until));
            let piece = scene.pieces.iter().find(|piece| piece.object == index).expect("it is in sight");
            let contrast = inspector.contrast(&scene, piece);
            faint.extend(
                (contrast < 3.0)
                    .then(|| format!("{environment}: {contrast:.2} for {object:?}, {until} ms ahead")),
            );
        }
    }
    faint
}

#[test]
fn every_object_has_a_contrast_of_three_to_one_in_each_environment_and_fight() {
    for skin in SKINS {
        let mut inspector = Inspector::new(skin);
        let faint =
            ["ocean", "rooftops", "neon", "aurora"].map(|name| faint_objects(&mut inspector, name)).concat();
        assert!(faint.is_empty(), "{skin}: {faint:#?}");
    }
}

#[test]
fn every_object_has_a_contrast_of_three_to_one_over_white_black_and_busy_pictures() {
    let busy =
        |x: u32, y: u32| [0, 1, 2].map(|channel| 255 * u8::from(noise((x * 90 + y) as usize, channel) > 0.4));
    let pictures: [&dyn Fn(u32, u32) -> [u8; 3]; 3] = [&|_, _| [255; 3], &|_, _| [0; 3], &busy];
    for skin in SKINS {
        let mut inspector = Inspector::new(skin);
        for (index, picture) in pictures.into_iter().enumerate() {
            let mut png = Cursor::new(Vec::new());
            let image = image::RgbImage::from_fn(160, 90, |x, y| image::Rgb(picture(x, y)));
            image.write_to(&mut png, image::ImageFormat::Png).unwrap();
            let map = b"osu file format v14\n[Events]\n0,0,bg.png";
            let folder = folder_with(&[("map.osu", map), ("bg.png", png.get_ref())]);
            let files = Location::Folder(folder.path().into()).open().unwrap();
            let footage = Footage::load(&files, "map.osu", Wanted::Storyboard);
            inspector.backdrop = Backdrop::new(&mut inspector.gfx, footage);
            assert!(inspector.backdrop.draw(&mut inspector.gfx, ms(0), 0.6, false).is_some());
            let faint = faint_objects(&mut inspector, "ocean");
            assert!(faint.is_empty(), "{skin}, picture {index}: {faint:#?}");
        }
    }
}

#[test]
fn orbs_hammers_and_meteors_cover_nothing_and_pass_behind_nothing() {
    let minion = |lane, variant, time| Object::new(ms(time), Kind::Minion { lane, variant });
    let doubles = (0..12).flat_map(|n| {
        let variant = if n % 2 == 0 { Variant::Orb } else { Variant::Hammer };
        Lane::BOTH.map(|lane| minion(lane, variant, 2000 + 1500 * n))
    });
    let rain = (0..700).map(|n| minion(Lane::BOTH[n as usize / 8 % 2], Variant::Small, 21_000 + 110 * n));
    let (chart, rules) = (Arc::new(chart(doubles.chain(rain))), Rules::new("arcade".parse().unwrap()));
    let playback = Playback::autoplay(chart, rules);
    let waves = &playback.referee().arcade().unwrap().run().plan.waves;
    assert!(waves.iter().any(|wave| matches!(wave.kind, crate::engine::arcade::WaveKind::Meteors { .. })));
    let mut inspector = Inspector::new("default");
    let mut staged = inspector.stage(playback, "ocean");
    let found = inspector.inspect(&mut staged, Span::from_ms(211));
    assert!(found.covered_centres * 100 <= found.neighbours && found.covered_by_effects == 0, "{found:?}");
}
