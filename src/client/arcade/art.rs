//! Arcade's sprites, colours and text styles, all rasterised before the song.

use std::collections::BTreeMap;

use super::words::booster_picture;
use crate::client::gfx::{Color, Gfx, Sprite, TextStyle, rgb};
use crate::client::theme::GOLD;
use crate::engine::arcade::Arcade;
use crate::engine::chart::PerLane;
use crate::engine::rules::Booster;

pub(super) const GREEN: Color = rgb(0x52f08a);
pub(super) const RED: Color = rgb(0xff3b30);
pub(super) const BLUE: Color = rgb(0x4a86ff);
pub(super) const TIME: Color = rgb(0x35e0cf);
pub(super) const WARP: Color = rgb(0xa56bff);
pub(super) const LASER: Color = rgb(0xff7a2e);
/// The outside and the inside of an explosion.
pub(super) const FIRE: [Color; 2] = [LASER, GOLD];
/// Of the runner's own shots.
pub(super) const LIME: Color = rgb(0xb6ff3f);

pub(super) const TITLE: TextStyle = TextStyle::display(30.0).centered();
pub(super) const NEWS: TextStyle = TextStyle::display(24.0).tabular();
pub(super) const LABEL: TextStyle = TextStyle::display(17.0).tabular();

pub(super) struct Art {
    pub medals: [Sprite; 4],
    boosters: [Sprite; Booster::ALL.len()],
    pub meteor: PerLane<Sprite>,
    pub drone: Sprite,
    pub shot: Sprite,
    pub armour: Sprite,
    pub red_badge: Sprite,
    pub blue_badge: Sprite,
    pub bubble: Sprite,
    pub beam: Sprite,
    pub bolt: Sprite,
    pub smoke: Sprite,
    pub wreck: Sprite,
    /// From the core outwards.
    pub wormhole: [Sprite; 3],
    /// By the key of their area, which need not have one.
    pub skies: BTreeMap<String, Sprite>,
    pub clock: Sprite,
    pub holo: Sprite,
    pub goal: Sprite,
    pub wave: Sprite,
    pub time_bar: Sprite,
    pub power: Sprite,
    pub chip: Sprite,
    pub warning: Sprite,
}

impl Art {
    pub fn new(gfx: &mut Gfx, arcade: &Arcade) -> Self {
        // Next to capitals and digits, the face has other forms of its signs.
        let printable: String = (' '..='~').chain(" × · +1 A +1 I ×1 1 · A 1/1".chars()).collect();
        for style in [TITLE, NEWS, LABEL] {
            gfx.prepare_text(&printable, style);
        }
        let areas = arcade.run().plan.setup.areas.keys();
        let mut sprite = |name: &str| gfx.sprite(name);
        Self {
            medals: ["bronze", "silver", "gold", "neon"]
                .map(|metal| sprite(&format!("arcade/medal_{metal}"))),
            boosters: Booster::ALL.map(|booster| sprite(booster_picture(booster))),
            meteor: PerLane { air: sprite("arcade/meteor_air"), ground: sprite("arcade/meteor_ground") },
            drone: sprite("arcade/drone"),
            shot: sprite("arcade/shot"),
            armour: sprite("arcade/armour"),
            red_badge: sprite("arcade/buff_red"),
            blue_badge: sprite("arcade/buff_blue"),
            bubble: sprite("arcade/shield_bubble"),
            beam: sprite("arcade/laser_beam"),
            bolt: sprite("arcade/laser_bolt"),
            smoke: sprite("arcade/smoke"),
            wreck: sprite("arcade/gun_wreck"),
            wormhole: ["core", "inner", "outer"].map(|part| sprite(&format!("arcade/wormhole_{part}"))),
            skies: areas.map(|area| (area.clone(), sprite(&format!("arcade/sky_{area}")))).collect(),
            clock: sprite("arcade/time_pickup"),
            holo: sprite("arcade/holo_pickup"),
            goal: sprite("arcade/goal"),
            wave: sprite("arcade/wave"),
            time_bar: sprite("arcade/time_bar"),
            power: sprite("arcade/power"),
            chip: sprite("arcade/chip"),
            warning: {
                let picture = gfx.skin().pictures.get("icons/warning").cloned();
                gfx.sprite_of(picture.as_ref(), 2.0)
            },
        }
    }

    pub fn booster(&self, booster: Booster) -> Sprite {
        self.boosters[booster as usize]
    }
}
