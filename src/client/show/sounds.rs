//! Plays a show's sounds: at once for live keys, and ahead of time for a recording.

use super::{Show, Soundtrack};
use crate::base::time::{SongTime, Span};
use crate::client::arcade::ArcadeSounds;
use crate::client::audio::{Sound, SoundEffects};
use crate::client::context::Context;
use crate::engine::referee::Referee;
use crate::session::play::Playback;

/// More than the device's latency and any audio offset, so that a scheduled sound lands exactly.
const AHEAD: Span = Span::from_ms(900);

/// What is older has been skipped, and is not heard.
const LONGEST_FRAME: Span = Span::from_ms(250);

/// How far the sounds have been played or scheduled.
#[derive(Default)]
pub(super) struct Cursor {
    /// Up to which time, as of which cue of the audio. A new cue drops all that was scheduled.
    scheduled: Option<(u64, SongTime)>,
    events_heard: usize,
    arcade: ArcadeSounds,
}

impl Show {
    /// For each frame of a running live play, once the referee has been advanced to the devices' poll.
    pub fn sound_live(&mut self, context: &mut Context, referee: &Referee, rate: f64) {
        if referee.standing().failed_at.is_none() {
            self.key_sounds.arm(&self.voices, referee, context.devices.polled_at(), rate);
        } else {
            self.key_sounds.disarm();
        }
        self.sound_news(context, referee);
    }

    /// For each frame of someone else's live play. What it has just caught up on is not heard.
    pub fn sound_watched(&mut self, context: &mut Context, referee: &Referee) {
        let (events, effects) = (referee.events(), context.audio.effects());
        let missed = events.partition_point(|event| context.audio.now() - event.time > LONGEST_FRAME);
        self.cursor.events_heard = self.cursor.events_heard.max(missed);
        let strikes = (self.cursor.events_heard..events.len())
            .map(|index| self.voices.of_strike(referee.field().chart(), events, index));
        strikes.flatten().for_each(|(sample, gain)| effects.play(sample, gain));
        if context.audio.now() - referee.now() <= LONGEST_FRAME {
            self.sound_news(context, referee);
        }
    }

    fn sound_news(&mut self, context: &mut Context, referee: &Referee) {
        let (events, effects) = (referee.events(), context.audio.effects());
        let outcomes = (self.cursor.events_heard..events.len())
            .map(|index| self.voices.of_outcome(referee.field().chart(), events, index));
        outcomes.flatten().for_each(|(sample, gain)| effects.play(sample, gain));
        self.cursor.events_heard = events.len();
        let of_arcade = self.cursor.arcade.due(referee).into_iter();
        of_arcade
            .filter(|&(time, ..)| referee.now() - time <= LONGEST_FRAME)
            .for_each(|(_, sound, gain)| effects.play(sound, gain));
        self.schedule((&effects, context.audio.cue_count()), referee);
    }

    /// For each frame of a running recording.
    pub fn sound_recording(&mut self, context: &mut Context, playback: &Playback, soundtrack: &Soundtrack) {
        self.schedule_recording((&context.audio.effects(), context.audio.cue_count()), playback, soundtrack);
    }

    /// `stage` is where the sounds go, with its count of cues.
    pub fn schedule_recording(
        &mut self,
        stage: (&SoundEffects, u64),
        playback: &Playback,
        soundtrack: &Soundtrack,
    ) {
        let (from, until) = self.schedule(stage, playback.referee());
        soundtrack.schedule(stage.0, playback, from..until);
    }

    pub fn soundtrack(&self, playback: &mut Playback) -> Soundtrack {
        Soundtrack::of(playback, &self.voices)
    }

    /// Schedules the sounds that need no press, and gives the times that are newly covered.
    fn schedule(&mut self, (effects, cue): (&SoundEffects, u64), referee: &Referee) -> (SongTime, SongTime) {
        let covered = self.cursor.scheduled.filter(|&(then, _)| then == cue).map(|(_, until)| until);
        let from = covered.unwrap_or(referee.now());
        let until = from.max(referee.now() + AHEAD);
        self.cursor.scheduled = Some((cue, until));
        // A sample can be a whole song, and must go on after a pause or a seek.
        let since = covered.unwrap_or(SongTime::DAWN);
        self.backdrop
            .samples(since, until)
            .for_each(|(sample, gain, time)| effects.play_at(sample, gain, time));
        if referee.standing().failed_at.is_none() {
            self.voices.schedule_unstruck(effects, referee.field().chart(), since..until);
        }
        let entrances = referee.field().chart().bosses.iter().map(|boss| boss.enter);
        entrances
            .filter(|enter| (from..until).contains(enter))
            .for_each(|enter| effects.play_at(Sound::BossWarning, 1.0, enter));
        (from, until)
    }
}
