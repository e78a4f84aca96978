use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::base::time::Span;
use crate::client::audio::Sound;
use crate::client::stage::SkinSprites;
use crate::client::stage::tests::look;
use crate::engine::chart::Lane::Ground;
use crate::engine::chart::Variant;
use crate::engine::replay::Replay;
use crate::engine::rules::{Booster, Rules};
use crate::formats::convert::Converter;
use crate::session::play::Playback;
use crate::session::view::{Effects, Form, Pace, Phase, View};
use crate::store::map::MapSet;
use crate::testing::{chart, minion, ms, saw, taps};

const KEYS: Keys = Keys { is_by_touch: false, power: "Q", rewind: Some("W") };

/// Calls `frame` through a whole play, at every `step` of the song as it is heard.
fn watch(replay: &Replay, step: Span, mut frame: impl FnMut(&Referee)) {
    let mut playback = Playback::of(replay);
    let (mut time, end) = (SongTime::from_ms(-2000), playback.referee().end());
    while time < end {
        playback.advance_to(time);
        frame(playback.referee());
        time = playback.referee().now() + step;
    }
}

fn autoplay(modifiers: &str) -> Replay {
    let chart = MapSet::open("skyline-strut".as_ref(), Converter::NEWEST).unwrap().maps.remove(2).chart;
    let rules = Rules::new(modifiers.parse().unwrap());
    let inputs = Referee::autoplay(&chart, &rules);
    Replay::record(chart, rules, inputs)
}

fn rewinding() -> Replay {
    Replay::from_json(include_str!("../../../tests/golden/arcade/rewind.blr")).unwrap()
}

#[test]
fn classic_gets_nothing_and_arcade_rasterises_nothing_in_mid_song() {
    let content = Content::bundled();
    let mut gfx = Gfx::new(content.skin_or_default(""), (320, 180));
    for (replay, has_art) in [(autoplay(""), false), (autoplay("arcade"), true), (rewinding(), true)] {
        let referee = Referee::new(Arc::clone(&replay.chart), replay.rules.clone());
        let look = look(&content, "ocean");
        let mut stage = Stage::new(&mut gfx, &referee, look);
        let display = ArcadeDisplay::install(&mut gfx, &content, &mut stage, &referee);
        assert_eq!(display.art.is_some(), has_art);
        let rasterised = gfx.rasterised();
        watch(&replay, Span::from_ms(330), |referee| {
            gfx.begin((320, 180));
            display.draw(&stage, &mut gfx, referee, referee.now(), Hooks::default());
        });
        assert_eq!(gfx.rasterised(), rasterised);
    }
}

#[test]
fn what_a_bomb_or_a_drone_destroys_is_knocked_away() {
    let chart =
        Arc::new(chart([minion(Ground, 0), minion(Ground, 5000), minion(Ground, 5500), saw(Ground, 5900)]));
    let mut gfx = Gfx::new(Content::bundled().skin_or_default(""), (320, 180));
    let skin = SkinSprites::new(&mut gfx);
    for (booster, destroyed_at, kind) in
        [(Booster::Bomb, 5000, Form::Saw), (Booster::Drone, 5630, Form::Minion(Variant::Small))]
    {
        let mut rules = Rules::new("arcade".parse().unwrap());
        let areas = &mut Arc::make_mut(&mut rules.setup).areas;
        areas.values_mut().for_each(|area| area.boosters = [(booster, 1)].into());
        let mut playback = Playback::new(Arc::clone(&chart), rules, taps([(Ground, 0), (Ground, 5000)]));
        let art = Art::new(&mut gfx, playback.referee().arcade().unwrap());
        let view = View::new(
            Arc::clone(playback.referee().field().chart()),
            Pace::even(Span::from_ms(1200)),
            Effects::default(),
        );
        let mut phase_at = |time| {
            playback.advance_to(ms(time));
            let (arcade, time) = (playback.referee().arcade().unwrap(), ms(time));
            let addon = ArcadeScene {
                art: &art,
                skin: &skin,
                arcade,
                run: arcade.run(),
                time,
                keys: KEYS,
                has_hint: false,
            };
            let scene = view.scene(playback.referee(), time, gfx.size(), &addon);
            let alike = scene.pieces.into_iter().filter(|piece| piece.form == kind);
            alike.max_by_key(|piece| piece.object).map(|piece| piece.phase)
        };
        let phases = [-10, 100, 600].map(|after| phase_at(destroyed_at + after));
        assert_eq!(phases, [Some(Phase::Coming), Some(Phase::Beaten), None], "{booster:?}");
    }
}

#[test]
fn each_hint_is_shown_once_and_names_the_bound_keys() {
    let (replay, mut seen) = (autoplay("arcade"), BTreeSet::new());
    let mut play = || {
        let (mut hints, mut texts) = (Hints::default(), BTreeSet::new());
        watch(&replay, Span::from_ms(100), |referee| {
            hints.follow(referee.arcade().unwrap(), KEYS, &mut seen);
            texts.extend(hints.text().map(String::from));
        });
        texts
    };
    let first = play();
    for words in ["wormhole", "laser is about", "Green", "near medals", "goal", "shield", "Press W to rewind"]
    {
        assert!(first.iter().any(|text| text.contains(words)), "{words}: {first:?}");
    }
    // Those that were crowded out, or cut short, get their turn in the next plays.
    play();
    play();
    assert_eq!(play(), BTreeSet::new());
}

#[test]
fn sounds_are_heard_once_at_any_frame_rate_and_again_after_a_rewind() {
    let heard = |replay: &Replay, step_ms, wanted: Sound| {
        let (mut sounds, mut count) = (ArcadeSounds::default(), 0);
        watch(replay, Span::from_ms(step_ms), |referee| {
            count += sounds.due(referee).iter().filter(|&&(_, sound, _)| sound == wanted).count() as u32;
        });
        count
    };
    let (perfect, rewinding) = (autoplay("arcade"), rewinding());
    let figures = perfect.result.arcade.clone().unwrap();
    for step_ms in [7, 100] {
        assert_eq!(heard(&perfect, step_ms, Sound::Wormhole), figures.wormholes);
        assert_eq!(heard(&perfect, step_ms, Sound::Wave), figures.waves);
        assert_eq!([Sound::Rewind, Sound::Go].map(|sound| heard(&rewinding, step_ms, sound)), [1, 1]);
    }
}

#[test]
fn a_soft_sound_does_not_swallow_a_loud_one_of_its_kind() {
    let [soft, loud, again] = [(0, 0.4), (5, 1.0), (10, 0.4)].map(|(at, gain)| (ms(at), Sound::Goal, gain));
    assert_eq!(sounds::without_doubles(vec![soft, loud, again]), [soft, loud]);
}

#[test]
fn aurora_has_a_sky_that_home_lacks() {
    let mut gfx = Gfx::new(Content::bundled().skin_or_default(""), (320, 180));
    let art = Art::new(&mut gfx, autoplay("arcade").referee_at_end().arcade().unwrap());
    assert_eq!(["home", "aurora"].map(|area| art.skies[area].frame.w > 0.0), [false, true]);
}
