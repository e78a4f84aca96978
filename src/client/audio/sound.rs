//! The game's own sounds.

use std::sync::LazyLock;

use super::Sample;

macro_rules! sounds {
    ($($variant:ident = $name:literal,)*) => {
        /// A file of `assets/sounds`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Sound {
            $($variant,)*
        }

        #[cfg(web)]
        const NAMES: &[&str] = &[$($name,)*];
        #[cfg(not(web))]
        const FILES: &[(Sound, &[u8])] =
            &[$((Sound::$variant, include_bytes!(concat!("../../../assets/sounds/", $name, ".wav"))),)*];
    };
}

sounds! {
    HitSmall = "hit_small",
    HitLarge = "hit_large",
    Hammer = "hammer",
    Orb = "orb",
    Bullet = "bullet",
    Ghost = "ghost",
    SheetHead = "sheet_head",
    SheetTail = "sheet_tail",
    MiniBossHit = "mini_boss_hit",
    MiniBossDown = "mini_boss_down",
    BossAttack = "boss_attack",
    SawDodge = "saw_dodge",
    Note = "note",
    Heart = "heart",
    Jump = "jump",
    Swing = "swing",
    Pillow = "pillow",
    Hurt = "hurt",
    ComboBreak = "combo_break",
    Fever = "fever",
    BossWarning = "boss_warning",
    BossDown = "boss_down",
    Fail = "fail",
    Clear = "clear",
    FullCombo = "full_combo",
    Countdown = "countdown",
    Go = "go",
    Click = "click",
    MenuMove = "menu_move",
    MenuSelect = "menu_select",
    MenuBack = "menu_back",
    Medal = "medal",
    Booster = "booster",
    ShieldBlock = "shield_block",
    Bomb = "bomb",
    DroneShot = "drone_shot",
    LaserCharge = "laser_charge",
    Laser = "laser",
    PartDown = "part_down",
    Rewind = "rewind",
    Wormhole = "wormhole",
    Goal = "goal",
    Wave = "wave",
    Power = "power",
    Meteor = "meteor",
    Armour = "armour",
}

impl Sound {
    fn decode(self, bytes: Vec<u8>) -> Option<Sample> {
        let mut sample = Sample::decode("", bytes).ok()?;
        sample.is_menu = matches!(self, Self::MenuMove | Self::MenuSelect | Self::MenuBack);
        Some(sample)
    }
}

#[cfg(not(web))]
pub(super) static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    FILES
        .iter()
        .map(|&(sound, bytes)| sound.decode(bytes.to_vec()).expect("the bundled sounds decode"))
        .collect()
});

#[cfg(not(web))]
impl From<Sound> for Sample {
    fn from(sound: Sound) -> Self {
        SAMPLES[sound as usize].clone()
    }
}

/// A page downloads them after its first menu, and until then they are silent.
#[cfg(web)]
impl From<Sound> for Sample {
    fn from(sound: Sound) -> Self {
        use std::sync::OnceLock;

        static SAMPLES: [OnceLock<Sample>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
        let (slot, name) = (&SAMPLES[sound as usize], NAMES[sound as usize]);
        let read =
            || sound.decode(crate::store::disk::read(format!("/downloads/sounds/{name}.wav").as_ref()).ok()?);
        slot.get()
            .or_else(|| read().map(|sample| slot.get_or_init(|| sample)))
            .cloned()
            .unwrap_or_else(Self::silent)
    }
}
