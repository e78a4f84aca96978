//! Converter 1, which follows each note's hit sound, movement or column. It is frozen: a test pins its charts.

mod accents;
mod hazards;
mod lanes;
pub(super) mod level;
mod onsets;
mod phrases;
mod pickups;
mod spacing;

use level::Level;

use super::{Placed, mini_bosses};
use crate::engine::chart::Chart;
use crate::formats::osu::beatmap::Beatmap;

pub(super) fn generate(map: &Beatmap, song: &Chart) -> Vec<Placed> {
    let level = Level::of(map);
    let mut onsets = onsets::collect(map, song, level);
    phrases::mark(&mut onsets, song);
    lanes::choose(&mut onsets, map.mode, level);
    accents::mark(&mut onsets, map.mode, level);
    spacing::make_playable(&mut onsets, map.mode, level);
    accents::mark_ghosts(&mut onsets, level);

    let mut placed = onsets::presses(&onsets);
    mini_bosses::add(map, mini_bosses::spinners(map), &mut placed);
    hazards::add(&onsets, song, level, &mut placed);
    pickups::add(song, level, &mut placed);
    placed
}
