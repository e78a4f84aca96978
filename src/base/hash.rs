//! The hash by which maps, charts and replays are known, and the one by which osu!'s collections know a map.

use sha2::{Digest, Sha256};

pub(crate) fn sha256_hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    Sha256::digest(bytes).iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

pub(crate) type Md5 = [u8; 16];

pub(crate) fn md5(bytes: &[u8]) -> Md5 {
    md5::Md5::digest(bytes).into()
}
