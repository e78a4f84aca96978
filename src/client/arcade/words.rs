//! What things are called on screen, and which picture and colour they have.

use crate::client::gfx::{Color, WHITE, rgb};
use crate::engine::arcade::{Deed, Goal};
use crate::engine::rules::{Area, Booster, Tier};

pub(crate) fn booster_picture(booster: Booster) -> &'static str {
    facts(booster).0
}

pub(super) fn booster_name(booster: Booster) -> &'static str {
    facts(booster).1
}

pub(super) fn booster_color(booster: Booster) -> Color {
    rgb(facts(booster).2)
}

fn facts(booster: Booster) -> (&'static str, &'static str, u32) {
    match booster {
        Booster::Rapid => ("arcade/booster_rapid", "RAPID FIRE", 0xffa63a),
        Booster::Spread => ("arcade/booster_spread", "SPREAD", 0xc490ff),
        Booster::Pierce => ("arcade/booster_pierce", "PIERCE", 0x35e0cf),
        Booster::Drone => ("arcade/booster_drone", "DRONE", 0xa3b0ff),
        Booster::Shield => ("arcade/booster_shield", "SHIELD", 0x6cbcff),
        Booster::Heal => ("arcade/booster_heal", "HEAL", 0x6be08f),
        Booster::Bomb => ("arcade/booster_bomb", "BOMB", 0xff6a5a),
    }
}

pub(crate) fn tier_name(tier: Tier) -> &'static str {
    tier.pick(["I", "II", "III"])
}

pub(crate) fn area_color(area: &Area) -> Color {
    u32::from_str_radix(area.color.trim_start_matches('#'), 16).map_or(WHITE, rgb)
}

pub(super) fn goal_text(goal: Goal) -> String {
    let count = goal.target;
    match goal.deed {
        Deed::CollectNote => format!("Collect {count} notes or pickups"),
        Deed::DodgeSaw => format!("Dodge {count} saw blades"),
        Deed::HoldSheet => format!("Hold {count} note sheets"),
        Deed::HitPerfect => format!("Hit {count} perfects"),
        Deed::BeatFlyer => format!("Hit {count} enemies in the air"),
        Deed::BeatMiniBoss if count == 1 => "Beat the mini boss".into(),
        Deed::BeatMiniBoss => format!("Beat {count} mini bosses"),
        Deed::CatchMedal => format!("Catch {count} medals"),
        Deed::KeepStreak => format!("Hit {count} without a miss"),
    }
}
