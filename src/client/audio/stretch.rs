//! Changes a song's speed and keeps its pitch.

use timestretch::{
    Parameters, PreparedSession, ProcessStatus, RatioConstraint, SessionConfig, SessionError, SessionResult,
    StreamSession, TempoRate,
};

use crate::formats::audio::{FrameReader, Recording, SILENCE, Stereo, StereoStream};
use crate::session::clock::Segment;

/// Under a ramp, the speed is set anew after this many frames, to meet the clock a little further on.
const STEERING_FRAMES: u64 = 2048;
const AIM_SECS: f64 = 0.2;
const WORK_QUOTA: usize = 32;
/// The session only counts frames. Told this rate for both sides, it converts nothing.
const SESSION_RATE: u32 = 44_100;
/// Half the session's window: a new speed takes effect this much later than the session reckons.
const LAG_FRAMES: f64 = 2048.0;

/// The frames of a segment, at the recording's own sample rate.
pub struct Stretcher {
    session: StreamSession,
    reader: FrameReader,
    input: Vec<Stereo>,
    segment: Segment,
    sample_rate: f64,
    /// The segment's frame at which the output begins, and the recording's at which the input does.
    first_output: i64,
    first_input: i64,
    steered_at: u64,
}

impl Stretcher {
    pub fn new(recording: &Recording, segment: Segment, first_output: i64) -> SessionResult<Self> {
        let sample_rate = f64::from(recording.sample_rate());
        let first_input =
            (segment.audio_position(first_output as f64 / sample_rate) * sample_rate).round() as i64;
        let config = SessionConfig {
            source_sample_rate: SESSION_RATE,
            output_sample_rate: SESSION_RATE,
            parameters: parameters(segment.rate.at(segment.from))?,
            ..SessionConfig::default()
        };
        let (session, reader) =
            (PreparedSession::new(config)?.activate(), FrameReader::new(recording, first_input));
        Ok(Self {
            session,
            reader,
            input: Vec::new(),
            segment,
            sample_rate,
            first_output,
            first_input,
            steered_at: 0,
        })
    }

    fn fill(&mut self, mut out: &mut [Stereo]) -> SessionResult<()> {
        while !out.is_empty() {
            if self.session.output_ready() == 0 {
                self.steer()?;
                self.work()?;
            }
            let stamp = self.session.read_output(out.as_flattened_mut())?;
            self.session.acknowledge(stamp.consumed(stamp.frames)?)?;
            out = &mut out[stamp.frames..];
        }
        Ok(())
    }

    fn work(&mut self) -> SessionResult<()> {
        match self.session.advance(WORK_QUOTA).status {
            ProcessStatus::NeedSource => {
                let request = self.session.source_request().ok_or(SessionError::InvalidState)?;
                self.input.resize(request.frames, SILENCE);
                self.reader.read(&mut self.input);
                self.session.supply(request, self.input.as_flattened()).map(drop)
            }
            ProcessStatus::Fault => Err(SessionError::InvalidState),
            _ => Ok(()),
        }
    }

    /// Call it only when all output has been read, so that the session's position is that of its horizon.
    fn steer(&mut self) -> SessionResult<()> {
        let horizon = self.session.commit_horizon();
        if self.segment.rate.is_constant() || horizon < self.steered_at + STEERING_FRAMES {
            return Ok(());
        }
        self.steered_at = horizon;
        while self.session.next_applied().is_some() {}
        let secs = (self.first_output + horizon as i64) as f64 / self.sample_rate;
        let change = self.session.applied_parameters().tempo() - self.segment.rate.at(self.segment.from);
        let reached =
            (self.first_input as f64 + self.session.position() - change * LAG_FRAMES) / self.sample_rate;
        let speed = (self.segment.audio_position(secs + AIM_SECS) - reached) / AIM_SECS;
        self.session.schedule(horizon, horizon, parameters(speed)?)
    }
}

fn parameters(speed: f64) -> SessionResult<Parameters> {
    // The default constraint would drift by tens of milliseconds a minute.
    Ok(Parameters {
        constraint: RatioConstraint::PreserveDuration,
        ..Parameters::keylock(TempoRate::new(speed)?)
    })
}

impl StereoStream for Stretcher {
    fn read(&mut self, out: &mut [Stereo]) {
        if self.fill(out).is_err() {
            out.fill(SILENCE);
        }
    }
}
