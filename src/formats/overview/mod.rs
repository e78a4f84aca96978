//! Draws a whole chart as one picture: a heading, a legend with counts, and rows of bars.

mod heading;
mod layout;
mod rows;
mod symbols;

use std::sync::Arc;

use resvg::{tiny_skia, usvg};

use crate::base::diagnostic::Problem;
use crate::base::escape;
use crate::engine::chart::diff::{Change, Effect};
use crate::engine::chart::{Chart, Lane};
use layout::Layout;

const WIDTH: f64 = 1600.0;
const MARGIN: f64 = 40.0;
const FOOTER_HEIGHT: f64 = 44.0;
/// More take gigabytes to draw.
const MAX_PNG_OBJECTS: usize = 200_000;

const PAPER: &str = "#130c26";
const PANEL: &str = "#1f1640";
const TEXT: &str = "#f4f0ff";
const MUTED: &str = "#9c92c4";
const GOLD: &str = "#ffd84a";
const BOSS: &str = "#ff7a3d";
const FAULT: &str = "#ff3b3b";

const fn colour(lane: Lane) -> &'static str {
    match lane {
        Lane::Air => "#3fd8ff",
        Lane::Ground => "#ff4f9a",
    }
}

/// An SVG document being written.
#[derive(Default)]
struct Canvas(String);

impl Canvas {
    fn add(&mut self, element: impl AsRef<str>) {
        self.0.push_str(element.as_ref());
        self.0.push('\n');
    }

    fn rect(&mut self, [x, y, width, height]: [f64; 4], radius: f64, fill: &str, opacity: f64) {
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{fill}" fill-opacity="{opacity}"/>"#
        ));
    }

    /// All text goes through here, and is escaped. `style` is further attributes of our own.
    fn text(&mut self, [x, y]: [f64; 2], size: f64, fill: &str, style: &str, text: &str) {
        let text = escape::xml(text);
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{fill}" {style}>{text}</text>"#
        ));
    }
}

const BOLD: &str = r#"font-weight="700""#;
const RIGHT: &str = r#"text-anchor="end""#;

/// An earlier chart, and where the one that is drawn differs from it.
pub(crate) struct Comparison<'a> {
    pub old: &'a Chart,
    pub changes: &'a [Change],
}

const EFFECTS: [(Effect, &str, &str, &str); 3] = [
    (Effect::Added, "added", "+", "#5cf29a"),
    (Effect::Changed, "changed", "~", GOLD),
    (Effect::Removed, "removed", "×", FAULT),
];

pub(crate) fn svg(chart: &Chart, comparison: Option<&Comparison>) -> String {
    // The rows reach to what has been removed.
    let with_old =
        comparison.map(|it| chart.clone().with_objects([chart.objects(), it.old.objects()].concat()));
    let layout = Layout::of(with_old.as_ref().unwrap_or(chart));
    let height = heading::HEIGHT + rows::PITCH * layout.rows.len() as f64 + FOOTER_HEIGHT;
    let mut canvas = Canvas::default();
    canvas.add(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="'Inter Variable', Inter, 'Segoe UI', Helvetica, Arial, sans-serif">"#
    ));
    canvas.add(format!("<title>{}</title>", escape::xml(&heading::title(chart))));
    symbols::define(&mut canvas);
    canvas.rect([0.0, 0.0, WIDTH, height], 0.0, PAPER, 1.0);
    let breaches = crate::engine::fair::check(chart);
    heading::draw(&mut canvas, chart, breaches.len());
    rows::draw(&mut canvas, chart, &layout, &breaches);
    if let Some(comparison) = comparison {
        heading::draw_changes(&mut canvas, comparison);
        rows::draw_changes(&mut canvas, chart, &layout, comparison);
    }
    let key = "Air lane above, ground lane below. Times are the osu! editor's; bright lines are bars, faint ones beats.";
    canvas.text([MARGIN, height - 20.0], 13.0, MUTED, "", key);
    canvas.text([WIDTH - MARGIN, height - 20.0], 13.0, MUTED, RIGHT, "Beatlane");
    canvas.add("</svg>");
    canvas.0
}

/// The picture of [`svg`] as a PNG file.
pub(crate) fn png(chart: &Chart, comparison: Option<&Comparison>) -> Result<Vec<u8>, Problem> {
    let failure = |cause: String| {
        Problem::new(format!("the picture cannot be drawn: {cause}"), "write an .svg instead")
    };
    if chart.objects().len().max(comparison.map_or(0, |it| it.changes.len())) > MAX_PNG_OBJECTS {
        return Err(failure(format!("the limit for a PNG is {MAX_PNG_OBJECTS} objects")));
    }
    let (svg, mut options) = (svg(chart, comparison), usvg::Options::default());
    options
        .fontdb_mut()
        .load_font_source(usvg::fontdb::Source::Binary(Arc::new(damascene_fonts_inter::INTER_VARIABLE)));
    // Searching the system's fonts is slow, and only scripts that the bundled font lacks need it.
    if svg.contains(|c| c > '\u{52f}') {
        options.fontdb_mut().load_system_fonts();
    }
    let tree = usvg::Tree::from_str(&svg, &options).map_err(|error| failure(error.to_string()))?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())
        .ok_or_else(|| failure("it is too large".into()))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failure(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{chart, minion};

    #[test]
    fn a_png_past_the_limit_is_refused_by_it() {
        let chart = chart((0..=MAX_PNG_OBJECTS as i64).map(|index| minion(Lane::Air, 60 * index)));
        assert!(png(&chart, None).unwrap_err().cause.contains("limit for a PNG"));
    }
}
