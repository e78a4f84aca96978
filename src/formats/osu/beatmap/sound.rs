//! Hit sounds: which samples osu! plays for an object.

use std::num::NonZeroU32;

use super::{Beatmap, HitObject};

/// The additions to the plain hit sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sounds(u8);

impl Sounds {
    pub const NONE: Self = Self(0);
    pub const WHISTLE: Self = Self(2);
    pub const FINISH: Self = Self(4);
    pub const CLAP: Self = Self(8);

    pub(super) const fn from_bits(bits: i32) -> Self {
        Self((bits & 0b1110) as u8)
    }

    /// As a `.osu` file writes them.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether any of `sounds` is among these.
    pub const fn has(self, sounds: Self) -> bool {
        self.0 & sounds.0 != 0
    }

    pub const fn with(self, sounds: Self) -> Self {
        Self(self.0 | sounds.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum SampleSet {
    #[default]
    Normal,
    Soft,
    Drum,
}

impl SampleSet {
    /// 0 leaves the choice to the timing point.
    pub(super) const fn from_number(number: i32) -> Option<Self> {
        match number {
            0 => None,
            2 => Some(Self::Soft),
            3 => Some(Self::Drum),
            _ => Some(Self::Normal),
        }
    }

    /// As timing points write it.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Soft => "soft",
            Self::Drum => "drum",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sets {
    pub normal: Option<SampleSet>,
    pub addition: Option<SampleSet>,
}

/// What an object says of its samples. Zeros leave the choice to the timing point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bank {
    pub sets: Sets,
    pub asks_for_plain: bool,
    pub volume: u8,
    pub index: u32,
    /// Counted from 1 in the beatmap's `sample_files`.
    pub file: Option<NonZeroU32>,
}

/// The sound of a slider's head, repeat or tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub sounds: Sounds,
    pub sets: Sets,
}

impl Beatmap {
    pub(super) fn edge(&self, object: &HitObject, edge: u16) -> Edge {
        let spelled = &self.edges[object.edges.start as usize..object.edges.end as usize];
        let inherited = Edge { sounds: object.sounds, sets: object.bank.sets };
        spelled.get(usize::from(edge)).copied().unwrap_or(inherited)
    }

    /// The additions on an object's head (0), or on a slider's repeat or tail.
    pub(crate) fn edge_sounds(&self, object: &HitObject, edge: u16) -> Sounds {
        self.edge(object, edge).sounds
    }
}
