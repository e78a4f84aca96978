//! Records what the sound server plays, and when.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub const SAMPLE_RATE: u32 = 48_000;
const FRAME_BYTES: usize = 8;
/// The promptest arrival within this many frames either side dates a frame.
const DATING_FRAMES: usize = SAMPLE_RATE as usize / 2;

/// For each read, the frames that had come by then, and its instant.
type Arrivals = Vec<(usize, Instant)>;

pub struct Recorder {
    parec: Child,
    reader: JoinHandle<(Vec<u8>, Arrivals)>,
}

impl Recorder {
    pub fn start() -> Self {
        let mut command = Command::new("parec");
        command.args(["-d", "null.monitor", "--format=float32le", "--channels=2", "--latency-msec=2"]);
        command.arg(format!("--rate={SAMPLE_RATE}")).stdout(Stdio::piped());
        let mut parec = command.spawn().expect("parec, of pulseaudio-utils, is installed");
        let mut pipe = parec.stdout.take().unwrap();
        let reader = thread::spawn(move || {
            let (mut bytes, mut arrivals, mut chunk) = (Vec::new(), Vec::new(), [0; 1 << 16]);
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                arrivals.push(((bytes.len() + count) / FRAME_BYTES, Instant::now()));
                bytes.extend_from_slice(&chunk[..count]);
            }
            (bytes, arrivals)
        });
        thread::sleep(Duration::from_millis(500));
        Self { parec, reader }
    }

    pub fn finish(mut self) -> Recording {
        self.parec.kill().and_then(|()| self.parec.wait()).unwrap();
        let (bytes, arrivals) = self.reader.join().unwrap();
        let samples = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        Recording { channels: [0, 1].map(|ear| samples.clone().skip(ear).step_by(2).collect()), arrivals }
    }
}

pub struct Recording {
    pub channels: [Vec<f32>; 2],
    arrivals: Arrivals,
}

impl Recording {
    /// When the server played the recording's second `secs`.
    ///
    /// The server renders a block at the instant at which its first frame is due, and sends it on at once. A
    /// read can only be later than that, so the promptest one nearby is taken.
    pub fn instant_of(&self, secs: f64) -> Instant {
        let frame = (secs * f64::from(SAMPLE_RATE)) as usize;
        let [from, to] = [frame.saturating_sub(DATING_FRAMES), frame + DATING_FRAMES]
            .map(|edge| self.arrivals.partition_point(|&(frames, _)| frames < edge));
        let dates = self.arrivals[from..to].windows(2).map(|pair| {
            let block_start = Duration::from_secs_f64(pair[0].0 as f64 / f64::from(SAMPLE_RATE));
            pair[1].1 + Duration::from_secs_f64(secs) - block_start
        });
        dates.min().expect("the recording has no hole")
    }
}
