use std::fs;

use proptest::prelude::*;

use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::client::audio::tests::fixture;
use crate::client::audio::{Music, Sample, clicks};
use crate::formats::audio::*;
use crate::testing::{check, ms};

const CONSTANT_MP3: &str = "constant-44100.mp3";
const VARIABLE_MP3: &str = "variable-48000.mp3";
const OGG: &str = "small-pages-44100.ogg";
const FIXTURES: [&str; 7] = [
    CONSTANT_MP3,
    VARIABLE_MP3,
    "mono-22050.mp3",
    OGG,
    "one-page-32000.ogg",
    "ima-adpcm-11025.wav",
    "ms-adpcm-11025.wav",
];
const AAC: &str = "edit-list-44100.m4a";
const OPUS: &str = "small-pages.opus";
const FLAC: &str = "lossless-44100.flac";
const OTHER_FORMATS: [&str; 11] = [
    AAC,
    "fragments-32000.m4a",
    OPUS,
    "one-page.opus",
    "opus.webm",
    "opus.mp4",
    "vorbis.webm",
    FLAC,
    "flac-16000.oga",
    "alac-96000.m4a",
    "big-endian-6000.aiff",
];
/// Bare frames cannot state the encoder's delay, so it stays. Here it is in milliseconds.
const BARE_FRAMES: [(&str, f64); 2] =
    [("adts-44100.aac", 1024.0 / 44.1), ("layer-2-32000.mp2", 481.0 / 32.0)];
/// LAME's 576 samples and the decoder's 529, at 44.1 kHz.
const UNTRIMMED_MS: f64 = 1105.0 / 44.1;

fn open(bytes: Vec<u8>) -> Result<Recording, Problem> {
    Recording::open(AudioBytes::in_memory(bytes), 1)
}

fn read(recording: &Recording, from: i64, count: i64) -> Vec<Stereo> {
    let mut frames = vec![SILENCE; count as usize];
    let mut reader = FrameReader::new(recording, from);
    frames.chunks_mut(1000).for_each(|chunk| reader.read(chunk));
    frames
}

fn read_all(bytes: Vec<u8>) -> Vec<Stereo> {
    let recording = open(bytes).unwrap();
    read(&recording, 0, recording.frames())
}

#[track_caller]
fn assert_clicks_late_by(expected_ms: f64, bytes: Vec<u8>, what: &str) {
    let recording = open(bytes).unwrap();
    let left: Vec<_> = read(&recording, 0, recording.frames()).iter().map(|frame| frame[0]).collect();
    let found = clicks::find(&left, recording.sample_rate());
    assert_eq!(found.len(), 4, "{what}: {found:?}");
    for secs in found {
        assert!((clicks::error(secs) * 1e3 - expected_ms).abs() < 0.2, "{what}: a click at {secs}");
    }
}

fn place_of(bytes: &[u8], text: &[u8]) -> usize {
    memchr::memmem::find(bytes, text).unwrap()
}

#[test]
fn every_format_has_its_time_zero_where_the_source_had() {
    for name in FIXTURES.into_iter().chain(OTHER_FORMATS) {
        assert_clicks_late_by(0.0, fixture(name), name);
    }
    for (name, delay_ms) in BARE_FRAMES {
        assert_clicks_late_by(delay_ms, fixture(name), name);
    }
    for sample_rate in [8000, 44_100, 96_000] {
        assert_clicks_late_by(0.0, clicks::wav(2, sample_rate, 0), "WAV");
    }
}

#[test]
fn mp3_is_trimmed_only_when_the_lame_field_states_a_delay() {
    let patched = |offset: usize, patch: &[u8]| {
        let mut bytes = fixture(CONSTANT_MP3);
        let start = place_of(&bytes, b"LAME") + offset;
        bytes[start..start + patch.len()].copy_from_slice(patch);
        bytes
    };
    assert_clicks_late_by(0.0, patched(34, &[1, 2]), "a bad checksum");
    assert_clicks_late_by(0.0, patched(0, b"GOGO"), "an unknown encoder");
    assert_clicks_late_by(UNTRIMMED_MS, patched(21, &[0, 0]), "a zero delay");

    let comment = b"COMM\0\0\0\x21\0\0\0engiTunSMPB\0 00000000 00000451  ";
    let itunes = [b"ID3\x03\0\0\0\0\0\x2b", &comment[..], &fixture("no-lame-field.mp3")].concat();
    assert_clicks_late_by(UNTRIMMED_MS, itunes, "an iTunes tag");
}

#[test]
fn a_seek_gives_the_very_frames_that_playing_through_does() {
    for name in FIXTURES {
        let recording = open(fixture(name)).unwrap();
        let whole = read(&recording, -500, recording.frames() + 3000);
        assert_eq!(whole[..500], [SILENCE; 500]);
        for from in (0..recording.frames()).step_by(recording.frames() as usize / 9) {
            assert!(
                read(&recording, from, 2000) == whole[from as usize + 500..][..2000],
                "{name} from {from}"
            );
        }
    }
}

#[test]
fn a_seek_in_another_format_is_as_exact_but_for_the_noise_that_a_codec_makes_up() {
    for name in OTHER_FORMATS.into_iter().chain(BARE_FRAMES.map(|(name, _)| name)) {
        let recording = open(fixture(name)).unwrap();
        let (whole, rate) = (read_all(fixture(name)), i64::from(recording.sample_rate()));
        for from in [245, 700, 1249, 1740].map(|ms| ms * rate / 1000) {
            let sought = read(&recording, from, rate / 10);
            let pairs = sought.as_flattened().iter().zip(whole[from as usize..].as_flattened());
            let error = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
            assert!(error < 0.01, "{name} from {from}: {error}");
        }
    }
}

#[test]
fn an_edit_list_moves_time_zero_and_a_tag_in_front_does_not() {
    let mut bytes = fixture(AAC);
    let start = place_of(&bytes, b"elst") + 16;
    bytes[start..start + 4].copy_from_slice(&(1024_u32 + 441).to_be_bytes());
    assert_clicks_late_by(-10.0, bytes, "a later start");
    for name in [AAC, OPUS, FLAC] {
        assert_clicks_late_by(0.0, [b"ID3\x03\0\0\0\0\0\x04\0\0\0\0", &fixture(name)[..]].concat(), name);
    }
}

#[test]
fn high_efficiency_aac_plays_its_core() {
    let mut bytes = fixture(AAC);
    let config = place_of(&bytes, &[0x12, 0x10, 0x56, 0xe5]);
    bytes[config..config + 4].copy_from_slice(&[0x2a, 0x10, 0x88, 0]);
    assert_clicks_late_by(0.0, bytes, "the same frames, said to be the core of 88.2 kHz");
}

#[test]
fn damage_in_another_format_shifts_nothing() {
    for (name, delay_ms) in [(AAC, 0.0), (OPUS, 0.0), (FLAC, 0.0), BARE_FRAMES[1]] {
        let (mut bytes, recording) = (fixture(name), open(fixture(name)).unwrap());
        let second = i64::from(recording.sample_rate());
        let block = recording.blocks().iter().find(|block| block.end > second).unwrap();
        bytes[block.offset..][..block.size].fill(0);
        assert_clicks_late_by(delay_ms, bytes, name);
    }
}

#[test]
fn damage_becomes_silence_and_shifts_nothing() {
    type Harm = fn(&mut [u8]);
    let harms: [(&str, Harm); 4] = [
        ("a header", |bytes| bytes[0] = 0),
        ("a stated size", |bytes| bytes[2] ^= 0x30),
        ("a body", |bytes| bytes[6..60].fill(0xff)),
        ("several blocks", |bytes| bytes[..700].fill(0)),
    ];
    for name in [CONSTANT_MP3, VARIABLE_MP3, OGG] {
        let (sound, recording) = (read_all(fixture(name)), open(fixture(name)).unwrap());
        let rate = recording.sample_rate() as usize;
        let block = recording.blocks().iter().find(|block| block.end as usize > rate * 9 / 10).unwrap();
        for (what, harm) in harms {
            let mut bytes = fixture(name);
            harm(&mut bytes[block.offset..]);
            let damaged = read_all(bytes);
            assert_eq!(damaged.len(), sound.len(), "{name}, {what}");
            assert!(damaged[..rate * 7 / 10] == sound[..rate * 7 / 10], "{name}, {what}");
            assert!(damaged[rate * 16 / 10..] == sound[rate * 16 / 10..], "{name}, {what}");
            assert_eq!(damaged[block.end as usize - 100..][..100], [SILENCE; 100], "{name}, {what}");
        }
    }
}

#[test]
fn a_cut_file_plays_as_far_as_it_goes() {
    let names = [VARIABLE_MP3, OGG, OPUS, FLAC, "big-endian-6000.aiff", "fragments-32000.m4a"];
    for bytes in names.map(fixture).into_iter().chain([clicks::wav(2, 8000, 0)]) {
        let (whole, cut) = (read_all(bytes.clone()), read_all(bytes[..bytes.len() * 3 / 4 + 1].to_vec()));
        let sound = cut.len() - 1152;
        assert!(cut.len() > whole.len() / 3 && cut[..sound] == whole[..sound]);
    }
}

#[test]
fn a_file_on_the_disk_reads_like_one_in_memory() {
    let (bytes, file) = (clicks::wav(4, 44_100, 0), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, &bytes).unwrap();
    let recording = Recording::open(AudioBytes::on_disk(file.reopen().unwrap(), bytes.len()), 1).unwrap();
    assert!(read(&recording, 0, recording.frames()) == read_all(bytes));

    fs::write(&file, "saved over in mid-song").unwrap();
    assert!(read(&recording, 100_000, 44_100).iter().all(|&frame| frame == SILENCE));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let mut no_setup = fixture(OGG);
    no_setup[1000] ^= 1;
    let mut no_rate = clicks::wav(1, 8000, 0);
    no_rate[24..28].fill(0);
    for (bytes, cause) in [
        (vec![], "empty"),
        (b"osu file format v14\n".repeat(99), "no sound format"),
        (b"\0\0\0\x20ftypM4A \0\0\0\0".to_vec(), "damaged"),
        (b"\x30\x26\xb2\x75\x8e\x66\xcf\x11".to_vec(), "WMA"),
        (no_setup, "damaged"),
        (no_rate, "0 Hz"),
    ] {
        let problem = Music::open("song.mp3", bytes).err().unwrap();
        assert!(problem.cause.contains(cause), "{problem}");
        assert_eq!(problem.file.as_deref(), Some("song.mp3"));
    }
    assert!(open(clicks::wav(61, 1000, 0)).err().unwrap().cause.contains("limit of 1 minutes"));
}

#[test]
fn the_empty_files_that_mute_a_hit_sound_are_samples() {
    for bytes in [vec![], clicks::wav(0, 44_100, 0)] {
        assert_eq!(Sample::decode("hit.wav", bytes).unwrap().bytes(), 0);
    }
}

#[test]
fn a_sample_that_would_fill_the_memory_is_refused() {
    // One channel of 8 bits and of unstated length, for a little over five minutes.
    let mut bytes = clicks::wav(0, 96_000, 0);
    (bytes[22], bytes[34]) = (1, 8);
    bytes[40..44].fill(0xff);
    bytes.extend(vec![0; 301 * 96_000]);
    assert!(Sample::decode("long.wav", bytes).err().unwrap().cause.contains("96000 Hz"));
}

#[test]
fn peaks_lie_at_song_times() {
    let song = Music::open("", clicks::wav(1, 8000, 1)).unwrap();
    let peaks = song.peaks(Span::from_ms(20));
    assert_eq!((song.end(), peaks.len()), (ms(980), 49));
    assert_eq!((0..49).filter(|&step| peaks[step] > 0.5).collect::<Vec<_>>(), [11, 36]);
}

#[test]
fn no_harm_to_a_file_makes_a_panic_or_a_wild_sample() {
    let names = FIXTURES.into_iter().chain(OTHER_FORMATS).chain(BARE_FRAMES.map(|(name, _)| name));
    let files: Vec<_> = names.map(fixture).chain([clicks::wav(1, 4000, 0)]).collect();
    let place = prop_oneof![0..64_usize, 0..4000_usize, 0..20_000_usize];
    let cases = std::env::var("BEATLANE_CASES").map_or(900, |cases| cases.parse().unwrap());
    check(cases, (0..files.len(), prop::collection::vec((place, any::<u8>()), 1..12)), |(file, harms)| {
        let mut bytes = files[file].clone();
        let size = bytes.len();
        harms.into_iter().for_each(|(at, byte)| bytes[at % size] = byte);
        if let Ok(recording) = open(bytes) {
            assert!(read(&recording, 0, 8000).as_flattened().iter().all(|sample| sample.abs() < 20.0));
        }
    });
}
