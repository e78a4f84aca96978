//! The maps' background pictures, decoded in the background and kept for a while.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::base::background;
use crate::client::gfx::{Fill, Gfx, Pixels, Place, Rect, Texture, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::theme::{INK, RADIUS, ease_out};
use crate::client::widgets::around;
use crate::formats::original::FileSet;
use crate::store::files::MIB;
use crate::store::library::Entry;
use crate::store::map_files::Location;

const MAX_FILE_BYTES: u64 = 64 * MIB;
const FADE_SECONDS: f32 = 0.25;
/// What black and white become in a backdrop, so that text and panels stand out against any picture.
const BACKDROP_RANGE: [(u32, u32); 3] = [(26, 170), (14, 140), (62, 200)];
/// For maps with no picture.
const SKIES: [(u32, u32); 4] =
    [(0x2a7fd0, 0x14306e), (0xe0608a, 0x5a2a8a), (0x8a3fe0, 0x2a1466), (0x20b0a0, 0x17356e)];

/// Where a picture is shown. Each is cut and shrunk for its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Use {
    Backdrop,
    Card,
    Thumbnail,
}

impl Use {
    /// How many are kept.
    const fn room(self) -> usize {
        match self {
            Self::Card => 4,
            Self::Backdrop | Self::Thumbnail => 48,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Order {
    location: Location,
    name: String,
    purpose: Use,
    /// In design units.
    size: Vec2,
}

struct Cover {
    order: Order,
    /// None for a picture that cannot be read, which is not tried again.
    texture: Option<Texture>,
    arrived: f32,
}

pub(crate) struct Covers {
    orders: Sender<Order>,
    deliveries: Receiver<(Order, Option<Pixels>)>,
    /// The most recently drawn last.
    kept: VecDeque<Cover>,
    /// What this frame lacked.
    lacking: Vec<Order>,
    is_busy: bool,
    seconds: f32,
    /// The backdrop that is fading out, the one that is fading in, and since when.
    backdrops: (Option<Texture>, Option<(Order, Texture)>, f32),
}

impl Covers {
    pub fn new() -> Self {
        let (outbound, deliveries) = mpsc::channel();
        // The three uses of one picture come in a row, and share its decoding.
        let mut last: Option<(Location, String, Option<Pixels>)> = None;
        let step = move |order: Option<Order>| {
            if let Some(order) = order {
                last.take_if(|(location, name, _)| (&*location, &*name) != (&order.location, &order.name));
                let (.., source) =
                    last.get_or_insert_with(|| (order.location.clone(), order.name.clone(), decode(&order)));
                let pixels = source.as_ref().map(|source| prepare(source, &order));
                let _ = outbound.send((order, pixels));
            }
            Duration::MAX
        };
        let orders = background::serve("covers", || step);
        let (kept, lacking) = Default::default();
        Self { orders, deliveries, kept, lacking, is_busy: false, seconds: 0.0, backdrops: (None, None, 0.0) }
    }

    /// Orders one of the pictures that this frame lacked, so nothing is loaded for rows that scrolled past.
    pub fn request(&mut self) {
        if let Some(order) = self
            .lacking
            .drain(..)
            .filter(|order| order.location.has_pictures())
            .min_by_key(|order| order.purpose as u8)
            .filter(|_| !self.is_busy)
        {
            self.is_busy = self.orders.send(order).is_ok();
        }
    }

    fn receive(&mut self, gfx: &mut Gfx) {
        let Ok((order, pixels)) = self.deliveries.try_recv() else { return };
        self.is_busy = false;
        let is_alike = |cover: &Cover| cover.order.purpose == order.purpose;
        if self.kept.iter().filter(|cover| is_alike(cover)).count() >= order.purpose.room() {
            self.kept.iter().position(is_alike).and_then(|oldest| self.kept.remove(oldest));
        }
        self.kept.push_back(Cover {
            order,
            texture: pixels.map(|pixels| gfx.texture(pixels)),
            arrived: self.seconds,
        });
    }

    /// Nothing while it is on its way; no texture if there will be none.
    fn find(&mut self, entry: &Entry, purpose: Use, size: Vec2) -> Option<Option<&Cover>> {
        let Some(name) = entry.background.as_deref().map(String::from) else { return Some(None) };
        let order = Order { location: entry.location.clone(), name, purpose, size: size.round() };
        let Some(index) = self.kept.iter().position(|cover| cover.order == order) else {
            self.lacking.push(order);
            return None;
        };
        let cover = self.kept.remove(index)?;
        self.kept.push_back(cover);
        Some(self.kept.back())
    }

    /// Fills the window with the chosen map's picture, blurred. Call it first in each frame.
    pub fn draw_backdrop(&mut self, gfx: &mut Gfx, entry: Option<&Entry>, delta: f32) {
        self.seconds += delta;
        self.receive(gfx);
        if let Some(cover) = entry.and_then(|entry| self.find(entry, Use::Backdrop, vec2(16.0, 9.0))) {
            let wanted = cover.and_then(|cover| Some((cover.order.clone(), cover.texture.clone()?)));
            if wanted.as_ref().map(|(order, _)| order) != self.backdrops.1.as_ref().map(|(order, _)| order) {
                self.backdrops = (self.backdrops.1.take().map(|(_, texture)| texture), wanted, self.seconds);
            }
        }
        let (old, new, since) = &self.backdrops;
        let draw = |gfx: &mut Gfx, texture: Option<&Texture>| match texture {
            Some(texture) => gfx.image_covering(texture, gfx.bounds(), WHITE),
            None => gfx.rect(gfx.bounds(), Fill::vertical(rgb(0x341a6c), rgb(0x120b28))),
        };
        let opacity = ease_out(self.seconds - since, FADE_SECONDS);
        if opacity < 1.0 {
            draw(gfx, old.as_ref());
        }
        gfx.faded(opacity, |gfx| draw(gfx, new.as_ref().map(|(_, texture)| texture)));
    }

    /// Draws a map's picture with round corners, or a stand-in for it.
    pub fn draw(&mut self, gfx: &mut Gfx, entry: &Entry, purpose: Use, area: Rect) {
        let (now, radius) = (self.seconds, corner_radius(purpose));
        let found = self.find(entry, purpose, area.size());
        match found.map(|cover| cover.and_then(|cover| Some((cover.texture.as_ref()?, cover.arrived)))) {
            Some(Some((texture, arrived))) => {
                let opacity = ease_out(now - arrived, FADE_SECONDS);
                if opacity < 1.0 {
                    gfx.rounded(area, radius, INK);
                }
                gfx.image(texture, area, Place::at(Vec2::ZERO).fade(opacity));
            }
            Some(None) => draw_stand_in(gfx, entry, area, purpose),
            None => gfx.rounded(area, radius, INK),
        }
    }
}

fn corner_radius(purpose: Use) -> f32 {
    if purpose == Use::Card { RADIUS } else { 9.0 }
}

fn draw_stand_in(gfx: &mut Gfx, entry: &Entry, area: Rect, purpose: Use) {
    const CAST: [&str; 3] = ["objects/large_air", "objects/large_ground", "objects/ghost_air"];
    let number: usize = entry.set_key.bytes().map(usize::from).sum();
    let (top, bottom) = SKIES[number % SKIES.len()];
    gfx.rounded(area, corner_radius(purpose), Fill::vertical(rgb(top), rgb(bottom)));
    // On the card it keeps clear of the title.
    let (skin, is_card) = (gfx.skin().clone(), purpose == Use::Card);
    let center = if is_card { area.point() + area.size() * vec2(0.7, 0.44) } else { area.center() };
    gfx.circle(center, area.h * if is_card { 0.29 } else { 0.44 }, WHITE.fade(0.12));
    let side = area.h * if is_card { 0.58 } else { 0.9 };
    gfx.picture(skin.pictures.get(CAST[number % CAST.len()]), around(center, Vec2::splat(side)), WHITE);
}

fn decode(order: &Order) -> Option<Pixels> {
    const LONGEST_SIDE: u32 = 2048;
    let bytes = order.location.open().ok()?.read(&order.name, MAX_FILE_BYTES).ok()?;
    Some(Pixels::decode(&bytes, LONGEST_SIDE).ok()?.0)
}

fn prepare(source: &Pixels, order: &Order) -> Pixels {
    let cut = cropped(source, order.size);
    match order.purpose {
        Use::Backdrop => subdued((0..3).fold(cut.shrunk_to(100), |pixels, _| blurred(&pixels))),
        Use::Card => with_round_corners(cut, corner_radius(order.purpose) / order.size.x),
        Use::Thumbnail => with_round_corners(cut.shrunk_to(300), corner_radius(order.purpose) / order.size.x),
    }
}

/// The largest part of that shape. It lies below the middle, where covers tend to have their cast.
fn cropped(source: &Pixels, shape: Vec2) -> Pixels {
    let size = (shape * (source.size() / shape).min_element()).round().clamp(Vec2::ONE, source.size());
    let corner = (source.size() - size) * vec2(0.5, 0.7);
    let [left, top, width, height] = [corner.x, corner.y, size.x, size.y].map(|value| value as usize);
    let rows = source.rgba.chunks(source.width as usize * 4).skip(top).take(height);
    let rgba = rows.map(|row| &row[left * 4..(left + width) * 4]).collect::<Vec<_>>().concat();
    Pixels { width: width as u32, height: height as u32, rgba }
}

/// The mean of each pixel's five by five neighbourhood, on black.
fn blurred(source: &Pixels) -> Pixels {
    let (width, height) = (source.width as usize, source.height as usize);
    let near =
        |at: usize, length: usize| (-2..=2).map(move |step| at.saturating_add_signed(step).min(length - 1));
    let channel = |index: usize| {
        let (x, y, channel) = (index / 4 % width, index / 4 / width, index % 4);
        let row = |y| near(x, width).map(move |x| u32::from(source.rgba[(y * width + x) * 4 + channel]));
        if channel == 3 { u8::MAX } else { (near(y, height).flat_map(row).sum::<u32>() / 25) as u8 }
    };
    Pixels { rgba: (0..source.rgba.len()).map(channel).collect(), ..*source }
}

fn subdued(mut pixels: Pixels) -> Pixels {
    for pixel in pixels.rgba.chunks_mut(4) {
        for (channel, (dark, light)) in pixel.iter_mut().zip(BACKDROP_RANGE) {
            *channel = (dark + u32::from(*channel) * (light - dark) / 255) as u8;
        }
    }
    pixels
}

/// `radius` is a fraction of the width.
fn with_round_corners(mut pixels: Pixels, radius: f32) -> Pixels {
    let (size, width) = (pixels.size(), pixels.width as usize);
    let radius = radius * size.x;
    for (y, row) in pixels.rgba.chunks_mut(width * 4).enumerate() {
        let beyond = |at: usize, length: f32| {
            ((at as f32 + 0.5 - length / 2.0).abs() - (length / 2.0 - radius)).max(0.0)
        };
        if beyond(y, size.y) > 0.0 {
            for (x, pixel) in row.chunks_mut(4).enumerate() {
                let coverage = (radius + 0.5 - beyond(x, size.x).hypot(beyond(y, size.y))).clamp(0.0, 1.0);
                pixel.iter_mut().for_each(|channel| *channel = (f32::from(*channel) * coverage) as u8);
            }
        }
    }
    pixels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_any_shape_fits_every_use() {
        let white = |width, height| Pixels { width, height, rgba: vec![255; (width * height * 4) as usize] };
        let order = |purpose| Order {
            location: Location::Folder(".".into()),
            name: String::new(),
            purpose,
            size: vec2(100.0, 50.0),
        };
        for (width, height) in [(1, 1), (1, 900), (900, 1), (333, 777)] {
            for purpose in [Use::Backdrop, Use::Card, Use::Thumbnail] {
                let pixels = prepare(&white(width, height), &order(purpose));
                assert_eq!(pixels.rgba.len() as u32, (pixels.width * pixels.height * 4).max(4));
            }
        }
        let card = prepare(&white(200, 200), &order(Use::Card));
        assert_eq!((card.size(), card.rgba[3], card.rgba[100 * 4 + 3]), (vec2(200.0, 100.0), 0, 255));
    }
}
