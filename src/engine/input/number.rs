//! Times as spreadsheets write them, where a comma or a point may mark decimals or thousands.

use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;

/// The decimal mark that a number proves its file to use, if it does.
pub(super) fn proven_decimal_mark(text: &str) -> Option<char> {
    let last = text.rfind(['.', ','])?;
    let mark = char::from(text.as_bytes()[last]);
    if text[..last].contains(mark) {
        Some(other_mark(mark))
    } else {
        (!is_grouped(text, mark)).then_some(mark)
    }
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Whether `mark` stands exactly where thousands separators would, and nothing else but digits is there.
fn is_grouped(text: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '+']).split_once(mark).is_some_and(|(first, rest)| {
        let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
        leads && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

/// Without its unit, spaces or Swiss apostrophes, and with a plain minus sign.
pub(super) fn bare(cell: &str) -> String {
    let number = cell.trim().trim_end_matches("ms").chars();
    number
        .filter(|&c| !c.is_whitespace() && !matches!(c, '\'' | '’'))
        .map(|c| if c == '−' { '-' } else { c })
        .collect()
}

/// Reads a [`bare`] time. With no `decimal_mark` known, `1.234` is refused as ambiguous.
pub(super) fn parse(text: &str, decimal_mark: Option<char>) -> Result<SongTime, Problem> {
    let not_a_time = || Problem::new(format!("\"{text}\" is not a time"), "write milliseconds, as in 610.25");
    if text.contains(':') {
        // A spreadsheet may have turned a number into a time of day, so only the editor's form is trusted.
        let is_editor_form = text.split(':').map(str::len).skip(1).eq([2, 3]);
        return text.parse().ok().filter(|_| is_editor_form).ok_or_else(not_a_time);
    }
    let decimal_mark = match proven_decimal_mark(text).or(decimal_mark) {
        Some(mark) => mark,
        None if text.contains(['.', ',']) => {
            let (small, large) = (text.replace(',', "."), text.replace(['.', ','], ""));
            let cause = format!("the time \"{text}\" is ambiguous: it may be {small} ms or {large} ms");
            return Err(Problem::new(
                cause,
                "leave out a thousands separator, or put a 0 before a decimal number",
            ));
        }
        None => '.',
    };
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let thousands_mark = other_mark(decimal_mark);
    let whole =
        if is_grouped(whole, thousands_mark) { whole.replace(thousands_mark, "") } else { whole.into() };
    let plain = if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") };
    let ms = plain.parse().ok().filter(|ms: &f64| ms.is_finite()).ok_or_else(not_a_time)?;
    SongTime::from_ms_f64(ms).ok_or_else(|| {
        Problem::new(
            format!("the time {text} is out of range"),
            "count milliseconds from the start of the song",
        )
    })
}
