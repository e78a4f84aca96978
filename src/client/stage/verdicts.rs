//! The words that judge a hit. They stand over each lane, where nothing comes.

use super::skin_sprites::SkinSprites;
use crate::base::time::Span;
use crate::client::gfx::{Gfx, Place, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::engine::judge::Outcome;
use crate::session::view::layout::{LANE_REACH, MARKER_X, lane_y};
use crate::session::view::motion::{lerp, overshoot, ramp};
use crate::session::view::{Scene, Verdict};

const VERDICT: TextStyle = TextStyle::display(28.0).centered();
const TIMING: TextStyle = TextStyle::display(18.0);
/// A perfect hit that is further off than this says which way.
const NOTABLE_ERROR: Span = Span::from_ms(25);
const LIFT: f32 = LANE_REACH + 30.0;

pub(super) fn prepare(gfx: &mut Gfx) {
    gfx.prepare_text("PERFECT GREAT MISS DODGE", VERDICT);
    gfx.prepare_text("EARLY LATE", TIMING);
}

pub(super) fn draw(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    for &Verdict { lane, outcome, is_dodge, error, progress } in &scene.verdicts {
        let (word, color) = match outcome {
            _ if is_dodge => ("DODGE", skin.colors.air.into()),
            Outcome::Great => ("GREAT", skin.outcome_color(outcome)),
            Outcome::Miss => ("MISS", skin.outcome_color(outcome)),
            _ => ("PERFECT", skin.outcome_color(outcome)),
        };
        let pop = if scene.is_plain { 0.8 } else { lerp(0.78, 1.0, overshoot(ramp(progress, 0.0, 0.2))) };
        let place = Place::at(vec2(MARKER_X, lane_y(lane) - LIFT)).scale(pop);
        gfx.transformed(place.stretch(1.0, ramp(progress, 1.0, 0.85)).transform(), |gfx| {
            let width = gfx.text(word, Vec2::ZERO, VERDICT.gradient(color.mix(WHITE, 0.75), color)).x;
            if let Some(error) =
                error.filter(|error| error.abs() > NOTABLE_ERROR || outcome == Outcome::Great)
            {
                let (word, color) = if error < Span::ZERO {
                    ("EARLY", skin.colors.air)
                } else {
                    ("LATE", skin.colors.ground)
                };
                gfx.text(word, vec2(width / 2.0 + 10.0, 2.0), TIMING.color(color.mix(WHITE, 0.35)));
            }
        });
    }
}
