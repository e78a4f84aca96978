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

pub(super) static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let decode = |&(sound, bytes): &(Sound, &[u8])| {
        let mut sample = Sample::decode("", bytes.to_vec()).expect("the bundled sounds decode");
        sample.is_menu = matches!(sound, Sound::MenuMove | Sound::MenuSelect | Sound::MenuBack);
        sample
    };
    FILES.iter().map(decode).collect()
});

impl From<Sound> for Sample {
    fn from(sound: Sound) -> Self {
        SAMPLES[sound as usize].clone()
    }
}
