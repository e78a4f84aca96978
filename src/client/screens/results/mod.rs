//! What a play came to, and where to go from there.

mod board;
mod graphs;
mod progress;
mod summary;

use super::play::{self, PlayRequest};
use super::share::share;
use super::watch;
use crate::base::time::{SongTime, Span};
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, Rect, TextStyle, vec2};
use crate::client::show::environment_for;
use crate::client::stage::Scenery;
use crate::client::theme::{AIR, MUTED, ease_out};
use crate::client::widgets::{Shortcut, capitalised, chip, heading_style, page, shortcuts, veil, wrapped};
use crate::engine::goals::Goals;
use crate::engine::judge::Lamp;
use crate::engine::rating;
use crate::engine::replay::Replay;
use crate::session::clock::Rate;
use crate::session::controls::{Control, Key, Pad};
use crate::session::play::{Report, lean_of};
use crate::store::content::Avatar;
use crate::store::scores::{self, Score};
use board::Board;
use progress::Progress;

/// Keys that were still meant for the song do nothing here.
const DEAF_SECONDS: f32 = 0.4;

/// Practice starts this long before a miss, to get into its rhythm.
const RUN_UP: Span = Span::from_ms(2000);

#[derive(Clone, Copy)]
enum Command {
    Leave,
    Retry,
    Watch,
    Share,
    StepSpot(isize),
    Practise,
    OffsetThisMap,
    OffsetAllMaps,
}

pub(crate) struct Results {
    request: PlayRequest,
    replay: Replay,
    report: Report,
    /// None if it could not be kept.
    score: Option<Score>,
    /// It was opened from a board, and did not just end.
    is_reopened: bool,
    board: Board,
    progress: Progress,
    scenery: Scenery,
    /// Clusters of misses, and the one that practice would go to.
    spots: Vec<SongTime>,
    spot: usize,
    /// The median error, until it has been put into an offset.
    lean: Option<Span>,
    /// At the rate of the play.
    stars: Option<f64>,
    rate: Rate,
    age: f32,
}

impl Results {
    /// The hits from `offset_since` on were made with the offset as it is.
    pub fn new(
        context: &mut Context,
        request: PlayRequest,
        replay: Replay,
        score: Option<Score>,
        rate: Rate,
        offset_since: SongTime,
    ) -> Self {
        match replay.result().lamp() {
            Lamp::Failed | Lamp::Finished => {}
            Lamp::Clear => context.play_sound(Sound::Clear),
            Lamp::FullCombo | Lamp::AllPerfect => context.play_sound(Sound::FullCombo),
        }
        let telling = replay.judgements().iter().filter(|judgement| judgement.time >= offset_since);
        let lean = lean_of(&telling.filter_map(|judgement| judgement.error).collect::<Vec<_>>());
        Self { lean, ..Self::of(context, request, replay, score, rate) }
    }

    /// An earlier play's. It offers no offset, since that may have changed.
    pub fn reopened(context: &mut Context, request: PlayRequest, replay: Replay, score: Score) -> Self {
        let rate = context.rate_of(&replay.rules, &replay.chart);
        Self { is_reopened: true, ..Self::of(context, request, replay, Some(score), rate) }
    }

    fn of(
        context: &mut Context,
        request: PlayRequest,
        replay: Replay,
        score: Option<Score>,
        rate: Rate,
    ) -> Self {
        let report = Report::of(&replay.referee_at_end());
        let stars = match replay.rules.steady_rate() {
            rate if rate.is_normal() => replay.chart.stars,
            rate => Some(rating::stars_at(&replay.chart, rate)),
        };
        let environment = environment_for(context, &replay.chart);
        Self {
            board: Board::new(context, &replay, score.as_ref()),
            progress: Progress::new(context, Goals::of(&request.map.chart), score.as_ref()),
            score,
            is_reopened: false,
            scenery: Scenery::new(&mut context.gfx, environment),
            spots: report.spots(),
            spot: 0,
            lean: None,
            stars,
            request,
            replay,
            report,
            rate,
            age: 0.0,
        }
    }

    fn commands(&self, context: &Context) -> Vec<Shortcut<Command>> {
        let mut commands = vec![
            Shortcut::new(Command::Leave, Key::Enter, Pad::South, "Continue"),
            Shortcut::new(Command::Retry, Key::R, Pad::North, "Retry"),
            Shortcut::new(Command::Watch, Key::W, Pad::West, "Watch"),
        ];
        if self.score.is_some() {
            commands.push(Shortcut::new(Command::Share, Key::E, Pad::Select, "Send"));
        }
        if self.spots.len() > 1 {
            commands.push(Shortcut::new(Command::StepSpot(-1), Key::Left, Pad::Left, ""));
            commands.push(Shortcut::new(Command::StepSpot(1), Key::Right, Pad::Right, "Pick a miss"));
        }
        if let Some(spot) = self.spots.get(self.spot) {
            commands.push(Shortcut::new(
                Command::Practise,
                Key::P,
                Pad::Start,
                format!("Practise {}", spot.clock_form()),
            ));
        }
        if let Some(lean) = self.lean {
            let before = context.map_offset;
            let label = format!("This map's offset: {:+} → {:+} ms", before.ms(), (before - lean).ms());
            commands.push(Shortcut::new(Command::OffsetThisMap, Key::O, Pad::LeftBumper, label));
            commands.push(Shortcut::new(Command::OffsetAllMaps, Key::I, Pad::RightBumper, "All maps"));
        }
        commands
    }

    fn carry_out(&mut self, context: &mut Context, command: Command) -> Transition {
        context.play_sound(if matches!(command, Command::StepSpot(_)) {
            Sound::MenuMove
        } else {
            Sound::MenuSelect
        });
        match command {
            Command::Leave if self.is_reopened => return Transition::Pop,
            Command::Share => {
                return self.score.as_ref().map_or(Transition::Stay, |score| share(context, score));
            }
            Command::Leave => {
                context.audio.pause();
                return Transition::Pop;
            }
            Command::Retry => return Transition::replace(play::open(self.request.clone())),
            Command::Watch => {
                return Transition::Push(watch::open(
                    self.replay.clone(),
                    Some(self.request.map.clone()),
                    self.score.as_ref().and_then(|score| score.unranked),
                ));
            }
            Command::Practise => {
                return Transition::replace(play::open(
                    self.request.clone().practice(self.spots[self.spot] - RUN_UP),
                ));
            }
            Command::StepSpot(step) => self.spot = wrapped(self.spot, step, self.spots.len()),
            Command::OffsetThisMap => {
                let (key, before) = (scores::map_key(&self.replay.chart), context.map_offset);
                let offset = context.set_offset_of(&key, before - self.lean.take().unwrap_or_default());
                context.toasts.news(format!(
                    "This map's offset is now {:+} ms. It was {:+} ms",
                    offset.ms(),
                    before.ms()
                ));
            }
            Command::OffsetAllMaps => {
                // Errors are in song time, and the device's offset is in real time.
                let lean =
                    self.lean.take().unwrap_or_default().secs_f64() / self.rate.at(self.replay.chart.end());
                let before = context.settings.audio.offset.ms();
                let offset = before - (lean * 1e3).round() as i64;
                match context.settings.set("audio.offset_ms", offset.into()) {
                    Ok(()) => context
                        .toasts
                        .news(format!("The audio offset is now {offset:+} ms. It was {before:+} ms")),
                    Err(refusal) => context.toasts.news(format!("The audio offset stays: {refusal}")),
                }
            }
        }
        Transition::Stay
    }

    /// What the play was made with.
    fn conditions(&self, avatar: &Avatar) -> Vec<String> {
        let rules = &self.replay.rules;
        let practice = self
            .request
            .practice
            .map(|practice| format!("Practice at {:.2}×", self.rate.at(practice.from())));
        let modifiers = rules.modifiers().iter().map(|modifier| capitalised(modifier.name()));
        let earlier = self.score.as_ref().filter(|_| self.is_reopened);
        earlier
            .map(|score| format!("{}, {}", score.player(), score.date()))
            .into_iter()
            .chain(practice)
            .chain(rules.avatar.as_ref().map(|_| avatar.name.clone()))
            .chain((!rules.rate().is_normal()).then(|| format!("Rate {}×", rules.rate())))
            .chain(modifiers)
            .collect()
    }

    fn draw_heading(&self, gfx: &mut Gfx, page: Rect, avatar: &Avatar) {
        /// The room that a chip may need, and after it the one that counts the rest.
        const CHIP_ROOM: f32 = 190.0;
        let (song, difficulty) = (&self.replay.chart.song, self.replay.chart.difficulty_label());
        gfx.text(&song.title, page.point() + vec2(40.0, 46.0), heading_style(42.0).fit(1180.0));
        let (mut left, style) = (page.point() + vec2(42.0, 92.0), TextStyle::bold(19.0).color(MUTED));
        let stars = self.stars.map_or(String::new(), |stars| format!("★ {stars:.1}"));
        let conditions = self.conditions(avatar);
        let most_width = if conditions.len() > 3 { 260.0 } else { 360.0 };
        for (index, part) in
            [&song.artist, &difficulty, &stars].into_iter().filter(|part| !part.is_empty()).enumerate()
        {
            let text = if index == 0 { part.clone() } else { format!("·  {part}") };
            left.x += gfx.text(&text, left, style.fit(most_width)).x + 10.0;
        }
        for (index, name) in conditions.iter().enumerate() {
            let rest = conditions.len() - index;
            if left.x + CHIP_ROOM > page.right() - 20.0 && rest > 1 {
                chip(gfx, &format!("+{rest}"), left + vec2(6.0, 0.0), AIR);
                break;
            }
            left.x += chip(gfx, name, left + vec2(6.0, 0.0), AIR) + 6.0;
        }
    }
}

impl Screen for Results {
    fn title(&self) -> String {
        let (result, chart) = (self.replay.result(), &self.replay.chart);
        format!(
            "Results - {} - grade {}, score {}",
            if chart.level.is_some() { chart.label() } else { chart.song.title.clone() },
            result.grade.name(),
            result.score
        )
    }

    fn keeps_the_song(&self) -> bool {
        true
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.age += frame.delta;
        let page = page(&context.gfx);
        let area = |x, y, w, h| Rect::new(page.x + x, page.y + y, w, h);
        self.scenery.draw(&mut context.gfx, frame.seconds.into(), context.settings.effects.low_effects);
        veil(&mut context.gfx, 0.5);

        let avatar = context.avatar_of(&self.replay.rules);
        let is_retried =
            frame.presses().any(|button| context.settings.bindings.control(button) == Some(Control::Retry));
        let (commands, gfx) = (self.commands(context), &mut context.gfx);
        self.draw_heading(gfx, page, &avatar);
        summary::draw(
            gfx,
            area(40.0, 122.0, 420.0, 534.0),
            self.replay.result(),
            &self.report,
            &avatar,
            self.age,
        );
        let clicked_spot = gfx.faded(ease_out(self.age - 0.2, 0.4), |gfx| {
            self.progress.show(gfx, area(476.0, 122.0, 374.0, 300.0), self.score.as_ref());
            graphs::errors(gfx, area(476.0, 438.0, 340.0, 218.0), &self.report, self.replay.rules());
            self.board.draw(gfx, area(866.0, 122.0, 374.0, 300.0));
            self.show_health(gfx, frame, area(832.0, 438.0, 408.0, 218.0))
        });
        self.spot = clicked_spot.unwrap_or(self.spot);

        let command = shortcuts(gfx, frame, &commands)
            .or(frame.has(Nav::Back).then_some(Command::Leave))
            .or(is_retried.then_some(Command::Retry));
        command
            .filter(|_| self.age > DEAF_SECONDS)
            .map_or(Transition::Stay, |command| self.carry_out(context, command))
    }
}
