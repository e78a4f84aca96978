//! An environment's sky and parallax layers.

use std::sync::Arc;

use crate::client::backdrop::Art;
use crate::client::gfx::{Color, Fill, Gfx, Place, Rect, Sprite, Tint, WHITE, rgb, vec2};
use crate::session::view::Scene;
use crate::session::view::layout::{FLOOR_Y, STAGE_HEIGHT, stage_top};

use crate::store::content::{Environment, Layer, Rgb};

/// The ground's speed in menus, in units a second.
const STROLL: f32 = 160.0;
/// The ground moves more slowly than the objects, which then seem to run, and calms the picture.
const GROUND_SHARE: f32 = 0.6;
const MAX_GROUND_SPEED: f32 = 620.0;
/// Covers what a shake brings into view.
const OVERSCAN: f32 = 16.0;
const FEVER_SKY: [Color; 3] = [rgb(0x3a1478), rgb(0x8a24a8), rgb(0xe0559a)];
const FEVER_TINT: Color = rgb(0xffc8f4);
const SKY_BANDS: usize = 6;

/// How the play colours and moves the scenery.
pub(super) struct Weather {
    /// How far the ground has moved.
    pub distance: f64,
    menace: f32,
    fever: f32,
    low_effects: bool,
}

impl Weather {
    pub fn calm(seconds: f64, low_effects: bool) -> Self {
        Self { distance: seconds * f64::from(STROLL), menace: 0.0, fever: 0.0, low_effects }
    }

    pub fn of(scene: &Scene) -> Self {
        Self {
            distance: scene.run_seconds
                * f64::from((scene.scroll.usual_speed() * GROUND_SHARE).min(MAX_GROUND_SPEED)),
            menace: scene.menace,
            // A boss's colours are a warning, which a fever must not hide.
            fever: scene.fever * (1.0 - 0.75 * scene.menace),
            low_effects: scene.effects.low_effects,
        }
    }
}

pub(crate) struct Scenery {
    pub(super) environment: Arc<Environment>,
    sprites: Vec<Sprite>,
}

impl Scenery {
    pub fn new(gfx: &mut Gfx, environment: Arc<Environment>) -> Self {
        let sprites =
            environment.layers.iter().map(|layer| gfx.sprite_of(Some(&layer.picture), 1.0)).collect();
        Self { environment, sprites }
    }

    /// Fills the window, scrolling slowly.
    pub fn draw(&self, gfx: &mut Gfx, seconds: f64, low_effects: bool) {
        let weather = Weather::calm(seconds, low_effects);
        self.draw_sky(gfx, &weather);
        gfx.shifted(vec2(0.0, stage_top(gfx.size())), |gfx| self.draw_layers(gfx, &weather, None));
    }

    /// In the window's coordinates.
    pub(super) fn draw_sky(&self, gfx: &mut Gfx, weather: &Weather) {
        let Environment { sky, boss_sky, floor, .. } = &*self.environment;
        let color_at = |band: usize| {
            let share = band as f32 / SKY_BANDS as f32;
            let menacing = gradient::<Rgb>(boss_sky.as_ref().unwrap_or(sky), share);
            gradient(sky, share)
                .mix(menacing, weather.menace)
                .mix(gradient(&FEVER_SKY, share), 0.8 * weather.fever)
        };
        let (size, horizon) = (gfx.size(), stage_top(gfx.size()) + FLOOR_Y);
        let y_of = |band: usize| horizon * band as f32 / SKY_BANDS as f32;
        for band in 0..SKY_BANDS {
            let area = Rect::new(0.0, y_of(band), size.x, y_of(band + 1) - y_of(band));
            gfx.rect(area, Fill::vertical(color_at(band), color_at(band + 1)));
        }
        let below = Rect::new(0.0, horizon, size.x, size.y - horizon);
        gfx.rect(below, Fill::vertical(color_at(SKY_BANDS), (*floor).into()));
    }

    /// In the stage's coordinates. Over a map's `art` there are only those that ask for it.
    pub(super) fn draw_layers(&self, gfx: &mut Gfx, weather: &Weather, art: Option<Art>) {
        let environment = &self.environment;
        let menacing = environment.boss_tint.map_or(WHITE, Color::from);
        let tint = WHITE.mix(menacing, weather.menace).mix(FEVER_TINT, weather.fever);
        let size = gfx.size();
        let floor = Color::from_vec(Color::from(environment.floor).to_vec() * tint.to_vec());
        let depth = size.y - stage_top(size) - STAGE_HEIGHT + OVERSCAN;
        if art.is_none() {
            gfx.rect(Rect::new(-OVERSCAN, STAGE_HEIGHT - 1.0, size.x + 2.0 * OVERSCAN, depth), floor);
        }
        for (layer, &sprite) in environment.layers.iter().zip(&self.sprites) {
            let has_room = art.is_none_or(|art| art == Art::Still && layer.over_background);
            if has_room && (layer.low_effects || !weather.low_effects) {
                gfx.rough(weather.low_effects, |gfx| draw_layer(gfx, layer, sprite, weather.distance, tint));
            }
        }
    }
}

fn draw_layer(gfx: &mut Gfx, layer: &Layer, sprite: Sprite, distance: f64, tint: Color) {
    // What hangs from the top of the stage hangs from the top of a taller window.
    let y = if layer.y == 0.0 { -stage_top(gfx.size()) } else { layer.y } - sprite.frame.y;
    let shift =
        (f64::from(layer.x) - distance * f64::from(layer.speed)).rem_euclid(layer.period.into()) as f32;
    let copies_before = ((shift + sprite.frame.w + OVERSCAN) / layer.period).floor();
    let mut x = shift - copies_before * layer.period;
    while x < gfx.size().x + OVERSCAN {
        gfx.draw(sprite, Place::at(vec2(x - sprite.frame.x, y)).tint(tint));
        x += layer.period;
    }
}

/// The colour at `share` of the way through evenly spaced stops.
fn gradient<T: Into<Color> + Copy>(stops: &[T], share: f32) -> Color {
    let at = share * stops.len().saturating_sub(1) as f32;
    let stop = |index: usize| stops.get(index).or(stops.last()).map_or(WHITE, |&stop| stop.into());
    stop(at as usize).mix(stop(at as usize + 1), at.fract())
}
