//! What keys, the focus and the sound device do to a play.

use super::{Phase, Play, judge_key};
use crate::base::time::Span;
use crate::client::context::Context;
use crate::client::devices::Event;
use crate::client::frame::Frame;
use crate::engine::input::Action;
use crate::session::controls::{Button, Control, Key};
use crate::session::play::{LEAD_IN, Skip, Steer};

const LOST_FOCUS: &str = "The window lost the focus.";
const LOST_SOUND: &str = "The sound device has stopped. Connect one, or resume without sound.";

impl Play {
    /// Keys are taken in order, so those after a pause, such as the releases of a lost focus, are not judged.
    pub(super) fn take_events(&mut self, context: &mut Context, frame: &Frame) {
        let mut wants_skip = false;
        for event in &frame.events {
            match *event {
                Event::Press(button, _) if button.is_reserved() && self.can_pause() => {
                    self.pause(context, None)
                }
                Event::FocusLost => self.pause_for_focus(context),
                Event::Press(button, _) if matches!(self.phase, Phase::Running) => {
                    match (context.settings.bindings.control(button), button) {
                        (Some(Control::Action(Action::Fever)), _) if self.skip(context).is_some() => {
                            wants_skip = true;
                            continue;
                        }
                        (Some(Control::Retry), _) => self.retry_at_once(context),
                        (None, Button::Key(key)) => self.steer_practice(context, key),
                        _ => {}
                    }
                }
                _ => {}
            }
            if let Some(live) = self.attempt.player.live() {
                judge_key(live, event, context);
            }
        }
        // Only now, since a seek would move the keys that came with it.
        if wants_skip
            && !self.is_paused()
            && let Some(Skip::Intro { to } | Skip::Break { to }) = self.skip(context)
        {
            context.audio.seek(to);
        }
        // It may have gone while the song was loading.
        if frame.has_lost_focus {
            self.pause_for_focus(context);
        }
        if self.can_pause() && self.pointer.clicks_button(context, frame) {
            self.pause(context, None);
        }
        if frame.lost_sound {
            self.lose_sound(context);
        }
    }

    /// What the fever key would skip. It lands with time to get ready, and before the next object is in sight.
    pub(super) fn skip(&self, context: &Context) -> Option<Skip> {
        let real = LEAD_IN.max(self.show.approach(&context.settings));
        self.attempt.skip(Span::from_secs_f64(real.secs_f64() * self.rate().fastest()))
    }

    fn can_pause(&self) -> bool {
        !self.is_ending() && !self.is_paused()
    }

    /// Autoplay goes on behind other windows.
    fn pause_for_focus(&mut self, context: &mut Context) {
        if self.can_pause() && self.attempt.player.live().is_some() {
            self.pause(context, Some(LOST_FOCUS));
        }
    }

    fn lose_sound(&mut self, context: &mut Context) {
        if let Phase::Paused(pause) = &mut self.phase {
            pause.reason = Some(LOST_SOUND);
        } else if self.is_ending() {
            context.audio.resume();
        } else {
            self.pause(context, Some(LOST_SOUND));
        }
    }

    fn steer_practice(&mut self, context: &mut Context, key: Key) {
        let Some(practice) = &mut self.practice else { return };
        let steer = match key {
            Key::Left => Steer::Back,
            Key::Right => Steer::Ahead,
            Key::Up => Steer::Faster,
            Key::Down => Steer::Slower,
            Key::LeftBracket => Steer::StartLoop,
            Key::RightBracket => Steer::EndLoop,
            _ => return,
        };
        match practice.steer(steer, self.attempt.now().max(self.attempt.from), &self.whole_chart, self.rate) {
            Some(from) => self.restart(context, Some(from)),
            None => context.audio.set_rate(self.rate()),
        }
    }
}
