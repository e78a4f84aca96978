//! Tap along to a sound and then to a picture, to find the audio offset and the visual one.

mod draw;
mod taps;

use taps::{BEAT, Step, Taps};

use crate::base::time::{SongTime, Span};
use crate::client::app::{Screen, Transition};
use crate::client::audio::{Music, Sound};
use crate::client::context::Context;
use crate::client::devices::{Event, Zone};
use crate::client::frame::Frame;
use crate::client::gfx::Rect;
use crate::client::widgets::{SHORTCUTS_HEIGHT, Shortcut, shortcuts};
use crate::engine::input::Action;
use crate::session::controls::{Button, Key, Mouse, Pad};

/// More than any offset and the device's latency, so that each click is scheduled in time.
const SCHEDULE_AHEAD: Span = Span::from_ms(1000);
const NUDGE: Span = Span::from_ms(1);

#[derive(Clone, Copy)]
enum Command {
    Accept,
    Nudge(Span),
    Clear,
    OtherStep,
    Leave,
}

pub(crate) struct Calibration {
    taps: Taps,
    /// The step's offset, as of the last restart.
    offset: Span,
    /// The first beat whose click is not scheduled yet.
    next_click: SongTime,
    /// The frame's seconds at the last tap.
    tapped_at: f32,
}

impl Calibration {
    pub(crate) fn new() -> Self {
        Self {
            taps: Taps::new(Step::Sound),
            offset: Span::ZERO,
            next_click: SongTime::ZERO,
            tapped_at: f32::MIN,
        }
    }

    /// Starts the beat over, which also drops the clicks that were scheduled.
    fn restart(&mut self, context: &mut Context) {
        context.apply_audio_settings();
        self.offset = *self.taps.step.offset(&mut context.settings);
        context.audio.play(SongTime::ZERO + BEAT / 4);
        self.next_click = SongTime::ZERO + BEAT;
    }

    fn keep_the_beat(&mut self, context: &mut Context) {
        if !context.audio.is_playing() {
            self.restart(context);
        }
        while self.taps.step == Step::Sound && self.next_click < context.audio.now() + SCHEDULE_AHEAD {
            context.audio.effects().play_at(Sound::Click, 1.0, self.next_click);
            self.next_click += BEAT;
        }
    }

    /// A tap makes no sound of its own, which the player would line up with the beat in place of the finger.
    fn take_taps(&mut self, context: &mut Context, frame: &Frame) {
        for event in &frame.events {
            let &Event::Press(button, at) = event else { continue };
            let is_tap = match button {
                Button::Pad(pad) => matches!(pad, Pad::West | Pad::LeftBumper | Pad::RightBumper),
                Button::Mouse(Mouse::Left | Mouse::Right) => {
                    draw::stage(&context.gfx).contains(frame.pointer)
                }
                _ => context.settings.bindings.action(button).is_some(),
            };
            if is_tap {
                self.taps.add(context.audio.time_at(at), self.offset);
                self.tapped_at = frame.seconds;
            }
        }
    }

    fn commands(&self) -> [Shortcut<Command>; 6] {
        let accept = match (self.taps.suggestion(), self.taps.step) {
            (Some(offset), _) => format!("Use {}", draw::signed_ms(offset)),
            (None, Step::Sound) => "Next".into(),
            (None, Step::Picture) => "Done".into(),
        };
        [
            Shortcut::new(Command::Accept, Key::Enter, Pad::South, accept),
            Shortcut::new(Command::Nudge(-NUDGE), Key::Left, Pad::Left, ""),
            Shortcut::new(Command::Nudge(NUDGE), Key::Right, Pad::Right, "Adjust by hand"),
            Shortcut::new(Command::Clear, Key::Backspace, Pad::North, "Start over"),
            Shortcut::new(Command::OtherStep, Key::Tab, Pad::Select, "Other step"),
            Shortcut::new(Command::Leave, Key::Escape, Pad::East, "Back"),
        ]
    }

    fn carry_out(&mut self, context: &mut Context, command: Command) -> Transition {
        let step = self.taps.step;
        let offset = step.offset(&mut context.settings);
        match command {
            Command::Accept => {
                if let Some(suggestion) = self.taps.suggestion() {
                    *offset = suggestion;
                    context.toasts.news(format!(
                        "{} set to {}",
                        draw::offset_name(step),
                        draw::signed_ms(suggestion)
                    ));
                }
                context.play_sound(Sound::MenuSelect);
                if step == Step::Picture {
                    return Transition::Pop;
                }
                self.taps = Taps::new(step.other());
            }
            Command::Nudge(by) => *offset = taps::settable(*offset + by),
            Command::Clear => self.taps = Taps::new(step),
            Command::OtherStep => self.taps = Taps::new(step.other()),
            Command::Leave => {
                context.play_sound(Sound::MenuBack);
                return Transition::Pop;
            }
        }
        self.restart(context);
        Transition::Stay
    }
}

impl Screen for Calibration {
    fn title(&self) -> String {
        format!("Calibration - {} {} ms", draw::offset_name(self.taps.step), self.offset)
    }

    fn enter(&mut self, context: &mut Context) {
        context.devices.set_playing(true);
        context.rest_scans(true);
        context.audio.load(Music::silent());
        self.restart(context);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.keep_the_beat(context);
        self.take_taps(context, frame);
        // Thumbs reach the edges, and not the stage.
        let (top, size) = (draw::stage(&context.gfx).y, context.gfx.size());
        context.devices.offer(
            Rect::new(0.0, top, size.x, size.y - top - 1.5 * SHORTCUTS_HEIGHT),
            Zone::Action(Action::Ground),
        );
        draw::page(context, frame, &self.taps, self.offset, frame.seconds - self.tapped_at);
        let on_tab =
            frame.clicks(draw::tab(&context.gfx, self.taps.step.other())).then_some(Command::OtherStep);
        let command = shortcuts(&mut context.gfx, frame, &self.commands()).or(on_tab);
        command.map_or(Transition::Stay, |command| self.carry_out(context, command))
    }
}
