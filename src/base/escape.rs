//! Keeps text from maps as text, wherever it is written.

use std::borrow::Cow;

fn is_unprintable(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders_text || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// One line that cannot move the cursor or change colours: control characters become U+FFFD.
pub(crate) fn terminal(text: &str) -> Cow<'_, str> {
    if text.contains(is_unprintable) { text.replace(is_unprintable, "\u{fffd}").into() } else { text.into() }
}

/// The inside of a JSON string, in which what a terminal would act on is written as `\u` escapes.
pub(crate) fn json(text: &str) -> Cow<'_, str> {
    // Marks of direction and line separators are harmless in a title, but not between keys and values.
    let is_escaped =
        |c| is_unprintable(c) || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}');
    if !text.contains(is_escaped) {
        return text.into();
    }
    text.chars().map(|c| if is_escaped(c) { format!("\\u{:04x}", c as u32) } else { c.into() }).collect()
}

/// For XML and SVG, in content and in quoted attributes alike.
pub(crate) fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&apos;"),
            '\n' => escaped.push_str("&#10;"),
            c if is_unprintable(c) => escaped.push('\u{fffd}'),
            c => escaped.push(c),
        }
    }
    escaped
}

/// A CSV cell that no spreadsheet runs as a formula. The CSV writer does the quoting.
pub(crate) fn spreadsheet(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", terminal(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_control_characters_stay_text() {
        assert_eq!(terminal("a\u{1b}[31m\nb"), "a\u{fffd}[31m\u{fffd}b");
        assert_eq!(xml("<a b=\"'\">&\u{1}"), "&lt;a b=&quot;&apos;&quot;&gt;&amp;\u{fffd}");
        assert_eq!(spreadsheet("=1+1"), "'=1+1");
        assert_eq!(spreadsheet("夜"), "夜");
    }
}
