//! The replay viewer: pause, rewind, scrub, speed, and the keys as they were pressed.

use std::ops::Range;

use super::loading::Loading;
use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::show::{Media, Show, Soundtrack};
use crate::client::theme::{ACCENT, AIR, GOLD, INK, MUTED};
use crate::client::widgets::{SHORTCUTS_HEIGHT, Shortcut, Timeline, neighbour, shortcuts};
use crate::engine::chart::Lane;
use crate::engine::judge::{Event, Happening};
use crate::engine::replay::Replay;
use crate::formats::convert::Converter;
use crate::session::clock::{Pitch, Rate};
use crate::session::controls::{Key, Pad};
use crate::session::play::Playback;
use crate::store::map::Map;
use crate::store::scores::{Claim, Unranked};

const JUMP: Span = Span::from_ms(5000);
const SPEEDS: [f64; 7] = [0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0];
/// The controls cover the health bar, so they leave when nobody uses them.
const CONTROLS_STAY_SECONDS: f32 = 3.0;

pub(crate) fn open(replay: Replay, map: Option<Map>, unranked: Option<Unranked>) -> Box<dyn Screen> {
    with_media(replay, map, move |context, replay, media| {
        Transition::replace(Watch::new(context, replay, media, unranked))
    })
}

/// Loads what goes with a replay. With no map, it has hit sounds alone.
pub(crate) fn with_media(
    replay: Replay,
    map: Option<Map>,
    next: impl FnOnce(&mut Context, Replay, Media) -> Transition + 'static,
) -> Box<dyn Screen> {
    let Some(map) = map else {
        let cause = "the song of this replay is not in the library; playing with hit sounds only";
        let (chart, problem) = (replay.chart.clone(), Problem::new(cause, "import its mapset"));
        return Box::new(Loading::with(
            chart,
            |_| Task::start("loading", || Media::silent(Some(problem))),
            |context, media| next(context, replay, media),
        ));
    };
    // The card and the hit sounds are for the chart that was played, at its level and by its converter.
    let mut chart = replay.chart().clone();
    chart.song.clone_from(&map.chart.song);
    let map = Map { chart: chart.into(), origins: Default::default(), ..map };
    Box::new(Loading::new(map, move |context, media| next(context, replay, media)))
}

/// Finds the song by the hash of the replay's source map.
pub(crate) fn map_in_library(context: &mut Context, replay: &Replay) -> Option<Map> {
    context.library.find(&replay.chart.song.source_hash).and_then(|entry| entry.load(Converter::NEWEST).ok())
}

pub(crate) fn open_with_library(context: &mut Context, replay: Replay) -> Box<dyn Screen> {
    let map = map_in_library(context, &replay);
    let is_changed = || map.as_ref().and_then(|map| Claim::of(&replay).check(map)) == Some(false);
    let unranked = Unranked::of(&replay, replay.verify().is_ok())
        .or_else(|| is_changed().then_some(Unranked::ChangedChart));
    open(replay, map, unranked)
}

#[derive(Clone, Copy)]
enum Control {
    Leave,
    Toggle,
    Jump(Span),
    Speed(isize),
    Restart,
}

struct Watch {
    replay: Replay,
    unranked: Option<Unranked>,
    playback: Playback,
    show: Show,
    soundtrack: Soundtrack,
    timeline: Timeline,
    /// Places in the recording.
    start: SongTime,
    end: SongTime,
    /// The rate that it was played at, until the viewer picks a speed.
    rate: Rate,
    is_paused: bool,
    idle_seconds: f32,
}

impl Watch {
    fn new(context: &mut Context, replay: Replay, media: Media, unranked: Option<Unranked>) -> Self {
        let mut playback = Playback::of(&replay);
        let show = Show::new(context, media, &replay.chart, playback.referee());
        let Range { start, end } = show.places_of(&replay, &mut playback);
        let timeline = Timeline::of_recording(&replay.chart, start, end, |position| {
            playback.seek(position);
            playback.referee().now()
        });
        let soundtrack = show.soundtrack(&mut playback);
        let rate = show.rate;
        Self {
            replay,
            unranked,
            playback,
            show,
            soundtrack,
            timeline,
            start,
            end,
            rate,
            is_paused: false,
            idle_seconds: 0.0,
        }
    }

    fn seek(&mut self, context: &mut Context, position: SongTime) {
        self.playback.seek(position.clamp(self.start, self.end));
        context.audio.seek(self.playback.referee().now());
    }

    fn speed(&self) -> f64 {
        self.rate.at(self.playback.referee().now())
    }

    fn step_speed(&mut self, context: &mut Context, step: isize) {
        if let Some(speed) = neighbour(&SPEEDS, self.speed(), step) {
            self.rate = Rate::constant(speed, Pitch::Kept);
            context.audio.set_rate(self.rate);
        }
    }

    fn control(&mut self, context: &mut Context, control: Control) -> Transition {
        match control {
            Control::Leave => return Transition::Pop,
            Control::Toggle if context.audio.is_playing() => context.audio.pause(),
            Control::Toggle if self.playback.position() < self.end => context.audio.resume(),
            Control::Toggle | Control::Restart => {
                self.seek(context, self.start);
                context.audio.resume();
            }
            Control::Jump(span) => self.seek(context, self.playback.position() + span),
            Control::Speed(step) => self.step_speed(context, step),
        }
        Transition::Stay
    }

    /// Who played, how fast it runs, and each lane's presses over the last second.
    fn draw_keys(&self, gfx: &mut Gfx) {
        const TRAIL: Span = Span::from_ms(1000);
        let (referee, card) = (self.playback.referee(), Rect::new(18.0, 108.0, 232.0, 104.0));
        gfx.rounded(card, 14.0, INK.fade(0.6));
        if let Some(why) = self.unranked {
            let (text, style) = (format!("Not ranked: {}", why.reason()), TextStyle::bold(14.0).color(GOLD));
            let note = Rect::new(card.right() + 8.0, card.y + 22.0, gfx.measure(&text, style).x + 24.0, 28.0);
            gfx.rounded(note, 14.0, INK.fade(0.8));
            gfx.text(&text, note.center(), style.centered());
        }
        let player = self.replay.circumstances.player.as_deref().unwrap_or("REPLAY");
        gfx.text(player, card.point() + vec2(12.0, 20.0), TextStyle::display(18.0).color(GOLD).fit(150.0));
        gfx.text(
            &format!("{:.2}×", self.speed()),
            vec2(card.right() - 12.0, card.y + 20.0),
            TextStyle::bold(15.0).right(),
        );
        for (lane, color, y) in [(Lane::Air, AIR, card.y + 38.0), (Lane::Ground, ACCENT, card.y + 70.0)] {
            let is_down = referee.field().runner().keys_down(lane) > 0;
            let key = Rect::new(card.x + 12.0, y, 78.0, 26.0);
            gfx.rounded(key, 8.0, if is_down { color } else { MUTED.fade(0.25) });
            let style = TextStyle::bold(13.0).color(if is_down { INK } else { color }).centered();
            gfx.text(&lane.name().to_uppercase(), key.center(), style);
            let recent = referee.events().iter().rev().take_while(|event| referee.now() - event.time < TRAIL);
            let is_press = |event: &&Event| match event.happening {
                Happening::Pressed { lane: pressed, .. } => pressed == lane,
                _ => false,
            };
            for press in recent.filter(is_press) {
                let age = (referee.now() - press.time).secs_f32() / TRAIL.secs_f32();
                let mark = Rect::new(key.right() + 6.0 + 120.0 * age, y + 3.0, 6.0, 20.0);
                gfx.rounded(mark, 3.0, color.fade(1.0 - age));
            }
        }
    }

    fn show_controls(&mut self, context: &mut Context, frame: &Frame) -> Option<Control> {
        let is_playing = context.audio.is_playing();
        let has_ended = self.playback.position() >= self.end;
        let is_busy = has_ended || frame.pointer_moved || !frame.events.is_empty();
        self.idle_seconds = if is_busy { 0.0 } else { self.idle_seconds + frame.delta };
        let entries = [
            Shortcut::new(Control::Leave, Key::Escape, Pad::East, "Back"),
            Shortcut::new(Control::Toggle, Key::Space, Pad::South, if is_playing { "Pause" } else { "Play" }),
            Shortcut::new(Control::Jump(-JUMP), Key::Left, Pad::Left, ""),
            Shortcut::new(Control::Jump(JUMP), Key::Right, Pad::Right, "Rewind, skip"),
            Shortcut::new(Control::Speed(1), Key::Up, Pad::Up, ""),
            Shortcut::new(Control::Speed(-1), Key::Down, Pad::Down, "Speed"),
            Shortcut::new(Control::Restart, Key::Home, Pad::North, "From the start"),
        ];
        let size = context.gfx.size();
        let area = Rect::new(84.0, size.y - SHORTCUTS_HEIGHT - 52.0, size.x - 168.0, 38.0);
        let opacity = (4.0 * (CONTROLS_STAY_SECONDS - self.idle_seconds)).clamp(0.0, 1.0);
        let (dragged_to, control) = context.gfx.faded(opacity, |gfx| {
            (self.timeline.show(gfx, frame, area, self.playback.position()), shortcuts(gfx, frame, &entries))
        });
        dragged_to.map(|position| Control::Jump(position - self.playback.position())).or(control)
    }
}

impl Screen for Watch {
    fn title(&self) -> String {
        let mut title = format!("Watching - {} - {:.2}×", self.replay.chart.label(), self.speed());
        if self.is_paused {
            title += &format!(", paused at {}", self.playback.position().editor_form());
        }
        if self.unranked.is_some() {
            title += " (not ranked)";
        }
        title
    }

    fn enter(&mut self, context: &mut Context) {
        context.rest_scans(true);
        self.show.load_song(context, &self.replay.chart, self.start);
        context.audio.set_rate(self.rate);
        context.audio.resume();
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        if context.audio.is_playing() {
            self.show.play_recording(context, &mut self.playback, &self.soundtrack);
            if self.playback.position() >= self.end {
                context.audio.pause();
            }
        }
        let (referee, time) = (self.playback.referee(), context.audio.shown());
        self.show.follow(context, referee, time, frame.uses_pad);
        self.show.draw(&mut context.gfx, referee, time, &());
        self.draw_keys(&mut context.gfx);
        let control = self.show_controls(context, frame);
        let transition = control.map_or(Transition::Stay, |control| self.control(context, control));
        self.is_paused = !context.audio.is_playing();
        transition
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_of_speed_goes_to_the_nearest_one_and_stops_at_the_ends() {
        assert_eq!([1.0, 1.1, 2.0].map(|speed| neighbour(&SPEEDS, speed, 1)), [Some(1.25), Some(1.25), None]);
        assert_eq!([1.0, 1.1, 0.5].map(|speed| neighbour(&SPEEDS, speed, -1)), [Some(0.75), Some(1.0), None]);
    }
}
