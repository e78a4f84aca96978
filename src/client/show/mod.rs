//! A play as it is seen and heard. Playing, watching and previewing all put on the same show.

mod key_sounds;
mod media;
mod own_sounds;
#[cfg(not(web))]
mod reload;
mod sounds;
mod soundtrack;
#[cfg(test)]
mod tests;
mod voices;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use media::Media;
pub(crate) use own_sounds::OwnSounds;
#[cfg(not(web))]
pub(crate) use reload::Parts;
pub(crate) use soundtrack::Soundtrack;

use super::arcade::ArcadeDisplay;
use super::audio::Music;
use super::backdrop::{Backdrop, Footage};
use super::context::Context;
use super::gfx::Gfx;
use super::stage::{Addon, Hooks, Look, Stage, prepare_hint};
use crate::base::console;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::input::Action;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::formats::convert;
use crate::formats::original::Original;
use crate::formats::osu::storyboard::playing::Hint;
use crate::session::clock::Rate;
use crate::session::play::{self, Playback};
use crate::session::settings::Settings;
use crate::session::view::{Pace, Velocities, automatic_approach};
use crate::store::content::Environment;
use crate::store::scores;
use key_sounds::KeySounds;
use sounds::Cursor;
use voices::Voices;

pub(crate) struct Show {
    song: Music,
    original: Arc<dyn Original>,
    stage: Stage,
    arcade: ArcadeDisplay,
    backdrop: Backdrop,
    hints: Vec<Hint>,
    /// The one that is due, with the names of the keys filled in.
    hint: Option<String>,
    dim: f32,
    /// The rate at which the song is meant to play, which the scroll makes up for.
    pub rate: Rate,
    /// What suits the whole chart.
    automatic_approach: Span,
    velocities: Velocities,
    voices: Voices,
    pub key_sounds: KeySounds,
    cursor: Cursor,
}

impl Show {
    /// Rasterises all that the play can show, and tells the player what could not be loaded.
    pub fn new(context: &mut Context, media: Media, whole_chart: &Chart, referee: &Referee) -> Self {
        let Media { song, notice, original, footage, own_sounds } = media;
        notice.iter().chain(&own_sounds.problem).for_each(|problem| context.report(problem));
        footage.skipped.iter().for_each(|problem| context.toasts.problem(problem));
        let (backdrop, hints) = backdrop_for(context, footage);
        let (stage, arcade) = stage_for(context, referee);
        Self {
            song,
            rate: context.rate_of(referee.rules(), whole_chart),
            automatic_approach: automatic_approach(whole_chart),
            velocities: Velocities::of(whole_chart, &*original),
            original,
            stage,
            arcade,
            backdrop,
            hints,
            hint: None,
            dim: 0.0,
            voices: Voices { own: own_sounds, has_pillow: referee.rules().modifiers().plays_itself() },
            key_sounds: KeySounds::default(),
            cursor: Cursor::default(),
        }
    }

    /// For another play of the same song: a retry, a stretch to practise, or a changed chart.
    pub fn restage(&mut self, context: &mut Context, referee: &Referee) {
        (self.stage, self.arcade) = stage_for(context, referee);
        self.voices.has_pillow = referee.rules().modifiers().plays_itself();
        self.cursor = Cursor::default();
    }

    /// It holds until the next restaging.
    pub fn mark_as_race(&mut self) {
        self.arcade.is_race = true;
    }

    /// For a chart that has been changed. The approach time stays, so that a save does not move what it left alone.
    pub fn follow_velocities(&mut self, chart: &Chart) {
        self.velocities = Velocities::of(chart, &*self.original);
    }

    /// When the map's lead-in or its storyboard begins.
    pub fn intro(&self, chart: &Chart) -> Option<SongTime> {
        let lead_in = self.original.lead_in().map(|lead_in| chart.start() - lead_in);
        lead_in.into_iter().chain(self.backdrop.extent().map(|[first, _]| first)).min()
    }

    /// When its storyboard ends.
    pub fn outro(&self) -> Option<SongTime> {
        self.backdrop.extent().map(|[_, last]| last)
    }

    /// The places in a recording from which and up to which it is shown. It leaves the playback at its end.
    pub fn places_of(&self, replay: &Replay, playback: &mut Playback) -> Range<SongTime> {
        playback.follow(SongTime::DUSK);
        let last = playback.referee().standing().failed_at.unwrap_or_else(|| playback.referee().end());
        let start = if replay.circumstances.practice {
            replay.chart.start() - play::LEAD_IN
        } else {
            play::start_of(&replay.chart, self.intro(&replay.chart))
        };
        let has_outro = !(replay.circumstances.practice || replay.result().failed);
        let tail = play::end_of(last, self.outro().filter(|_| has_outro)) - last;
        start..playback.position_of(last).max(start) + tail
    }

    /// In real time.
    pub fn approach(&self, settings: &Settings) -> Span {
        if settings.play.auto_scroll { self.automatic_approach } else { settings.play.approach }
    }

    /// Makes this the song that plays, with its map's offset, paused at `time`.
    pub fn load_song(&mut self, context: &mut Context, chart: &Chart, time: SongTime) {
        context.map_offset = context.offset_of(&scores::map_key(chart));
        context.audio.load(self.song.clone());
        context.apply_audio_settings();
        context.audio.seek(time);
    }

    /// Takes a recording to where the running song is, and makes its sounds. A rewind takes the song along.
    pub fn play_recording(
        &mut self,
        context: &mut Context,
        playback: &mut Playback,
        soundtrack: &Soundtrack,
    ) {
        if playback.advance_to(context.audio.now()) {
            context.audio.seek(playback.referee().now());
        }
        self.sound_recording(context, playback, soundtrack);
    }

    /// Takes in what has happened, ahead of [`Self::draw`]. `referee` has been advanced to about `time`.
    pub fn follow(&mut self, context: &mut Context, referee: &Referee, time: SongTime, uses_pad: bool) {
        self.backdrop.follow(&*self.original, referee);
        self.hint = self.hints.iter().find(|hint| (hint.start..hint.end).contains(&time)).map(|hint| {
            Action::ALL.into_iter().fold(hint.text.clone(), |text, action| {
                text.replace(&format!("{{{}}}", action.name()), context.key_label(action, uses_pad))
            })
        });
        self.dim = context.settings.look.background_dim.fraction();
        let velocities = Some(&self.velocities).filter(|_| context.settings.play.follow_map_speed);
        let (approach, velocities) =
            (self.approach(&context.settings), velocities.cloned().unwrap_or_default());
        self.stage.set_pace(Pace { approach, rate: self.rate, velocities });
        self.arcade.follow(context, referee, uses_pad, self.key_sounds.is_armed());
    }

    pub fn draw(&self, gfx: &mut Gfx, referee: &Referee, time: SongTime, addon: &dyn Addon) {
        let hooks =
            Hooks { backdrop: Some(&self.backdrop), dim: self.dim, hint: self.hint.as_deref(), addon };
        self.arcade.draw(&self.stage, gfx, referee, time, hooks);
    }
}

/// Also prints the footage's warnings.
fn backdrop_for(context: &mut Context, mut footage: Footage) -> (Backdrop, Vec<Hint>) {
    footage.warnings.iter().for_each(|warning| console::note(format_args!("warning: {warning}")));
    let hints = std::mem::take(&mut footage.hints);
    hints.iter().for_each(|hint| prepare_hint(&mut context.gfx, &hint.text));
    (Backdrop::new(&mut context.gfx, footage), hints)
}

fn stage_for(context: &mut Context, referee: &Referee) -> (Stage, ArcadeDisplay) {
    let look = Look {
        avatar: context.avatar_of(referee.rules()),
        environment: environment_for(context, referee.field().chart()),
        pace: Pace::even(context.settings.play.approach),
        effects: context.settings.effects,
    };
    let mut stage = Stage::new(&mut context.gfx, referee, look);
    let arcade = ArcadeDisplay::install(&mut context.gfx, &context.content, &mut stage, referee);
    (stage, arcade)
}

/// The command line's, else the one of the settings, else the chart's.
pub(crate) fn environment_for(context: &Context, chart: &Chart) -> Arc<Environment> {
    let look = &context.settings.look;
    let name =
        look.environment().or(convert::environment_of(chart, look.bpm_thresholds())).unwrap_or_default();
    context.overrides.environment.clone().unwrap_or_else(|| context.content.environment_or_default(name))
}
