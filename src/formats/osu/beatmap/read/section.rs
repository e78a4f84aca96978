//! The sections of a `.osu` or `.osb` file, and their headings.

use super::lower_case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    /// Before the first heading.
    Preamble,
    General,
    Metadata,
    Difficulty,
    Events,
    TimingPoints,
    HitObjects,
    /// The storyboard's.
    Variables,
    /// One that the game has no use for, such as `[Colours]`.
    Unused,
    Unknown,
}

impl Section {
    /// The section that `line` starts, if it is a heading.
    #[inline]
    pub fn of_heading(line: &[u8]) -> Option<Self> {
        let name = line.strip_prefix(b"[").or_else(|| line.strip_prefix(b"\"["))?;
        let name = &name[..memchr::memchr(b']', name)?];
        let letters = name.iter().copied().filter(u8::is_ascii_alphabetic);
        Some(match lower_case(letters, &mut Default::default()) {
            b"general" => Self::General,
            b"metadata" => Self::Metadata,
            b"difficulty" => Self::Difficulty,
            b"events" => Self::Events,
            b"timingpoints" => Self::TimingPoints,
            b"hitobjects" => Self::HitObjects,
            b"variables" => Self::Variables,
            b"editor" | b"colours" | b"colors" | b"fonts" | b"mania" | b"catchthebeat" => Self::Unused,
            _ => Self::Unknown,
        })
    }

    /// As osu! spells it, for the sections that are read.
    pub const fn heading(self) -> Option<&'static str> {
        Some(match self {
            Self::General => "[General]",
            Self::Metadata => "[Metadata]",
            Self::Difficulty => "[Difficulty]",
            Self::Events => "[Events]",
            Self::TimingPoints => "[TimingPoints]",
            Self::HitObjects => "[HitObjects]",
            Self::Variables => "[Variables]",
            Self::Preamble | Self::Unused | Self::Unknown => return None,
        })
    }
}
