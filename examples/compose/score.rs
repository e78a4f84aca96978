//! What a song is made of, and how that becomes a list of notes.

use crate::drums::Drum;
use crate::instruments::Instrument;
use crate::notation::{self, BAR, BEAT, Chord, OCTAVE, Written};
use crate::osu::Map;

pub struct Song {
    pub folder: &'static str,
    pub title: &'static str,
    pub tags: &'static str,
    pub bpm: f64,
    pub reverb_seconds: f32,
    pub sections: &'static [Section],
    pub maps: fn(&Song, &[Note]) -> Vec<Map>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Calm,
    Verse,
    /// Ends in a drum roll and a riser.
    Build,
    /// The kiai.
    Chorus,
    /// A break in the maps.
    Rest,
    Ending,
}

#[derive(Clone, Copy)]
pub struct Section {
    pub mood: Mood,
    /// One chord a bar, which also sets the length.
    pub chords: &'static str,
    pub melody: &'static str,
    pub lead: Instrument,
    /// Semitones above what is written.
    pub transpose: i32,
    /// Each track with its pattern: `x` or a soft `o` for drums and chords, digits for the rest.
    pub band: &'static [(Track, &'static str)],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Track {
    Melody(Instrument),
    /// Doubles the melody, so many octaves away, and needs no pattern.
    Octave(Instrument, i32),
    Chords(Instrument),
    Arpeggio(Instrument),
    Bass(Instrument),
    Drum(Drum),
}

#[derive(Clone, Copy)]
pub struct Note {
    pub track: Track,
    pub step: u32,
    pub length: u32,
    pub pitch: i32,
    /// From 0 to 1.
    pub force: f32,
}

impl Song {
    pub fn seconds(&self, steps: u32) -> f64 {
        f64::from(steps) * 60.0 / self.bpm / f64::from(BEAT)
    }

    pub fn steps(&self) -> u32 {
        self.sections.iter().map(Section::steps).sum()
    }

    /// Each section with its first step.
    pub fn timeline(&self) -> impl Iterator<Item = (u32, &Section)> {
        self.sections.iter().scan(0, |next, section| {
            let start = std::mem::replace(next, *next + section.steps());
            Some((start, section))
        })
    }

    /// Every note, in order of time.
    pub fn score(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for (start, section) in self.timeline() {
            notes.extend(section.notes().into_iter().map(|note| Note {
                step: start + note.step,
                force: note.force * section.mood.force(),
                ..note
            }));
        }
        notes.sort_by_key(|note| note.step);
        notes
    }
}

impl Mood {
    pub fn force(self) -> f32 {
        match self {
            Self::Calm | Self::Rest => 0.7,
            Self::Verse | Self::Build => 0.82,
            Self::Chorus | Self::Ending => 1.0,
        }
    }
}

impl Section {
    pub fn steps(&self) -> u32 {
        self.chords.split_whitespace().count() as u32 * BAR
    }

    fn notes(&self) -> Vec<Note> {
        let mut notes = self.tune(Track::Melody(self.lead), 0);
        for &(track, pattern) in self.band {
            notes.extend(match track {
                Track::Octave(_, octaves) => self.tune(track, octaves),
                _ => self.accompaniment(track, pattern),
            });
        }
        let cymbals = match self.mood {
            Mood::Chorus => 4 * BAR,
            Mood::Verse | Mood::Build | Mood::Rest | Mood::Ending => 8 * BAR,
            Mood::Calm => return notes,
        };
        notes.extend((0..self.steps()).step_by(cymbals as usize).map(|step| hit(Drum::Crash, step, 1, 1.0)));
        if self.mood == Mood::Build {
            self.wind_up(&mut notes);
        }
        notes
    }

    fn tune(&self, track: Track, octaves: i32) -> Vec<Note> {
        let note = |Written { step, length, value }| {
            assert!(step + length <= self.steps(), "`{}` outlasts its chords", self.melody);
            let force = if step.is_multiple_of(BEAT) || length > 2 { 1.0 } else { 0.88 };
            Note { track, step, length, pitch: value + self.transpose + OCTAVE * octaves, force }
        };
        notation::melody(self.melody).into_iter().map(note).collect()
    }

    fn accompaniment(&self, track: Track, pattern: &str) -> Vec<Note> {
        let chords: Vec<_> =
            self.chords.split_whitespace().map(|name| Chord::parse(name, self.transpose)).collect();
        let mut notes = Vec::new();
        for Written { step, length, value } in notation::pattern(pattern, self.steps()) {
            let chord = &chords[(step / BAR) as usize];
            let pitches = match track {
                Track::Chords(_) => chord.voicing(),
                Track::Arpeggio(_) => vec![chord.rung(value)],
                Track::Bass(_) => vec![chord.bass(value)],
                _ => vec![0],
            };
            let force = if value == 'o' { 0.45 } else { 1.0 };
            notes.extend(pitches.into_iter().map(|pitch| Note { track, step, length, pitch, force }));
        }
        notes
    }

    /// A roll that doubles in speed, then a beat in which the band holds its breath.
    fn wind_up(&self, notes: &mut Vec<Note>) {
        let (roll, hush) = (self.steps() - 2 * BAR, self.steps() - BEAT);
        notes.retain(|note| match note.track {
            Track::Drum(Drum::Snare | Drum::Clap) => note.step < roll,
            Track::Melody(_) | Track::Octave(..) => true,
            _ => note.step < hush,
        });
        for step in (roll..roll + BAR).step_by(2).chain(roll + BAR..=hush) {
            notes.push(hit(Drum::Snare, step, 1, 0.35 + 0.6 * (step - roll) as f32 / (hush - roll) as f32));
        }
        notes.push(hit(Drum::Riser, self.steps() - 4 * BAR, 4 * BAR, 1.0));
    }
}

fn hit(drum: Drum, step: u32, length: u32, force: f32) -> Note {
    Note { track: Track::Drum(drum), step, length, pitch: 0, force }
}
