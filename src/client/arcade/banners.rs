//! The ribbon that names each wave and area. It lies on the floor, since the stage's own banners have the sky.

use super::art::{BLUE, LASER, RED, TIME, TITLE};
use super::scene::ArcadeScene;
use super::words::area_color;
use crate::client::gfx::{Color, Gfx, Place, Vec2, vec2};
use crate::client::theme::GOLD;
use crate::engine::arcade::{Occurrence, Part, WaveKind};
use crate::session::view::Scene;
use crate::session::view::layout::FLOOR_Y;
use crate::session::view::motion::{ease_out, overshoot, ramp};

const SECONDS: f32 = 2.0;
const SCALE: f32 = 0.54;

pub(super) struct Banner {
    pub text: String,
    color: Color,
    age: f32,
}

/// The latest that is due; a rewind's comes before all others.
pub(super) fn banner(now: &ArcadeScene) -> Option<Banner> {
    let banner =
        |text: String, color, age| (0.0..SECONDS).contains(&age).then_some(Banner { text, color, age });
    let rewind = now.arcade.rewinds().last().and_then(|rewind| {
        let text = format!("REWIND {:.1} s", (rewind.from - rewind.resume).secs_f32());
        banner(text, TIME, now.since(rewind.lead_in).max(0.0))
    });
    let arrival = now.run.warps.last().and_then(|warp| {
        let area = now.run.area_at(warp.arrival);
        banner(area.name.to_uppercase(), area_color(area), now.since(warp.arrival))
    });
    let of_moment = now.recent().rev().find_map(|(moment, age)| match moment.what {
        Occurrence::WaveStarted(index) => {
            let wave = &now.run.plan.waves[index];
            let (name, color) = match wave.kind {
                WaveKind::Plain => ("", BLUE),
                WaveKind::Meteors { .. } => (" · METEORS", LASER),
                WaveKind::Boss(_) => (" · BOSS", RED),
            };
            banner(format!("WAVE {}{name}", wave.number), color, age)
        }
        Occurrence::PartDestroyed(Part::Cannon) => banner("CANNON DOWN!".into(), GOLD, age),
        Occurrence::Overheated => banner("OVERHEATED!".into(), RED, age),
        _ => None,
    });
    rewind.or_else(|| arrival.into_iter().chain(of_moment).min_by(|a, b| a.age.total_cmp(&b.age)))
}

pub(super) fn draw_banner(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    // Under a hint, the stage's banner comes down to the floor.
    let is_floor_taken = now.has_hint && scene.hud.banner.is_some();
    let Some(Banner { text, color, age }) = banner(now).filter(|_| !is_floor_taken) else { return };
    let (arrival, exit) = (ramp(age, 0.0, 0.25), ramp(age, SECONDS - 0.2, SECONDS));
    let slide = 300.0 * (1.0 - overshoot(arrival)) - 300.0 * exit * exit;
    let center = scene.layout.to_window(vec2(scene.layout.width / 2.0 + slide, FLOOR_Y + 33.0));
    gfx.faded(ease_out(arrival) * (1.0 - exit), |gfx| {
        gfx.draw(now.skin.banner, Place::at(center).scale(SCALE).tint(color));
        gfx.text(&text, center - Vec2::Y * 3.0, TITLE);
    });
}
