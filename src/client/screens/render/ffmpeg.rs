//! Hands pictures and sound to ffmpeg, which makes the video's file.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use crate::base::background;
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::client::audio::Mixdown;

const EXTENSIONS: [&str; 4] = ["mp4", "mov", "mkv", "webm"];
/// Players take a video of this size to be in the colours of HD, whatever it says.
const COLOURS: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709";

/// What to make.
#[derive(Clone)]
pub(crate) struct Video {
    pub file: PathBuf,
    pub size: (u32, u32),
    pub fps: u32,
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]).stdin(Stdio::null()).stdout(Stdio::null());
    command
}

fn cannot_start(error: &io::Error) -> Problem {
    let how = if cfg!(windows) {
        "`winget install ffmpeg`"
    } else if cfg!(target_os = "macos") {
        "`brew install ffmpeg`"
    } else {
        "`sudo apt install ffmpeg`, or your system's like of it"
    };
    let why = if error.kind() == io::ErrorKind::NotFound {
        "it is not on the PATH".into()
    } else {
        error.to_string()
    };
    Problem::new(
        format!("a video takes the program ffmpeg, which cannot be started: {why}"),
        format!("install it with {how}, or from https://ffmpeg.org/download.html, and open a new terminal"),
    )
}

/// So that ffmpeg takes no name for an option or an address.
fn as_file(path: &Path) -> OsString {
    [OsString::from("file:"), path.into()].into_iter().collect()
}

impl Video {
    /// All that can be known before the work.
    pub fn check(&self) -> Result<(), Problem> {
        if !has_extension(&self.file, &EXTENSIONS) {
            let fix = "end the name in .mp4, .mov, .mkv or .webm";
            return Err(Problem::new("its extension names no format of a video", fix).in_file(&self.file));
        } else if self.size.0 % 2 + self.size.1 % 2 > 0 {
            return Err(Problem::new("a video's width and height are even", "give --size as in 1280x720"));
        }
        ffmpeg().arg("-version").output().map(drop).map_err(|error| cannot_start(&error))
    }

    /// The file is made under this name, so that a failure leaves an earlier video as it is.
    fn draft(&self) -> PathBuf {
        self.file.with_extension("rendering").with_added_extension(self.file.extension().unwrap_or_default())
    }
}

pub(super) struct Encoder {
    video: Video,
    process: Child,
    complaints: Receiver<String>,
}

impl Encoder {
    /// `sound` is a file of a [`Mixdown`]'s bytes.
    pub fn start(video: &Video, sound: &Path) -> Result<Self, Problem> {
        let (Video { size: (width, height), fps, .. }, rate) = (video, Mixdown::SAMPLE_RATE);
        let inputs = format!(
            "-y -f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {fps} -i pipe:0 \
             -f s16le -ar {rate} -ac 2 -i"
        );
        let quality = match () {
            () if has_extension(&video.file, &["webm"]) => "-crf 30 -b:v 0 -cpu-used 5 -row-mt 1",
            () if has_extension(&video.file, &["mkv"]) => "-crf 20 -preset veryfast",
            () => "-crf 20 -preset veryfast -movflags +faststart",
        };
        let mut command = ffmpeg();
        command.args(inputs.split(' ')).arg(as_file(sound)).args(COLOURS.split(' ')).args(quality.split(' '));
        command
            .args(["-b:a", "192k"])
            .arg(as_file(&video.draft()))
            .stdin(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = command.spawn().map_err(|error| cannot_start(&error))?;
        let (mut stderr, (tell, complaints)) = (process.stderr.take().expect("it is piped"), mpsc::channel());
        background::spawn("ffmpeg", move || {
            let mut bytes = Vec::new();
            let _ = (stderr.read_to_end(&mut bytes), tell.send(String::from_utf8_lossy(&bytes).into_owned()));
        });
        Ok(Self { video: video.clone(), process, complaints })
    }

    pub fn add(&mut self, rgba: &[u8]) -> Result<(), Problem> {
        let written = self.process.stdin.as_mut().map(|pipe| pipe.write_all(rgba));
        if let Some(Ok(())) = written { Ok(()) } else { Err(self.failure()) }
    }

    pub fn finish(&mut self) -> Result<(), Problem> {
        if !self.process.wait().is_ok_and(|status| status.success()) {
            return Err(self.failure());
        }
        let file = &self.video.file;
        std::fs::rename(self.video.draft(), file).map_err(|error| Problem::writing(file, &error))
    }

    fn failure(&mut self) -> Problem {
        let _ = self.process.wait();
        let complaints = self.complaints.recv().unwrap_or_default();
        let cause =
            format!("ffmpeg has failed: {}", complaints.lines().take(3).collect::<Vec<_>>().join("; "));
        Problem::new(cause, "check the folder and the free space, or try a .webm").in_file(&self.video.file)
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait(), std::fs::remove_file(self.video.draft()));
    }
}
