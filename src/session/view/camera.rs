//! Zoom, shake and flashes.

use macroquad::math::{Affine2, Vec2, vec2};

use super::boss::{self, RETURN_SECONDS};
use super::layout::{FLOOR_Y, RUNNER_X};
use super::motion::{decay, ramp, smooth};
use super::pieces::{Form, Piece};
use super::snapshot::Snapshot;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Variant};
use crate::engine::judge::{Fate, Happening, Outcome};

const DUEL_ZOOM: f32 = 0.12;
const ZOOM_CENTER: Vec2 = vec2(RUNNER_X - 40.0, FLOOR_Y - 40.0);
/// Fewer than three flashes a second, even at one and a half times the speed.
const FLASH_GAP: Span = Span::from_ms(550);
const FLASH_SECONDS: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub zoom: f32,
    pub shake: Vec2,
    /// Of the whole screen, from 0 to 1.
    pub flash: f32,
    /// Reddens the edges after a blow, from 0 to 1.
    pub pain: f32,
}

impl Camera {
    pub fn transform(&self) -> Affine2 {
        let shift = self.shake + ZOOM_CENTER * (1.0 - self.zoom);
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), 0.0, shift)
    }
}

/// Every flash of the whole screen comes from this list, which is how their rate is limited.
pub(super) fn flash_times(chart: &Chart) -> Vec<SongTime> {
    let mut times: Vec<_> =
        chart.bosses.iter().map(|fight| fight.time).chain(chart.flashes.clone()).collect();
    times.sort();
    times.dedup_by(|later, kept| *later - *kept < FLASH_GAP);
    times
}

/// How far the fight with a mini boss has taken over, from 0 to 1.
pub(super) fn duel(now: &Snapshot, pieces: &[Piece]) -> f32 {
    let mini_bosses = pieces.iter().filter(|piece| matches!(piece.form, Form::MiniBoss { .. }));
    let shares = mini_bosses.map(|piece| {
        let begun = |time: SongTime| ramp((time - now.object(piece.object).time).secs_f32(), -0.05, 0.2);
        match now.fate(piece.object) {
            Fate::Judged { at, .. } => begun(at) * ramp(now.since(at), 0.22, 0.0),
            _ => begun(now.time),
        }
    });
    smooth(shares.fold(0.0, f32::max))
}

pub(super) fn camera(now: &Snapshot, duel: f32) -> Camera {
    let (effects, flashes) = (now.view.effects, &now.view.flashes);
    let flashed = flashes[..flashes.partition_point(|&time| time <= now.world_time)].last();
    let wobble = vec2((now.ticks() * 95.0).sin(), (now.ticks() * 77.0).cos());
    Camera {
        zoom: if effects.zoom { 1.0 + DUEL_ZOOM * duel } else { 1.0 },
        shake: if effects.shake { wobble * tremor(now) } else { Vec2::ZERO },
        flash: flashed.filter(|_| effects.flashes).map_or(0.0, |&at| decay(now.since(at), FLASH_SECONDS)),
        pain: now.latest_blow().filter(|_| effects.flashes).map_or(0.0, |at| decay(now.since(at), 0.6)),
    }
}

/// In design units.
fn tremor(now: &Snapshot) -> f32 {
    let jolts = now.recent.iter().map(|event| {
        let strength = match event.happening {
            Happening::Judged { hurts: true, .. } => 9.0,
            Happening::MiniBossHit { .. } => 4.0,
            Happening::Judged { judgement, .. } if judgement.outcome != Outcome::Miss => {
                match now.object(judgement.object).kind {
                    Kind::MiniBoss { .. } | Kind::BossAttack { .. } => 9.0,
                    Kind::Minion { variant: Variant::Large | Variant::Hammer, .. } => 3.5,
                    _ => return 0.0,
                }
            }
            _ => return 0.0,
        };
        strength * decay(now.since(event.time), 0.22)
    });
    let blasts = boss::boss_defeats(now).map(|at| now.age(at) - RETURN_SECONDS).filter(|&age| age >= 0.0);
    jolts.chain(blasts.map(|age| 12.0 * decay(age, 0.7))).fold(0.0, f32::max)
}
