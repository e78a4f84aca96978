//! A song being played: lead-in, pause, countdown, practice, failing and the end.

mod leaderboard;
mod pause;
mod player;
mod pointer;
mod prompts;
mod request;
mod run;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use player::judge_key;
pub(crate) use request::PlayRequest;

use super::loading::Loading;
use super::results::Results;
use crate::chart::Chart;
use crate::client::app::{Context, Frame, Screen, Transition};
use crate::client::audio::Sound;
use crate::client::devices::Event;
use crate::client::show::{Media, Show};
use crate::clock::Rate;
use crate::controls::{Button, Key};
use crate::diagnostic::Problem;
use crate::input::Action;
use crate::play::{self, LEAD_OUT, Practice};
use crate::replay::Replay;
use crate::rules::Modifier;
use crate::scores::Saved;
use crate::time::{SongTime, Span};
use crate::{files, front, referee};
use leaderboard::LeaderboardView;
use pause::{Choice, Pause, Paused};
use pointer::Pointer;
use run::Run;

const COUNTDOWN_BEAT: Duration = Duration::from_millis(600);
const COUNTDOWN_BEATS: f32 = 3.0;
const PRACTICE_JUMP: Span = Span::from_ms(4000);
const LOOP_TAIL: Span = Span::from_ms(600);

/// The screen that loads and plays `request`.
pub(crate) fn open(request: PlayRequest) -> impl Screen {
    Loading::new(request.map.clone(), |context, media| {
        Transition::replace(Play::new(context, request, media))
    })
}

enum Phase {
    Running,
    Paused(Pause),
    Countdown { since: Instant, beats_heard: u32 },
}

struct Kept {
    replay: Replay,
    saved: Option<Saved>,
    recorded: Result<(), Problem>,
}

struct Play {
    request: PlayRequest,
    /// After `mirror` and `simple`.
    whole_chart: Arc<Chart>,
    /// The modifiers' own.
    rate: Rate,
    practice: Option<Practice>,
    show: Show,
    leaderboard: LeaderboardView,
    run: Run,
    phase: Phase,
    pointer: Pointer,
}

impl Play {
    fn new(context: &mut Context, request: PlayRequest, media: Media) -> Self {
        let whole_chart = front::played_chart(&request.map.chart, request.rules.modifiers());
        let practice = request.practice;
        let run = Run::new(&request, &whole_chart, practice.map(|practice| (practice, practice.from())));
        let show = Show::new(context, media, run.player.referee());
        let has_rivals = practice.is_none()
            && !request.rules.modifiers().plays_itself()
            && !referee::is_journey_stage(&request.rules);
        let leaderboard = if has_rivals {
            LeaderboardView::new(context, &whole_chart, &request.rules)
        } else {
            LeaderboardView::default()
        };
        let rate = play::rate_of(request.rules.modifiers(), &whole_chart);
        Self {
            request,
            whole_chart,
            rate,
            practice,
            show,
            leaderboard,
            run,
            phase: Phase::Running,
            pointer: Pointer::default(),
        }
    }

    fn rate(&self) -> Rate {
        self.practice.map_or(self.rate, |practice| practice.rate(self.rate))
    }

    /// Starts a new run: of the whole chart, or in practice from `from`.
    fn restart(&mut self, context: &mut Context, from: Option<SongTime>) {
        let practice = self.practice.map(|practice| (practice, from.unwrap_or(practice.from())));
        self.run = Run::new(&self.request, &self.whole_chart, practice);
        self.show.restage(context, self.run.player.referee());
        context.audio.pause();
        context.audio.seek(self.run.start);
        self.go(context);
    }

    fn go(&mut self, context: &mut Context) {
        self.phase = Phase::Running;
        self.run.player.live().map(play::Live::resume);
        context.audio.set_rate(self.rate());
        context.audio.fade(1.0, Duration::ZERO);
        context.audio.resume();
        self.show.reschedule();
    }

    fn pause(&mut self, context: &mut Context, reason: Option<&'static str>) {
        context.audio.pause();
        self.show.mute_keys();
        self.run.player.live().map(play::Live::pause);
        self.phase = Phase::Paused(Pause::new(reason, &self.whole_chart));
    }

    /// Autoplay goes on behind other windows.
    fn pause_for_focus(&mut self, context: &mut Context) {
        if self.run.player.live().is_some() {
            self.pause(context, Some("The window lost the focus."));
        }
    }

    /// Keys are taken in order, so those after a pause, such as the releases of a lost focus, are not judged.
    /// Gives whether the game paused.
    fn take_events(&mut self, context: &mut Context, frame: &Frame) -> bool {
        let was_paused = matches!(self.phase, Phase::Paused(_));
        let is_over = self.is_ending();
        let can_pause = |play: &Self| !is_over && !matches!(play.phase, Phase::Paused(_));
        for event in &frame.events {
            match *event {
                Event::Press(button, _) if button.is_reserved() && can_pause(self) => {
                    self.pause(context, None)
                }
                Event::FocusLost if can_pause(self) => self.pause_for_focus(context),
                Event::Press(button, _) if matches!(self.phase, Phase::Running) => {
                    self.steer(context, button)
                }
                _ => {}
            }
            if let Some(live) = self.run.player.live() {
                judge_key(live, event, context, &mut self.show);
            }
        }
        // It may have gone while the song was loading.
        if can_pause(self) && frame.has_lost_focus {
            self.pause_for_focus(context);
        }
        if can_pause(self) && self.pointer.clicks_pause(context, frame) {
            self.pause(context, None);
        }
        if frame.lost_sound {
            if is_over {
                context.audio.resume();
            } else {
                self.pause(
                    context,
                    Some("The sound device has stopped. Connect one, or resume without sound."),
                );
            }
        }
        !was_paused && matches!(self.phase, Phase::Paused(_))
    }

    /// The keys that move through the song: skipping the intro, a quick retry, and those of practice.
    fn steer(&mut self, context: &mut Context, button: Button) {
        let (now, action) = (self.run.player.referee().now(), context.settings.bindings.action(button));
        if let (Some(Action::Fever), Some(time)) = (action, self.run.end_of_intro()) {
            return self.show.seek(context, time);
        }
        if (button, action) == (Button::Key(Key::Grave), None)
            && !(self.is_ending() && self.request.then.is_some())
        {
            self.close(context);
            return self.restart(context, None);
        }
        let (Some(practice), Button::Key(key), None) = (&mut self.practice, button, action) else { return };
        let here = now.max(self.run.from);
        match key {
            Key::Left => self.restart(context, Some((here - PRACTICE_JUMP).max(self.whole_chart.start()))),
            Key::Right => self.restart(context, Some((here + PRACTICE_JUMP).min(self.whole_chart.end()))),
            Key::Up | Key::Down => {
                practice.step_speed(if key == Key::Up { 1 } else { -1 }, self.rate);
                self.go(context);
            }
            Key::LeftBracket | Key::RightBracket => {
                let until = practice.until();
                if key == Key::LeftBracket {
                    practice.set_from(here);
                } else {
                    practice.set_until(until.is_none().then_some(here));
                }
                // A new loop starts over. One that is switched off goes on from here, with the rest of the song.
                if let Some(is_looping) = (practice.until() != until).then_some(practice.until().is_some()) {
                    self.restart(context, (!is_looping).then_some(here));
                }
            }
            _ => {}
        }
    }

    fn loop_end(&self) -> Option<SongTime> {
        self.practice.and_then(|practice| practice.until())
    }

    /// Once it is, nothing can keep the play from being saved: there is no pause or quitting.
    fn is_ending(&self) -> bool {
        self.loop_end().is_none() && self.run.over_since(None).is_some()
    }

    fn run(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let (was_alive, rate) = (self.run.player.referee().standing().failed_at.is_none(), self.rate());
        let speed = rate.at(self.run.player.referee().now());
        self.run.player.advance(context, &mut self.show, speed);

        let referee = self.run.player.referee();
        if was_alive && referee.standing().failed_at.is_some() {
            context.audio.fade(0.0, Duration::from_secs_f64(LEAD_OUT.secs_f64() / speed));
        }
        let over_for = self.run.over_since(self.loop_end()).map(|since| referee.now() - since);
        match (over_for, self.loop_end()) {
            (Some(span), Some(_)) if span >= LOOP_TAIL => self.restart(context, None),
            (Some(span), None) if span >= LEAD_OUT || frame.presses().any(Button::is_reserved) => {
                return self.finish(context);
            }
            _ => {}
        }
        Transition::Stay
    }

    /// Keeps the play among the scores, and in the file of `--record`.
    fn save(&self, context: &mut Context) -> Kept {
        let (rules, inputs) = (self.run.player.referee().rules().clone(), self.run.player.inputs().to_vec());
        let mut replay = Replay::record(Arc::clone(&self.run.chart), rules, inputs);
        replay.circumstances.practice = self.practice.is_some();
        replay.circumstances.played_at = Some(jiff::Timestamp::now().as_second());

        // With nothing to hit, the SS would be free.
        let saved = (!replay.chart.objects().is_empty()).then(|| context.library.scores.save(&replay));
        let saved = saved.and_then(|saved| saved.inspect_err(|problem| context.report(problem)).ok());
        let record = |path: &PathBuf| files::write_atomically(path, replay.to_json().as_bytes());
        Kept { recorded: self.request.record.iter().try_for_each(record), replay, saved }
    }

    fn finish(&mut self, context: &mut Context) -> Transition {
        let Kept { replay, saved, recorded } = self.save(context);
        match recorded {
            Err(problem) if context.overrides.owes_a_result => return Transition::Quit(Err(problem)),
            Err(problem) => context.report(&problem),
            Ok(()) => {}
        }
        let request = PlayRequest { practice: self.practice, ..self.request.clone() };
        match &self.request.then {
            Some(then) => then(context, replay, self.run.player.referee()),
            None if request.rules.modifiers().contains(Modifier::Cinema) => Transition::Pop,
            None => Transition::replace(Results::new(context, request, replay, saved, self.rate())),
        }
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
        let time = self.run.player.referee().now();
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
            Some(Choice::Quit) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &mut Context, frame: &Frame) {
        const OPENING_SECONDS: f32 = 2.0;
        let (referee, time) = (self.run.player.referee(), context.audio.shown());
        self.show.draw(context, referee, time, frame.uses_pad);
        if referee.rules().modifiers().contains(Modifier::Cinema) {
            return;
        }
        if self.practice.is_none() {
            self.leaderboard.draw(&mut context.gfx, referee, referee.now(), frame.delta);
        }
        let opening_left = OPENING_SECONDS - (time - self.run.start).secs_f32();
        match &self.practice {
            Some(practice) => prompts::practice(&mut context.gfx, practice, self.rate().at(time)),
            None if opening_left > 0.0 => {
                prompts::opening(
                    context,
                    &self.whole_chart.song.title,
                    frame.uses_pad,
                    (opening_left * 2.0).min(1.0),
                );
            }
            None => {}
        }
        if self.run.end_of_intro().is_some() {
            prompts::skip(context, frame.uses_pad);
        }
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        let state = match self.phase {
            Phase::Running if self.run.player.referee().standing().failed_at.is_some() => "Failed",
            Phase::Running if self.practice.is_some() => "Practising",
            Phase::Running => "Playing",
            Phase::Paused(_) => "Paused",
            Phase::Countdown { .. } => "Resuming",
        };
        format!("{state} - {}", self.whole_chart.song)
    }

    fn close(&mut self, context: &mut Context) {
        if self.is_ending()
            && let Err(problem) = self.save(context).recorded
        {
            context.report(&problem);
        }
    }

    /// The song rings on under the results.
    fn keeps_the_song(&self) -> bool {
        self.is_ending()
            && !self.request.rules.modifiers().contains(Modifier::Cinema)
            && self.request.then.is_none()
    }

    fn enter(&mut self, context: &mut Context) {
        context.devices.set_playing(true);
        context.library.rest(true);
        self.show.load_song(context, &self.whole_chart, self.run.start);
        self.show.listen_to_keys(context);
        self.go(context);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let has_just_paused = self.take_events(context, frame);
        let transition =
            if matches!(self.phase, Phase::Running) { self.run(context, frame) } else { Transition::Stay };
        self.draw(context, frame);
        let is_running = matches!((&self.phase, &transition), (Phase::Running, Transition::Stay));
        self.pointer.show(context, frame, is_running);
        match self.phase {
            Phase::Running => transition,
            // The key that paused must not also answer the menu.
            Phase::Paused(_) if has_just_paused => self.show_pause(context, &Frame::default()),
            Phase::Paused(_) => self.show_pause(context, frame),
            Phase::Countdown { .. } => {
                self.count_down(context);
                Transition::Stay
            }
        }
    }
}
