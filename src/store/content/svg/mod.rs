//! Reads and draws an SVG within limits. A few lines of one can ask for any amount of stack, memory or time,
//! and the libraries cannot be stopped once they have begun, so each step is costed before it is taken.

mod drawing;
mod expansion;
mod markup;
#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};

use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
pub(super) use drawing::Cost;
use expansion::Budget;
pub(super) use markup::parse_xml;

pub(super) struct Svg(Tree);

impl Svg {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let (budget, inner_fault) = (Budget::default(), Mutex::new(None));
        let embedded = |kind: &str, bytes: &[u8]| {
            let is_svg = kind == "image/svg+xml" || bytes.trim_ascii_start().starts_with(b"<");
            let inner = is_svg.then(|| read(bytes, &budget, &|_, _| None))?;
            inner
                .map_err(|problem| inner_fault.lock().map(|mut fault| *fault = Some(problem)))
                .ok()
                .map(ImageKind::SVG)
        };
        let tree = read(bytes, &budget, &embedded)?;
        inner_fault
            .into_inner()
            .ok()
            .flatten()
            .map_or(Ok(Self(tree)), |problem| Err(Problem { line: None, ..problem }))
    }

    /// For a picture that is known to be harmless.
    pub fn parse_bundled(bytes: &[u8]) -> Result<Self, Problem> {
        Tree::from_str(&decode_text(bytes), &Options::default()).map(Self).map_err(broken)
    }

    /// Of drawing it over this many pixels.
    pub fn cost(&self, width: u32, height: u32) -> Cost {
        Cost::of(&self.0, self.fit(width, height), width, height)
    }

    pub fn draw(&self, pixmap: &mut Pixmap) -> Result<(), Problem> {
        let fit = self.fit(pixmap.width(), pixmap.height());
        guarded(|| resvg::render(&self.0, fit, &mut pixmap.as_mut()))
    }

    fn fit(&self, width: u32, height: u32) -> Transform {
        Transform::from_scale(width as f32 / self.0.size().width(), height as f32 / self.0.size().height())
    }
}

type Embedded<'a> = &'a (dyn Fn(&str, &[u8]) -> Option<ImageKind> + Sync);

fn read(bytes: &[u8], budget: &Budget, embedded: Embedded<'_>) -> Result<Tree, Problem> {
    let text = decode_text(bytes);
    let document = parse_xml(&text)?;
    expansion::check(&document, budget)?;
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|kind, bytes, _| embedded(kind, &bytes)),
        // A picture may not pull in other files.
        resolve_string: Box::new(|_, _| None),
    };
    guarded(|| Tree::from_xmltree(&document, &Options { image_href_resolver, ..Options::default() }))?
        .map_err(broken)
}

/// The libraries assert on some odd sizes.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| broken("it has a size that cannot be drawn"))
}

pub(super) fn broken(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it is not a sound SVG or PNG picture: {reason}"), "correct it, or export it again")
}

pub(super) fn too_costly(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it is too costly to draw: {reason}"), "simplify it, or export it as a PNG")
}
