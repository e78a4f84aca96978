//! Makes the bundled songs, their beatmaps, a storyboard and the sound effects.
//!
//! `cargo run --release --example compose [NAME...]` writes into `beatmaps/` and `assets/sounds/` of
//! the current folder. A name is a song's folder or `sounds`; `--maps-only` leaves the audio alone.

mod drums;
mod dsp;
mod effects;
mod instruments;
mod mapping;
mod mix;
mod notation;
mod osu;
mod output;
mod score;
mod songs;
mod sounds;
mod storyboard;

use std::path::Path;
use std::process::ExitCode;

use output::Result;
use score::Song;

const SOUNDS: &str = "sounds";

fn main() -> ExitCode {
    match run(std::env::args().skip(1).collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("compose: {message}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Vec<String>) -> Result {
    let (flags, names): (Vec<_>, Vec<_>) = arguments.into_iter().partition(|word| word == "--maps-only");
    let known: Vec<_> = songs::ALL.iter().map(|song| song.folder).chain([SOUNDS]).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("nothing is called `{name}`; choose from {}", known.join(", ")));
    }
    if !Path::new("examples/compose").is_dir() {
        return Err("this is not the root of the repository; run the command from there".into());
    }
    let wanted = |name: &str| names.is_empty() || names.iter().any(|given| given == name);

    for song in songs::ALL.iter().filter(|song| wanted(song.folder)) {
        write_mapset(song, flags.is_empty())?;
    }
    if wanted(SOUNDS) {
        for (name, sound) in sounds::all() {
            output::write(&Path::new("assets/sounds").join(format!("{name}.wav")), &output::wav(&sound))?;
        }
    }
    Ok(())
}

fn write_mapset(song: &Song, with_audio: bool) -> Result {
    let folder = Path::new("beatmaps").join(song.folder);
    let score = song.score();
    for map in (song.maps)(song, &score) {
        let file = format!("{}.osu", map.version.to_lowercase());
        output::write(&folder.join(file), osu::text(song, &map).as_bytes())?;
    }
    if song.folder == storyboard::FOLDER {
        storyboard::write(song, &score, &folder)?;
    }
    if with_audio {
        output::write(&folder.join("song.ogg"), &output::ogg(&mix::render(song, &score), song.title)?)?;
    }
    Ok(())
}
