//! Turns samples into files.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::dsp::{Filter, Frame, RATE, seconds};

pub type Result<T = ()> = std::result::Result<T, String>;

/// About 100 kbit/s, which keeps the whole crate under the registry's size limit.
const OGG_QUALITY: &str = "2.3";
/// Longer sound effects are stored at half the rate, to keep them small.
const FULL_RATE_SECONDS: f32 = 0.3;

pub fn write(path: &Path, bytes: &[u8]) -> Result {
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, bytes))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("{} ({} bytes)", path.display(), bytes.len());
    Ok(())
}

fn pcm(samples: &[f32]) -> Vec<u8> {
    samples.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes()).collect()
}

/// A 16-bit mono WAV file.
pub fn wav(samples: &[f32]) -> Vec<u8> {
    let (rate, data) = if seconds(samples.len()) > FULL_RATE_SECONDS {
        let mut filters = [Filter::default(); 3];
        let mut smooth = |sample| filters.iter_mut().fold(sample, |x, filter| filter.low(x, 9000.0, 0.7));
        let smoothed: Vec<f32> = samples.iter().map(|&sample| smooth(sample)).collect();
        (RATE as u32 / 2, pcm(&smoothed.into_iter().step_by(2).collect::<Vec<_>>()))
    } else {
        (RATE as u32, pcm(samples))
    };
    let size = data.len() as u32;
    let (integer_mono, block_and_bits) = ([1, 0, 1, 0], [2, 0, 16, 0]);
    let header = [
        *b"RIFF",
        (size + 36).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        16u32.to_le_bytes(),
        integer_mono,
        rate.to_le_bytes(),
        (rate * 2).to_le_bytes(),
        block_and_bits,
        *b"data",
        size.to_le_bytes(),
    ];
    [header.as_flattened(), &data].concat()
}

/// Ogg Vorbis, with a fixed stream serial so that equal audio gives equal bytes.
pub fn ogg(frames: &[Frame], title: &str) -> Result<Vec<u8>> {
    let mut command = Command::new("oggenc");
    command.args(["--quiet", "--raw", "--serial", "1", "--quality", OGG_QUALITY]);
    command.args(["--artist", "Beatlane", "--title", title, "-"]);
    filter(command, "vorbis-tools", &pcm(frames.as_flattened()))
}

/// What `command`, from the system package `package`, prints when it is fed `input`.
pub fn filter(mut command: Command, package: &str, input: &[u8]) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let failure = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => format!("`{program}` was not found; install the package {package}"),
        _ => format!("`{program}` failed: {error}"),
    };
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(failure)?;
    let mut pipe = child.stdin.take().expect("standard input is piped");
    let output = std::thread::scope(|scope| {
        let feeder = scope.spawn(move || pipe.write_all(input));
        let output = child.wait_with_output();
        feeder.join().expect("writing does not panic").and(output)
    })
    .map_err(failure)?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("`{program}`: {}", output.status)) }
}
