//! Drum and bass in B major (written in C) with icy bells; the last chorus goes up a tone.

use crate::drums::Drum::*;
use crate::instruments::Instrument::*;
use crate::mapping::{Spacing, three_difficulties};
use crate::score::Track::*;
use crate::score::{Mood, Section, Song};

use super::*;

pub const SONG: Song = Song {
    folder: "polar-rush",
    title: "Polar Rush",
    tags: "drum and bass happy hardcore aurora",
    bpm: 212.0,
    reverb_seconds: 2.6,
    sections: &[INTRO, VERSE, BUILD, CHORUS, SNOWFALL, BRIDGE, VERSE, BUILD, LAST_CHORUS, ENDING],
    maps: |song, score| three_difficulties(song, score, SPACINGS),
};

const SPACINGS: [Spacing; 3] =
    [Spacing { melody: 6, drums: 8 }, Spacing { melody: 4, drums: 4 }, Spacing { melody: 2, drums: 2 }];

const INTRO: Section = Section {
    mood: Mood::Calm,
    chords: "Am7 Fmaj7 C G Fmaj7 G",
    melody: "-:16 | -:16 | -:16 | G5:8 B5:4 D6:4 | E6:8 C6:4 A5:4 | D6:8 B5:4 G5:4",
    lead: Bell,
    transpose: -1,
    band: &[(Chords(Pad), WHOLE_BAR), (Arpeggio(Marimba), "3.4. 5.6. 7.6. 5.4."), (Drum(Shaker), "x.o.")],
};

const VERSE: Section = Section {
    mood: Mood::Verse,
    chords: "Am7 Am7 Fmaj7 Fmaj7 Dm7 Dm7 Em7 Em7",
    melody: "E6:4 A5:2 B5:2 C6:4 B5:2 A5:2 | G5:4 A5:8 -:4 | E6:4 A5:2 B5:2 C6:4 D6:2 E6:2 | G6:4 E6:8 -:4 |
             F6:4 A5:2 C6:2 D6:4 C6:2 A5:2 | C6:4 D6:8 -:4 | B5:4 G5:2 B5:2 E6:4 D6:2 B5:2 | G5:4 E5:8 -:4",
    band: &[
        (Octave(Flute, -1), ""),
        (Chords(Pad), WHOLE_BAR),
        (Bass(ReeseBass), "1--- ---- --1- ----"),
        (Drum(Kick), "x... .... ..x. ...."),
        (Drum(Snare), ".... x..o .o.. x... .... x... .o.. x..o"),
        (Drum(Hat), "x.o. x.oo"),
    ],
    ..INTRO
};

const BUILD: Section = Section {
    mood: Mood::Build,
    chords: "F F G G Am F Gsus G",
    melody: "A4:4 C5:4 F5:8 | E5:4 F5:4 A5:4 F5:4 | B4:4 D5:4 G5:8 | F5:4 G5:4 B5:4 G5:4 |
             C6:4 B5:2 A5:2 E5:4 A5:4 | C6:4 A5:2 F5:2 A5:4 C6:4 | D6:28 -:4",
    lead: Chip,
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Pluck), "0.2. 3.4."),
        (Bass(ReeseBass), "1--- ---- ---- ----"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(Hat), "o.x."),
    ],
    ..INTRO
};

const CHORUS: Section = Section {
    mood: Mood::Chorus,
    chords: "F G Em Am Dm7 G C C7 F G E7 Am Dm7 G C C",
    melody: "A5:4 G5:2 A5:2 C6:4 A5:4 | G5:4 D5:2 G5:2 B5:4 D6:4 | E6:6 D6:2 B5:4 G5:4 | C6:2 B5:2 A5:8 E5:4 |
             F5:4 E5:2 F5:2 A5:4 C6:4 | B5:4 A5:2 G5:2 D6:4 B5:4 | C6:12 G5:4 | E5:4 G5:4 Bb5:4 G5:4 |
             A5:4 G5:2 A5:2 C6:4 A5:4 | G5:4 D5:2 G5:2 B5:4 D6:4 | E6:6 D6:2 B5:4 G#5:4 | A5:2 B5:2 C6:8 E6:4 |
             F6:4 E6:2 D6:2 A5:4 C6:4 | B5:4 G5:2 B5:2 E6:4 D6:4 | C6:12 G5:4 | C6:4 G5:4 C6:4 -:4",
    lead: SuperSaw,
    band: &[
        (Octave(Bell, 0), ""),
        (Chords(Pad), WHOLE_BAR),
        (Chords(Pluck), "x-.. ..x- .... x-.."),
        (Arpeggio(Chip), "3456 7654"),
        (Bass(ReeseBass), "1--- --1- --8- 1---"),
        (Drum(Kick), "x... .... ..x. .... x.x. .... ..x. ...."),
        (Drum(Snare), ".... x... .o.. x... .... x..o .... x.x."),
        (Drum(OpenHat), OFFBEAT),
        (Drum(Hat), "x..o"),
    ],
    ..INTRO
};

const LAST_CHORUS: Section = Section {
    transpose: 1,
    band: &[
        (Octave(Bell, 0), ""),
        (Chords(SuperSaw), "..x-"),
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Chip), "3456 7654"),
        (Bass(SawBass), "..1-"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Snare), ".... x... .... x.x."),
        (Drum(OpenHat), OFFBEAT),
        (Drum(Hat), "x..o"),
    ],
    ..CHORUS
};

const SNOWFALL: Section = Section { mood: Mood::Rest, chords: "Fmaj7 Fmaj7 G G", melody: "", ..INTRO };

const BRIDGE: Section = Section {
    chords: "Fmaj7 G Em7 Am7 Dm7 Em7 Fmaj7 G",
    melody: "A5:8 C6:8 | B5:8 D6:8 | E6:8 B5:4 G5:4 | A5:16 | F5:8 A5:8 | G5:8 B5:8 | C6:8 A5:4 C6:4 | D6:16",
    lead: Flute,
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Marimba), "3.4. 5.6. 7.6. 5.4."),
        (Bass(RoundBass), "1--- ---- ---- ----"),
        (Drum(Rim), ".... .... x... ...."),
    ],
    ..INTRO
};

const ENDING: Section = Section {
    mood: Mood::Ending,
    chords: "C C",
    melody: "E6:4 D6:4 C6:20 -:4",
    band: &[
        (Octave(Bell, 0), ""),
        (Chords(Pad), LAST_CHORD),
        (Bass(ReeseBass), LAST_BASS),
        (Drum(Kick), LAST_HIT),
    ],
    ..LAST_CHORUS
};
