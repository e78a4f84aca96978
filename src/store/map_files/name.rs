//! File names as maps and archives write them.

/// The folders and file of a relative name, or nothing if it is empty or would leave its folder.
pub(super) fn parts(name: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    for part in name.trim().trim_matches('"').split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            // On Windows, `C:` starts over at a drive and `.. ` is `..`.
            _ if part.get(1..2) == Some(":") && cfg!(windows) => return None,
            _ if part.trim_matches(['.', ' ']).is_empty() || part.contains('\0') => return None,
            _ => parts.push(part),
        }
    }
    (!parts.is_empty()).then_some(parts)
}

/// What all spellings of a name have in common.
pub(super) fn key(parts: &[&str]) -> String {
    parts.join("/").to_lowercase()
}
