//! Shapes and lays out text. The system's fonts are looked at only once a glyph is missing from Inter.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Ellipsize, EllipsizeHeightLimit, Family, FeatureTag, FontFeatures,
    FontSystem, Metrics, Shaping, Style, Weight, Wrap, fontdb,
};
use rustc_hash::FxHashMap;

use super::{Vec2, vec2};

/// Text is laid out at this size and measured in ems, so that it breaks alike in any window.
const LAYOUT_SIZE: f32 = 100.0;
pub(super) const LINE_HEIGHT: f32 = 1.3;
/// Puts the middle of Inter's capitals in the middle of the line.
const BASELINE: f32 = LINE_HEIGHT / 2.0 + 0.364;
/// Layouts that are not used while this many others are made are forgotten.
const GENERATION: usize = 512;
/// Titles come from maps, and shaping takes time.
const MAX_CHARS: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Face {
    Body,
    Bold,
    Display,
}

/// All that a layout depends on, besides its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    pub face: Face,
    pub is_tabular: bool,
    /// In hundredths of an em.
    pub max_width: Option<u32>,
    pub max_lines: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphId {
    pub font: fontdb::ID,
    pub index: u16,
    pub weight: Weight,
    pub flags: CacheKeyFlags,
    /// What the browser draws in its place.
    #[cfg(web)]
    pub borrowed: Option<char>,
}

#[derive(Clone, Debug)]
pub(super) struct Glyph {
    pub id: GlyphId,
    /// On the baseline.
    pub origin: Vec2,
    pub line_width: f32,
}

/// In ems, from the top left.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub glyphs: Vec<Glyph>,
    pub size: Vec2,
}

type Layouts = FxHashMap<Setting, FxHashMap<String, Rc<Layout>>>;

pub(super) struct Fonts {
    pub system: FontSystem,
    own_fonts: Vec<fontdb::ID>,
    has_system_fonts: bool,
    recent: Layouts,
    older: Layouts,
}

impl Fonts {
    pub fn new() -> Self {
        let mut database = fontdb::Database::new();
        for font in [damascene_fonts_inter::INTER_VARIABLE, damascene_fonts_inter::INTER_VARIABLE_ITALIC] {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        let family = database.faces().flat_map(|face| &face.families).map(|(name, _)| name.clone()).next();
        database.set_sans_serif_family(family.unwrap_or_default());
        Self {
            own_fonts: database.faces().map(|face| face.id).collect(),
            // Most titles in Han characters are Japanese.
            system: FontSystem::new_with_locale_and_db("ja".into(), database),
            has_system_fonts: false,
            recent: Layouts::default(),
            older: Layouts::default(),
        }
    }

    pub fn age(&mut self) {
        if self.recent.values().map(FxHashMap::len).sum::<usize>() > GENERATION {
            self.older = mem::take(&mut self.recent);
        }
    }

    pub fn layout(&mut self, text: &str, setting: Setting) -> Rc<Layout> {
        if let Some(layout) = self.recent.get(&setting).and_then(|layouts| layouts.get(text)) {
            return Rc::clone(layout);
        }
        let kept = self.older.get_mut(&setting).and_then(|layouts| layouts.remove(text));
        let layout = kept.unwrap_or_else(|| {
            Rc::new(self.with_other_digits(text, setting).unwrap_or_else(|| self.lay_out(text, setting)))
        });
        self.recent.entry(setting).or_default().insert(text.to_owned(), Rc::clone(&layout));
        layout
    }

    /// A score changes in every frame and shaping is slow, but tabular digits can take the places of zeros.
    fn with_other_digits(&mut self, text: &str, setting: Setting) -> Option<Layout> {
        const DIGITS: &str = "0123456789";
        let is_plain = setting.is_tabular && setting.max_width.is_none() && text.is_ascii() && text != DIGITS;
        let zeros = is_plain
            .then(|| text.replace(|c: char| c.is_ascii_digit(), "0"))
            .filter(|zeros| zeros != text)?;
        let (mut layout, digits) =
            (Layout::clone(&self.layout(&zeros, setting)), self.layout(DIGITS, setting));
        let zero = digits.glyphs.first()?.id;
        let mut places = layout.glyphs.iter_mut().filter(|glyph| glyph.id == zero);
        for digit in text.chars().filter_map(|c| c.to_digit(10)) {
            places.next()?.id = digits.glyphs.get(digit as usize)?.id;
        }
        Some(layout)
    }

    fn lay_out(&mut self, text: &str, setting: Setting) -> Layout {
        let is_kept = |c: char| !c.is_control() || (c == '\n' && setting.max_lines > 1);
        let text: String = text.chars().take(MAX_CHARS).map(|c| if is_kept(c) { c } else { ' ' }).collect();
        let (own_weight, common_weight) = match setting.face {
            Face::Body => (Weight::MEDIUM, Weight::NORMAL),
            Face::Bold => (Weight::BOLD, Weight::BOLD),
            Face::Display => (Weight::BLACK, Weight::BOLD),
        };
        if cfg!(web) || text.is_ascii() || self.own_fonts_cover(&text, own_weight) {
            return self.shape(&text, setting, own_weight);
        }
        if !mem::replace(&mut self.has_system_fonts, true) {
            let family = self.system.db().family_name(&Family::SansSerif).to_owned();
            self.system.db_mut().load_system_fonts();
            // The system's configuration names a family of its own.
            self.system.db_mut().set_sans_serif_family(family);
        }
        // A script's preferred font is chosen only at a weight that it has.
        self.shape(&text, setting, common_weight)
    }

    fn own_fonts_cover(&mut self, text: &str, weight: Weight) -> bool {
        let font = self.own_fonts.first().and_then(|&id| self.system.get_font(id, weight));
        font.is_some_and(|font| text.chars().all(|c| c == '\n' || font.as_swash().charmap().map(c) != 0))
    }

    fn shape(&mut self, text: &str, setting: Setting, weight: Weight) -> Layout {
        #[cfg(web)]
        let font = self.own_fonts.first().and_then(|&id| self.system.get_font(id, weight));
        #[cfg(web)]
        let index_of = |character: char| font.as_ref().map(|font| font.as_swash().charmap().map(character));
        #[cfg(web)]
        let (stand_in, (text, borrowed)) = (
            index_of(super::borrowed::STAND_IN),
            &super::borrowed::with_stand_ins(text, |c| index_of(c) != Some(0)),
        );
        let mut features = FontFeatures::new();
        if setting.is_tabular {
            features.enable(FeatureTag::new(b"tnum"));
        }
        let style = if setting.face == Face::Display { Style::Italic } else { Style::Normal };
        let attrs =
            Attrs::new().family(Family::SansSerif).weight(weight).style(style).font_features(features);
        let mut buffer = Buffer::new_empty(Metrics::relative(LAYOUT_SIZE, LINE_HEIGHT));
        buffer.set_size(setting.max_width.map(|width| width as f32), None);
        buffer.set_wrap(if setting.max_lines > 1 { Wrap::WordOrGlyph } else { Wrap::None });
        if setting.max_width.is_some() {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(setting.max_lines)));
        }
        buffer.set_text(text, &attrs, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(&mut self.system, false);

        let mut layout = Layout::default();
        let mut paragraph = None;
        for run in buffer.layout_runs().take(setting.max_lines) {
            // The space at which a line was broken is left at the start of the next.
            let is_continued = paragraph.replace(run.line_i) == Some(run.line_i) && !run.rtl;
            let spaces = run
                .glyphs
                .iter()
                .take_while(|glyph| is_continued && run.text[glyph.start..].starts_with(' '));
            let indent: f32 = spaces.map(|glyph| glyph.w).sum();
            let line_width = (run.line_w - indent) / LAYOUT_SIZE;
            layout.glyphs.extend(run.glyphs.iter().map(|glyph| Glyph {
                id: GlyphId {
                    font: glyph.font_id,
                    index: glyph.glyph_id,
                    weight: glyph.font_weight,
                    flags: glyph.cache_key_flags | CacheKeyFlags::DISABLE_HINTING,
                    #[cfg(web)]
                    borrowed: borrowed.iter().find_map(|&(place, character)| {
                        (place == (run.line_i, glyph.start) && Some(glyph.glyph_id) == stand_in)
                            .then_some(character)
                    }),
                },
                origin: vec2(glyph.x - indent, glyph.y) / LAYOUT_SIZE
                    + vec2(glyph.x_offset, layout.size.y + BASELINE - glyph.y_offset),
                line_width,
            }));
            layout.size = vec2(layout.size.x.max(line_width), layout.size.y + LINE_HEIGHT);
        }
        layout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_laid_out_as_if_it_were_shaped() {
        let mut fonts = Fonts::new();
        for (face, text) in [(Face::Display, "1,274,905"), (Face::Bold, "97.13%"), (Face::Body, "x 61/80")] {
            let setting = Setting { face, is_tabular: true, max_width: None, max_lines: 1 };
            let (quick, shaped) =
                (fonts.with_other_digits(text, setting).unwrap(), fonts.lay_out(text, setting));
            assert_eq!(quick.glyphs.len(), shaped.glyphs.len());
            for (quick, shaped) in quick.glyphs.iter().zip(&shaped.glyphs) {
                assert!(
                    quick.id == shaped.id && quick.origin.abs_diff_eq(shaped.origin, 0.02),
                    "{text}: {quick:?} {shaped:?}"
                );
            }
        }
    }
}
