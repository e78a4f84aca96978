//! An SVG or PNG picture, with its box in design units.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::svg::{Svg, broken, parse_xml, too_costly};
use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;

/// The longest side of a picture, in design units or in a PNG's pixels.
const MAX_SIDE: f32 = 8192.0;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A picture's box in design units, measured from its pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PivotBox {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

struct Source {
    bytes: Cow<'static, [u8]>,
    frame: PivotBox,
}

/// A clone is cheap, and is equal to its original and to no other picture.
#[derive(Clone)]
pub(crate) struct Picture(Arc<Source>);

impl Picture {
    /// An SVG's box is its `viewBox`. A PNG has none, so it takes that of the picture that it replaces.
    pub(super) fn new(bytes: Cow<'static, [u8]>, replaced: Option<&Self>) -> Result<Self, Problem> {
        let png_frame = png_frame(&bytes);
        let own = png_frame.map_or_else(|| svg_frame(&bytes), Ok)?;
        let is_sane = |side: f32| (1.0..=MAX_SIDE).contains(&side);
        if !(is_sane(own.width) && is_sane(own.height) && own.x.hypot(own.y) <= 2.0 * MAX_SIDE) {
            let cause = format!("the picture is {} by {}, at {}, {}", own.width, own.height, own.x, own.y);
            return Err(Problem::new(cause, format!("keep each side between 1 and {MAX_SIDE}")));
        }
        let frame = replaced.filter(|_| png_frame.is_some()).map_or(own, Self::frame);
        Ok(Self(Arc::new(Source { bytes, frame })))
    }

    pub fn frame(&self) -> PivotBox {
        self.0.frame
    }

    /// Finds the mistakes that would otherwise show only as a missing picture, or as a game that stands still.
    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.0.bytes.starts_with(PNG_SIGNATURE) {
            return self.render(1, 1).map(drop);
        }
        let (svg, PivotBox { width, height, .. }) = (Svg::parse(&self.0.bytes)?, self.frame());
        svg.cost(width as u32, height as u32).excess().map(too_costly).map_or(Ok(()), Err)
    }

    /// Its box, stretched over this many pixels.
    pub fn render(&self, width: u32, height: u32) -> Result<Pixmap, Problem> {
        let blank = |width, height| Pixmap::new(width, height).ok_or_else(|| broken("it has no area"));
        let mut pixmap = blank(width, height)?;
        match &self.0.bytes {
            bytes if bytes.starts_with(PNG_SIGNATURE) => {
                let mut image = Pixmap::decode_png(bytes).map_err(broken)?;
                // A filter sees only a few pixels, so a great reduction goes by halves.
                while image.width() > 2 * width && image.height() > 2 * height {
                    let mut half = blank(image.width() / 2, image.height() / 2)?;
                    stretch(&image, &mut half);
                    image = half;
                }
                stretch(&image, &mut pixmap);
            }
            // Only what is inside the program is borrowed.
            Cow::Borrowed(bytes) => Svg::parse_bundled(bytes)?.draw(&mut pixmap)?,
            Cow::Owned(bytes) => {
                // What was cheap enough at its own size may not be in a large window, and is then less sharp.
                let svg = Svg::parse(bytes)?;
                let mut sizes =
                    (0..u32::BITS).map(|halvings| [width, height].map(|side| (side >> halvings).max(1)));
                let size = sizes.find(|&[width, height]| svg.cost(width, height).is_bearable());
                match size.ok_or_else(|| too_costly("at any size"))? {
                    size if size == [width, height] => svg.draw(&mut pixmap)?,
                    [width, height] => {
                        let mut small = blank(width, height)?;
                        svg.draw(&mut small)?;
                        stretch(&small, &mut pixmap);
                    }
                }
            }
        }
        Ok(pixmap)
    }
}

fn stretch(from: &Pixmap, onto: &mut Pixmap) {
    let ratio = |to: u32, from: u32| to as f32 / from as f32;
    let fit = Transform::from_scale(ratio(onto.width(), from.width()), ratio(onto.height(), from.height()));
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    onto.draw_pixmap(0, 0, from.as_ref(), &paint, fit, None);
}

fn png_frame(bytes: &[u8]) -> Option<PivotBox> {
    let header = bytes.strip_prefix(PNG_SIGNATURE)?;
    let number = |at: usize| Some(u32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?) as f32);
    Some(PivotBox { width: number(8)?, height: number(12)?, ..PivotBox::default() })
}

fn svg_frame(bytes: &[u8]) -> Result<PivotBox, Problem> {
    let text = decode_text(bytes);
    let document = parse_xml(&text)?;
    let root = document.root_element();
    let words = root.attribute("viewBox").unwrap_or_default().split([' ', ',', '\t', '\r', '\n']);
    match words.filter(|word| !word.is_empty()).map(str::parse).collect::<Result<Vec<f32>, _>>().as_deref() {
        Ok(&[x, y, width, height]) => Ok(PivotBox { x, y, width, height }),
        _ => {
            let fix = "give it one such as viewBox=\"-50 -50 100 100\", whose 0,0 is the pivot";
            let line = document.text_pos_at(root.range().start).row;
            Err(Problem::new("the SVG has no viewBox of four numbers", fix).at_line(line))
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picture").field(&self.frame()).finish()
    }
}

/// Pictures by their path in a folder, without the extension: `objects/small_air`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pictures(BTreeMap<String, Picture>);

impl Pictures {
    pub fn get(&self, name: &str) -> Option<&Picture> {
        self.0.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn insert(&mut self, name: &str, picture: Picture) {
        self.0.insert(name.to_owned(), picture);
    }
}
