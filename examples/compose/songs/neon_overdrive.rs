//! Eurobeat in F sharp minor (written in A minor): octave bass and a wall of saws.

use crate::drums::Drum::*;
use crate::instruments::Instrument::*;
use crate::mapping::{Spacing, three_difficulties};
use crate::score::Track::*;
use crate::score::{Mood, Section, Song};

use super::*;

pub const SONG: Song = Song {
    folder: "neon-overdrive",
    title: "Neon Overdrive",
    tags: "eurobeat synthwave neon storyboard",
    bpm: 176.0,
    reverb_seconds: 1.8,
    sections: &[INTRO, VERSE, BUILD, CHORUS, TUNNEL, BRIDGE, BUILD, CHORUS, ENDING],
    maps: |song, score| three_difficulties(song, score, SPACINGS),
};

const SPACINGS: [Spacing; 3] =
    [Spacing { melody: 6, drums: 8 }, Spacing { melody: 4, drums: 4 }, Spacing { melody: 1, drums: 2 }];

const INTRO: Section = Section {
    mood: Mood::Calm,
    chords: "Am Am F G",
    melody: "-:16 | -:16 | A5:6 C6:6 A5:4 | B5:6 G5:6 D5:4",
    lead: Bell,
    transpose: -3,
    band: &[(Chords(Pad), WHOLE_BAR), (Arpeggio(Pluck), "0234 5432"), (Drum(Hat), OFFBEAT)],
};

const VERSE: Section = Section {
    mood: Mood::Verse,
    chords: "Am Am F G Am Am Dm E",
    melody: "A4:2 A4:2 E5:4 D5:2 C5:2 D5:2 E5:2 | C5:4 A4:8 -:4 |
             A4:2 A4:2 F5:4 E5:2 D5:2 C5:2 A4:2 | B4:4 D5:8 -:4 |
             A4:2 A4:2 E5:4 D5:2 C5:2 D5:2 E5:2 | A5:4 G5:2 E5:6 -:4 |
             F5:4 E5:2 D5:4 A4:2 D5:2 F5:2 | E5:6 B4:6 G#4:4",
    lead: Chip,
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Bass(SawBass), "1-1- 1-8-"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Snare), BACKBEAT),
        (Drum(Hat), "o.xo"),
    ],
    ..INTRO
};

const BUILD: Section = Section {
    mood: Mood::Build,
    chords: "Dm Em F G Dm F Esus E",
    melody: "D5:6 F5:6 A5:4 | G5:6 E5:6 B4:4 | C5:6 F5:6 A5:4 | B5:6 G5:6 D5:4 |
             D5:2 E5:2 F5:4 F5:2 G5:2 A5:4 | F5:2 G5:2 A5:4 A5:2 B5:2 C6:4 | B5:28 -:4",
    band: &[
        (Octave(Brass, -1), ""),
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Pluck), "0234 5432"),
        (Bass(SawBass), "1-11"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(Hat), "ooxo"),
    ],
    ..VERSE
};

const CHORUS: Section = Section {
    mood: Mood::Chorus,
    chords: "F G Am Am F G C E F G Em Am Dm E Am Am",
    melody: "C6:4 B5:2 A5:4 E5:2 A5:2 C6:2 | B5:4 A5:2 G5:4 D5:2 G5:2 B5:2 |
             A5:2 E5:2 A5:2 B5:2 C6:2 B5:1 C6:1 B5:2 G5:2 | A5:12 A5:2 B5:2 |
             C6:4 B5:2 A5:4 E5:2 A5:2 C6:2 | D6:4 C6:2 B5:4 G5:2 B5:2 D6:2 |
             E6:6 C6:6 G5:4 | G#5:4 B5:8 A5:2 B5:2 |
             C6:4 B5:2 A5:4 E5:2 A5:2 C6:2 | B5:4 A5:2 G5:4 D5:2 G5:2 B5:2 |
             B5:2 G5:2 B5:2 D6:2 E6:2 D6:1 E6:1 D6:2 B5:2 | C6:4 A5:8 G5:2 A5:2 |
             F5:4 A5:2 D6:4 C6:2 A5:2 C6:2 | B5:4 G#5:2 E5:4 G#5:2 C6:2 B5:2 |
             A5:12 E5:2 G5:2 | A5:4 E5:4 A5:4 -:4",
    lead: SuperSaw,
    band: &[
        (Octave(Chip, -1), ""),
        (Chords(SuperSaw), "x--- ..x- ..x- x-.."),
        (Arpeggio(Pluck), "3456 5434"),
        (Bass(SawBass), "1-8-"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Snare), BACKBEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(OpenHat), OFFBEAT),
        (Drum(Hat), "xo.o"),
    ],
    ..INTRO
};

const TUNNEL: Section = Section { mood: Mood::Rest, chords: "F G Am Am", melody: "", ..INTRO };

const BRIDGE: Section = Section {
    chords: "Fmaj7 G Em7 Am",
    melody: "C6:4 B5:4 A5:8 | B5:4 A5:4 G5:8 | G5:4 B5:4 D6:4 B5:4 | C6:4 A5:8 -:4",
    band: &[
        (Chords(Pad), WHOLE_BAR),
        (Bass(SawBass), "1--- ---- ---- --1-"),
        (Drum(Kick), "x... .... .... ...."),
        (Drum(Clap), ".... .... x... ...."),
        (Drum(Hat), "x.o."),
    ],
    ..INTRO
};

const ENDING: Section = Section {
    mood: Mood::Ending,
    chords: "Am Am",
    melody: "C6:4 B5:4 A5:20 -:4",
    band: &[(Chords(SuperSaw), LAST_CHORD), (Bass(SawBass), LAST_BASS), (Drum(Kick), LAST_HIT)],
    ..CHORUS
};
