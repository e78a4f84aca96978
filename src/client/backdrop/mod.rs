//! A map's own background and storyboard, which fill the window in place of the scenery.

mod footage;

#[cfg(test)]
mod tests;

pub(crate) use footage::{Footage, Wanted};

use super::audio::Sample;
use super::gfx::{BLACK, Color, Gfx, Place, Rect, Texture, Tint, Vec2, WHITE, vec2};
use crate::base::time::SongTime;
use crate::engine::judge::{Event, Outcome};
use crate::engine::referee::Referee;
use crate::formats::original::Original;
use crate::formats::osu::storyboard::playing::{History, Picture, Storyboard};

/// The 4:3 frame that storyboard positions refer to.
const FRAME: Vec2 = vec2(640.0, 480.0);
const MOST_PICTURES_AT_ONCE: usize = 20_000;

/// What a backdrop has drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Art {
    Still,
    Storyboard,
}

/// The default one shows nothing.
#[derive(Default)]
pub(crate) struct Backdrop {
    board: Storyboard,
    /// By the storyboard's numbers, each with the size that it has in its file.
    images: Vec<Option<(Texture, Vec2)>>,
    sounds: Vec<Option<Sample>>,
    shows_sprites: bool,
    shows_background_alone: bool,
    history: History,
    /// How many of the play's events `history` has seen, and the last of them.
    followed: Option<(usize, Event)>,
}

impl Backdrop {
    pub fn new(gfx: &mut Gfx, footage: Footage) -> Self {
        let Footage { board, shows_sprites, shows_background_alone, images, sounds, .. } = footage;
        let mut upload = |(pixels, size)| (gfx.texture(pixels), size);
        let images = images.into_iter().map(|image| image.map(&mut upload)).collect();
        Self {
            images,
            sounds,
            shows_sprites,
            shows_background_alone,
            history: board.history(),
            board,
            followed: None,
        }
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
                if object.is_target() || at_end {
                    self.history.strike(event.time);
                }
                for sound in original.hit_sounds_at(if at_end { object.end() } else { object.time }) {
                    self.history.hit(event.time, &sound);
                }
            }
        }
        self.followed = events.last().map(|&last| (events.len(), last));
    }

    /// Fills the window, unless the map has nothing to show. `dim`, from 0 to 1, fades it to black.
    pub fn draw(&self, gfx: &mut Gfx, time: SongTime, dim: f32, low_effects: bool) -> Option<Art> {
        let bounds = gfx.bounds();
        if self.shows_sprites && !low_effects {
            if dim < 1.0 {
                self.draw_storyboard(gfx, time);
            }
            gfx.rect(bounds, BLACK.fade(dim));
            return Some(Art::Storyboard);
        }
        let still = self.background().filter(|_| self.shows_background_alone)?;
        gfx.rough(low_effects, |gfx| gfx.image_covering(still, bounds, WHITE.mix(BLACK, dim)));
        Some(Art::Still)
    }

    fn draw_storyboard(&self, gfx: &mut Gfx, time: SongTime) {
        let bounds = gfx.bounds();
        match self.background().filter(|_| !self.board.hides_background) {
            Some(texture) => gfx.image_covering(texture, bounds, WHITE),
            None => gfx.rect(bounds, BLACK),
        }
        let zoom = bounds.h / FRAME.y;
        let corner = bounds.center() - FRAME * zoom / 2.0;
        let area = if self.board.widescreen {
            bounds
        } else {
            Rect::new(corner.x, corner.y, FRAME.x * zoom, bounds.h)
        };

        gfx.clipped(area, |gfx| {
            for picture in self.board.pictures(time, &self.history).take(MOST_PICTURES_AT_ONCE) {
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
    }

    /// When the storyboard begins and ends, as far as it is shown or heard.
    pub fn extent(&self) -> Option<[SongTime; 2]> {
        self.board.extent(self.shows_sprites)
    }

    /// Each sound due in `from <= time < to`, with its gain and its time.
    pub fn samples(&self, from: SongTime, to: SongTime) -> impl Iterator<Item = (&Sample, f32, SongTime)> {
        let due = self.board.samples(from, to, &self.history);
        due.filter_map(|sample| Some((self.sounds[sample.sound].as_ref()?, sample.volume, sample.time)))
    }

    fn background(&self) -> Option<&Texture> {
        self.images[self.board.background?].as_ref().map(|(texture, _)| texture)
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
