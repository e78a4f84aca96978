//! Every sound of a recording, worked out ahead so that each can be scheduled to the sample.

use std::ops::Range;

use super::voices::{Voice, Voices};
use crate::base::time::{SongTime, Span};
use crate::client::arcade::ArcadeSounds;
use crate::client::audio::SoundEffects;
use crate::session::play::Playback;

/// Sorted by place in the recording.
pub(crate) struct Soundtrack(pub(super) Vec<(SongTime, Voice)>);

impl Soundtrack {
    /// Plays the recording through in no time, and leaves it at its start.
    pub(super) fn of(playback: &mut Playback, voices: &Voices) -> Self {
        let (mut sounds, mut heard, mut arcade) = (Vec::new(), 0, ArcadeSounds::default());
        playback.seek(SongTime::DAWN);
        let mut is_over = false;
        while !is_over {
            // What a rewind takes back is heard all the same, so each input is listened to before and after.
            is_over = playback.next_input_time().is_none();
            let next = playback.next_input_time().unwrap_or(SongTime::DUSK);
            for time in [next - Span::INSTANT, next] {
                let has_rewound = playback.advance_to(time);
                let (chart, events) = (playback.referee().field().chart(), playback.referee().events());
                for index in if has_rewound { 0..0 } else { heard..events.len() } {
                    let voice =
                        [voices.of_strike(chart, events, index), voices.of_outcome(chart, events, index)];
                    sounds.push((playback.position_of(events[index].time), voice.concat()));
                }
                heard = events.len();
                let due = arcade.due(playback.referee()).into_iter();
                sounds.extend(
                    due.map(|(time, sound, gain)| (playback.position_of(time), vec![(sound.into(), gain)])),
                );
            }
        }
        playback.seek(SongTime::DAWN);
        sounds.retain(|(_, voice)| !voice.is_empty());
        sounds.sort_by_key(|&(position, _)| position);
        Self(sounds)
    }

    /// Schedules those of these song times, which lie after the playback's latest rewind.
    pub(super) fn schedule(&self, effects: &SoundEffects, playback: &Playback, times: Range<SongTime>) {
        let first_from =
            |time| self.0.partition_point(|(position, _)| *position < playback.position_of(time));
        for (position, voice) in &self.0[first_from(times.start)..first_from(times.end)] {
            let time = times.start + (*position - playback.position_of(times.start));
            voice.iter().for_each(|(sample, gain)| effects.play_at(sample, *gain, time));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::audio::{Sample, Sound};
    use crate::engine::replay::Replay;

    #[test]
    fn it_holds_arcades_sounds_and_a_rewinds() {
        let count = |json: &str, sound: Sound| {
            let mut playback = Playback::of(&Replay::from_json(json).unwrap());
            let voices = Voices { own: Default::default(), has_pillow: false };
            let Soundtrack(sounds) = Soundtrack::of(&mut playback, &voices);
            sounds
                .iter()
                .flat_map(|(_, voice)| voice)
                .filter(|(sample, _)| sample.is(&Sample::from(sound)))
                .count()
        };
        let json = include_str!("../../../tests/golden/arcade/wormhole.blr");
        let figures = Replay::from_json(json).unwrap().result.arcade.unwrap();
        assert_eq!(count(json, Sound::Wave), figures.waves as usize);
        assert_eq!(count(json, Sound::Wormhole), figures.wormholes as usize);
        assert_eq!(count(include_str!("../../../tests/golden/arcade/rewind.blr"), Sound::Rewind), 1);
    }
}
