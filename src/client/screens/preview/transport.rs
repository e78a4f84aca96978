//! Where the song is and who plays it: autoplay, at any rate and in a loop, or the mapper.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::survey::Survey;
use crate::base::time::{SongTime, Span};
use crate::client::context::Context;
use crate::client::devices::Event;
use crate::client::frame::Frame;
use crate::client::gfx::Gfx;
use crate::client::screens::play::judge_key;
use crate::client::show::{Media, Parts, Show, Soundtrack};
use crate::client::stage::Addon;
use crate::client::widgets::neighbour;
use crate::engine::chart::Chart;
use crate::engine::referee::Referee;
use crate::engine::rules::{Modifier, Modifiers, Rules};
use crate::session::clock::{Pitch, Rate};
use crate::session::controls::{Button, Key};
use crate::session::play::{Live, Playback, Practice};
use crate::session::preview::grid::{Step, TOLERANCE};

const SPEEDS: [f64; 7] = [0.5, 0.75, 0.9, 1.0, 1.25, 1.5, 2.0];
const LOOP_BARS: usize = 4;
const SHORTEST_LOOP: Span = Span::from_ms(200);
/// The time to get the hands on the keys, and to see the last hit land.
const TAKE_LEAD_IN: Span = Span::from_ms(1500);
const TAKE_LEAD_OUT: Span = Span::from_ms(700);

/// The mapper's own play.
struct Take {
    live: Live,
    /// Where the playhead was, and goes back to.
    home: SongTime,
    end: SongTime,
}

pub(super) struct Transport {
    show: Show,
    autoplay: Playback,
    /// Worked out when the song first runs, so that a save does not wait for it.
    soundtrack: Option<Soundtrack>,
    take: Option<Take>,
    looped: Option<Range<SongTime>>,
    /// While a spot is played: where it ends, and where the playhead goes back to.
    spot: Option<[SongTime; 2]>,
    speed: f64,
    /// Nothing while the song runs.
    paused_at: Option<SongTime>,
}

fn rules(context: &Context, modifiers: Modifiers) -> Rules {
    Practice::rules(context.rules(modifiers))
}

fn autoplay(context: &Context, chart: &Arc<Chart>) -> Playback {
    // Under that modifier the weapon is a pillow, and whoever makes an avatar wants to see their own.
    let modifiers = context.overrides.avatar.is_none().then(|| Modifiers::default().with(Modifier::Autoplay));
    Playback::autoplay(Arc::clone(chart), rules(context, modifiers.unwrap_or_default()))
}

impl Transport {
    pub fn new(context: &mut Context, media: Media, survey: &Survey, from: SongTime) -> Self {
        let autoplay = autoplay(context, survey.draft.chart());
        let show = Show::new(context, media, autoplay.referee().field().chart(), autoplay.referee());
        let paused_at = Some(from.clamp(survey.times.start, survey.times.end));
        Self { show, autoplay, soundtrack: None, take: None, looped: None, spot: None, speed: 1.0, paused_at }
    }

    pub fn start(&mut self, context: &mut Context, survey: &Survey) {
        self.load_song(context, survey.draft.chart(), self.paused_at.unwrap_or_default());
    }

    pub fn is_taken(&self) -> bool {
        self.take.is_some()
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn looped(&self) -> Option<Range<SongTime>> {
        self.looped.clone()
    }

    /// For the window's title.
    pub fn state(&self) -> String {
        match self.paused_at {
            _ if self.is_taken() => "you play".into(),
            Some(time) => time.editor_form(),
            None => "autoplay".into(),
        }
    }

    pub fn change_chart(&mut self, context: &mut Context, survey: &Survey) {
        (self.autoplay, self.soundtrack) = (autoplay(context, survey.draft.chart()), None);
        if let Some(take) = &self.take {
            return self.start_take(context, survey, take.home);
        }
        self.show.restage(context, self.autoplay.referee());
        self.show.follow_velocities(self.autoplay.referee().field().chart());
        self.drop_scheduled_sounds(context);
    }

    pub fn change_media(&mut self, context: &mut Context, parts: Parts, chart: &Chart) {
        let is_new_song = parts.song.is_some();
        let sounds_differ = self.show.replace(context, parts);
        if is_new_song {
            self.load_song(context, chart, context.audio.now());
        }
        if sounds_differ {
            self.soundtrack = None;
            self.drop_scheduled_sounds(context);
        }
    }

    /// The hit sounds of the next second are with the mixer already, and only a seek takes them back.
    fn drop_scheduled_sounds(&mut self, context: &mut Context) {
        if context.audio.is_playing() {
            context.audio.seek(context.audio.now());
        }
    }

    fn load_song(&mut self, context: &mut Context, chart: &Chart, time: SongTime) {
        let was_playing = context.audio.is_playing();
        self.show.load_song(context, chart, time);
        context.audio.set_rate(Rate::constant(self.speed, Pitch::Kept));
        if was_playing {
            context.audio.resume();
        }
    }

    pub fn seek(&mut self, context: &mut Context, survey: &Survey, time: SongTime) {
        self.spot = None;
        context.audio.seek(time.clamp(survey.times.start, survey.times.end));
    }

    /// Plays from a bar before `times` to a bar after them, and comes back. Asked again, it comes back at once.
    pub fn try_spot(&mut self, context: &mut Context, survey: &Survey, times: RangeInclusive<SongTime>) {
        if self.spot.is_some() {
            return self.leave_spot(context);
        }
        let (home, bar) = (
            SongTime::from_ms(context.audio.now().ms()),
            survey.draft.chart().timing_at(*times.start()).bar(),
        );
        let margin = bar.clamp(TAKE_LEAD_IN, TAKE_LEAD_IN * 2);
        self.seek(context, survey, *times.start() - margin);
        context.audio.resume();
        self.spot = Some([(*times.end() + margin).min(survey.times.end), home]);
    }

    fn leave_spot(&mut self, context: &mut Context) {
        if let Some([_, home]) = self.spot.take() {
            context.audio.pause();
            context.audio.seek(home);
        }
    }

    pub fn toggle(&mut self, context: &mut Context, survey: &Survey) {
        self.spot = None;
        if context.audio.is_playing() {
            context.audio.pause();
            return context.audio.seek(SongTime::from_ms(context.audio.now().ms()));
        }
        let (times, now) = (self.looped.as_ref().unwrap_or(&survey.times), context.audio.now());
        context.audio.seek(if times.contains(&now) { now } else { times.start });
        context.audio.resume();
    }

    pub fn step_speed(&mut self, context: &mut Context, step: isize) {
        if let Some(speed) = neighbour(&SPEEDS, self.speed, step) {
            self.speed = speed;
            context.audio.set_rate(Rate::constant(speed, Pitch::Kept));
        }
    }

    /// One that is too short is none.
    pub fn set_loop(&mut self, times: Option<Range<SongTime>>) {
        self.looped = times.filter(|times| times.end - times.start >= SHORTEST_LOOP);
    }

    pub fn toggle_loop(&mut self, chart: &Chart, now: SongTime) {
        let start = Step::Bar.floor(chart, now);
        self.set_loop(self.looped.is_none().then(|| start..bars_after(chart, start)));
    }

    pub fn loop_from(&mut self, survey: &Survey, now: SongTime) {
        let end = self.looped().map(|times| times.end).filter(|&end| end > now + SHORTEST_LOOP);
        self.set_loop(Some(now..end.unwrap_or_else(|| bars_after(survey.draft.chart(), now))));
    }

    pub fn loop_until(&mut self, survey: &Survey, now: SongTime) {
        let start = self.looped().map(|times| times.start).filter(|&start| start < now - SHORTEST_LOOP);
        let bars_before = || (0..LOOP_BARS).fold(now, |time, _| Step::Bar.before(survey.draft.chart(), time));
        self.set_loop(Some(start.unwrap_or_else(bars_before).max(survey.times.start)..now));
    }

    pub fn take_over(&mut self, context: &mut Context, survey: &Survey) {
        self.start_take(context, survey, SongTime::from_ms(context.audio.now().ms()));
    }

    /// Plays the loop if there is one, and else from `home` to the end.
    fn start_take(&mut self, context: &mut Context, survey: &Survey, home: SongTime) {
        self.spot = None;
        let times = self.looped().unwrap_or(home..SongTime::DUSK);
        let (from, mut practice) = (times.start - TOLERANCE, Practice::new(SongTime::DAWN));
        practice.set_until(Some(times.end - TOLERANCE));
        let live =
            Live::new(practice.stretch(survey.draft.chart(), from), rules(context, Modifiers::default()));
        self.show.restage(context, live.referee());
        self.show.key_sounds.listen(context);
        context.devices.set_playing(true);
        context.audio.play(from - TAKE_LEAD_IN);
        self.take = Some(Take { end: live.referee().end().max(from) + TAKE_LEAD_OUT, live, home });
    }

    fn hand_back(&mut self, context: &mut Context) {
        let Some(take) = self.take.take() else { return };
        context.devices.set_listener(None);
        context.devices.set_playing(false);
        context.audio.pause();
        self.show.key_sounds.disarm();
        self.show.restage(context, self.autoplay.referee());
        context.audio.seek(take.home);
        let result = take.live.referee().result();
        if result.perfect + result.great + result.miss > 0 {
            context
                .toasts
                .news(format!("{} perfect, {} great, {} missed", result.perfect, result.great, result.miss));
        }
    }

    pub fn advance(&mut self, context: &mut Context, frame: &Frame, survey: &Survey) {
        self.advance_take(context, frame, survey);
        if !self.is_taken() {
            self.advance_autoplay(context, survey);
        }
        self.show.follow(
            context,
            Self::referee(&self.take, &self.autoplay),
            context.audio.shown(),
            frame.uses_pad,
        );
        self.paused_at = (!context.audio.is_playing()).then(|| context.audio.now());
    }

    fn advance_take(&mut self, context: &mut Context, frame: &Frame, survey: &Survey) {
        let Some(take) = &mut self.take else { return };
        let ends_it = |event: &Event| match event {
            Event::Press(button, _) => button.is_reserved() || *button == Button::Key(Key::F5),
            other => *other == Event::FocusLost,
        };
        for event in frame.events.iter().take_while(|event| !ends_it(event)) {
            judge_key(&mut take.live, event, context);
        }
        take.live.advance_to(context.audio.time_at(context.devices.polled_at()));
        self.show.sound_live(context, take.live.referee(), self.speed);
        let (is_over, home) = (take.live.referee().now() >= take.end, take.home);
        if frame.lost_sound || frame.events.iter().any(ends_it) || is_over && self.looped.is_none() {
            self.hand_back(context);
        } else if is_over {
            self.start_take(context, survey, home);
        }
    }

    fn advance_autoplay(&mut self, context: &mut Context, survey: &Survey) {
        if !context.audio.is_playing() {
            // Stopping just short leaves the object at the playhead standing on its marker.
            return self.autoplay.follow(context.audio.now() - TOLERANCE);
        }
        match self.looped() {
            _ if self.spot.is_some_and(|[end, _]| context.audio.now() >= end) => {
                return self.leave_spot(context);
            }
            _ if self.spot.is_some() => {}
            Some(times) if context.audio.now() >= times.end.min(survey.times.end) => {
                self.seek(context, survey, times.start);
            }
            None if context.audio.now() >= survey.times.end => return context.audio.pause(),
            _ => {}
        }
        let soundtrack = self.soundtrack.get_or_insert_with(|| self.show.soundtrack(&mut self.autoplay));
        self.autoplay.follow(context.audio.now());
        self.show.sound_recording(context, &self.autoplay, soundtrack);
    }

    fn referee<'a>(take: &'a Option<Take>, autoplay: &'a Playback) -> &'a Referee {
        take.as_ref().map_or(autoplay.referee(), |take| take.live.referee())
    }

    /// The mapper's own play is shown as a player sees it, without `marks`.
    pub fn draw(&self, gfx: &mut Gfx, time: SongTime, marks: &dyn Addon) {
        self.show.draw(
            gfx,
            Self::referee(&self.take, &self.autoplay),
            time,
            if self.is_taken() { &() } else { marks },
        );
    }
}

fn bars_after(chart: &Chart, start: SongTime) -> SongTime {
    (0..LOOP_BARS).fold(start, |time, _| Step::Bar.after(chart, time))
}
