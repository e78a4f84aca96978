//! A song being played: its start, pauses and retries, and what is drawn over it.

mod attempt;
mod ending;
mod fingers;
mod keys;
mod leaderboard;
mod pause;
mod player;
mod pointer;
pub(super) mod prompts;
mod request;
mod tuning;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use player::judge_key;
pub(crate) use request::PlayRequest;

use super::loading::Loading;
use crate::base::instant::Instant;
use crate::base::time::SongTime;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::show::{Media, Show};
use crate::client::widgets::Menu;
use crate::engine::chart::Chart;
use crate::engine::rules::Modifier;
use crate::engine::whole_play;
use crate::session::clock::Rate;
use crate::session::play::Practice;
use crate::store::scores::map_key;
use attempt::Attempt;
pub(super) use fingers::Fingers;
use leaderboard::LeaderboardView;
use pause::{Choice, Pause, Paused};
pub(super) use pointer::Pointer;
pub(super) use tuning::Tuning;

const COUNTDOWN_BEAT: Duration = Duration::from_millis(600);
const COUNTDOWN_BEATS: f32 = 3.0;

/// The screen that loads and plays `request`.
pub(crate) fn open(request: PlayRequest) -> impl Screen {
    Loading::new(request.map.clone(), |context, media| {
        Transition::replace(Play::new(context, request, media))
    })
}

enum Phase {
    /// The song waits until the first frame is on the screen, which can take much of a lead-in.
    Opening {
        is_drawn: bool,
    },
    Running,
    Paused(Pause),
    Countdown {
        since: Instant,
        beats_heard: u32,
    },
}

struct Play {
    request: PlayRequest,
    /// After `mirror` and `simple`.
    whole_chart: Arc<Chart>,
    /// The one that the rules ask for.
    rate: Rate,
    practice: Option<Practice>,
    show: Show,
    leaderboard: LeaderboardView,
    attempt: Attempt,
    phase: Phase,
    pointer: Pointer,
    tuning: Tuning,
}

impl Play {
    fn new(context: &mut Context, request: PlayRequest, media: Media) -> Self {
        let whole_chart = whole_play::played_chart(&request.map.chart, request.rules.modifiers());
        let practice = request.practice;
        let mut attempt =
            Attempt::new(&request, &whole_chart, practice.map(|practice| (practice, practice.from())));
        let show = Show::new(context, media, &whole_chart, attempt.player.referee());
        if practice.is_none() {
            attempt.stretch_over(&show);
        }
        let has_rivals = practice.is_none()
            && !request.rules.modifiers().plays_itself()
            && !request.rules.is_journey_stage();
        context.scores.check_against(&request.map);
        let leaderboard = if has_rivals {
            LeaderboardView::new(context, &whole_chart, &request.rules)
        } else {
            LeaderboardView::default()
        };
        Self {
            tuning: Tuning::new(&mut context.gfx, map_key(&whole_chart)),
            request,
            whole_chart,
            rate: show.rate,
            practice,
            show,
            leaderboard,
            attempt,
            phase: Phase::Opening { is_drawn: false },
            pointer: Pointer::default(),
        }
    }

    fn rate(&self) -> Rate {
        self.practice.map_or(self.rate, |practice| practice.rate(self.rate))
    }

    /// Starts a new attempt: of the whole chart, or in practice from `from`.
    fn restart(&mut self, context: &mut Context, from: Option<SongTime>) {
        let practice = self.practice.map(|practice| (practice, from.unwrap_or(practice.from())));
        self.attempt = Attempt::new(&self.request, &self.whole_chart, practice);
        if practice.is_none() {
            self.attempt.stretch_over(&self.show);
        }
        self.show.restage(context, self.attempt.player.referee());
        context.audio.pause();
        context.audio.seek(self.attempt.start);
        context.audio.fade(1.0, Duration::ZERO);
        self.go(context);
    }

    fn go(&mut self, context: &mut Context) {
        self.phase = Phase::Running;
        if let Some(live) = self.attempt.player.live() {
            live.resume();
        }
        context.audio.set_rate(self.rate());
        context.audio.resume();
    }

    fn pause(&mut self, context: &mut Context, reason: Option<&'static str>) {
        context.audio.pause();
        // The song ran on until this frame saw the pause, and nobody played that part.
        context.audio.seek(self.attempt.now());
        self.show.key_sounds.disarm();
        if let Some(live) = self.attempt.player.live() {
            live.pause();
        }
        self.phase = Phase::Paused(Pause::new(reason, &self.whole_chart));
    }

    fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused(_))
    }

    fn is_cinema(&self) -> bool {
        self.request.rules.modifiers().contains(Modifier::Cinema)
    }

    fn advance(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let speed = self.rate().at(self.attempt.now());
        self.attempt.player.advance(context, &mut self.show, speed);
        self.end_when_over(context, frame)
    }

    fn count_down(&mut self, context: &mut Context) {
        let Phase::Countdown { since, beats_heard } = &mut self.phase else { return };
        let beats = since.elapsed().div_duration_f32(COUNTDOWN_BEAT);
        if beats >= COUNTDOWN_BEATS {
            context.play_sound(Sound::Go);
            return self.go(context);
        }
        if *beats_heard <= beats as u32 {
            *beats_heard = beats as u32 + 1;
            context.play_sound(Sound::Countdown);
        }
        prompts::countdown(&mut context.gfx, COUNTDOWN_BEATS - beats);
    }

    fn show_pause(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let Phase::Paused(pause) = &mut self.phase else { return Transition::Stay };
        if let Some(menu) = &mut pause.adjusting {
            if !self.tuning.show_menu(context, &self.show, frame, menu) {
                pause.adjusting = None;
            }
            return Transition::Stay;
        }
        let time = self.attempt.now();
        let offers_practice = self.practice.is_none() && self.request.then.is_none();
        let paused = Paused {
            chart: &self.whole_chart,
            time,
            practice: self.practice.as_mut(),
            rate: self.rate,
            offers_practice,
        };
        match pause.show(context, frame, paused) {
            Some(Choice::Resume) => self.phase = Phase::Countdown { since: Instant::now(), beats_heard: 0 },
            Some(Choice::Retry) => self.restart(context, None),
            Some(Choice::PractiseHere) => {
                self.practice = Some(Practice::at(&self.whole_chart, time));
                self.restart(context, None);
            }
            Some(Choice::Adjust) => pause.adjusting = Some(Menu::compact(0)),
            Some(Choice::Quit) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, context: &mut Context, frame: &Frame, time: SongTime) {
        const OPENING_SECONDS: f32 = 2.0;
        const OPENING_FADE_SECONDS: f32 = 0.5;
        self.show.draw(&mut context.gfx, self.attempt.player.referee(), time, &());
        if self.is_cinema() {
            return;
        }
        if self.practice.is_none() {
            self.leaderboard.draw(&mut context.gfx);
        }
        let opening_left = OPENING_SECONDS - (time - self.attempt.start).secs_f32();
        match &self.practice {
            Some(practice) => prompts::practice(&mut context.gfx, frame, practice, self.rate().at(time)),
            None if opening_left > 0.0 => {
                prompts::opening(
                    context,
                    &self.whole_chart.song.title,
                    frame,
                    (opening_left / OPENING_FADE_SECONDS).min(1.0),
                );
            }
            None => {}
        }
        if let Some(skip) = self.skip(context).filter(|_| !frame.uses_touch) {
            prompts::skip(context, skip, frame.uses_pad);
        }
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        let state = match self.phase {
            Phase::Opening { .. } => "Loading",
            Phase::Running if self.attempt.has_failed() => "Failed",
            Phase::Running if self.practice.is_some() => "Practising",
            Phase::Running => "Playing",
            Phase::Paused(Pause { adjusting: Some(_), .. }) => "Adjusting",
            Phase::Paused(_) => "Paused",
            Phase::Countdown { .. } => "Resuming",
        };
        let rate = Some(self.request.rules.rate()).filter(|rate| !rate.is_normal());
        let rate = rate.map_or(String::new(), |rate| format!(" at {rate}×"));
        let readout = self.tuning.readout().map_or(String::new(), |readout| format!(" - {readout}"));
        format!("{state} - {}{rate}{readout}", self.whole_chart.label())
    }

    fn close(&mut self, context: &mut Context) -> Transition {
        if self.is_ending() { self.finish(context) } else { Transition::Stay }
    }

    /// The song rings on under the results.
    fn keeps_the_song(&self) -> bool {
        self.is_ending() && !self.is_cinema() && self.request.then.is_none()
    }

    fn enter(&mut self, context: &mut Context) {
        context.devices.set_playing(true);
        context.rest_scans(true);
        self.show.load_song(context, &self.whole_chart, self.attempt.start);
        self.show.key_sounds.listen(context);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        if let Phase::Opening { is_drawn } = &mut self.phase
            && std::mem::replace(is_drawn, true)
        {
            self.go(context);
        }
        let (was_paused, offset_before) = (self.is_paused(), context.map_offset);
        self.take_events(context, frame);
        let transition = if matches!(self.phase, Phase::Running) {
            self.advance(context, frame)
        } else {
            Transition::Stay
        };
        self.tuning.take_keys(context, &self.show, frame);
        self.show.rate = self.rate();
        let (referee, time) = (self.attempt.player.referee(), context.audio.shown());

        self.show.follow(context, referee, time, frame.uses_pad);
        if self.practice.is_none() {
            self.leaderboard.follow(referee, frame.delta);
        }
        self.draw(context, frame, time);
        let is_running = matches!((&self.phase, &transition), (Phase::Running, Transition::Stay));
        let is_counting = matches!(self.phase, Phase::Countdown { .. });
        self.pointer.show(context, frame, "icons/pause", is_running || is_counting && frame.uses_touch);
        if is_running || is_counting {
            let (rules, can_skip) = (self.attempt.player.referee().rules(), self.skip(context).is_some());
            Fingers { rules, can_rewind: true, can_skip }.show(context, frame);
        }
        let transition = match self.phase {
            Phase::Opening { .. } | Phase::Running => transition,
            // The key that paused must not also answer the menu.
            Phase::Paused(_) if !was_paused => self.show_pause(context, &Frame::default()),
            Phase::Paused(_) => self.show_pause(context, frame),
            Phase::Countdown { .. } => {
                self.count_down(context);
                Transition::Stay
            }
        };
        if !matches!(self.phase, Phase::Paused(Pause { adjusting: Some(_), .. })) {
            self.tuning.draw_readout(&mut context.gfx);
        }
        if context.map_offset != offset_before {
            self.attempt.offset_since = self.attempt.now();
        }
        transition
    }
}
