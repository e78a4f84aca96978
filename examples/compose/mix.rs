//! Plays a score and mixes it.

use std::collections::{BTreeMap, BTreeSet};

use crate::drums::Drum;
use crate::dsp::{Filter, Frame, RATE, add, from_decibels, ramp, samples, seconds};
use crate::effects::{echo, limit, loudness, reverb};
use crate::score::{Note, Song, Track};

const TARGET_LUFS: f32 = -14.0;
/// Leaves room for the overshoot that lossy encoding adds.
const CEILING_DB: f32 = -2.6;
const TAIL_SECONDS: f32 = 2.0;
const DOTTED_EIGHTH: u32 = 3;

/// A track's place in the mix. Levels are set by measured loudness, so any voice fits any role.
struct Channel {
    lufs: f32,
    reverb: f32,
    echo: f32,
    /// How far the kick drum pushes it down.
    ducking: f32,
    low_cut: f32,
}

fn channel(track: Track) -> Channel {
    let (lufs, reverb, echo, ducking, low_cut) = match track {
        Track::Melody(_) => (-19.0, 0.24, 0.2, 0.12, 180.0),
        Track::Octave(..) => (-26.0, 0.35, 0.2, 0.2, 180.0),
        Track::Chords(_) => (-23.5, 0.3, 0.0, 0.6, 150.0),
        Track::Arpeggio(_) => (-27.5, 0.35, 0.35, 0.4, 250.0),
        Track::Bass(_) => (-21.0, 0.0, 0.0, 0.65, 28.0),
        Track::Drum(Drum::Kick) => (-21.5, 0.0, 0.0, 0.0, 28.0),
        Track::Drum(Drum::Snare) => (-25.0, 0.16, 0.0, 0.0, 110.0),
        Track::Drum(Drum::Clap) => (-27.0, 0.25, 0.0, 0.0, 200.0),
        Track::Drum(Drum::Rim) => (-31.0, 0.3, 0.1, 0.0, 200.0),
        Track::Drum(Drum::Hat | Drum::Shaker) => (-33.5, 0.05, 0.0, 0.2, 2000.0),
        Track::Drum(Drum::OpenHat) => (-31.5, 0.05, 0.0, 0.2, 2000.0),
        Track::Drum(Drum::Crash | Drum::Riser) => (-29.0, 0.3, 0.0, 0.2, 300.0),
    };
    Channel { lufs, reverb, echo, ducking, low_cut }
}

pub fn render(song: &Song, score: &[Note]) -> Vec<Frame> {
    let length = position(song, song.steps()) + samples(TAIL_SECONDS);
    let pump = pump(song, score, length);
    let [mut master, mut to_reverb, mut to_echo] = [(); 3].map(|()| vec![[0.0; 2]; length]);

    for track in score.iter().map(|note| note.track).collect::<BTreeSet<_>>() {
        let channel = channel(track);
        let mut sound = perform(song, score.iter().filter(|note| note.track == track), length);
        let mut filters = [Filter::default(); 2];
        for (frame, pump) in sound.iter_mut().zip(&pump) {
            let gain = 1.0 - channel.ducking * pump;
            *frame = [0, 1].map(|side| filters[side].high(frame[side], channel.low_cut, 0.7) * gain);
        }
        // The quiet sections' own tracks must not be raised to the level of a chorus.
        let loudest =
            score.iter().filter(|note| note.track == track).map(|note| note.force).fold(0.0, f32::max);
        let gain = loudest * from_decibels(channel.lufs - loudness(&sound));
        add(&mut master, 0, &sound, gain);
        add(&mut to_reverb, 0, &sound, gain * channel.reverb);
        add(&mut to_echo, 0, &sound, gain * channel.echo);
    }
    let repeats = echo(&to_echo, song.seconds(DOTTED_EIGHTH) as f32);
    add(&mut master, 0, &repeats, 1.0);
    add(&mut to_reverb, 0, &repeats, 0.4);
    add(&mut master, 0, &reverb(&to_reverb, song.reverb_seconds), 1.0);

    let gain = from_decibels(TARGET_LUFS - loudness(&master));
    for (index, frame) in master.iter_mut().enumerate() {
        *frame = frame.map(|sample| sample * gain * ramp(seconds(length - index), TAIL_SECONDS / 2.0));
    }
    limit(&mut master, from_decibels(CEILING_DB));
    master
}

fn position(song: &Song, step: u32) -> usize {
    (song.seconds(step) * f64::from(RATE)).round() as usize
}

fn perform<'a>(song: &Song, notes: impl Iterator<Item = &'a Note>, length: usize) -> Vec<Frame> {
    /// A breath before the next note keeps repeated ones apart.
    const GAP_SECONDS: f32 = 0.025;
    let mut track = vec![[0.0; 2]; length];
    let mut recorded = BTreeMap::new();
    for note in notes {
        let held = song.seconds(note.length) as f32 - GAP_SECONDS;
        let sound = recorded.entry((note.pitch, note.length)).or_insert_with(|| match note.track {
            Track::Drum(drum) => drum.play(held),
            Track::Melody(voice)
            | Track::Octave(voice, _)
            | Track::Chords(voice)
            | Track::Arpeggio(voice)
            | Track::Bass(voice) => voice.play(note.pitch, held),
        });
        add(&mut track, position(song, note.step), sound, note.force);
    }
    track
}

/// The side-chain signal: 1 at each kick, back to 0 within most of a beat.
fn pump(song: &Song, score: &[Note], length: usize) -> Vec<f32> {
    let recovery = song.seconds(1) as f32 * 2.4;
    let mut pump = vec![0.0f32; length];
    for kick in score.iter().filter(|note| note.track == Track::Drum(Drum::Kick)) {
        for (index, value) in pump[position(song, kick.step)..].iter_mut().take(samples(recovery)).enumerate()
        {
            let t = seconds(index);
            *value = value.max(kick.force * ramp(t, 0.004) * (1.0 - t / recovery).powi(2));
        }
    }
    pump
}
