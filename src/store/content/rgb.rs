//! Colours as content files write them.

use serde::Deserialize;

/// A colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let value = text.strip_prefix('#').filter(is_hex).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let [_, rgb @ ..] =
            value.ok_or_else(|| format!("\"{text}\" is not a colour such as \"#3fd8ff\""))?.to_be_bytes();
        Ok(Self(rgb))
    }
}
