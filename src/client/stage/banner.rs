//! Banners, and the tutorial's hints.

use super::skin_sprites::SkinSprites;
use crate::client::gfx::{Color, Gfx, Place, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::session::view::motion::{ease_out, lerp, noise, overshoot, ramp};
use crate::session::view::{Banner, BannerKind, Scene};

const TITLE: TextStyle = TextStyle::display(50.0).centered();
const SUBTITLE: TextStyle = TextStyle::display(24.0).centered().fit(520.0);
const HINT: TextStyle = TextStyle::bold(25.0).centered().wrap(700.0, 3);
/// Between the combo and the air lane.
const BANNER_Y: f32 = 176.0;
const BANNER_SCALE: f32 = 0.8;

fn title(kind: BannerKind) -> &'static str {
    match kind {
        BannerKind::Fever => "FEVER!",
        BannerKind::Boss(_) => "WARNING!",
        BannerKind::Flawless => "FLAWLESS!",
        BannerKind::FullCombo => "FULL COMBO!",
    }
}

pub(super) fn prepare(gfx: &mut Gfx, boss_name: &str) {
    for kind in [BannerKind::Fever, BannerKind::Boss(0), BannerKind::Flawless, BannerKind::FullCombo] {
        gfx.prepare_text(title(kind), TITLE);
    }
    gfx.prepare_text(boss_name, SUBTITLE);
    // The names of keys are put into a hint as it is shown.
    prepare_hint(gfx, &(' '..='~').collect::<String>());
}

/// Finds and rasterises the glyphs of a hint ahead of the song, which matters for other scripts than Latin.
pub(crate) fn prepare_hint(gfx: &mut Gfx, hint: &str) {
    gfx.prepare_text(hint, HINT.wrap(f32::from(u16::MAX), usize::MAX));
}

pub(super) fn draw<'a>(
    gfx: &mut Gfx,
    skin: &SkinSprites,
    scene: &Scene,
    hint: Option<&str>,
    boss_name: impl Fn(usize) -> &'a str,
) {
    let mut center = vec2(scene.layout.width / 2.0, BANNER_Y + scene.layout.top / 2.0);
    if let Some(hint) = hint {
        draw_hint(gfx, skin, hint, center - vec2(0.0, 8.0));
        // A hint is there to be read, so a banner moves down to the floor.
        center.y = gfx.size().y - 92.0;
    }
    if let Some(banner) = scene.hud.banner {
        // On the floor, a second line would cover the health bar.
        let subtitle = match banner.kind {
            BannerKind::Boss(fight) if hint.is_none() => boss_name(fight),
            _ => "",
        };
        draw_banner(gfx, skin, banner, subtitle, center);
    }
}

fn draw_hint(gfx: &mut Gfx, skin: &SkinSprites, hint: &str, center: Vec2) {
    let size = gfx.measure(hint, HINT);
    let panel = Rect::new(center.x - size.x / 2.0 - 28.0, center.y - 32.0, size.x + 56.0, size.y + 30.0);
    gfx.rounded(panel, 20.0, skin.colors.ink.fade(0.88));
    gfx.rounded_outline(panel, 20.0, 3.0, skin.colors.reward);
    gfx.text(hint, center, HINT);
}

fn draw_banner(
    gfx: &mut Gfx,
    skin: &SkinSprites,
    Banner { kind, age, left }: Banner,
    subtitle: &str,
    center: Vec2,
) {
    let color: Color = match kind {
        BannerKind::Fever => skin.colors.fever.into(),
        BannerKind::Boss(_) => skin.colors.miss.into(),
        BannerKind::Flawless => skin.colors.air.into(),
        BannerKind::FullCombo => skin.colors.reward.into(),
    };
    let (arrival, exit) = (ramp(age, 0.0, 0.28), ramp(left, 0.22, 0.0));
    let slide = 420.0 * (1.0 - overshoot(arrival)) - 420.0 * exit * exit;
    let place = Place::at(center + vec2(slide, 0.0)).rotate(-0.025);
    gfx.faded(ease_out(arrival) * (1.0 - exit), |gfx| {
        gfx.transformed(place.transform(), |gfx| {
            gfx.draw(skin.banner, Place::at(Vec2::ZERO).scale(BANNER_SCALE).tint(color));
            for index in 0..6 {
                let twinkle = (age * 1.6 + noise(index, 0)).fract();
                let spot =
                    vec2(lerp(-250.0, 250.0, index as f32 / 5.0), if index % 2 == 0 { -36.0 } else { 30.0 });
                gfx.draw(skin.spark, Place::at(spot).scale(0.7 * (1.0 - (2.0 * twinkle - 1.0).abs())));
            }
            gfx.text(
                title(kind),
                vec2(0.0, -4.0),
                TITLE.gradient(WHITE, WHITE.mix(skin.colors.reward.into(), 0.55)),
            );
            gfx.text(subtitle, vec2(0.0, 48.0), SUBTITLE);
        });
    });
}
