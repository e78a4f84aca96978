//! Tropical house in D major: marimba verses and a flute chorus on a 3-3-2 rhythm.

use crate::drums::Drum::*;
use crate::instruments::Instrument::*;
use crate::mapping::{Spacing, three_difficulties};
use crate::score::Track::*;
use crate::score::{Mood, Section, Song};

use super::*;

pub const SONG: Song = Song {
    folder: "tidepool",
    title: "Tidepool",
    tags: "tropical house ocean",
    bpm: 118.0,
    reverb_seconds: 2.4,
    sections: &[INTRO, VERSE, BUILD, CHORUS, LULL, BRIDGE, BUILD, CHORUS, ENDING],
    maps: |song, score| three_difficulties(song, score, SPACINGS),
};

const SPACINGS: [Spacing; 3] =
    [Spacing { melody: 4, drums: 8 }, Spacing { melody: 2, drums: 4 }, Spacing { melody: 1, drums: 1 }];

const INTRO: Section = Section {
    mood: Mood::Calm,
    chords: "Gmaj7 A Bm7 A",
    melody: "-:16 | -:16 | B5:3 A5:3 F#5:6 D5:4 | E5:3 F#5:3 E5:6 -:4",
    lead: Marimba,
    transpose: 0,
    band: &[(Chords(Pad), WHOLE_BAR), (Arpeggio(Pluck), "0..2 ..3. 1..3 ..4."), (Drum(Shaker), "o.x.")],
};

const VERSE: Section = Section {
    mood: Mood::Verse,
    chords: "Bm7 Gmaj7 D A Bm7 Gmaj7 D A",
    melody: "F#5:3 D5:3 B4:4 D5:2 E5:2 F#5:2 | G5:3 F#5:3 D5:6 -:4 |
             F#5:3 D5:3 A4:4 D5:2 E5:2 F#5:2 | E5:8 -:4 A4:2 C#5:2 |
             F#5:3 D5:3 B4:4 D5:2 E5:2 F#5:2 | G5:3 A5:3 B5:6 -:4 |
             A5:3 F#5:3 D5:4 F#5:2 E5:2 D5:2 | E5:3 C#5:3 A4:6 -:4",
    band: &[
        (Chords(ElectricPiano), "x--x --x- ..x- -.x-"),
        (Bass(RoundBass), "1--1 --1- ..1- 5-8-"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Rim), "...o ..x. ...o ..x."),
        (Drum(Shaker), "ooxo"),
    ],
    ..INTRO
};

const BUILD: Section = Section {
    mood: Mood::Build,
    chords: "Em7 F#m7 G A",
    melody: "B4:3 E5:3 G5:6 F#5:2 E5:2 | C#5:3 F#5:3 A5:6 G5:2 F#5:2 |
             D5:3 G5:3 B5:4 A5:2 G5:2 B5:2 | A5:12 -:4",
    lead: Flute,
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Pluck), "0123 1234"),
        (Bass(RoundBass), "1--1 --1-"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(Shaker), "ooxo"),
    ],
    ..INTRO
};

const CHORUS: Section = Section {
    mood: Mood::Chorus,
    chords: "Gmaj7 A F#m7 Bm7 Em7 A D D",
    melody: "B5:3 A5:3 F#5:2 A5:4 D5:2 E5:2 | E5:3 F#5:3 A5:2 E5:6 -:2 |
             A5:3 F#5:3 E5:2 F#5:4 C#5:2 E5:2 | D5:3 C#5:3 D5:2 B4:6 -:2 |
             B5:3 A5:3 F#5:2 G5:4 E5:2 G5:2 | A5:3 B5:3 C#6:2 A5:4 E5:2 G5:2 |
             F#5:3 A5:3 D6:4 C#6:2 A5:2 E5:2 | F#5:2 E5:2 D5:8 D5:4",
    band: &[
        (Octave(Marimba, 0), ""),
        (Chords(Pad), WHOLE_BAR),
        (Chords(Pluck), "x-.x -.x- ..x- .x-."),
        (Bass(RoundBass), "1--1 --1- ..1- 8-5-"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(OpenHat), OFFBEAT),
        (Drum(Shaker), "xoox"),
    ],
    ..BUILD
};

const LULL: Section = Section { mood: Mood::Rest, chords: "Gmaj7 A Bm7 Bm7", melody: "", ..INTRO };

const BRIDGE: Section = Section {
    chords: "Gmaj7 D Gmaj7 A",
    melody: "B5:4 A5:4 F#5:8 | A5:4 F#5:4 D5:6 E5:2 | F#5:4 B5:4 D6:6 B5:2 | C#6:4 A5:4 E5:8",
    lead: Bell,
    band: &[
        (Chords(ElectricPiano), "x--- --x- ---- ----"),
        (Bass(RoundBass), "1--- ---- ---- 5---"),
        (Drum(Rim), BACKBEAT),
        (Drum(Shaker), "o.x."),
    ],
    ..INTRO
};

const ENDING: Section = Section {
    mood: Mood::Ending,
    chords: "Dmaj7 Dmaj7",
    melody: "F#5:3 A5:3 E5:2 D5:16 -:8",
    band: &[
        (Octave(Marimba, 0), ""),
        (Chords(Pad), LAST_CHORD),
        (Bass(RoundBass), LAST_BASS),
        (Drum(Kick), LAST_HIT),
    ],
    ..BUILD
};
