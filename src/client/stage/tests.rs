use std::path::Path;

use super::*;
use crate::base::time::Span;
use crate::engine::autoplay::bot;
use crate::engine::rules::Rules;
use crate::formats::convert::Converter;
use crate::session::play::Playback;
use crate::store::content::Content;
use crate::store::map::MapSet;

pub(crate) fn look(content: &Content, environment: &str) -> Look {
    Look {
        avatar: content.avatar("default").unwrap(),
        environment: content.environment(environment).unwrap(),
        pace: Pace::even(Span::from_ms(1200)),
        effects: Effects::default(),
    }
}

#[test]
fn nothing_is_rasterised_in_mid_song() {
    let content = Content::bundled();
    for (song, modifiers) in [("tutorial", "autoplay"), ("skyline-strut", "no-fail,manual-fever")] {
        let chart = MapSet::open(Path::new(song), Converter::NEWEST).unwrap().maps.pop().unwrap().chart;
        let rules = Rules::new(modifiers.parse().unwrap());
        let inputs = match rules.modifiers().plays_itself() {
            true => Referee::autoplay(&chart, &rules),
            false => bot::inputs(&chart, &rules, bot::Skill::Beginner, 1),
        };
        let mut playback = Playback::new(Arc::clone(&chart), rules, inputs);
        let mut gfx = Gfx::new(content.skin_or_default(""), (640, 360));
        let stage = Stage::new(&mut gfx, playback.referee(), look(&content, "rooftops"));
        let rasterised = gfx.rasterised();
        for time in (0..chart.end().ms() + 2000).step_by(170).map(SongTime::from_ms) {
            playback.advance_to(time);
            gfx.begin((640, 360));
            stage.draw(
                &mut gfx,
                playback.referee(),
                time,
                Hooks { hint: Some("Press D, or F!"), ..Hooks::default() },
            );
            assert_eq!(gfx.rasterised(), rasterised, "at {time} ms of {song}");
        }
    }
}

#[test]
fn the_default_skin_has_every_picture_that_the_stage_draws() {
    let mut gfx = Gfx::new(Content::bundled().skin_or_default(""), (1280, 720));
    assert!(SkinSprites::new(&mut gfx).sprites().all(|sprite| sprite != Sprite::default()));
}
