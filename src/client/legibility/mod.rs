//! Measures how readable a play is, from what its frames really draw.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::Arc;

#[cfg(test)]
use macroquad::math::Vec3;

use super::arcade::ArcadeDisplay;
use super::backdrop::Backdrop;
use super::gfx::probe::{Layer, Probe};
use super::gfx::{Gfx, Label, Vec2, vec2};
use super::stage::{Hooks, Look, Stage};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Lane};
use crate::session::play::{self, Playback};
use crate::session::settings::Settings;
use crate::session::view::layout::marker;
use crate::session::view::{Pace, Phase, Piece, Scene, automatic_approach};
use crate::store::content::Content;

const SIZE: (u32, u32) = (1280, 720);
/// A centre is this share of a body's radius.
const CENTRE: f32 = 0.3;
/// What changes a point by less does not cover it.
const FAINT: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Findings {
    /// Objects that were seen together with another of their lane.
    pub neighbours: usize,
    /// Those of them whose centre another object covered at any time.
    pub covered_centres: usize,
    pub frames: usize,
    /// Frames in which anything but an object lay on a marker, or on the next object of a lane.
    pub covered_by_effects: usize,
}

/// Draws plays as the game does with the default settings, and no window.
pub(crate) struct Inspector {
    pub content: Content,
    pub gfx: Gfx,
    probe: Probe,
    pub backdrop: Backdrop,
    pub settings: Settings,
}

pub(crate) struct Staged {
    playback: Playback,
    stage: Stage,
    arcade: ArcadeDisplay,
}

impl Inspector {
    pub fn new(skin: &str) -> Self {
        let content = Content::bundled();
        let gfx = Gfx::new(content.skin_or_default(skin), SIZE);
        Self {
            content,
            gfx,
            probe: Probe::default(),
            backdrop: Backdrop::default(),
            settings: Settings::default(),
        }
    }

    pub fn stage(&mut self, playback: Playback, environment: &str) -> Staged {
        let (referee, play) = (playback.referee(), &self.settings.play);
        let chart: &Arc<Chart> = referee.field().chart();
        let approach = if play.auto_scroll { automatic_approach(chart) } else { play.approach };
        let look = Look {
            avatar: self.content.avatar_of(referee.rules()),
            environment: self.content.environment_or_default(environment),
            pace: Pace {
                rate: play::rate_of(referee.rules(), chart, crate::session::clock::Pitch::Kept),
                ..Pace::even(approach)
            },
            effects: self.settings.effects,
        };
        let mut stage = Stage::new(&mut self.gfx, referee, look);
        let arcade = ArcadeDisplay::install(&mut self.gfx, &self.content, &mut stage, referee);
        Staged { playback, stage, arcade }
    }

    pub fn draw(&mut self, staged: &mut Staged, time: SongTime) -> Scene {
        staged.playback.advance_to(time);
        self.gfx.begin(SIZE);
        let dim = self.settings.look.background_dim.fraction();
        let hooks = Hooks { backdrop: Some(&self.backdrop), dim, ..Hooks::default() };
        staged.arcade.draw(&staged.stage, &mut self.gfx, staged.playback.referee(), time, hooks)
    }

    /// Looks at a frame of the whole play at every `step`.
    pub fn inspect(&mut self, staged: &mut Staged, step: Span) -> Findings {
        let chart = Arc::clone(staged.playback.referee().field().chart());
        let (mut findings, mut seen, mut covered) = (Findings::default(), BTreeSet::new(), BTreeSet::new());
        let (mut time, end) = (chart.start() - Span::from_ms(1000), chart.end());
        while time <= end {
            let scene = self.draw(staged, time);
            let coming: Vec<_> = scene.pieces.iter().filter(|piece| piece.phase == Phase::Coming).collect();
            let beside = |piece: &Piece| coming.iter().filter(|other| other.lane == piece.lane).count() > 1;
            let crowd: Vec<_> = coming.iter().filter(|piece| beside(piece)).collect();
            let centres = crowd.iter().map(|piece| (piece.position, CENTRE * piece.radius));
            for (piece, points) in crowd.iter().zip(self.discs(&scene, centres)) {
                let own = Label::Object(piece.object);
                seen.insert(piece.object);
                if points
                    .iter()
                    .any(|layers| is_covered(layers, own, |label| matches!(label, Label::Object(_))))
                {
                    covered.insert(piece.object);
                }
            }

            let next = Lane::BOTH.map(|lane| {
                coming.iter().filter(|piece| piece.lane == lane).min_by_key(|piece| piece.object)
            });
            let next = next
                .into_iter()
                .flatten()
                .map(|piece| (Label::Object(piece.object), (piece.position, 0.7 * piece.radius)));
            let (labels, discs): (Vec<_>, Vec<_>) =
                next.chain(Lane::BOTH.map(|lane| (Label::Marker, (marker(lane), 30.0)))).unzip();
            let is_hidden = |(own, points): (Label, Vec<Vec<Layer>>)| {
                points.iter().any(|layers| is_covered(layers, own, |label| label == Label::Other))
            };
            findings.covered_by_effects +=
                usize::from(labels.into_iter().zip(self.discs(&scene, discs)).any(is_hidden));
            findings.frames += 1;
            // Nothing happens in a long silence.
            let ahead = chart
                .objects()
                .get(chart.objects().partition_point(|object| object.time < time - Span::from_ms(1000)));
            time = (time + step).max(ahead.map_or(time, |object| object.time - Span::from_ms(1500)));
        }
        Findings { neighbours: seen.len(), covered_centres: covered.len(), ..findings }
    }

    #[cfg(test)]
    /// The ratio of an object's mean luminance to that of the brightest point behind it, as WCAG reckons it.
    pub fn contrast(&mut self, scene: &Scene, piece: &Piece) -> f32 {
        let discs = [0.2, 0.4, 0.6, 0.8].map(|share| (piece.position, share * piece.radius));
        let (mut own, mut behind) = (Vec::new(), 0.0_f32);
        for layers in self.discs(scene, discs).concat() {
            let first = layers.iter().position(|layer| layer.label == Label::Object(piece.object));
            if let Some(first) =
                first.filter(|&first| layers[first..].iter().any(|layer| layer.color.w > 0.9))
            {
                own.push(luminance(Layer::blend(&layers)));
                behind = behind.max(luminance(Layer::blend(&layers[..first])));
            }
        }
        (own.iter().sum::<f32>() / own.len().max(1) as f32 + 0.05) / (behind + 0.05)
    }

    /// For each disc on the stage, the layers at its middle and at eight points round its edge.
    fn discs(&mut self, scene: &Scene, discs: impl IntoIterator<Item = (Vec2, f32)>) -> Vec<Vec<Vec<Layer>>> {
        const POINTS: usize = 9;
        let points = discs.into_iter().flat_map(|(center, radius)| {
            let edge = (1..POINTS).map(move |nth| center + Vec2::from_angle(TAU * nth as f32 / 8.0) * radius);
            edge.chain([center])
        });
        let in_window =
            |point| scene.camera.transform().transform_point2(point) + vec2(0.0, scene.layout.top);
        let layers = self.probe.layers_at(&mut self.gfx, &points.map(in_window).collect::<Vec<_>>());
        layers.chunks(POINTS).map(<[_]>::to_vec).collect()
    }
}

/// Whether something that `counts` lies on `own`.
fn is_covered(layers: &[Layer], own: Label, counts: impl Fn(Label) -> bool) -> bool {
    let top = layers.iter().rposition(|layer| layer.label == own);
    top.is_some_and(|top| {
        layers[top + 1..].iter().any(|layer| counts(layer.label) && layer.strength() > FAINT)
    })
}

#[cfg(test)]
fn luminance(color: Vec3) -> f32 {
    let linear =
        |share: f32| if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) };
    Vec3::from(color.to_array().map(linear)).dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
