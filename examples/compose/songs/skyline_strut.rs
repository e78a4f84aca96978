//! Disco funk in E minor: slap bass, electric piano and a brass hook.

use crate::drums::Drum::*;
use crate::instruments::Instrument::*;
use crate::mapping::{Spacing, three_difficulties};
use crate::score::Track::*;
use crate::score::{Mood, Section, Song};

use super::*;

pub const SONG: Song = Song {
    folder: "skyline-strut",
    title: "Skyline Strut",
    tags: "disco funk rooftops",
    bpm: 138.0,
    reverb_seconds: 1.4,
    sections: &[INTRO, VERSE, BUILD, CHORUS, BREAKDOWN, LATE_NIGHT, VERSE, BUILD, CHORUS, ENDING],
    maps: |song, score| three_difficulties(song, score, SPACINGS),
};

const SPACINGS: [Spacing; 3] =
    [Spacing { melody: 4, drums: 8 }, Spacing { melody: 2, drums: 4 }, Spacing { melody: 1, drums: 1 }];

const SLAP: &str = "1-.8 ..1. .1.5 7-8. 1-.8 ..1. 5-.5 8.7.";

const INTRO: Section = Section {
    mood: Mood::Calm,
    chords: "Em7 A9 Em7 A9",
    melody: "-:16 | -:16 | E5:4 G5:2 E5:4 D5:2 B4:4 | C#5:4 E5:2 A4:6 -:4",
    lead: ElectricPiano,
    transpose: 0,
    band: &[(Chords(ElectricPiano), "x-.. ..x- .... x-.."), (Bass(SlapBass), SLAP), (Drum(Hat), "x.oo")],
};

const VERSE: Section = Section {
    mood: Mood::Verse,
    chords: "Em7 A9 Em7 A9 Em7 A9 Cmaj7 B7",
    melody: "E5:2 -:1 E5:1 G5:2 E5:4 D5:2 B4:2 D5:2 | E5:3 C#5:3 A4:4 -:6 |
             E5:2 -:1 E5:1 G5:2 A5:4 G5:2 E5:2 G5:2 | B5:3 A5:7 -:6 |
             E5:2 -:1 E5:1 G5:2 E5:4 D5:2 B4:2 D5:2 | E5:3 C#5:3 A4:4 -:2 B4:2 D5:2 |
             E5:3 G5:3 B5:4 A5:2 G5:2 E5:2 | F#5:3 D#5:3 B4:6 -:4",
    lead: Chip,
    band: &[
        (Chords(ElectricPiano), "x-.. ..x- .o.. x-.o"),
        (Bass(SlapBass), SLAP),
        (Drum(Kick), "x... ..x. ..x. ...."),
        (Drum(Snare), ".... x..o .o.. x..."),
        (Drum(Hat), "xoxo"),
    ],
    ..INTRO
};

const BUILD: Section = Section {
    mood: Mood::Build,
    chords: "Am7 Bm7 Cmaj7 B7",
    melody: "A4:2 C5:2 E5:2 G5:6 E5:4 | B4:2 D5:2 F#5:2 A5:6 F#5:4 |
             C5:2 E5:2 G5:2 B5:4 A5:2 G5:2 A5:2 | B5:12 -:4",
    lead: Brass,
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Bass(SlapBass), "1-8."),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Snare), BACKBEAT),
        (Drum(Hat), "xoxo"),
    ],
    ..INTRO
};

const CHORUS: Section = Section {
    mood: Mood::Chorus,
    chords: "Cmaj7 B7 Em7 G7 Cmaj7 B7 Em7 Em7",
    melody: "B5:3 B5:3 G5:2 -:2 E5:2 G5:2 B5:2 | A5:3 F#5:3 D#5:6 F#5:2 A5:2 |
             G5:3 G5:3 E5:2 -:2 B4:2 E5:2 G5:2 | F5:2 E5:2 D5:8 G5:2 A5:2 |
             B5:3 B5:3 G5:2 -:2 E5:2 G5:2 B5:2 | B5:3 A5:3 F#5:6 A5:2 B5:2 |
             D6:3 B5:3 G5:2 A5:1 Bb5:1 A5:2 G5:2 D5:2 | E5:8 -:2 D5:2 E5:4",
    band: &[
        (Octave(Brass, -1), ""),
        (Chords(ElectricPiano), "x--x --x- ..x- .x--"),
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Pluck), "..34 .3.5 ..34 .5.4"),
        (Bass(SlapBass), "1-8. 1-88 1-8. 5-85"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Snare), BACKBEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(OpenHat), OFFBEAT),
        (Drum(Hat), "xo.o"),
    ],
    ..BUILD
};

const BREAKDOWN: Section = Section { mood: Mood::Rest, melody: "", ..INTRO };

const LATE_NIGHT: Section = Section {
    chords: "Cmaj7 Bm7 Am7 B7",
    melody: "G5:4 B5:4 E5:8 | F#5:4 A5:4 D5:8 | E5:4 G5:4 C6:4 B5:2 A5:2 | F#5:4 D#5:4 B4:8",
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Bass(SlapBass), "1--- ---- ..5- 8-.."),
        (Drum(Rim), BACKBEAT),
        (Drum(Hat), "x.o."),
    ],
    ..INTRO
};

const ENDING: Section = Section {
    mood: Mood::Ending,
    chords: "Em7 Em7",
    melody: "B5:3 A5:3 G5:2 E5:16 -:8",
    band: &[
        (Octave(Brass, -1), ""),
        (Chords(ElectricPiano), LAST_CHORD),
        (Bass(SlapBass), LAST_BASS),
        (Drum(Kick), LAST_HIT),
    ],
    ..BUILD
};
