//! Boss parts with their health, and the lasers' sweeps.

use super::art::{FIRE, LASER, NEWS, RED};
use super::scene::{ArcadeScene, pop_up};
use crate::base::time::{SongTime, Span};
use crate::client::gfx::{Color, Fill, Gfx, Place, Rect, Tint, Vec2, WHITE, vec2};
use crate::client::stage::BossStyle;
use crate::client::theme::{ACCENT, AIR, GOLD, INK};
use crate::client::widgets::{around, grouped, inset};
use crate::engine::arcade::{Form, Occurrence, Part, Run};
use crate::engine::chart::Lane;
use crate::session::view::layout::{MUZZLE_FROM_EDGE, lane_y};
use crate::session::view::motion::{decay, ease_out, hump, lerp, noise, ramp};
use crate::session::view::{Boss, BossMood, Piece, Scene};

/// A laser glows for this long before its beam reaches the markers.
pub(super) const CHARGE: Span = Span::from_ms(1300);
const BLAST: Span = Span::from_ms(170);
const BOLT_LENGTH: f32 = 200.0;

/// The plan's index for one of the chart's fights.
pub(super) fn fight_of(now: &ArcadeScene, boss: usize) -> Option<usize> {
    now.run.plan.fights.binary_search_by_key(&boss, |fight| fight.boss).ok()
}

pub(super) fn boss_style<'a>(now: &ArcadeScene<'a>, boss: usize) -> BossStyle<'a> {
    let Some(fight) = fight_of(now, boss) else { return BossStyle::default() };
    let boss = now.run.boss(fight);
    BossStyle {
        wrecks: Part::ALL.map(|part| boss.part(part).destroyed_at.map(|_| now.art.wreck)),
        environment: now.run.area_at(now.run.plan.fights[fight].time).boss.look.as_deref(),
    }
}

/// The head of a beam, which comes down its lane like any hazard, after a line that shows its aim.
pub(super) fn draw_sweep(now: &ArcadeScene, gfx: &mut Gfx, piece: &Piece) {
    let (head, muzzle) = (piece.position, gfx.size().x - MUZZLE_FROM_EDGE);
    gfx.faded(piece.opacity * ramp(head.x, muzzle, muzzle - 30.0), |gfx| {
        let place = Place::at(head);
        gfx.draw(now.art.bolt, place.stretch(ramp(muzzle - head.x, 0.0, BOLT_LENGTH), 1.0));
        gfx.draw(now.skin.glow, place.scale(1.3).tint(LASER).additive());
        gfx.draw(now.skin.burst, place.scale(0.72).rotate(head.x * 0.02).tint(RED));
        gfx.circle(head, 33.0, INK);
        gfx.draw(now.art.warning, Place::at(head - vec2(0.0, 3.0)).scale(1.55).tint(GOLD));
    });
}

/// The line down the lane that a sweep will take.
pub(super) fn draw_aim(gfx: &mut Gfx, piece: &Piece) {
    let (head, muzzle) = (piece.position, gfx.size().x - MUZZLE_FROM_EDGE);
    let red = RED.fade(piece.opacity * ramp(head.x, muzzle, muzzle - 30.0));
    gfx.rect(Rect::new(0.0, head.y - 2.0, head.x, 4.0), Fill::horizontal(red.fade(0.35), red.fade(0.9)));
}

pub(super) fn draw_boss(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let Some((boss, fight)) = scene.boss.as_ref().and_then(|boss| Some((boss, fight_of(now, boss.fight)?)))
    else {
        return;
    };
    draw_lasers(now, gfx, boss);
    let gun = |part: Part| boss.guns[part.index()].position;
    for part in Part::ALL {
        let health = now.run.boss(fight).part(part);
        if let Some(destroyed_at) = health.destroyed_at {
            draw_smoke(now, gfx, gun(part), now.since(destroyed_at), scene.effects.low_effects);
        } else if boss.mood == BossMood::Fighting {
            let struck = now.latest(|moment| (moment.what == Occurrence::PartHit(part)).then_some(()));
            let sting = struck.map_or(0.0, |((), age)| decay(age, 0.2));
            draw_health(gfx, part, gun(part), health.left as f32 / health.full as f32, sting);
            gfx.draw(now.skin.spark, Place::at(gun(part) - vec2(40.0, 0.0)).scale(1.3 * sting).rotate(sting));
        }
    }
    for (moment, age) in now.recent() {
        if let Occurrence::PartDestroyed(part) = moment.what {
            for (blast, offset) in
                [vec2(-40.0, 0.0), vec2(25.0, -30.0), vec2(10.0, 35.0)].into_iter().enumerate()
            {
                draw_explosion(now, gfx, gun(part) + offset, FIRE, (age - 0.09 * blast as f32) / 0.4);
            }
            let text = format!("+{}", grouped(moment.points));
            pop_up(gfx, &text, gun(part) - vec2(0.0, 60.0), NEWS.centered(), GOLD, age / 1.4);
        }
    }
}

/// The glow of each laser that is charging, and the beam of one that fires.
fn draw_lasers(now: &ArcadeScene, gfx: &mut Gfx, boss: &Boss) {
    for (time, lane) in sweeps(now.run, now.time - BLAST, now.time + CHARGE) {
        let (muzzle, age) = (boss.guns[Part::Laser(lane).index()].muzzle, now.since(time));
        let charge = ramp(age, -CHARGE.secs_f32(), -0.6) * ramp(age, BLAST.secs_f32(), 0.0);
        gfx.draw(now.skin.glow, Place::at(muzzle).scale(1.7 * charge).tint(LASER).additive());
        now.shock_wave(gfx, muzzle, 1.3 * charge, RED, (-age * 3.0).fract());
        let thickness = 56.0 * hump(ramp(age, -0.04, BLAST.secs_f32()));
        if thickness > 1.0 {
            let beam = Rect::new(-40.0, lane_y(lane) - thickness / 2.0, muzzle.x + 40.0, thickness);
            gfx.draw_stretched(now.art.beam, beam, 0.0, WHITE.fade(0.6));
        }
    }
}

fn draw_smoke(now: &ArcadeScene, gfx: &mut Gfx, from: Vec2, seconds: f32, is_low: bool) {
    let puffs = if is_low { 2 } else { 4 };
    for puff in 0..puffs {
        let share = (seconds * 0.9 + puff as f32 / puffs as f32).fract();
        let spot = from + vec2(-25.0 + lerp(30.0, 90.0, noise(puff, 0)) * share, -20.0 - 110.0 * share);
        gfx.draw(
            now.art.smoke,
            Place::at(spot).scale(0.5 + share).rotate(share + puff as f32).fade(0.85 * hump(share)),
        );
    }
}

pub(super) fn draw_explosion(
    now: &ArcadeScene,
    gfx: &mut Gfx,
    spot: Vec2,
    [outer, inner]: [Color; 2],
    share: f32,
) {
    if (0.0..1.0).contains(&share) {
        let place =
            Place::at(spot).rotate(spot.x).scale(ease_out(ramp(share, 0.0, 0.35)) * ramp(share, 1.0, 0.5));
        for (size, color) in [(1.0, outer), (0.7, inner), (0.38, WHITE)] {
            gfx.draw(now.skin.burst, place.scale(size).tint(color));
        }
    }
}

/// The time and lane of each sweep in `from..to` that will come.
pub(super) fn sweeps(run: &Run, from: SongTime, to: SongTime) -> impl Iterator<Item = (SongTime, Lane)> {
    let objects = run.plan.chart.objects();
    let sweeps =
        run.plan.between(from, to).filter(|&index| run.form(index) == Form::Sweep && !run.is_gone(index));
    sweeps.filter_map(|index| Some((objects[index].time, objects[index].lane()?)))
}

fn draw_health(gfx: &mut Gfx, part: Part, gun: Vec2, share: f32, sting: f32) {
    let (offset, size, color) = match part {
        Part::Laser(Lane::Air) => (vec2(-35.0, -52.0), vec2(104.0, 16.0), AIR),
        Part::Laser(Lane::Ground) => (vec2(-35.0, 52.0), vec2(104.0, 16.0), ACCENT),
        Part::Cannon => (vec2(-62.0, -46.0), vec2(150.0, 22.0), GOLD),
    };
    let frame = around(gun + offset, size);
    let bar = inset(frame, 4.0);
    gfx.rounded(frame, frame.h / 2.0, INK);
    gfx.rounded_outline(frame, frame.h / 2.0, 1.5, WHITE.fade(0.8));
    gfx.rounded(Rect { w: (bar.w * share).max(2.0), ..bar }, bar.h / 2.0, color.mix(WHITE, sting));
}
