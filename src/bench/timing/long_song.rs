//! The wait and the memory for a 90-minute song, beside decoding it whole.

use std::fs::{self, File};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rodio::Decoder;

use crate::base::time::SongTime;
use crate::client::audio::{Audio, Music, Output};
use crate::store::map_files::Location;

const PIECE: &[u8] = include_bytes!("../../../tests/fixtures/audio/no-lame-field.mp3");
const PIECES: usize = 2650;
const NAME: &str = "long.mp3";

fn resident_mb() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1e3
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(NAME), PIECE.repeat(PIECES)).unwrap();
    let (files, mut audio) =
        (Location::Folder(folder.path().into()).open().unwrap(), Audio::open(Output::default()));

    let (start, memory_before) = (Instant::now(), resident_mb());
    let song = Music::load(&files, NAME).unwrap();
    let (end, from) = (song.end(), SongTime::from_ms(80 * 60_000));
    audio.load(song);
    audio.play(from);
    while audio.now() == from {
        sleep(Duration::from_millis(1));
    }
    let wait = start.elapsed();
    sleep(Duration::from_secs(3));
    let memory = resident_mb() - memory_before;
    audio.pause();

    let start = Instant::now();
    let samples = Decoder::try_from(File::open(folder.path().join(NAME)).unwrap()).unwrap().count();
    println!(
        "\nAn MP3 of {}, played from 80:00\n{:<34}{:>12}{:>12}",
        end.clock_form(),
        "",
        "wait, ms",
        "memory, MB"
    );
    println!("{:<34}{:>12}{memory:>12.0}", "Beatlane", wait.as_millis());
    println!(
        "{:<34}{:>12}{:>12}",
        "decoding it whole",
        start.elapsed().as_millis(),
        samples * size_of::<f32>() / 1_000_000
    );
}
