//! The three little languages that songs are written in. A slip in one is a bug in this program,
//! so it panics and quotes the text.

/// Time is counted in steps: sixteenth notes.
pub const BEAT: u32 = 4;
pub const BAR: u32 = 4 * BEAT;
pub const OCTAVE: i32 = 12;

pub struct Written<T> {
    pub step: u32,
    pub length: u32,
    pub value: T,
}

/// Splits `F#m7` or `Bb4` into its semitone above C and the rest.
fn letter(text: &str) -> (i32, &str) {
    let natural = "C D EF G A B".find(&text[..1]).unwrap_or_else(|| panic!("`{text}` is no note")) as i32;
    match text.as_bytes().get(1) {
        Some(b'#') => (natural + 1, &text[2..]),
        Some(b'b') => (natural - 1, &text[2..]),
        _ => (natural, &text[1..]),
    }
}

/// Reads `E5:3 -:1 C#5:12 | ...`: pitches or rests with their steps. Bar lines are checked.
pub fn melody(text: &str) -> Vec<Written<i32>> {
    let (mut notes, mut step) = (Vec::new(), 0u32);
    for word in text.split_whitespace() {
        let Some((name, length)) = word.split_once(':') else {
            assert!(word == "|" && step.is_multiple_of(BAR), "bar {} is uneven in `{text}`", step / BAR + 1);
            continue;
        };
        let length: u32 = length.parse().unwrap_or_else(|_| panic!("`{word}` has no length"));
        if name != "-" {
            let (semitone, octave) = letter(name);
            let octave: i32 = octave.parse().unwrap_or_else(|_| panic!("`{word}` has no octave"));
            notes.push(Written { step, length, value: semitone + OCTAVE * (octave + 1) });
        }
        step += length;
    }
    assert!(step.is_multiple_of(BAR), "the last bar is uneven in `{text}`");
    notes
}

/// Repeats a pattern, one character a step, for `steps` steps. `.` rests and `-` holds.
pub fn pattern(text: &str, steps: u32) -> Vec<Written<char>> {
    let mut hits: Vec<Written<char>> = Vec::new();
    for (step, value) in (0..steps).zip(text.chars().filter(|&mark| mark != ' ').cycle()) {
        match (value, hits.last_mut()) {
            ('.', _) => {}
            ('-', Some(held)) => held.length += 1,
            _ => hits.push(Written { step, length: 1, value }),
        }
    }
    hits
}

pub struct Chord {
    root: i32,
    intervals: &'static [i32],
}

impl Chord {
    const LOWEST_BASS: i32 = 31;
    const LOWEST_VOICE: i32 = 57;

    pub fn parse(name: &str, transpose: i32) -> Self {
        let (root, quality) = letter(name);
        let intervals: &[i32] = match quality {
            "" => &[0, 4, 7],
            "m" => &[0, 3, 7],
            "sus" => &[0, 5, 7],
            "7" => &[0, 4, 7, 10],
            "m7" => &[0, 3, 7, 10],
            "maj7" => &[0, 4, 7, 11],
            "9" => &[0, 4, 7, 10, 14],
            _ => panic!("`{name}` is no known chord"),
        };
        Self { root: root + transpose, intervals }
    }

    /// The bass note for `1`, `3`, `5`, `7` or `8` in a pattern.
    pub fn bass(&self, degree: char) -> i32 {
        let interval = "1357".find(degree).and_then(|index| self.intervals.get(index));
        fold(self.root, Self::LOWEST_BASS) + interval.unwrap_or(&OCTAVE)
    }

    /// All chords are folded into one octave, which leads the voices smoothly. Rich chords leave
    /// their root to the bass.
    pub fn voicing(&self) -> Vec<i32> {
        let upper = &self.intervals[usize::from(self.intervals.len() > 3)..];
        let mut pitches: Vec<_> =
            upper.iter().map(|tone| fold(self.root + tone, Self::LOWEST_VOICE)).collect();
        pitches.sort_unstable();
        pitches
    }

    /// The note for a digit in an arpeggio: the voicing, climbing on through the octaves.
    pub fn rung(&self, digit: char) -> i32 {
        let (voicing, index) = (self.voicing(), digit.to_digit(10).expect("arpeggios are digits") as usize);
        voicing[index % voicing.len()] + OCTAVE * (index / voicing.len()) as i32
    }
}

fn fold(pitch: i32, lowest: i32) -> i32 {
    lowest + (pitch - lowest).rem_euclid(OCTAVE)
}
