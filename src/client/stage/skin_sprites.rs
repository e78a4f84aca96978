//! The skin's sprites, looked up once.

use crate::client::gfx::{Color, Gfx, Sprite};
use crate::engine::chart::{Lane, PerLane};
use crate::engine::judge::Outcome;
use crate::store::content::Palette;

macro_rules! skin_sprites {
    (in each lane: $($laned:ident)*; $($folder:ident: $($name:ident)*;)*) => {
        pub(crate) struct SkinSprites {
            pub colors: Palette,
            $(pub $laned: PerLane<Sprite>,)*
            $($(pub $name: Sprite,)*)*
        }

        impl SkinSprites {
            pub fn new(gfx: &mut Gfx) -> Self {
                Self {
                    colors: gfx.skin().colors,
                    $($laned: PerLane {
                        air: gfx.sprite(concat!("objects/", stringify!($laned), "_air")),
                        ground: gfx.sprite(concat!("objects/", stringify!($laned), "_ground")),
                    },)*
                    $($($name: gfx.sprite(concat!(stringify!($folder), "/", stringify!($name))),)*)*
                }
            }

            #[cfg(test)]
            pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
                [$(self.$laned.air, self.$laned.ground,)* $($(self.$name,)*)*].into_iter()
            }
        }
    };
}

skin_sprites! {
    in each lane: small medium large hammer orb bullet boss_attack ghost sheet_head sheet_body sheet_tail
        saw_mount saw_hub note heart marker;
    objects: pin orb_link saw_blade mini_boss mini_boss_face mini_boss_face_hurt mini_boss_fist;
    effects: spark star ring glow slash puff feather shadow speed_line muzzle_flash burst;
    hud: banner health fever progress bar_frame bar_back;
}

impl SkinSprites {
    pub fn lane_color(&self, lane: Lane) -> Color {
        match lane {
            Lane::Air => self.colors.air.into(),
            Lane::Ground => self.colors.ground.into(),
        }
    }

    pub fn outcome_color(&self, outcome: Outcome) -> Color {
        match outcome {
            Outcome::Perfect | Outcome::Collected => self.colors.perfect.into(),
            Outcome::Great => self.colors.great.into(),
            Outcome::Miss => self.colors.miss.into(),
        }
    }
}
