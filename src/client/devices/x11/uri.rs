//! The paths in a dropped `text/uri-list`.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

pub fn paths(list: &[u8]) -> impl Iterator<Item = PathBuf> {
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(|line| {
        let rest = line.strip_prefix(b"file:")?;
        let with_host = rest.strip_prefix(b"//").unwrap_or(rest);
        let path = &with_host[with_host.iter().position(|&byte| byte == b'/')?..];
        Some(OsString::from_vec(unescape(path)).into())
    })
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        let digits = rest.get(..2).filter(|_| first == b'%').and_then(|digits| str::from_utf8(digits).ok());
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(first));
        text = &rest[if escaped.is_some() { 2 } else { 0 }..];
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_that_file_managers_send() {
        let list =
            b"# a comment\r\nfile:///a/My%20%C3%A9.osz\r\nfile://host/b/100%\r\nfile:/c\r\nhttp://x/y\r\n";
        assert_eq!(paths(list).collect::<Vec<_>>(), ["/a/My é.osz", "/b/100%", "/c"].map(PathBuf::from));
    }
}
