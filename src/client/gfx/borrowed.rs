//! Characters that Inter lacks, drawn by the browser: a page cannot read the system's fonts, and they are large.
//!
//! Each is laid out as a dash of one em, which is the width of Japanese and Chinese characters and of emoji.

use cosmic_text::{Placement, SwashContent, SwashImage};
use unicode_normalization::UnicodeNormalization;

use super::glyphs::GlyphKey;
use crate::base::page;

pub(super) const STAND_IN: char = '—';

/// A line, and an offset in it.
type Place = (usize, usize);

/// The text to lay out, and for each stand-in in it what it stands for.
pub(super) fn with_stand_ins(text: &str, is_covered: impl Fn(char) -> bool) -> (String, Vec<(Place, char)>) {
    let is_invisible = |c: &char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
    let (mut lines, mut borrowed) = (Vec::new(), Vec::new());
    for (number, line) in text.split('\n').enumerate() {
        let mut laid_out = String::new();
        for character in line.nfc().filter(|c| !is_invisible(c)) {
            if !is_covered(character) {
                borrowed.push(((number, laid_out.len()), character));
            }
            laid_out.push(if is_covered(character) { character } else { STAND_IN });
        }
        lines.push(laid_out);
    }
    (lines.join("\n"), borrowed)
}

/// White, unless it has colours of its own.
pub(super) fn draw(character: char, key: GlyphKey) -> Option<SwashImage> {
    let (size, reach) = (key.size as f32 / 4.0, key.outline as f32 / 4.0);
    let margin = (0.15 * size + reach).ceil() as i32;
    let (side, top) = (size.ceil() as u32 + 2 * margin as u32, (0.88 * size).round() as i32 + margin);
    let wish = (character, size, key.id.weight.0, reach, side, top);
    let rgba = page::exchange("text.draw", wish, &[]).ok()?;
    let pixels = rgba.as_chunks::<4>().0;
    let is_colored =
        pixels.iter().any(|pixel| pixel[3] > 200 && pixel[..3].iter().any(|&channel| channel < 200));
    let (content, data) = match is_colored {
        true if reach == 0.0 => (SwashContent::Color, rgba),
        _ => (SwashContent::Mask, pixels.iter().map(|pixel| pixel[3]).collect()),
    };
    let placement = Placement { left: -margin, top, width: side, height: side };
    Some(SwashImage { content, placement, data, ..SwashImage::new() })
}
