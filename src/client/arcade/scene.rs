//! Arcade at the instant that is being drawn: what its enemies, boss, gear and HUD are all drawn from.

use super::art::Art;
use crate::base::time::{SongTime, Span};
use crate::client::gfx::{Color, Gfx, Place, TextStyle, Vec2, WHITE, vec2};
use crate::client::stage::SkinSprites;
use crate::engine::arcade::{Arcade, Moment, Run};
use crate::engine::chart::Lane;
use crate::session::view::Scene;
use crate::session::view::layout::lane_y;
use crate::session::view::motion::{ease_out, overshoot, ramp};

/// No moment is shown for longer.
const MEMORY: Span = Span::from_ms(2200);
/// Far more than a playable chart gives in that time.
const MAX_MOMENTS: usize = 400;

/// The names of the keys that the HUD and the hints mention.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys {
    /// The gauges then have buttons, and name no key.
    pub is_by_touch: bool,
    pub power: &'static str,
    /// None in a race, which shows no time bar.
    pub rewind: Option<&'static str>,
}

pub(super) struct ArcadeScene<'a> {
    pub art: &'a Art,
    pub skin: &'a SkinSprites,
    pub arcade: &'a Arcade,
    pub run: &'a Run,
    pub time: SongTime,
    pub keys: Keys,
    pub has_hint: bool,
}

impl ArcadeScene<'_> {
    /// Seconds since `time`.
    pub fn since(&self, time: SongTime) -> f32 {
        (self.time - time).secs_f32()
    }

    /// The latest moments with their ages in seconds, oldest first.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = (Moment, f32)> {
        let moments = &self.run.moments;
        let first = moments.partition_point(|moment| moment.time < self.time - MEMORY);
        let first = first.max(moments.len().saturating_sub(MAX_MOMENTS));
        moments[first..].iter().map(|&moment| (moment, self.since(moment.time).max(0.0)))
    }

    /// What `pick` makes of the latest moment that it wants, and its age.
    pub fn latest<T>(&self, pick: impl Fn(Moment) -> Option<T>) -> Option<(T, f32)> {
        self.recent().rev().find_map(|(moment, age)| Some((pick(moment)?, age)))
    }

    /// Where an object that keeps to its lane is at `time`.
    pub fn position_of(&self, scene: &Scene, index: usize, time: SongTime) -> Vec2 {
        let object = self.run.plan.chart.objects()[index];
        vec2(scene.scroll.x_of(object.time, time), lane_y(object.lane().unwrap_or(Lane::Ground)))
    }

    /// A ring that spreads from `center` and fades, as `share` goes from 0 to 1.
    pub fn shock_wave(&self, gfx: &mut Gfx, center: Vec2, size: f32, color: Color, share: f32) {
        if (0.0..1.0).contains(&share) {
            let place = Place::at(center).scale(size * (0.3 + 0.7 * ease_out(share)));
            gfx.draw(self.skin.ring, place.tint(color).fade(1.0 - share).additive());
        }
    }
}

/// Words that pop up at `spot`, rise a little and fade, as `share` goes from 0 to 1.
pub(super) fn pop_up(gfx: &mut Gfx, text: &str, spot: Vec2, style: TextStyle, color: Color, share: f32) {
    if (0.0..1.0).contains(&share) {
        let place =
            Place::at(spot - vec2(0.0, 14.0 * ease_out(share))).scale(overshoot(ramp(share, -0.06, 0.15)));
        gfx.faded(ramp(share, 1.0, 0.75), |gfx| {
            gfx.transformed(place.transform(), |gfx| {
                gfx.text(text, Vec2::ZERO, style.gradient(WHITE, color))
            });
        });
    }
}
