//! The files that osu! takes from a set by their names alone, and the game does not use.

use std::collections::BTreeSet;
use std::path::Path;

use crate::base::file_name::{SOUND_EXTENSIONS, has_extension};
use crate::store::map::Map;

/// The pictures and sounds with which a set replaces parts of the player's skin. A name may go on after a `-` or `@`,
/// or with a number.
const SKIN_PICTURES: &str = "approachcircle arrow comboburst count cursor cursormiddle cursortrail default fail followpoint \
    fruit go hit hit100k hit300g hit300k hitcircle hitcircleoverlay lighting lightingl lightingn mania particle pause \
    pippidonclear pippidonfail pippidonidle pippidonkiai play ready reversearrow score scorebar section sliderb \
    sliderendcircle sliderendcircleoverlay sliderfollowcircle sliderscorepoint sliderstartcircle \
    sliderstartcircleoverlay spinner star taiko taikobigcircle taikobigcircleoverlay taikohitcircle taikohitcircleoverlay";
const SKIN_SOUNDS: &str = "applause combobreak comboburst count1s count2s count3s failsound gos nightcore pause readys \
    sectionfail sectionpass spinnerbonus spinnerspin";

fn is_of_skin(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_among = |names: &str| {
        let goes_on =
            |rest: &str| rest.chars().next().is_none_or(|next| matches!(next, '-' | '@' | '0'..='9'));
        names.split(' ').any(|name| stem.strip_prefix(name).is_some_and(goes_on))
    };
    path.as_os_str().eq_ignore_ascii_case("skin.ini")
        || has_extension(path, &["png", "jpg"]) && is_among(SKIN_PICTURES)
        || has_extension(path, &SOUND_EXTENSIONS[..3]) && is_among(SKIN_SOUNDS)
}

/// The set's skin, and the sounds of sliders' bodies.
pub(super) fn files(maps: &[Map]) -> Vec<String> {
    let files = &maps[0].files;
    let of_sliders: BTreeSet<_> = maps
        .iter()
        .filter_map(|map| map.original.beatmap())
        .flat_map(|beatmap| beatmap.slider_samples())
        .collect();
    of_sliders.iter().filter_map(|name| files.sound_named(name)).chain(files.names(is_of_skin)).collect()
}
