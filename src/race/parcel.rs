//! A file that travels in pieces, each asked for by the side that lacks it.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::base::hash::{from_hex, hex, sha256};

const PIECE_BYTES: usize = 64 << 10;
/// The file's hash, and the piece's number.
const HEADER_BYTES: usize = 32 + 4;
/// Pieces that are on their way at once. More would hold up the messages behind them.
const WINDOW: usize = 16;
/// This keeps a transfer on a fast network within the limit on messages.
const WANTS_AT_ONCE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct FileHash([u8; 32]);

impl TryFrom<String> for FileHash {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        from_hex(&text).map(Self).ok_or("a hash is 64 hexadecimal digits")
    }
}

impl From<FileHash> for String {
    fn from(hash: FileHash) -> Self {
        hex(&hash.0)
    }
}

/// How a file is announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub hash: FileHash,
    pub size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Want {
    pub hash: FileHash,
    pub piece: usize,
}

/// What came is not the file that was announced.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct WrongFile;

#[derive(Clone)]
pub(crate) struct Parcel {
    pub label: Label,
    /// As they are sent, so that a server copies nothing however many ask.
    pieces: Vec<Bytes>,
    asked: usize,
    hasher: Sha256,
}

impl Parcel {
    pub fn whole(bytes: &[u8]) -> Self {
        let label = Label { hash: FileHash(sha256(bytes)), size: bytes.len() };
        let piece =
            |(data, number): (&[u8], u32)| [&label.hash.0[..], &number.to_be_bytes(), data].concat().into();
        Self { pieces: bytes.chunks(PIECE_BYTES).zip(0..).map(piece).collect(), ..Self::expected(label) }
    }

    pub(super) fn expected(label: Label) -> Self {
        Self { label, pieces: Vec::new(), asked: 0, hasher: Sha256::new() }
    }

    fn count(&self) -> usize {
        self.label.size.div_ceil(PIECE_BYTES)
    }

    /// Once it is, it has the announced hash.
    pub(super) fn is_whole(&self) -> bool {
        self.pieces.len() == self.count()
    }

    pub(super) fn percent(&self) -> u8 {
        (100 * self.pieces.len() / self.count().max(1)) as u8
    }

    pub(super) fn holds_in_the_end(&self, want: Want) -> bool {
        want.hash == self.label.hash && want.piece < self.count()
    }

    pub fn piece(&self, want: Want) -> Option<Bytes> {
        self.pieces.get(want.piece).filter(|_| want.hash == self.label.hash).cloned()
    }

    /// What to ask for now.
    pub(super) fn wants(&mut self) -> impl Iterator<Item = Want> + use<> {
        let (from, hash) = (self.asked.max(self.pieces.len()), self.label.hash);
        self.asked = (self.pieces.len() + WINDOW).min(from + WANTS_AT_ONCE).min(self.count());
        (from..self.asked).map(move |piece| Want { hash, piece })
    }

    /// What was asked for over a connection that is lost will not come.
    pub(super) fn ask_again(&mut self) {
        self.asked = 0;
    }

    /// Whether `piece` is the next one. Any other is a repeat, or of a file that is no longer wanted.
    pub(super) fn awaits(&self, piece: &[u8]) -> bool {
        let header = [&self.label.hash.0[..], &(self.pieces.len() as u32).to_be_bytes()].concat();
        !self.is_whole() && piece.starts_with(&header)
    }

    /// Takes the piece that it [awaits](Self::awaits).
    pub(super) fn take(&mut self, piece: &[u8]) -> Result<(), WrongFile> {
        let (data, left) = (&piece[HEADER_BYTES..], self.label.size - self.pieces.len() * PIECE_BYTES);
        self.hasher.update(data);
        let is_last = left <= PIECE_BYTES;
        if data.len() != left.min(PIECE_BYTES)
            || is_last && self.hasher.clone().finalize()[..] != self.label.hash.0
        {
            return Err(WrongFile);
        }
        self.pieces.push(Bytes::copy_from_slice(piece));
        Ok(())
    }

    pub fn contents(&self) -> Vec<u8> {
        self.pieces.iter().map(|piece| &piece[HEADER_BYTES..]).collect::<Vec<_>>().concat()
    }
}
