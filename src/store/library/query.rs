//! The search language: words, and comparisons such as `stars>4 bpm<180`.

use std::cmp::Ordering;
use std::ops::Range;

use super::Entry;

/// Every term must hold. Whatever is no comparison is a word to look for.
#[derive(Debug, Default)]
pub(crate) struct Query(Vec<Term>);

#[derive(Debug)]
enum Term {
    Word(String),
    /// `unit` is the precision that was typed, so that `stars=4` takes 4.0 up to 5.
    Number {
        of: fn(&Entry) -> f64,
        accepts: &'static [Ordering],
        value: f64,
        unit: f64,
    },
    Text {
        lines: Range<usize>,
        part: String,
        is_wanted: bool,
    },
}

const OPERATORS: [(&str, &[Ordering]); 7] = {
    use Ordering::{Equal, Greater, Less};
    [
        (">=", &[Greater, Equal]),
        ("<=", &[Less, Equal]),
        ("!=", &[Less, Greater]),
        (">", &[Greater]),
        ("<", &[Less]),
        ("=", &[Equal]),
        (":", &[Equal]),
    ]
};

impl Query {
    pub fn parse(text: &str) -> Self {
        let mut is_quoted = false;
        let text = fold(text);
        let words = text.split(|c: char| {
            is_quoted ^= c == '"';
            c.is_whitespace() && !is_quoted
        });
        Self(words.filter_map(|word| Term::parse(&word.replace('"', ""))).collect())
    }

    pub fn matches(&self, entry: &Entry) -> bool {
        self.0.iter().all(|term| term.holds(entry))
    }
}

/// Lower case, with full-width letters and common accents made plain, as people type them.
pub(super) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |c: char| match c {
        'à'..='å' | 'ā' => 'a',
        'è'..='ë' | 'ē' => 'e',
        'ì'..='ï' | 'ī' => 'i',
        'ò'..='ö' | 'ø' | 'ō' => 'o',
        'ù'..='ü' | 'ū' => 'u',
        'ç' => 'c',
        'ñ' => 'n',
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')).unwrap_or(c),
        _ => c,
    };
    text.chars().flat_map(char::to_lowercase).map(plain).collect()
}

impl Term {
    /// Gives nothing for a comparison that is still being typed, so that the list does not blink empty.
    fn parse(word: &str) -> Option<Self> {
        let as_word = || (!word.is_empty()).then(|| Self::Word(word.into()));
        let (key, rest) = word.split_at(word.find(['<', '>', '=', '!', ':']).unwrap_or(word.len()));
        let comparison =
            OPERATORS.iter().find_map(|(sign, accepts)| Some((rest.strip_prefix(sign)?, *accepts)));
        let Some((value, accepts)) = comparison else { return as_word() };
        if let Some(of) = number_field(key) {
            let (value, unit) = parse_number(value)?;
            Some(Self::Number { of, accepts, value, unit })
        } else if let Some(lines) = text_field(key) {
            let is_wanted = accepts.contains(&Ordering::Equal);
            (!value.is_empty()).then(|| Self::Text { lines, part: value.into(), is_wanted })
        } else {
            as_word()
        }
    }

    fn holds(&self, entry: &Entry) -> bool {
        match self {
            Self::Word(word) => entry.search_text.contains(word.as_str()),
            Self::Number { of, accepts, value, unit } => {
                let actual = of(entry);
                let asks_equality = accepts.contains(&Ordering::Less) == accepts.contains(&Ordering::Greater);
                let is_near = asks_equality && (-1e-9..unit - 1e-9).contains(&(actual - value));
                accepts.contains(&if is_near { Ordering::Equal } else { actual.total_cmp(value) })
            }
            Self::Text { lines, part, is_wanted } => {
                let mut field = entry.search_text.split('\n').take(lines.end).skip(lines.start);
                field.any(|text| text.contains(part)) == *is_wanted
            }
        }
    }
}

/// Numbers are compared as song select shows them.
fn number_field(key: &str) -> Option<fn(&Entry) -> f64> {
    Some(match key {
        "stars" | "star" | "sr" => |entry| (entry.stars * 100.0).round() / 100.0,
        "bpm" => |entry| entry.bpm.round(),
        "length" | "time" => |entry| entry.length.secs_f64().floor(),
        "objects" => |entry| entry.objects.into(),
        _ => return None,
    })
}

/// The lines of an entry's search text that hold this field.
fn text_field(key: &str) -> Option<Range<usize>> {
    Some(match key {
        "title" => 0..2,
        "artist" => 2..4,
        "creator" | "mapper" => 4..5,
        "difficulty" | "diff" => 5..6,
        "mode" => 6..7,
        _ => return None,
    })
}

/// What terms are looked for in: a line for each field, folded.
pub(super) fn search_text(entry: &Entry) -> String {
    let Entry { title, title_unicode, artist, artist_unicode, creator, difficulty, mode, tags, .. } = entry;
    fold(
        &[title, title_unicode, artist, artist_unicode, creator, difficulty, mode, tags]
            .map(String::as_str)
            .join("\n"),
    )
}

/// `4`, `4.5`, `4,5` or `2:30`, with the step of its last digit.
fn parse_number(text: &str) -> Option<(f64, f64)> {
    let text = text.replace(',', ".");
    let (minutes, rest) = text.split_once(':').unwrap_or(("0", &text));
    let decimals = rest.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let value = minutes.parse::<f64>().ok()? * 60.0 + rest.parse::<f64>().ok()?;
    value.is_finite().then(|| (value, 0.1_f64.powi(decimals.min(6) as i32)))
}
