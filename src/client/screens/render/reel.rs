//! A recording in a video's own time, which the speed of the machine has no part in.

use crate::base::time::SongTime;
use crate::session::clock::{Rate, Segment};
use crate::session::play::Playback;

pub(super) struct Reel {
    pub playback: Playback,
    /// The song as it runs since the start or the latest rewind, and the frame at which that was.
    pub segment: Segment,
    cued_at: u64,
    pub frame: u64,
    fps: u32,
}

impl Reel {
    /// Its first frame is at the place `from` in the recording.
    pub fn new(mut playback: Playback, from: SongTime, rate: Rate, fps: u32) -> Self {
        playback.seek(from);
        let segment = Segment { from: playback.referee().now(), rate, ..Segment::default() };
        Self { playback, segment, cued_at: 0, frame: 0, fps }
    }

    pub fn time(&self) -> SongTime {
        self.segment.time_after((self.frame - self.cued_at) as f64 / f64::from(self.fps))
    }

    /// Goes to the next frame. Gives whether a rewind has begun another segment.
    pub fn turn(&mut self) -> bool {
        self.frame += 1;
        let has_rewound = self.playback.advance_to(self.time());
        if has_rewound {
            (self.segment.from, self.cued_at) = (self.playback.referee().now(), self.frame);
        }
        has_rewound
    }

    /// How many of these frames of sound the present frame lasts. No rounding adds up.
    pub fn sound_frames(&self, sample_rate: u32) -> usize {
        let start = |frame: u64| frame * u64::from(sample_rate) / u64::from(self.fps);
        (start(self.frame + 1) - start(self.frame)) as usize
    }
}
