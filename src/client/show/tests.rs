//! Plays small mapsets through the real mixer, and listens for each of their sounds at its time.

use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::client::audio::clicks;
use crate::client::audio::tests::{Mix, fixture, tone};
use crate::engine::rules::{Modifiers, Rules};
use crate::formats::convert::{Converter, crafted};
use crate::formats::osu::beatmap::samples::source;
use crate::session::settings::Settings;
use crate::store::map::Map;
use crate::store::map_files::Location;
use crate::testing::{chart, folder_with, ms};

const STANDARD: u8 = 0;
const TAIKO: u8 = 1;
const MANIA: u8 = 3;
/// The map's own normal bank, at full volume.
const OWN_BANK: &str = "0,500,4,1,1,100,1,0";
const LOW: u32 = 700;
const MIDDLE: u32 = 1400;
const HIGH: u32 = 2100;

struct Set {
    map: Map,
    _folder: TempDir,
}

impl Set {
    /// Its song is `audio.mp3`, if that is among the files.
    fn of(text: &str, files: &[(&str, Vec<u8>)]) -> Self {
        let text = format!("{text}[General]\nAudioFilename: audio.mp3");
        let files = files.iter().map(|(name, bytes)| (*name, &bytes[..]));
        let folder = folder_with(&files.chain([("map.osu", text.as_bytes())]).collect::<Vec<_>>());
        let files = Location::Folder(folder.path().into()).open().unwrap();
        Self { map: Map::load(&files, "map.osu", Converter::NEWEST).unwrap(), _folder: folder }
    }

    fn media(&self) -> Media {
        Media::load(&self.map, &Settings::default())
    }

    fn autoplay(&self) -> Mix {
        self.autoplay_of(self.map.chart.clone())
    }

    /// Without the game's own sounds, in which any pitch can be found.
    fn autoplay_of(&self, chart: Arc<Chart>) -> Mix {
        let Media { song, own_sounds, .. } = self.media();
        let is_own = |sample: &_| own_sounds.all().iter().any(|own| own.sample.is(sample));
        let voices = Voices { own: own_sounds.clone(), has_pillow: false };
        let mut playback = Playback::autoplay(chart.clone(), Rules::new(Modifiers::default()));
        let mut soundtrack = Soundtrack::of(&mut playback, &voices);
        soundtrack.0.iter_mut().for_each(|(_, voice)| voice.retain(|(sample, _)| is_own(sample)));
        Mix::of(song, 3.2, |effects| {
            soundtrack.schedule(effects, &playback, ms(0)..ms(9000));
            voices.schedule_unstruck(effects, &chart, ms(0)..ms(9000));
        })
    }

    /// Each of the three pitches in percent, just after each of these times.
    fn heard<const N: usize>(&self, times: [usize; N]) -> [[u32; 3]; N] {
        heard(&self.autoplay(), times)
    }
}

fn heard<const N: usize>(mix: &Mix, times: [usize; N]) -> [[u32; 3]; N] {
    times.map(|time| [LOW, MIDDLE, HIGH].map(|hz| mix.percent(hz, time + 2..time + 30)))
}

fn silent_song() -> (&'static str, Vec<u8>) {
    ("audio.mp3", tone(0))
}

#[test]
fn a_song_or_a_sample_in_any_format_is_heard_at_its_time_whatever_its_name() {
    for name in ["edit-list-44100.m4a", "small-pages.opus", "lossless-44100.flac", "big-endian-6000.aiff"] {
        let text = source(MANIA, OWN_BANK, "64,0,1000,1,0,0:0:0:100:key.wav");
        let song = Set::of(&text, &[("audio.mp3", fixture(name))]).autoplay();
        assert_eq!(song.clicks(), [230, 730, 1230, 1730], "{name}");
        let sample = Set::of(&text, &[("key.wav", fixture(name))]).autoplay();
        assert_eq!(sample.clicks(), [1250, 1750, 2250, 2750], "{name}");
    }
    // MP2 has no way to state its encoder's delay of 481 frames.
    let song = Set::of(&source(0, OWN_BANK, ""), &[("audio.mp3", fixture("layer-2-32000.mp2"))]).autoplay();
    assert_eq!(song.clicks(), [245, 745, 1245, 1745]);
}

#[test]
fn a_keysound_is_tried_as_named_and_then_as_wav_mp3_and_ogg() {
    let objects = "64,0,1000,1,0,0:0:0:100:a.ogg 64,0,1500,1,0,0:0:0:100:A.wav 64,0,2000,1,0,0:0:0:100:b.1 \
                   64,0,2500,1,0,0:0:0:100:c.wav";
    let files = [("a.ogg", LOW), ("a.mp3", MIDDLE), ("b.1.wav", HIGH), ("b.wav", LOW), ("c.flac", LOW)];
    let set = Set::of(&source(MANIA, OWN_BANK, objects), &files.map(|(name, hz)| (name, tone(hz))));
    assert_eq!(
        set.heard([965, 1000, 1500, 2000, 2500]),
        [[0; 3], [100, 0, 0], [0, 100, 0], [0, 0, 100], [100, 0, 0]]
    );
    assert_eq!(set.media().own_sounds.problem, None);
}

#[test]
fn the_keysounds_of_dropped_notes_play_by_themselves() {
    let objects = "64,0,1000,1,0,0:0:0:100:a 192,0,1035,1,0,0:0:0:100:b 320,0,1070,1,0,0:0:0:100:c";
    let files = [("a.wav", tone(LOW)), ("b.wav", tone(MIDDLE)), ("c.wav", tone(HIGH)), silent_song()];
    let set = Set::of(&source(MANIA, OWN_BANK, objects), &files);
    assert!(set.map.chart.objects().iter().filter(|object| object.is_target()).count() < 3);
    let expected = [[100, 0, 0], [100, 100, 0], [100; 3], [0, 0, 100]];
    assert_eq!(set.heard([1000, 1035, 1070, 1135]), expected);
    // A modifier can thin a chart after its sounds were loaded.
    assert_eq!(heard(&set.autoplay_of(Arc::new(chart([]))), [1000, 1035, 1070, 1135]), expected);
}

#[test]
fn a_dropped_note_keeps_its_plain_sample_only_where_there_is_no_song() {
    let text = source(STANDARD, OWN_BANK, "0,0,1000,1,8");
    let files = [("normal-hitnormal.wav", tone(LOW)), ("normal-hitclap.wav", tone(HIGH)), silent_song()];
    let dropped = |files| heard(&Set::of(&text, files).autoplay_of(Arc::new(chart([]))), [1000]);
    assert_eq!([dropped(&files), dropped(&files[..2])], [[[0, 0, 100]], [[100, 0, 100]]]);
}

#[test]
fn a_chord_is_no_louder_for_being_a_double() {
    let objects = "64,0,1000,1,0,0:0:0:100:a 192,0,1000,1,0,0:0:0:50:b 448,0,1000,1,0,0:0:0:100:a";
    let set = Set::of(&source(MANIA, OWN_BANK, objects), &[("a.wav", tone(LOW)), ("b.wav", tone(MIDDLE))]);
    let double = crate::engine::chart::Lane::BOTH.map(|lane| crate::testing::minion(lane, 1000));
    assert_eq!(heard(&set.autoplay_of(Arc::new(chart(double))), [1000]), [[100, 50, 0]]);
}

#[test]
fn repeats_tails_and_the_ends_of_spinners_sound() {
    let objects = "0,0,500,2,0,L|100:0,2,100,2|0|8 0,0,2000,8,8,3000";
    let files =
        [("normal-hitnormal.wav", LOW), ("normal-hitwhistle.wav", MIDDLE), ("normal-hitclap.wav", HIGH)];
    let files = [&files.map(|(name, hz)| (name, tone(hz)))[..], &[silent_song()]].concat();
    assert_eq!(
        Set::of(&source(STANDARD, OWN_BANK, objects), &files).heard([500, 1000, 1500, 2000, 3000]),
        [[100, 100, 0], [100, 0, 0], [100, 0, 100], [0; 3], [100, 0, 100]]
    );
}

#[test]
fn taiko_has_its_own_bank_and_a_rim_is_a_clap() {
    let text = source(TAIKO, OWN_BANK, "0,0,1000,1,0 0,0,1500,1,2 0,0,2000,1,4");
    let files = [
        ("taiko-normal-hitnormal.wav", LOW),
        ("taiko-normal-hitclap.wav", MIDDLE),
        ("normal-hitfinish.wav", HIGH),
    ];
    let files = files.map(|(name, hz)| (name, tone(hz)));
    assert_eq!(Set::of(&text, &files).heard([1000, 1500, 2000]), [[100, 0, 0], [0, 100, 0], [100, 0, 0]]);
    assert_eq!(
        Set::of(&text.replace("Mode: 1", "Mode: 0"), &files).heard([1000, 2000]),
        [[0; 3], [0, 0, 100]]
    );
}

#[test]
fn mania_leaves_out_the_plain_sample_under_an_addition_unless_it_is_asked_for() {
    let text = source(MANIA, OWN_BANK, "64,0,1000,1,0 64,0,1500,1,8 64,0,2000,1,9");
    let set = Set::of(&text, &[("normal-hitnormal.wav", tone(LOW)), ("normal-hitclap.wav", tone(HIGH))]);
    assert_eq!(set.heard([1000, 1500, 2000]), [[100, 0, 0], [0, 0, 100], [100, 0, 100]]);
}

#[test]
fn no_volume_is_below_five_percent() {
    let text =
        source(STANDARD, "0,500,4,1,1,0,1,0", "0,0,1000,1,0 0,0,2000,1,0,0:0:0:2: 0,0,3000,1,0,0:0:0:40:");
    let set = Set::of(&text, &[("hitnormal.wav", tone(LOW))]);
    assert_eq!(set.heard([1000, 2000, 3000]), [[5, 0, 0], [5, 0, 0], [40, 0, 0]]);
}

#[test]
fn the_player_is_told_which_sample_cannot_sound_and_why() {
    let objects =
        "64,0,1000,1,0,0:0:0:100:gone.wav 64,0,1500,1,0 64,0,2000,1,9 64,0,2500,1,0,0:0:0:100:gone.wav";
    let set = Set::of(&source(MANIA, OWN_BANK, objects), &[("normal-hitnormal.wav", b"junk".repeat(9))]);
    let problem = set.media().own_sounds.problem.unwrap();
    assert_eq!(
        problem.cause,
        "2 hit sounds are skipped: \"gone.wav\" (missing), \"normal-hitnormal.wav\" (the audio cannot be \
         decoded: it is in no sound format that the game knows)"
    );
    assert_eq!(problem.file, Some(set.map.path()));
}

#[test]
fn a_crafted_copy_sounds_as_its_source_does_in_every_mode() {
    let names = "normal-hitnormal normal-hitclap soft-hitnormal2 soft-hitwhistle2 drum-hitfinish taiko-normal-hitnormal \
        taiko-normal-hitclap one two three";
    let files: Vec<_> = names
        .split(' ')
        .zip(1..)
        .map(|(name, place)| (format!("{name}.wav"), clicks::wav(1, 1000 * place, 0)))
        .collect();
    let files: Vec<_> = files
        .iter()
        .map(|(name, bytes)| (&**name, bytes.clone()))
        .chain([("audio.mp3", Vec::new())])
        .collect();
    let circles =
        "0,0,1000,1,8 400,300,1500,1,2,2:0:2:40: 0,0,2000,1,4,0:3:0:0: 300,0,2500,1,0,0:0:0:70:one.wav";
    let others = [
        (STANDARD, "0,0,4000,2,0,L|400:0,1,400,8|4,0:0|0:3 256,192,7000,8,8,9000"),
        (TAIKO, "0,0,3000,1,8 0,0,3500,1,0"),
        (
            MANIA,
            "64,0,4000,128,0,6000:0:0:0:0:two.wav 64,0,7000,1,0,0:0:0:0:two.wav 192,0,7000,1,0,0:0:0:0:three.wav",
        ),
    ];
    // The files are told apart by their sizes.
    let heard = |set: &Set| {
        let (own, chart) = (set.media().own_sounds, &set.map.chart);
        let struck = chart.objects().iter().filter(|it| it.is_target()).flat_map(|it| own.at(it.time));
        let all = struck.chain(own.unstruck(chart, SongTime::DAWN..SongTime::DUSK));
        all.map(|it| (it.time, it.sample.bytes(), (it.gain * 100.0) as u8))
            .collect::<std::collections::BTreeSet<_>>()
    };
    for (mode, others) in others {
        let first = Set::of(&source(mode, OWN_BANK, &format!("{circles} {others}")), &files);
        let (map, file) = (&first.map, first.map.source().unwrap());
        let find_sound = Box::new(|name: &str| map.files.sound_named(name));
        let source = crafted::Source {
            map: map.original.beatmap().unwrap(),
            file: &file,
            edits: &map.edits,
            find_sound,
        };
        let copy = Set::of(&crafted::write(&source, Converter::NEWEST), &files);
        assert_eq!(copy.map.chart.objects(), map.chart.objects());
        assert!(heard(&first).len() >= 4);
        assert_eq!(heard(&copy), heard(&first), "mode {mode}");
    }
}
