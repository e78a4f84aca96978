//! A map's own background and storyboard, shown in the environment's sky.

mod footage;
#[cfg(test)]
mod tests;

pub(crate) use footage::Footage;

use super::audio::Sample;
use super::gfx::{Color, Gfx, Place, Rect, Texture, Vec2, WHITE, vec2};
use crate::base::time::SongTime;
use crate::engine::judge::{Event, Outcome};
use crate::engine::referee::Referee;
use crate::formats::original::Original;
use crate::formats::osu::storyboard::playing::{History, Picture, Storyboard};

/// The 4:3 frame that storyboard positions refer to.
const FRAME: Vec2 = vec2(640.0, 480.0);
const MOST_PICTURES_AT_ONCE: usize = 20_000;

/// The default one shows only the sky.
#[derive(Default)]
pub(crate) struct Backdrop {
    board: Storyboard,
    /// By the storyboard's numbers, each with the size that it has in its file.
    images: Vec<Option<(Texture, Vec2)>>,
    sounds: Vec<Option<Sample>>,
    pub shows_sprites: bool,
    history: History,
    /// How many of the play's events `history` has seen, and the last of them.
    followed: Option<(usize, Event)>,
}

impl Backdrop {
    pub fn new(gfx: &mut Gfx, footage: Footage) -> Self {
        let Footage { board, shows_sprites, images, sounds, .. } = footage;
        let mut upload = |(pixels, size)| (gfx.texture(pixels), size);
        let images = images.into_iter().map(|image| image.map(&mut upload)).collect();
        Self { images, sounds, shows_sprites, history: board.history(), board, followed: None }
    }

    /// Whether the map brings pictures of its own, which the environment's sun and clouds would hide.
    pub fn replaces_sky(&self) -> bool {
        self.shows_sprites || self.still().is_some()
    }

    /// Keeps up with the play's hits and health, also when it has been wound back.
    pub fn follow(&mut self, original: &dyn Original, referee: &Referee) {
        let events = referee.events();
        let seen = self.followed.filter(|(count, last)| events.get(count - 1) == Some(last));
        if seen != self.followed {
            self.history = self.board.history();
        }
        for event in &events[seen.map_or(0, |(count, _)| count)..] {
            self.history.set_passing(event.time, 2 * event.health >= referee.rules().ability().max_health);
            if let Some(hit) = event.judgement().filter(|judgement| judgement.outcome != Outcome::Miss) {
                let object = &referee.field().chart().objects()[hit.object];
                let at_end = hit.tail || object.lane().is_none();
                for sound in original.hit_sounds_at(if at_end { object.end() } else { object.time }) {
                    self.history.hit(event.time, &sound);
                }
            }
        }
        self.followed = events.last().map(|&last| (events.len(), last));
    }

    /// Fills the window. `dim`, from 0 to 1, fades the map's pictures into what `sky` draws.
    pub fn draw(&self, gfx: &mut Gfx, time: SongTime, dim: f32, sky: impl Fn(&mut Gfx)) {
        if dim >= 1.0 || !self.replaces_sky() {
            return sky(gfx);
        }
        let bounds = gfx.bounds();
        match self.still() {
            Some(texture) => gfx.image_covering(texture, bounds, WHITE),
            None => sky(gfx),
        }
        let zoom = bounds.h / FRAME.y;
        let corner = bounds.center() - FRAME * zoom / 2.0;
        let area = if self.board.widescreen {
            bounds
        } else {
            Rect::new(corner.x, corner.y, FRAME.x * zoom, bounds.h)
        };
        let most = if self.shows_sprites { MOST_PICTURES_AT_ONCE } else { 0 };
        gfx.clipped(area, |gfx| {
            for picture in self.board.pictures(time, &self.history).take(most) {
                if let Some((texture, size)) = &self.images[picture.image] {
                    let (area, place) = placement(&picture, *size);
                    gfx.image(
                        texture,
                        area,
                        Place { position: corner + place.position * zoom, ..place.scale(zoom) },
                    );
                }
            }
        });
        if dim > 0.0 {
            gfx.faded(dim, sky);
        }
    }

    /// Each sound due in `from <= time < to`, with its gain and its time.
    pub fn samples(&self, from: SongTime, to: SongTime) -> impl Iterator<Item = (&Sample, f32, SongTime)> {
        let due = self.board.samples(from, to, &self.history);
        due.filter_map(|sample| Some((self.sounds[sample.sound].as_ref()?, sample.volume, sample.time)))
    }

    pub fn still(&self) -> Option<&Texture> {
        let image = self.board.background.filter(|_| !(self.shows_sprites && self.board.hides_background))?;
        self.images[image].as_ref().map(|(texture, _)| texture)
    }
}

/// In storyboard units. A flip runs the area backwards, so that the image stays where it is.
fn placement(picture: &Picture, size: Vec2) -> (Rect, Place) {
    let flip = Vec2::from(picture.flip.map(f32::from));
    let (corner, extent) = ((flip - Vec2::from(picture.origin)) * size, (Vec2::ONE - 2.0 * flip) * size);
    let place = Place {
        position: picture.position.into(),
        angle: picture.rotation,
        scale: picture.scale.into(),
        tint: Color::from(picture.colour),
        is_additive: picture.additive,
    };
    (Rect::new(corner.x, corner.y, extent.x, extent.y), place)
}
