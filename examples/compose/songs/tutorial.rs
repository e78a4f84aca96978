//! A gentle tune in C major, and the crafted map that teaches each object on it.

use crate::drums::Drum::*;
use crate::instruments::Instrument::*;
use crate::notation::{BAR, BEAT};
use crate::osu::{CLAP, FINISH, Map, Object, Shape, WHISTLE};
use crate::score::Track::*;
use crate::score::{Mood, Note, Section, Song};

use super::*;

pub const SONG: Song = Song {
    folder: "tutorial",
    title: "First Steps",
    tags: "crafted tutorial",
    bpm: 112.0,
    reverb_seconds: 1.8,
    sections: &[INTRO, CALL, ANSWER, STROLL, LONG_NOTES, CALL, STROLL, ANSWER, BUILD, CHORUS, ENDING],
    maps: |song, score| vec![map(song, score)],
};

/// For each section, its hint and one mark for each note of its melody (see [`object`]).
const LESSONS: [(&str, &str); 11] = [
    ("Hit each enemy as it reaches the ring in its lane.", ""),
    ("Pink enemies come along the ground: press {ground}.", "... g.g ggg g"),
    ("Blue enemies fly: press {air} to jump and strike.", "... a.a gag a"),
    ("Big ones fall to one hit too. For a pair of orbs, press both lanes at once.", "... GmA gao o.o"),
    ("Note sheets: press at the head and hold to the end.", ". _ ^ _^"),
    ("Never hit a saw blade. Jump over it with {air}; stay down under a high one.", "... s.s g.S s"),
    ("Hammers are enemies: hit them. Ghosts fade away, and cost nothing if you miss.", "... h.H hgw W.w"),
    ("Be in the lane of a note or a heart to pick it up. Hearts heal.", "... nnn NNN +"),
    ("A mini boss! Mash both lanes until it bursts.", "... gag *"),
    ("The boss! Strike its bullets back, then its last attack.", "g.ga gag a.ag aga g.ga gaa agag gag"),
    ("That is all there is to it. Now pick a song!", "..."),
];

const FEVER_HINT: &str = "Hits fill the fever bar. In fever, every hit scores more.";

fn map(song: &Song, score: &[Note]) -> Map {
    let (mut objects, mut hints) = (Vec::new(), Vec::new());
    for ((start, section), (hint, marks)) in song.timeline().zip(LESSONS) {
        let end = start + section.steps();
        let melody: Vec<_> = score
            .iter()
            .filter(|note| matches!(note.track, Melody(_)) && (start..end).contains(&note.step))
            .collect();
        let marks = marks.replace(' ', "");
        assert_eq!(marks.len(), melody.len(), "`{hint}` needs one mark for each note");
        let placed = melody.into_iter().zip(marks.chars()).filter_map(|(note, mark)| object(note, mark));
        objects.extend(placed.enumerate().map(|(index, object)| Object { new_combo: index == 0, ..object }));
        if section.mood == Mood::Chorus {
            hints
                .extend([(start, start + 3 * BAR, hint), (start + 3 * BAR + 1, start + 6 * BAR, FEVER_HINT)]);
        } else {
            hints.push((start + 1, end - 1, hint));
        }
    }
    Map { version: "Tutorial", overall_difficulty: 1, objects, hints }
}

/// Places an object in the layout of crafted maps. Capitals are in the air, except the large `G`.
fn object(note: &Note, mark: char) -> Option<Object> {
    let (minions, hazards, hammers) = (80, 256, 430);
    let (air, both, ground) = (80, 192, 304);
    let (x, y, sound) = match mark {
        '.' => return None,
        'g' | '_' | '*' => (minions, ground, 0),
        'a' | '^' => (minions, air, 0),
        'm' => (minions, ground, WHISTLE),
        'G' => (minions, ground, CLAP),
        'A' => (minions, air, CLAP),
        'o' => (minions, both, 0),
        's' => (hazards, ground, 0),
        'S' => (hazards, air, 0),
        'n' => (hazards, ground, WHISTLE),
        'N' => (hazards, air, WHISTLE),
        '+' => (hazards, ground, FINISH),
        'h' => (hammers, ground, 0),
        'H' => (hammers, air, 0),
        'w' => (hammers, ground, WHISTLE),
        'W' => (hammers, air, WHISTLE),
        _ => panic!("`{mark}` is no object"),
    };
    let shape = match mark {
        '_' | '^' => Shape::Slider { steps: note.length - BEAT, spans: 1 },
        '*' => Shape::Spinner { steps: note.length },
        _ => Shape::Circle,
    };
    Some(Object { step: note.step, x, y, shape, sound, new_combo: false })
}

const INTRO: Section = Section {
    mood: Mood::Calm,
    chords: "Fmaj7 G",
    melody: "",
    lead: Marimba,
    transpose: 0,
    band: &[(Chords(ElectricPiano), "x--- --x- ---- ----"), (Drum(Shaker), "x.o.")],
};

const CALL: Section = Section {
    chords: "C Am7 Fmaj7 G",
    melody: "E5:4 G5:4 C6:8 | A5:4 G5:4 E5:8 | F5:4 A5:4 C6:8 | B5:16",
    band: &[
        (Chords(ElectricPiano), "x--- --x- ---- ----"),
        (Bass(RoundBass), "1--- --1- 5--- ----"),
        (Drum(Kick), "x... .... x... ...."),
        (Drum(Rim), BACKBEAT),
        (Drum(Shaker), "x.o."),
    ],
    ..INTRO
};

const ANSWER: Section = Section {
    chords: "C Am7 G C",
    melody: "E5:4 G5:4 C6:8 | E6:4 D6:4 C6:8 | G5:4 D6:4 B5:8 | C6:16",
    ..CALL
};

const STROLL: Section = Section {
    chords: "Fmaj7 Em7 Dm7 G",
    melody: "A5:4 G5:4 F5:8 | G5:4 E5:4 B5:8 | F5:4 A5:4 D6:8 | B5:4 A5:4 G5:8",
    lead: Bell,
    ..CALL
};

const LONG_NOTES: Section =
    Section { chords: "Am7 Em7 Fmaj7 G", melody: "E5:16 | G5:16 | A5:16 | G5:8 B5:8", lead: Flute, ..CALL };

const BUILD: Section = Section {
    mood: Mood::Build,
    chords: "Dm7 Fmaj7 Gsus G",
    melody: "D5:4 F5:4 A5:8 | F5:4 A5:4 C6:8 | D6:20 -:12",
    ..LONG_NOTES
};

const CHORUS: Section = Section {
    mood: Mood::Chorus,
    chords: "C G Am7 Fmaj7 C Am7 G C",
    melody: "E5:6 F5:2 G5:4 C6:4 | B5:4 D6:4 G5:8 | C6:6 B5:2 C6:4 E5:4 | A5:4 F5:4 C6:8 |
             E5:6 F5:2 G5:4 C6:4 | A5:4 C6:4 E6:8 | D6:4 G5:4 D6:4 B5:4 | C6:4 G5:4 C6:8",
    band: &[
        (Octave(Marimba, 0), ""),
        (Chords(Pad), WHOLE_BAR),
        (Arpeggio(Pluck), "0.2. 3.2."),
        (Bass(RoundBass), "1--- --1- 1--- 5---"),
        (Drum(Kick), EVERY_BEAT),
        (Drum(Clap), BACKBEAT),
        (Drum(Shaker), "ooxo"),
    ],
    ..LONG_NOTES
};

const ENDING: Section = Section {
    mood: Mood::Ending,
    chords: "Cmaj7 Cmaj7",
    melody: "E5:4 G5:4 C6:16 -:8",
    band: &[(Chords(ElectricPiano), LAST_CHORD), (Bass(RoundBass), LAST_BASS), (Drum(Kick), LAST_HIT)],
    ..STROLL
};
