//! The time and memory that drawing a parsed SVG will take. It follows what `resvg` does, step by step.

use resvg::tiny_skia::{NonZeroRect, Transform};
use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Tree};

/// Work is in about a nanosecond of a desktop processor.
const USUAL_WORK: f64 = 1e9;
/// A large window may take this much longer.
const LARGE_WINDOW_FACTOR: f64 = 4.0;
/// In layers that exist at one time.
const MAX_PIXELS: f64 = 64e6;
const NODE_WORK: f64 = 2000.0;
/// For each pixel of a layer, a clip or a mask.
const LAYER_WORK: f64 = 6.0;
/// A layer reaches at most this many times the picture's sides.
const LAYER_REACH: f64 = 5.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::store::content) struct Cost {
    work: f64,
    pixels: f64,
}

impl Cost {
    pub(super) fn of(tree: &Tree, transform: Transform, width: u32, height: u32) -> Self {
        let (mut cost, canvas) = (Self::default(), Size(width.into(), height.into()));
        let largest = Size(canvas.0 * LAYER_REACH, canvas.1 * LAYER_REACH);
        cost.add_children(tree.root(), Target { transform, canvas, largest, held: 0.0 });
        cost
    }

    /// What is over the limit for a picture at its own size.
    pub fn excess(self) -> Option<&'static str> {
        let (fits, is_quick) = (self.pixels <= MAX_PIXELS, self.work <= USUAL_WORK);
        match (fits, is_quick) {
            (false, _) => Some("its filters, masks or patterns need too much memory"),
            (_, false) => Some("its shapes and filters would take seconds"),
            _ => None,
        }
    }

    /// Whether it is within the limit at any size.
    pub fn is_bearable(self) -> bool {
        self.pixels <= MAX_PIXELS && self.work <= LARGE_WINDOW_FACTOR * USUAL_WORK
    }

    fn add_children(&mut self, group: &Group, target: Target) {
        for node in group.children() {
            if !self.is_bearable() {
                return;
            }
            self.work += NODE_WORK;
            match node {
                Node::Group(group) => self.add_group(group, target),
                Node::Text(text) => self.add_group(text.flattened(), target),
                Node::Path(path) => self.add_path(path, target),
                Node::Image(image) => {
                    if let ImageKind::SVG(tree) = image.kind() {
                        let layer = self.add_layer(target.canvas, target);
                        self.add_children(tree.root(), layer);
                    }
                }
            }
        }
    }

    fn add_layer(&mut self, canvas: Size, target: Target) -> Target {
        let held = target.held + canvas.area();
        self.work += LAYER_WORK * canvas.area();
        // An infinite size times a zero one is no number, which `max` would drop.
        self.pixels = if held.is_nan() { f64::INFINITY } else { self.pixels.max(held) };
        Target { canvas, held, ..target }
    }

    fn add_group(&mut self, group: &Group, target: Target) {
        let mut target = target.within(group.transform());
        if group.should_isolate() {
            let Size(width, height) = target.size_of(group.layer_bounding_box());
            target = self.add_layer(Size(width + 4.0, height + 4.0).within(target.largest), target);
        }
        self.add_children(group, target);
        group.filters().iter().for_each(|filter| self.add_filter(filter, target));
        for clip in std::iter::successors(group.clip_path(), |clip: &&ClipPath| clip.clip_path()) {
            target = self.add_layer(target.canvas, target);
            self.add_children(clip.root(), target.within(clip.transform()));
        }
        for mask in std::iter::successors(group.mask(), |mask: &&Mask| mask.mask()) {
            target = self.add_layer(target.canvas, target);
            self.work += LAYER_WORK * target.canvas.area();
            self.add_children(mask.root(), target);
        }
    }

    /// Each step's result is kept to the end, and may cover the whole region, however far that reaches.
    fn add_filter(&mut self, filter: &Filter, mut target: Target) {
        let (region, scale) = (target.size_of(filter.rect()), target.scale());
        for primitive in filter.primitives() {
            target = self.add_layer(region, target);
            let per_pixel = match primitive.kind() {
                Kind::Turbulence(noise) => 80.0 * f64::from(noise.num_octaves()),
                Kind::ConvolveMatrix(convolve) => 6.0 * convolve.matrix().data().len() as f64,
                Kind::Morphology(morphology) => {
                    let [across, down] = [morphology.radius_x(), morphology.radius_y()]
                        .map(|radius| 2.0 * (f64::from(radius.get()) * scale).max(1.0).ceil());
                    2.0 * Size(across, down).within(region).area()
                }
                Kind::Merge(merge) => 15.0 * merge.inputs().len() as f64,
                Kind::GaussianBlur(_) | Kind::DropShadow(_) => 80.0,
                Kind::DiffuseLighting(_) | Kind::SpecularLighting(_) => 100.0,
                Kind::Image(image) => {
                    self.add_children(image.root(), Target { largest: region, ..target });
                    0.0
                }
                _ => 10.0,
            };
            self.work += NODE_WORK + (10.0 + per_pixel) * region.area();
        }
    }

    fn add_path(&mut self, path: &Path, target: Target) {
        let (scale, points) = (target.scale(), path.data().points());
        let longest = target.canvas.0 + target.canvas.1;
        let steps = points.windows(2).map(|pair| f64::from(pair[0].distance(pair[1])) * scale);
        let (length, seen) =
            steps.fold((0.0, longest), |(all, seen), step| (all + step, seen + step.min(longest)));
        let bounds = path.stroke_bounding_box().to_non_zero_rect();
        let area = bounds.map_or(0.0, |bounds| target.size_of(bounds).within(target.canvas).area());
        if let Some(fill) = path.fill() {
            self.add_outline(points.len() as f64, seen);
            self.add_paint(fill.paint(), area, target);
        }
        if let Some(stroke) = path.stroke() {
            let pattern = stroke.dasharray().unwrap_or_default();
            let period = pattern.iter().copied().map(f64::from).sum::<f64>() * scale;
            let dashes =
                if pattern.is_empty() { 0.0 } else { (length / period + 1.0) * pattern.len() as f64 };
            let corners = 2.0 * (points.len() as f64 + dashes);
            let width = (f64::from(stroke.width().get()) * scale).min(longest);
            self.add_outline(corners, 2.0 * seen + corners * width);
            self.add_paint(stroke.paint(), area, target);
        }
    }

    /// Edges are kept in order along each row, and at worst each crosses every other.
    fn add_outline(&mut self, corners: f64, length: f64) {
        self.work += 100.0 * corners + corners * corners / 4.0 + 30.0 * length;
    }

    fn add_paint(&mut self, paint: &Paint, area: f64, target: Target) {
        let per_pixel = match paint {
            Paint::Color(_) => 0.5,
            Paint::LinearGradient(gradient) => 3.0 + gradient.stops().len() as f64 / 2.0,
            Paint::RadialGradient(gradient) => 5.0 + gradient.stops().len() as f64 / 2.0,
            Paint::Pattern(pattern) => {
                let (across, down) = target.transform.pre_concat(pattern.transform()).get_scale();
                let tile = Target { transform: Transform::from_scale(across, down), ..target };
                let tile = self.add_layer(tile.size_of(pattern.rect()), tile);
                self.add_children(pattern.root(), tile);
                40.0
            }
        };
        self.work += per_pixel * (area + 100.0);
    }
}

/// Width and height, in pixels.
#[derive(Clone, Copy)]
struct Size(f64, f64);

impl Size {
    fn area(self) -> f64 {
        self.0.ceil() * self.1.ceil()
    }

    fn within(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Target {
    transform: Transform,
    canvas: Size,
    /// Of any layer.
    largest: Size,
    /// The pixels of the layers that wait for this one.
    held: f64,
}

impl Target {
    fn within(self, transform: Transform) -> Self {
        Self { transform: self.transform.pre_concat(transform), ..self }
    }

    fn scale(self) -> f64 {
        let (across, down) = self.transform.get_scale();
        across.max(down).into()
    }

    fn size_of(self, rect: NonZeroRect) -> Size {
        let Transform { sx, kx, ky, sy, .. } = self.transform;
        let side = |across: f32, down: f32| {
            f64::from(across.abs()) * f64::from(rect.width())
                + f64::from(down.abs()) * f64::from(rect.height())
        };
        Size(side(sx, kx), side(ky, sy))
    }
}
