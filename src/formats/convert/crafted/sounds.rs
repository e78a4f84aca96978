//! Hit sounds where they do not say what an object is: which are heard, and how a copy keeps its source's.

use std::collections::HashSet;

use super::zones::{Role, ZONES_BY_PLACE, Zone};
use crate::base::time::SongTime;
use crate::formats::osu::beatmap::{Beatmap, HitObject, HitSound, Mode, Moment, Shape, Sounds, whole_ms};

/// A bank that a set lacks, which leaves the sound to the skin.
const UNUSED_INDEX: u32 = 9999;

/// Those of any beatmap. In one that is crafted by place, only presses sound, and objects that are only heard. These
/// also speak for a slider at their time, which can carry no keysound.
pub(crate) fn hit_sounds(map: &Beatmap) -> Box<dyn Iterator<Item = Moment<'_>> + '_> {
    if !map.is_by_place() {
        return Box::new(map.hit_sounds());
    }
    let role = |object: &HitObject| Zone::at(&ZONES_BY_PLACE, object.position).role;
    let only_heard = map.objects.iter().filter(|object| role(object) == Role::Sound);
    let spoken_for: HashSet<_> = only_heard.map(|object| whole_ms(object.time)).collect();
    Box::new(map.hit_sounds().filter(|moment| moment.is_head).filter_map(move |moment| {
        match role(moment.object) {
            Role::Sound => Some(Moment { is_head: false, ..moment }),
            _ if moment.object.shape != Shape::Circle && spoken_for.contains(&moment.time) => None,
            role => role.is_press().then_some(moment),
        }
    }))
}

/// A sound of the source, as a standard map writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sound {
    pub additions: Sounds,
    /// The two sets, the index and the volume.
    pub numbers: [u32; 4],
    pub file: String,
    /// Whether it is heard even where the chart has no press for it.
    pub is_music: bool,
}

impl Sound {
    /// osu! takes only the sets from a slider's own field.
    pub fn fits_a_slider(&self) -> bool {
        self.numbers[2..] == [0, 0] && self.file.is_empty()
    }

    pub fn field(&self) -> String {
        let ([normal, addition, index, volume], file) = (self.numbers, &self.file);
        format!("{normal}:{addition}:{index}:{volume}:{file}")
    }
}

/// The set's file for the name of a sample.
pub(super) type FindSound<'a> = dyn Fn(&str) -> Option<String> + 'a;

/// All of them, sorted by time.
pub(super) fn of_source(map: &Beatmap, find: &FindSound) -> Vec<(SongTime, Sound)> {
    let mut sounds = Vec::new();
    for Moment { time, is_head, sound, .. } in hit_sounds(map) {
        let is_own = sound.index > 0 && !is_head;
        let written = |sound: HitSound| Sound {
            additions: sound.sounds,
            numbers: map.sample_numbers(&sound, time),
            file: sound.file.unwrap_or_default().into(),
            is_music: is_own || sound.file.is_some() || sound.sounds != Sounds::NONE,
        };
        match files_in_own_mode(&sound, find) {
            Some(files) if files.is_empty() => {
                sounds.push((time, written(HitSound { index: UNUSED_INDEX, ..sound })))
            }
            Some(files) => sounds.extend(files.iter().enumerate().map(|(place, file)| {
                let keysound = written(HitSound { sounds: Sounds::NONE, file: Some(file), ..sound });
                (time, Sound { is_music: place > 0 || written(sound).is_music, ..keysound })
            })),
            None => sounds.push((time, written(sound))),
        }
    }
    sounds.sort_by_key(|(time, _)| *time);
    sounds
}

/// Taiko and mania choose other samples than the copy's mode would. Those are then named outright.
fn files_in_own_mode(sound: &HitSound, find: &FindSound) -> Option<Vec<String>> {
    let files = |sound: HitSound| {
        sound
            .samples()
            .iter()
            .filter_map(|it| it.choices.iter().find_map(|name| find(name)))
            .collect::<Vec<_>>()
    };
    let own = matches!(sound.mode, Mode::Taiko | Mode::Mania).then(|| files(*sound))?;
    (own != files(HitSound { mode: Mode::Standard, ..*sound })).then_some(own)
}
