//! Names and numbers as the screens write them.

use crate::base::diagnostic::sentence;
use crate::engine::rules::Modifier;

/// 1234567 as "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// 0.9871 as "98.71%".
pub(crate) fn percent(accuracy: f64) -> String {
    format!("{:.2}%", accuracy * 100.0)
}

/// `double-time` as "Double time".
pub(crate) fn capitalised(name: &str) -> String {
    sentence(&name.replace(['-', '_'], " "))
}

pub(crate) fn modifier_names(modifiers: impl Iterator<Item = Modifier>) -> String {
    modifiers.map(|modifier| capitalised(modifier.name())).collect::<Vec<_>>().join(", ")
}
