//! The sections of a `.osu` or `.osb` file, and their headings.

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
    pub fn of_heading(line: &[u8]) -> Option<Self> {
        let name = line.strip_prefix(b"[").or_else(|| line.strip_prefix(b"\"["))?;
        let name = &name[..memchr::memchr(b']', name)?];
        let name: Vec<u8> =
            name.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase).collect();
        Some(match &name[..] {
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
