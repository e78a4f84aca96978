//! The time bar, the power bar, booster chips, the wave and the goal. All keep to the window's corners.

use super::art::{GREEN, LABEL, NEWS, RED, TIME, WARP};
use super::scene::{ArcadeScene, pop_up};
use super::words::{area_color, booster_color, booster_name, goal_text, tier_name};
use crate::client::gfx::{Color, Fill, Gfx, Place, Rect, Sprite, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{GOLD, INK, MUTED};
use crate::client::widgets::{grouped, inset, key_cap};
use crate::engine::arcade::{Goal, MIN_REWIND, Occurrence, POWER_CHARGE};
use crate::engine::rules::{BOOSTER_TIME, Booster, HOLOS_PER_CHARGE, MAX_POWER, MAX_REWIND};
use crate::session::view::Scene;
use crate::session::view::motion::decay;

const MARGIN: f32 = 36.0;
const BAR: Vec2 = vec2(200.0, 28.0);
/// Room after a bar for the name of its key.
const KEY_ROOM: f32 = 84.0;
const CHIP_SCALE: f32 = 0.76;
const CHIP_PITCH: f32 = 95.0;
const GOAL: Vec2 = vec2(262.0, 60.0);
const NEWS_SECONDS: f32 = 1.6;

struct Gauge {
    icon: Sprite,
    share: f32,
    /// It is marked off in this many steps.
    steps: u32,
    color: Color,
    key: &'static str,
    is_ready: bool,
    /// 1 when it has just grown.
    kick: f32,
}

pub(super) fn draw_gauges(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let corner = gfx.size();
    let (left, right) = (vec2(MARGIN, corner.y - 34.0), vec2(corner.x - BAR.x - KEY_ROOM, corner.y - 34.0));
    draw_time_bar(now, gfx, scene, left);
    draw_power_bar(now, gfx, scene, right);
    draw_chips(now, gfx, left - vec2(20.0, 42.0));
    draw_wave(now, gfx, vec2(corner.x - 22.0, corner.y - 72.0));
    draw_goal(now, gfx, Rect::new(corner.x - GOAL.x - 18.0, 92.0, GOAL.x, GOAL.y));
}

fn kick(now: &ArcadeScene, what: Occurrence) -> f32 {
    now.latest(|moment| (moment.what == what).then_some(())).map_or(0.0, |((), age)| decay(age, 0.5))
}

fn draw_time_bar(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene, left: Vec2) {
    let Some(key) = now.keys.rewind else { return };
    let level = now.run.time_bar(now.time);
    let gauge = Gauge {
        icon: now.art.time_bar,
        share: level.secs_f32() / MAX_REWIND.secs_f32(),
        steps: (MAX_REWIND.ms() / MIN_REWIND.ms()) as u32,
        color: TIME,
        key,
        is_ready: level >= MIN_REWIND,
        kick: kick(now, Occurrence::TimeGained),
    };
    draw_gauge(now, gfx, scene, left, &gauge);
}

fn draw_power_bar(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene, left: Vec2) {
    let power = now.run.power;
    let gauge = Gauge {
        icon: now.art.power,
        share: power.points as f32 / MAX_POWER as f32,
        steps: MAX_POWER / POWER_CHARGE,
        color: GOLD,
        key: now.keys.power,
        is_ready: power.can_spend(),
        kick: kick(now, Occurrence::PowerGained),
    };
    draw_gauge(now, gfx, scene, left, &gauge);
    for holo in 0..HOLOS_PER_CHARGE {
        let spot = left + vec2(16.0 + 21.0 * holo as f32, -32.0);
        if holo < power.holos {
            let kick = if holo + 1 == power.holos { kick(now, Occurrence::HoloTaken) } else { 0.0 };
            gfx.draw(now.art.holo, Place::at(spot).scale(0.5 + 0.4 * kick));
        } else {
            gfx.circle(spot, 6.5, INK.fade(0.8));
            gfx.circle(spot, 3.5, WARP.fade(0.7));
        }
    }
}

fn draw_gauge(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene, left: Vec2, gauge: &Gauge) {
    const CAP: f32 = 14.0;
    let frame = Rect::new(left.x, left.y - BAR.y / 2.0, BAR.x, BAR.y);
    let (inner, readiness) = (inset(frame, 6.0), if gauge.is_ready { 1.0 } else { 0.4 });
    let color = gauge.color.mix(WHITE, gauge.kick).fade(readiness + 0.2);
    gfx.draw_stretched(now.skin.bar_back, frame, CAP, WHITE);
    gfx.rounded(
        Rect { w: inner.w * gauge.share, ..inner },
        inner.h / 2.0,
        Fill::vertical(color.mix(WHITE, 0.35), color),
    );
    for step in 1..gauge.steps {
        let x = inner.x + inner.w * step as f32 / gauge.steps as f32;
        gfx.rect(Rect { x: x - 1.5, w: 3.0, ..inner }, INK.mix(MUTED, 0.25));
    }
    gfx.draw_stretched(now.skin.bar_frame, frame, CAP, WHITE);
    let throb = if gauge.is_ready { 0.12 * scene.pulse } else { 0.0 };
    gfx.draw(gauge.icon, Place::at(left).scale(1.15 + throb + 0.5 * gauge.kick));
    if !now.keys.is_by_touch {
        gfx.faded(readiness, |gfx| key_cap(gfx, gauge.key, left + vec2(BAR.x + 8.0, 0.0)));
    }
}

/// One for each booster that is on, and over them the name of the one just taken.
fn draw_chips(now: &ArcadeScene, gfx: &mut Gfx, left: Vec2) {
    let boosters = &now.run.boosters;
    let timed = boosters.all_active(now.time).map(|(booster, active)| {
        let count =
            if booster == Booster::Pierce { format!(" ×{}", boosters.pierces) } else { String::new() };
        (
            booster,
            tier_name(active.tier).to_owned() + &count,
            (-now.since(active.until) / BOOSTER_TIME.secs_f32()).min(1.0),
        )
    });
    let shield = (boosters.shields > 0).then(|| (Booster::Shield, format!("×{}", boosters.shields), 1.0));
    for (slot, (booster, label, left_share)) in timed.chain(shield).enumerate() {
        let corner = left + vec2(CHIP_PITCH * slot as f32, -24.0 * CHIP_SCALE);
        let color = booster_color(booster);
        gfx.draw(now.art.chip, Place::at(corner).scale(CHIP_SCALE));
        gfx.draw(now.art.booster(booster), Place::at(corner + Vec2::splat(24.0 * CHIP_SCALE)).scale(0.72));
        gfx.text(&label, corner + vec2(61.0, 14.0), LABEL.centered().gradient(WHITE, color));
        gfx.rounded(Rect::new(corner.x + 40.0, corner.y + 26.0, 40.0 * left_share, 4.0), 2.0, color);
    }
    let taken = now.latest(|moment| match moment.what {
        Occurrence::BoosterTaken(booster, tier) => Some((booster, tier)),
        _ => None,
    });
    if let Some(((booster, tier), age)) = taken {
        let text = match tier {
            Some(tier) => format!("{} · {}", booster_name(booster), tier_name(tier)),
            None => booster_name(booster).into(),
        };
        pop_up(gfx, &text, left + vec2(6.0, -26.0), NEWS, booster_color(booster), age / NEWS_SECONDS);
    }
}

fn draw_wave(now: &ArcadeScene, gfx: &mut Gfx, right: Vec2) {
    let Some(wave) = now.run.wave() else { return };
    let area = now.run.area_at(now.time);
    let text = format!("{} · {}", wave.number, area.name.to_uppercase());
    let width = gfx.text(&text, right, LABEL.right().gradient(WHITE, area_color(area))).x;
    gfx.draw(now.art.wave, Place::at(right - vec2(width + 20.0, 1.0)).scale(0.8));
    if let Some((points, age)) =
        now.latest(|moment| (moment.what == Occurrence::PerfectWave).then_some(moment.points))
    {
        let text = format!("PERFECT WAVE +{}", grouped(points));
        pop_up(gfx, &text, right - vec2(0.0, 26.0), NEWS.right(), GOLD, age / NEWS_SECONDS);
    }
}

fn draw_goal(now: &ArcadeScene, gfx: &mut Gfx, panel: Rect) {
    let ended = now.latest(|moment| match moment.what {
        Occurrence::GoalDone(_) => Some(("GOAL!", GREEN, moment.points)),
        Occurrence::GoalTimedOut(_) => Some(("TIME UP", MUTED, moment.points)),
        _ => None,
    });
    if let Some(((verdict, color, points), age)) = ended {
        let text = format!("{verdict} +{}", grouped(points));
        pop_up(
            gfx,
            &text,
            vec2(panel.right() - 4.0, panel.bottom() + 32.0),
            NEWS.right(),
            color,
            age / NEWS_SECONDS,
        );
    }
    let Some(goal @ Goal { progress, target, .. }) = now.run.goal else { return };
    let (novelty, seconds_left) =
        (decay(now.since(goal.set_at), 0.8), (-now.since(goal.deadline)).ceil().max(0.0));
    gfx.rounded(panel, 14.0, INK.fade(0.72));
    gfx.rounded_outline(panel, 14.0, 2.0 + 3.0 * novelty, MUTED.fade(0.5).mix(GOLD, novelty));
    gfx.draw(now.art.goal, Place::at(panel.point() + vec2(2.0, 8.0)).scale(0.9 + 0.5 * novelty));
    gfx.text(&goal_text(goal), panel.point() + vec2(24.0, 18.0), LABEL);

    let bar = Rect::new(panel.x + 14.0, panel.y + 37.0, 126.0, 11.0);
    gfx.rounded(bar, 5.5, WHITE.fade(0.18));
    gfx.rounded(Rect { w: bar.w * progress as f32 / target as f32, ..bar }, 5.5, GREEN);
    gfx.text(&format!("{progress}/{target}"), vec2(bar.right() + 8.0, bar.center().y), LABEL.color(GREEN));
    let urgency = if seconds_left <= 10.0 { RED } else { MUTED };
    gfx.text(
        &format!("{seconds_left}s"),
        vec2(panel.right() - 12.0, bar.center().y),
        LABEL.right().color(urgency),
    );
}
