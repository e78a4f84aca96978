//! The tag `crafted`, and the plain English in which the same word means nothing to the game.

use super::Beatmap;

/// Ends the name of a difficulty that `--to-crafted` wrote.
pub(crate) const CRAFTED_SUFFIX: &str = "(crafted)";

/// Beside `crafted`, it leaves hit sounds to be only sounds: an object's place alone says what it is.
pub(crate) const BY_PLACE: &str = "by-place";

/// Words that make a phrase of `crafted` from before it. Yoshi's Crafted World is a game with maps of its music.
const LEADING_WORDS: &str = "hand well home self custom finely nicely carefully lovingly beautifully expertly \
    masterfully meticulously perfectly skilfully skillfully specially poorly badly yoshi yoshis yoshi's yoshi’s";
const TRAILING_WORDS: &str = "by with from world";

fn is_among(word: Option<&str>, list: &str) -> bool {
    word.is_some_and(|word| list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word)))
}

/// For each `crafted` in the tags, whether it stands alone. A comma or semicolon ends any phrase.
fn mentions(tags: &str) -> impl Iterator<Item = bool> {
    tags.split([',', ';']).flat_map(|run| {
        let (mut words, mut before) = (run.split_whitespace().peekable(), None);
        std::iter::from_fn(move || {
            while let Some(word) = words.next() {
                let before = before.replace(word);
                if word.eq_ignore_ascii_case("crafted") {
                    return Some(
                        !is_among(before, LEADING_WORDS) && !is_among(words.peek().copied(), TRAILING_WORDS),
                    );
                }
            }
            None
        })
    })
}

/// The tags with `crafted` added so that it stands alone.
pub(crate) fn with_crafted(tags: &str) -> String {
    let comma = if is_among(tags.split_whitespace().next_back(), LEADING_WORDS) { "," } else { "" };
    format!("{tags}{comma} crafted").trim().into()
}

impl Beatmap {
    /// Whether it has the tag `crafted`, and so is converted as placed.
    pub(crate) fn is_crafted(&self) -> bool {
        let is_named_so = self.metadata.difficulty.ends_with(CRAFTED_SUFFIX);
        mentions(&self.metadata.tags).any(|stands_alone| stands_alone || is_named_so)
    }

    pub(crate) fn is_by_place(&self) -> bool {
        let mut words =
            self.metadata.tags.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';'));
        words.any(|word| word.eq_ignore_ascii_case(BY_PLACE)) && self.is_crafted()
    }

    /// Whether the word is among its tags at all, which is enough for converter 1.
    pub(crate) fn mentions_crafted(&self) -> bool {
        mentions(&self.metadata.tags).next().is_some()
    }
}
