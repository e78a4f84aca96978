//! The song of a race, played or watched. It cannot be paused, skipped or rewound.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::avatar_name;
use super::live_board::LiveBoard;
use super::pace::Pace;
use crate::base::time::{SongTime, Span};
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::devices::Event;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, TextStyle, Tint, vec2};
use crate::client::screens::play::{Fingers, Pointer, Tuning, judge_key, prompts};
use crate::client::show::{Media, Show};
use crate::client::theme::{GOLD, INK};
use crate::client::widgets::{Shortcut, around, shortcuts, wrapped};
use crate::engine::input::Action;
use crate::engine::referee::Referee;
use crate::engine::rules::{AvatarChoice, Rules};
use crate::race::clock::ClockTime;
use crate::race::guest::{Connection, Start};
use crate::race::protocol::{Finisher, Racer};
use crate::race::visit::Visit;
use crate::session::controls::{Key, Pad};
use crate::session::play::{Live, Playback};
use crate::store::scores::{keep_raced, map_key};

/// A watcher is this far behind, so that the inputs are there in time.
const WATCHING_DELAY: Span = Span::from_ms(1500);
/// The music comes in so long before the start, and from then on its pace is left alone.
const FADE_IN: Duration = Duration::from_millis(400);
const PROMPT_SECONDS: f32 = 2.5;
const NOTICE_STYLE: TextStyle = TextStyle::bold(17.0).color(GOLD).centered();

/// The player's own result, for a race whose results never come.
pub(super) type Solo = Rc<Cell<Option<Finisher>>>;

enum Runner {
    Own(Live),
    Watched(Playback),
}

impl Runner {
    fn referee(&self) -> &Referee {
        match self {
            Self::Own(live) => live.referee(),
            Self::Watched(playback) => playback.referee(),
        }
    }
}

pub(super) struct Track {
    visit: Rc<Visit>,
    start: Start,
    solo: Solo,
    racer: Racer,
    runner: Runner,
    show: Show,
    board: LiveBoard,
    pace: Pace,
    tuning: Tuning,
    pointer: Pointer,
    /// Until the start, in real seconds.
    countdown: f32,
    /// The seconds left in which a second press of Escape gives up, or in which a watcher sees the keys.
    prompt_for: f32,
    is_cut_off: bool,
}

impl Track {
    /// Someone who is not in the race watches its leader. None if it has no racers.
    pub fn new(
        context: &mut Context,
        visit: Rc<Visit>,
        start: Start,
        media: Media,
        solo: Solo,
    ) -> Option<Self> {
        let mut board = LiveBoard::new(&mut context.gfx, &start.lineup.racers);
        visit.guest().standings.iter().for_each(|standings| board.follow(standings));
        let leader = || start.lineup.racers.iter().min_by_key(|racer| board.rank_of(racer.player)).cloned();
        let racer = start.own.clone().or_else(leader)?;
        let runner = match start.own {
            Some(_) => {
                Runner::Own(Live::new(Arc::clone(&start.course.chart), own_rules(context, &start, &racer)))
            }
            None => watch(&visit, &start, &racer),
        };
        let mut show = Show::new(context, media, &start.course.chart, runner.referee());
        show.mark_as_race();
        Some(Self {
            tuning: Tuning::new(&mut context.gfx, map_key(&start.course.chart)),
            visit,
            start,
            solo,
            racer,
            runner,
            show,
            board,
            pace: Pace::default(),
            pointer: Pointer::default(),
            countdown: f32::INFINITY,
            prompt_for: 0.0,
            is_cut_off: false,
        })
    }

    /// Takes in what the server has said, and gives where the song should be and whether the race goes on.
    fn follow_room(&mut self) -> (SongTime, bool) {
        let (mut guest, schedule) = (self.visit.guest(), self.start.lineup.schedule);
        guest
            .standings
            .iter()
            .filter(|standings| standings.round == self.start.round)
            .for_each(|standings| self.board.follow(standings));
        self.is_cut_off = guest.connection != Connection::Joined;
        let mut now = guest.server_time(ClockTime::now());
        match &mut self.runner {
            Runner::Own(live) => guest.play(self.start.round, live.inputs(), live.referee().now()),
            Runner::Watched(playback) => {
                guest
                    .take_watched()
                    .into_iter()
                    .for_each(|batch| playback.receive(batch.inputs, batch.complete));
                now = now + -WATCHING_DELAY;
            }
        }
        (schedule.song_time(now), guest.room.round == self.start.round && !guest.is_closed())
    }

    fn count_down(&mut self, context: &mut Context, due: SongTime) {
        let schedule = self.start.lineup.schedule;
        let left = (schedule.from - due).secs_f32() / schedule.rate.factor() as f32;
        let before = std::mem::replace(&mut self.countdown, left);
        let passes = |mark: f32| left <= mark && mark < before;
        if passes(FADE_IN.as_secs_f32()) {
            context.audio.fade(1.0, FADE_IN);
        }
        if [3.0, 2.0, 1.0, 0.0].into_iter().any(passes) && left > -0.5 {
            context.play_sound(if left > 0.0 { Sound::Countdown } else { Sound::Go });
        }
    }

    fn advance(&mut self, context: &mut Context, frame: &Frame) {
        let time = context.audio.time_at(context.devices.polled_at());
        match &mut self.runner {
            Runner::Own(live) => {
                let is_rewind = |event: &Event, context: &Context| matches!(*event, Event::Press(button, _) if context.settings.bindings.action(button) == Some(Action::Rewind));
                for event in &frame.events {
                    if !is_rewind(event, context) {
                        judge_key(live, event, context);
                    }
                }
                live.advance_to(time);
                self.show.sound_live(context, live.referee(), self.start.lineup.schedule.rate.factor());
            }
            Runner::Watched(playback) => {
                playback.advance_to(time);
                self.show.sound_watched(context, playback.referee());
            }
        }
    }

    fn is_over(&self) -> bool {
        self.runner.referee().now() >= self.start.lineup.schedule.until
    }

    fn finish(&mut self, context: &mut Context) -> Transition {
        if let Runner::Own(live) = &self.runner {
            self.visit.guest().play(self.start.round, live.inputs(), self.start.lineup.schedule.until);
            let replay = self.start.replay(&self.racer, live.inputs());

            self.solo.set(Some(Finisher::alone(self.racer.clone(), replay.result().clone())));
            keep_raced(&context.home.replays(), replay).unwrap_or_else(|problem| context.report(&problem));
        }
        Transition::Pop
    }

    fn steer_own(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.prompt_for -= frame.delta;
        let is_asked =
            frame.presses().any(|button| button.is_reserved()) || self.pointer.clicks_button(context, frame);
        if is_asked && self.runner.referee().now() >= self.runner.referee().end() {
            return self.finish(context);
        }
        if is_asked && std::mem::replace(&mut self.prompt_for, PROMPT_SECONDS) > 0.0 {
            self.visit.guest().give_up();
            return Transition::Pop;
        }
        Transition::Stay
    }

    fn steer_watched(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let entries = [
            Shortcut::new(None, Key::Escape, Pad::East, "Lobby"),
            Shortcut::new(Some(-1), Key::Left, Pad::Left, ""),
            Shortcut::new(Some(1), Key::Right, Pad::Right, "Another racer"),
        ];
        let opacity =
            if frame.uses_touch || frame.pointer.y > context.gfx.size().y - 90.0 || self.prompt_for > 0.0 {
                1.0
            } else {
                0.0
            };
        self.prompt_for = if frame.has(Nav::Left) || frame.has(Nav::Right) {
            PROMPT_SECONDS
        } else {
            self.prompt_for - frame.delta
        };
        match context.gfx.faded(opacity, |gfx| shortcuts(gfx, frame, &entries)) {
            Some(None) => return Transition::Pop,
            Some(Some(step)) => {
                let racers = &self.start.lineup.racers;
                let at = racers.iter().position(|racer| *racer == self.racer).unwrap_or(0);
                self.racer = racers[wrapped(at, step, racers.len())].clone();
                self.runner = watch(&self.visit, &self.start, &self.racer);
                self.show.restage(context, self.runner.referee());
                self.show.mark_as_race();
            }
            None => {}
        }
        Transition::Stay
    }

    fn notice(&self) -> Option<String> {
        let has_fallen = self.board.rows.iter().any(|row| row.player == self.racer.player && row.fallen);
        Some(match self.runner {
            Runner::Watched(_) => format!("Watching {}", self.racer.name),
            _ if self.prompt_for > 0.0 => "A race cannot be paused. Press again to give up.".into(),
            _ if self.is_cut_off => "No connection. Play on: nothing is lost.".into(),
            _ if has_fallen => "Out of health: you rank below the survivors. Play on!".into(),
            _ => return None,
        })
    }
}

/// A home-made avatar lends its look, and keeps the default runner's numbers.
fn own_rules(context: &Context, start: &Start, racer: &Racer) -> Rules {
    let rules = start.course.rules_to_play_on(&racer.avatar);
    let look = || AvatarChoice { name: avatar_name(context), bundled: false, ability: rules.ability() };
    Rules { avatar: Some(rules.avatar.clone().unwrap_or_else(look)), ..rules }
}

fn watch(visit: &Visit, start: &Start, racer: &Racer) -> Runner {
    visit.guest().watch(racer.player);
    Runner::Watched(Playback::awaiting(
        Arc::clone(&start.course.chart),
        start.course.rules_to_play_on(&racer.avatar),
    ))
}

fn draw_notice(gfx: &mut Gfx, frame: &Frame, text: &str) {
    let size = vec2(gfx.measure(text, NOTICE_STYLE).x + 32.0, 32.0);
    let area =
        around(vec2(gfx.size().x / 2.0, if frame.uses_touch { 132.0 } else { gfx.size().y - 104.0 }), size);
    gfx.rounded(area, 16.0, INK.fade(0.8));
    gfx.text(text, area.center(), NOTICE_STYLE);
}

impl Screen for Track {
    fn title(&self) -> String {
        let state = match self.runner {
            Runner::Watched(_) => format!("Watching {}", self.racer.name),
            _ if self.countdown > 0.0 => "Countdown".into(),
            _ => {
                format!("Racing, {} of {}", self.board.rank_of(self.racer.player) + 1, self.board.rows.len())
            }
        };
        format!(
            "{state} - {}{}",
            self.start.course.chart.label(),
            if self.is_cut_off { " (no connection)" } else { "" }
        )
    }

    fn enter(&mut self, context: &mut Context) {
        context.rest_scans(true);
        self.show.load_song(context, &self.start.course.chart, self.start.lineup.schedule.from);
        context.audio.set_rate(self.show.rate);
        context.audio.fade(0.0, Duration::ZERO);
        if matches!(self.runner, Runner::Own(_)) {
            context.devices.set_playing(true);
            self.show.key_sounds.listen(context);
        } else {
            self.prompt_for = PROMPT_SECONDS;
        }
    }

    fn close(&mut self, context: &mut Context) -> Transition {
        if self.runner.referee().now() >= self.runner.referee().end() {
            self.finish(context)
        } else {
            Transition::Stay
        }
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        // Keys come first, since a change of pace would move those that came with it.
        if self.countdown <= 0.0 {
            self.advance(context, frame);
        }
        let (due, goes_on) = self.follow_room();
        self.count_down(context, due);
        self.pace.keep(&mut context.audio, due, self.countdown > FADE_IN.as_secs_f32());
        self.tuning.take_keys(context, &self.show, frame);

        let (referee, mut time) = (self.runner.referee(), context.audio.shown());
        if matches!(&self.runner, Runner::Watched(playback) if playback.is_waiting()) {
            time = time.min(referee.now().max(self.start.lineup.schedule.from));
        }
        self.show.follow(context, referee, time, frame.uses_pad);
        self.show.draw(&mut context.gfx, referee, time, &());
        self.board.show(&mut context.gfx, self.racer.player, frame.delta);
        if self.countdown > 0.0 {
            prompts::opening(
                context,
                &self.start.course.chart.song.title,
                frame,
                (2.0 * self.countdown).min(1.0),
            );
            prompts::countdown(&mut context.gfx, self.countdown.min(3.0));
        }
        self.notice().iter().for_each(|notice| draw_notice(&mut context.gfx, frame, notice));
        self.tuning.draw_readout(&mut context.gfx);

        let is_late = due >= self.start.lineup.schedule.until;
        let transition = match &self.runner {
            _ if self.is_over() => self.finish(context),
            Runner::Own(_) => self.steer_own(context, frame),
            Runner::Watched(playback) if is_late || playback.is_waiting() && !goes_on => Transition::Pop,
            Runner::Watched(_) => self.steer_watched(context, frame),
        };
        let is_hidden = matches!((&self.runner, &transition), (Runner::Own(_), Transition::Stay));
        self.pointer.show(context, frame, "icons/flag", is_hidden);
        if is_hidden {
            Fingers { rules: self.runner.referee().rules(), can_rewind: false, can_skip: false }
                .show(context, frame);
        }
        transition
    }
}
