//! An album's `info.json`. People write it by hand, with comments, spare commas and numbers for strings.

use serde_json::{Map, Value};

use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;

/// It is parsed by recursion. A real one has two.
const MAX_BRACKETS: usize = 100;

#[derive(Default)]
pub(super) struct Info(Map<String, Value>);

impl Info {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let (text, broken) = (decode_text(bytes), |cause: String| Problem::new(cause, "correct it"));
        if text.matches(['[', '{']).count() > MAX_BRACKETS {
            return Err(broken(format!("it opens over {MAX_BRACKETS} brackets")));
        }
        json5::from_str(&text).map(Self).map_err(|error| broken(format!("it is not valid JSON ({error})")))
    }

    /// The value of a key in any letter case, as words. Empty if there is none.
    pub fn text(&self, key: &str) -> String {
        let found = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|(_, value)| words(value)).unwrap_or_default()
    }
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.to_string(),
        Value::Array(values) => values.iter().map(words).collect::<Vec<_>>().join(" "),
        _ => String::new(),
    }
}
