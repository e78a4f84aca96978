//! Damaged files: the reader never panics, and whatever it accepts gives a sound chart.

use std::time::{Duration, Instant};

use proptest::prelude::{any, prop};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::properties::assert_sound;
use super::*;
use crate::base::text::decode_text;
use crate::formats::osu::beatmap::samples::on_disk;
use crate::testing::check;

/// What is spliced in, separated by spaces.
const TOKENS: &str = "0 -0 -1 1 2 8 12 128 9000 131072 2147483647 -2147483647 1e-300 1e300 NaN inf 0.5 , ; : | \
    // \" \n \r \t \u{feff} B| P| C| L| |0:0 \n[HitObjects]\n \n[TimingPoints]\n \n[General]\nMode:3\n v4 v128";
/// Longer maps lend only their start and their end, so that each try is quick.
const SEED_LINES: usize = 45;

fn seeds() -> Vec<Vec<u8>> {
    let shorten = |(_, bytes): (_, Vec<u8>)| {
        let lines: Vec<_> =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.len() < 400).collect();
        let after = |heading: &[u8]| {
            lines
                .iter()
                .skip_while(|line| !line.starts_with(heading))
                .take(SEED_LINES)
                .copied()
                .collect::<Vec<_>>()
        };
        if lines.len() <= 3 * SEED_LINES {
            return lines.concat();
        }
        [lines[..SEED_LINES].concat(), after(b"[Timing").concat(), after(b"[HitObjects").concat()].concat()
    };
    on_disk().map(shorten).collect()
}

fn mutant(seeds: &[Vec<u8>], number: u64) -> Vec<u8> {
    let mut generator = ChaCha8Rng::seed_from_u64(number);
    let mut below = |limit: usize| generator.next_u32() as usize % limit.max(1);
    let tokens: Vec<_> = TOKENS.split(' ').map(str::as_bytes).collect();
    let mut bytes = seeds[below(seeds.len())].clone();
    for _ in 0..=below(12) {
        let start = below(bytes.len());
        let number_end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (end, new) = match below(5) {
            0 => (start + 1, vec![below(256) as u8]),
            1 => (start + below(30), Vec::new()),
            2 => (start, bytes.iter().skip(below(bytes.len())).take(below(200)).copied().collect()),
            _ => (number_end, tokens[below(tokens.len())].to_vec()),
        };
        bytes.splice(start..end.min(bytes.len()), new);
    }
    bytes
}

fn try_bytes(bytes: &[u8]) {
    assert_eq!(
        decode_text(bytes).is_empty(),
        matches!(bytes, [] | [0xef, 0xbb, 0xbf] | [0xff, 0xfe] | [0xfe, 0xff])
    );
    match Beatmap::parse(bytes) {
        Ok(map) => assert_sound(bytes, &map),
        Err(problem) => assert!(problem.cause.starts_with("this is not a beatmap"), "{problem}"),
    }
}

#[test]
fn arbitrary_bytes_are_read_or_refused() {
    let heading = prop::sample::select(vec!["", "[HitObjects]\n", "[TimingPoints]\n", "[Metadata]\nTitle:"]);
    check(300, (heading, prop::collection::vec(any::<u8>(), 0..200)), |(heading, bytes)| {
        try_bytes(&[heading.as_bytes(), &bytes].concat());
    });
}

/// `BEATLANE_FUZZ_SECONDS` keeps it going, from the mutant numbered `BEATLANE_FUZZ_START`.
/// A failure leaves its input in the temporary folder.
#[test]
fn mutated_maps_are_read_or_refused() {
    const LEAST_TRIES: u64 = 300;
    let (seeds, first) = (seeds(), setting("BEATLANE_FUZZ_START", 0));
    let deadline = Instant::now() + Duration::from_secs(setting("BEATLANE_FUZZ_SECONDS", 0));
    let mut tries = 0;
    while tries < LEAST_TRIES || Instant::now() < deadline {
        let bytes = mutant(&seeds, first + tries);
        if std::panic::catch_unwind(|| try_bytes(&bytes)).is_err() {
            let path = std::env::temp_dir().join(format!("beatlane-mutant-{}.osu", first + tries));
            std::fs::write(&path, bytes).unwrap();
            panic!("the input is in {}", path.display());
        }
        tries += 1;
    }
    println!("{tries} mutants");
}
