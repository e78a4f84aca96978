//! The limit on text in a file that comes from someone else.

use std::borrow::Cow;

use crate::base::text::{MAX_NAME_CHARS, shortened};

/// The same JSON, with every string and key [`shortened`]. Lines keep their numbers.
pub(crate) fn with_short_strings(json: &str) -> Cow<'_, str> {
    // No string runs over a line's end, and our own files have short lines.
    let mut line_ends = memchr::memchr_iter(b'\n', json.as_bytes()).chain([json.len()]);
    if line_ends.try_fold(0, |start, end| (end - start <= MAX_NAME_CHARS).then_some(end)).is_some() {
        return json.into();
    }
    let (mut short, mut rest) = (String::new(), json);
    while let Some(start) = rest.find('"') {
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        // What is broken is left for the parser to explain.
        let Some(Ok(text)) = strings.next() else { break };
        short.push_str(&rest[..start]);
        short.push_str(&serde_json::Value::from(shortened(&text)).to_string());
        rest = &rest[start + strings.byte_offset()..];
    }
    (short + rest).into()
}
