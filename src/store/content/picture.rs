//! An SVG or PNG picture, with its box in design units.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, roxmltree};

use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;

/// The longest side of a picture, in design units or in a PNG's pixels.
const MAX_SIDE: f32 = 8192.0;
/// SVGs are drawn by recursion.
const MAX_NESTING: usize = 64;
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

    /// Finds the mistakes that would otherwise show only as a missing picture.
    pub(super) fn check(&self) -> Result<(), Problem> {
        self.render(1, 1).map(drop)
    }

    /// Its box, stretched over this many pixels.
    pub fn render(&self, width: u32, height: u32) -> Result<Pixmap, Problem> {
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| broken("it has no area"))?;
        let fit = |from_width: f32, from_height: f32| {
            Transform::from_scale(width as f32 / from_width, height as f32 / from_height)
        };
        if self.0.bytes.starts_with(PNG_SIGNATURE) {
            let mut image = Pixmap::decode_png(&self.0.bytes).map_err(broken)?;
            // A filter sees only a few pixels, so a great reduction goes by halves.
            while image.width() > 2 * width && image.height() > 2 * height {
                let mut half = Pixmap::new(image.width() / 2, image.height() / 2)
                    .ok_or_else(|| broken("it has no area"))?;
                stretch(&image, &mut half);
                image = half;
            }
            stretch(&image, &mut pixmap);
        } else {
            let mut options = usvg::Options::default();
            // A picture may not pull in other files.
            options.image_href_resolver.resolve_string = Box::new(|_, _| None);
            let text = decode_text(&self.0.bytes);
            let tree = usvg::Tree::from_xmltree(&parse_xml(&text)?, &options).map_err(broken)?;
            resvg::render(&tree, fit(tree.size().width(), tree.size().height()), &mut pixmap.as_mut());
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

fn broken(reason: impl fmt::Display) -> Problem {
    Problem::new(format!("it is not a sound SVG or PNG picture: {reason}"), "correct it, or export it again")
}

fn png_frame(bytes: &[u8]) -> Option<PivotBox> {
    let header = bytes.strip_prefix(PNG_SIGNATURE)?;
    let number = |at: usize| Some(u32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?) as f32);
    Some(PivotBox { width: number(8)?, height: number(12)?, ..PivotBox::default() })
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, Problem> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1).map(|rest| rest.split_once('>').map_or(rest, |(tag, _)| tag)) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_NESTING {
            return Err(Problem::new(format!("its groups nest over {MAX_NESTING} deep"), "ungroup some"));
        }
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| broken(&error).at_line(error.pos().row))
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
