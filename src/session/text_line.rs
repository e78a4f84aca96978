//! One line of text as it is being edited, with its caret and selection.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

const MAX_BYTES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Ahead,
}

/// How far a key takes the caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// What is seen as one, with its accents.
    Character,
    Word,
    Line,
}

/// Places are byte offsets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextLine {
    text: String,
    caret: usize,
    /// The selection's other end.
    anchor: usize,
}

impl TextLine {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn selected(&self) -> &str {
        &self.text[self.selection()]
    }

    /// Wherever the caret can stand.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(place, _)| place).chain([self.text.len()])
    }

    /// `place` is one of [`Self::places`].
    pub fn put_caret(&mut self, place: usize, selects: bool) {
        self.caret = place;
        if !selects {
            self.anchor = place;
        }
    }

    pub fn select_all(&mut self) {
        (self.anchor, self.caret) = (0, self.text.len());
    }

    /// The word in which the caret stands.
    pub fn select_word(&mut self) {
        let start = self.text[..self.caret].trim_end_matches(|c| c != ' ').len();
        let end = self.text.len() - self.text[self.caret..].trim_start_matches(|c| c != ' ').len();
        (self.anchor, self.caret) = (start, end);
    }

    /// A word is what the search takes as one: all up to a space.
    fn place_at(&self, direction: Direction, reach: Reach) -> usize {
        let (before, after) = self.text.split_at(self.caret);
        let rest = match (direction, reach) {
            (Direction::Back, Reach::Character) => {
                return self.places().take_while(|&place| place < self.caret).last().unwrap_or(0);
            }
            (Direction::Back, Reach::Word) => return before.trim_end().trim_end_matches(|c| c != ' ').len(),
            (Direction::Back, Reach::Line) => return 0,
            (Direction::Ahead, Reach::Character) => {
                &after[after.graphemes(true).next().map_or(0, str::len)..]
            }
            (Direction::Ahead, Reach::Word) => after.trim_start().trim_start_matches(|c| c != ' '),
            (Direction::Ahead, Reach::Line) => "",
        };
        self.text.len() - rest.len()
    }

    pub fn move_caret(&mut self, direction: Direction, reach: Reach, selects: bool) {
        let selection = self.selection();
        let place = match direction {
            _ if selects || reach != Reach::Character || selection.is_empty() => {
                self.place_at(direction, reach)
            }
            Direction::Back => selection.start,
            Direction::Ahead => selection.end,
        };
        self.put_caret(place, selects);
    }

    /// Removes the selection, or else what lies that far from the caret.
    pub fn erase(&mut self, direction: Direction, reach: Reach) {
        if self.selection().is_empty() {
            self.move_caret(direction, reach, true);
        }
        self.insert("");
    }

    /// Takes the selection's place. Line breaks and the like become spaces, and what does not fit is left out.
    pub fn insert(&mut self, text: &str) {
        let selection = self.selection();
        let room = MAX_BYTES - (self.text.len() - selection.len());
        let fitting = &text[..text.floor_char_boundary(room)];
        let plain = fitting.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        self.text.replace_range(selection.clone(), &plain);
        self.put_caret(selection.start + plain.len(), false);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Direction::{Ahead, Back};
    use super::Reach::{Character, Line, Word};
    use super::*;

    fn line(text: &str) -> TextLine {
        let mut line = TextLine::default();
        line.insert(text);
        line
    }

    #[test]
    fn text_goes_in_at_the_caret_and_takes_the_place_of_a_selection() {
        let mut line = line("blue znith stars>4");
        line.move_caret(Back, Word, false);
        line.move_caret(Back, Word, false);
        line.move_caret(Ahead, Character, false);
        line.insert("e");
        assert_eq!(line.text(), "blue zenith stars>4");
        line.select_word();
        assert_eq!(line.selected(), "zenith");
        line.move_caret(Back, Character, false);
        line.move_caret(Ahead, Line, true);
        line.insert("sky\nline");
        assert_eq!((line.text(), line.caret()), ("blue sky line", 13));
    }

    #[test]
    fn erasing_takes_whole_characters_or_words() {
        let mut line = line("千本桜　one two cafe\u{301}");
        line.erase(Back, Character);
        assert_eq!(line.text(), "千本桜 one two caf");
        line.erase(Back, Word);
        line.erase(Back, Word);
        assert_eq!(line.text(), "千本桜 one ");
        line.move_caret(Back, Line, false);
        line.erase(Back, Character);
        line.erase(Ahead, Character);
        assert_eq!(line.text(), "本桜 one ");
        line.erase(Ahead, Word);
        assert_eq!(line.text(), " one ");
    }

    #[test]
    fn no_run_of_edits_leaves_the_caret_inside_a_character_or_the_line_too_long() {
        let edit = (
            0..5,
            any::<bool>(),
            prop::sample::select(vec![Character, Word, Line]),
            "[a é\u{301}桜🎵\n]{0,90}",
        );
        crate::testing::check(200, prop::collection::vec(edit, 0..40), |edits| {
            let mut line = TextLine::default();
            for (kind, is_back, reach, text) in edits {
                let direction = if is_back { Back } else { Ahead };
                match kind {
                    0 => line.insert(&text),
                    1 => line.erase(direction, reach),
                    2 => line.select_word(),
                    _ => line.move_caret(direction, reach, kind == 3),
                }
                assert!(line.text().get(line.selection()).is_some() && line.text().len() <= MAX_BYTES);
                assert!(!line.text().contains('\n'));
            }
        });
    }
}
