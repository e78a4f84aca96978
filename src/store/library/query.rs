//! The search language: words, and comparisons such as `stars>4 bpm<180`.

use std::cmp::Ordering;
use std::ops::Range;

use super::Entry;
use super::collections::{Collections, Members};
use super::text::fold;
use crate::engine::judge::Lamp;
use crate::store::scores::Scores;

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
        field: Field,
        part: String,
        is_wanted: bool,
    },
    Collection {
        members: Members,
        is_wanted: bool,
    },
    /// Having none is less than any.
    Lamp {
        accepts: &'static [Ordering],
        lamp: Option<Lamp>,
    },
}

#[derive(Debug)]
enum Field {
    /// Of an entry's search text.
    Lines(Range<usize>),
    Difficulty,
}

const COLLECTION: &str = "collection";
const MAX_NAME_WORDS: usize = 32;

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
    pub fn parse(text: &str, collections: &Collections) -> Self {
        let mut is_quoted = false;
        let text = fold(text);
        let words = text.split(|c: char| {
            is_quoted ^= c == '"';
            c.is_whitespace() && !is_quoted
        });
        let words: Vec<_> = words.collect();
        let (mut terms, mut rest) = (Vec::new(), &words[..]);
        while !rest.is_empty() {
            // A shell takes the quotes away, so a whole name needs none.
            let is_name = |count: &usize| matches!(comparison(&rest[..*count].join(" ")), Some((COLLECTION, _, name)) if collections.has(name));
            let most = if rest[0].contains('"') { 1 } else { rest.len().min(MAX_NAME_WORDS) };
            let count = (2..=most).rfind(is_name).unwrap_or(1);
            terms.extend(Term::parse(&rest[..count].join(" ").replace('"', ""), collections));
            rest = &rest[count..];
        }
        Self(terms)
    }

    pub fn matches(&self, entry: &Entry, scores: &Scores) -> bool {
        self.0.iter().all(|term| term.holds(entry, scores))
    }
}

/// Its key, what its sign accepts, and its value.
fn comparison(word: &str) -> Option<(&str, &'static [Ordering], &str)> {
    let (key, rest) = word.split_at(word.find(['<', '>', '=', '!', ':'])?);
    OPERATORS.iter().find_map(|(sign, accepts)| Some((key, *accepts, rest.strip_prefix(sign)?)))
}

/// `part` is folded. Most names of difficulties can be searched as they are.
fn difficulty_holds(entry: &Entry, part: &str) -> bool {
    if entry.difficulty.is_ascii() {
        entry
            .difficulty
            .as_bytes()
            .windows(part.len())
            .any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
    } else {
        fold(&entry.difficulty).contains(part)
    }
}

impl Term {
    /// Gives nothing for a comparison that is still being typed, so that the list does not blink empty.
    fn parse(word: &str, collections: &Collections) -> Option<Self> {
        let as_word = || (!word.is_empty()).then(|| Self::Word(word.into()));
        let Some((key, accepts, value)) = comparison(word) else { return as_word() };
        let is_wanted = accepts.contains(&Ordering::Equal);
        if let Some(of) = number_field(key) {
            let (value, unit) = parse_number(value)?;
            Some(Self::Number { of, accepts, value, unit })
        } else if let Some(field) = text_field(key) {
            (!value.is_empty()).then(|| Self::Text { field, part: value.into(), is_wanted })
        } else if key == "lamp" {
            Some(Self::Lamp { accepts, lamp: parse_lamp(value)? })
        } else if key == COLLECTION {
            (!value.is_empty()).then(|| Self::Collection { members: collections.members(value), is_wanted })
        } else {
            as_word()
        }
    }

    fn holds(&self, entry: &Entry, scores: &Scores) -> bool {
        match self {
            Self::Word(word) => entry.search_text.contains(word.as_str()) || difficulty_holds(entry, word),
            Self::Number { of, accepts, value, unit } => {
                let actual = of(entry);
                let asks_equality = accepts.contains(&Ordering::Less) == accepts.contains(&Ordering::Greater);
                let is_near = asks_equality && (-1e-9..unit - 1e-9).contains(&(actual - value));
                accepts.contains(&if is_near { Ordering::Equal } else { actual.total_cmp(value) })
            }
            Self::Lamp { accepts, lamp } => accepts.contains(&scores.lamp(&entry.hash).cmp(lamp)),
            Self::Collection { members, is_wanted } => members.has(entry) == *is_wanted,
            Self::Text { field: Field::Difficulty, part, is_wanted } => {
                difficulty_holds(entry, part) == *is_wanted
            }
            Self::Text { field: Field::Lines(lines), part, is_wanted } => {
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

fn text_field(key: &str) -> Option<Field> {
    Some(match key {
        "title" => Field::Lines(0..2),
        "artist" => Field::Lines(2..4),
        "creator" | "mapper" => Field::Lines(4..5),
        "mode" => Field::Lines(5..6),
        "difficulty" | "diff" => Field::Difficulty,
        _ => return None,
    })
}

/// A lamp's name or its start, however its words are joined; `fc`; `ap`; or `none`.
fn parse_lamp(text: &str) -> Option<Option<Lamp>> {
    let bare = |name: &str| name.replace(['-', '_', ' '], "");
    let names = Lamp::ALL.map(|lamp| (lamp.name(), Some(lamp)));
    let others = [
        ("none", None),
        ("cleared", Some(Lamp::Clear)),
        ("fc", Some(Lamp::FullCombo)),
        ("ap", Some(Lamp::AllPerfect)),
    ];
    let typed = Some(bare(text)).filter(|typed| !typed.is_empty())?;
    names.into_iter().chain(others).find(|(name, _)| bare(name).starts_with(&typed)).map(|(_, lamp)| lamp)
}

/// `4`, `4.5`, `4,5` or `2:30`, with the step of its last digit.
fn parse_number(text: &str) -> Option<(f64, f64)> {
    let text = text.replace(',', ".");
    let (minutes, rest) = text.split_once(':').unwrap_or(("0", &text));
    let decimals = rest.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let value = minutes.parse::<f64>().ok()? * 60.0 + rest.parse::<f64>().ok()?;
    value.is_finite().then(|| (value, 0.1_f64.powi(decimals.min(6) as i32)))
}
