//! What a BMS file's channels and codes mean in Muse Dash.

use std::fmt;

use crate::engine::chart::{Lane, Variant};

/// Two letters or digits, in upper case: a channel, an object, or the name of a tempo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code([u8; 2]);

impl Code {
    pub(super) const NOTHING: Self = Self(*b"00");

    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let pair =
            <[u8; 2]>::try_from(text).ok().filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric))?;
        Some(Self(pair.map(|letter| letter.to_ascii_uppercase())))
    }

    pub(super) fn hexadecimal(self) -> Option<u32> {
        let [high, low] = self.0.map(|digit| char::from(digit).to_digit(16));
        Some(high? * 16 + low?)
    }

    /// Nothing for a channel that Muse Dash ignores.
    pub(super) fn channel(self) -> Option<Channel> {
        let (row, lane) = match self.0 {
            [b'0', b'2'] => return Some(Channel::BarLength),
            [b'0', b'3'] => return Some(Channel::Tempo),
            [b'0', b'8'] => return Some(Channel::NamedTempo),
            [b'1', b'5' | b'6' | b'8'] => (b'1', Lane::Ground),
            [row, b'1' | b'3'] => (row, Lane::Air),
            [row, b'2' | b'4'] => (row, Lane::Ground),
            _ => return None,
        };
        let is_known = matches!(row, b'1' | b'3' | b'5' | b'D');
        is_known.then_some(Channel::Objects { lane, with_hearts: row == b'3', is_instant: row == b'D' })
    }

    pub(super) fn meaning(self) -> Meaning {
        let minion = |variant| Meaning::Enemy(Enemy::Minion(variant));
        match self.0 {
            [b'0', b'1'..=b'3'] | [b'3', b'4'..=b'7'] => minion(Variant::Small),
            [b'0', b'4'..=b'9'] | [b'3', b'0'..=b'3'] => minion(Variant::Medium),
            [b'0', b'A' | b'B'] | [b'3', b'8' | b'9' | b'A' | b'B'] => minion(Variant::Large),
            [b'0', b'C' | b'D' | b'I' | b'J'] => minion(Variant::Hammer),
            [b'0', b'E'] => minion(Variant::Orb),
            [b'1', b'3'..=b'5'] | [b'3', b'C'..=b'F'] => minion(Variant::Bullet),
            [b'0', b'F'] => Meaning::Enemy(Enemy::Hold),
            [b'0', b'G'] => Meaning::Enemy(Enemy::Masher),
            [b'0', b'H'] => Meaning::Enemy(Enemy::Gear),
            [b'1', b'1' | b'2'] => Meaning::Enemy(Enemy::BossMelee),
            [b'1', b'6'] => Meaning::Enemy(Enemy::BossMasher { is_final: false }),
            [b'1', b'7'] => Meaning::Enemy(Enemy::BossMasher { is_final: true }),
            [b'1', b'8'] => Meaning::Enemy(Enemy::BossGear),
            [b'2', b'0' | b'1'] => Meaning::Enemy(Enemy::Ghost),
            [b'2', b'2'] => Meaning::Enemy(Enemy::Heart),
            [b'2', b'3'] => Meaning::Enemy(Enemy::Note),
            [b'1', b'A' | b'C' | b'E' | b'G' | b'H'] => Meaning::Boss(BossCue::Enters),
            [b'1', b'B'] => Meaning::Boss(BossCue::Leaves),
            [b'0', b'O'..=b'W']
            | [b'1', b'0' | b'D' | b'F' | b'J'..=b'Z']
            | [b'2', b'4'..=b'Z']
            | [b'C', b'M'..=b'T'] => Meaning::Effect,
            _ => Meaning::Unknown,
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.0[0]), char::from(self.0[1]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Channel {
    BarLength,
    /// Each code is a tempo, in hexadecimal.
    Tempo,
    /// Each code names a `#BPMxx` header.
    NamedTempo,
    /// With `is_instant`, a hold or masher needs no end.
    Objects {
        lane: Lane,
        with_hearts: bool,
        is_instant: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Enemy(Enemy),
    Boss(BossCue),
    /// The music's marker, a scroll speed, a stage, a screen effect or a pose of the boss.
    Effect,
    Unknown,
}

/// Anything that comes down a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enemy {
    Minion(Variant),
    Hold,
    Masher,
    Gear,
    Ghost,
    Heart,
    Note,
    BossMelee,
    /// A final one knocks the boss off the stage.
    BossMasher {
        is_final: bool,
    },
    BossGear,
}

impl Enemy {
    pub fn lasts(self) -> bool {
        matches!(self, Self::Hold | Self::Masher | Self::BossMasher { .. })
    }

    pub fn needs_boss(self) -> bool {
        matches!(
            self,
            Self::Minion(Variant::Bullet) | Self::BossMelee | Self::BossMasher { .. } | Self::BossGear
        )
    }

    pub fn can_carry_heart(self) -> bool {
        matches!(self, Self::Minion(_) | Self::Ghost | Self::BossMelee)
    }

    /// As charters call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minion(Variant::Orb) => "gemini",
            Self::Minion(Variant::Bullet) => "boss_projectile",
            Self::Minion(_) => "enemy",
            Self::Hold => "hold",
            Self::Masher => "masher",
            Self::Gear => "gear",
            Self::Ghost => "ghost",
            Self::Heart => "heart",
            Self::Note => "note",
            Self::BossMelee => "boss_melee",
            Self::BossMasher { .. } => "boss_masher",
            Self::BossGear => "boss_gear",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BossCue {
    /// Or it takes up a phase, for which it has to be there.
    Enters,
    Leaves,
}
