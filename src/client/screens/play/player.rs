//! Who presses the keys: a person, or autoplay. Both feed the same judge.

use std::sync::Arc;

use crate::client::context::Context;
use crate::client::devices::Event;
use crate::client::show::{Show, Soundtrack};
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::referee::Referee;
use crate::engine::rules::Rules;
use crate::session::play::{Live, Playback};

pub(super) enum Player {
    Person(Box<Live>),
    Autoplay { playback: Box<Playback>, soundtrack: Option<Soundtrack> },
}

impl Player {
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        if rules.modifiers().plays_itself() {
            Self::Autoplay { playback: Box::new(Playback::autoplay(chart, rules)), soundtrack: None }
        } else {
            Self::Person(Box::new(Live::new(chart, rules)))
        }
    }

    pub fn referee(&self) -> &Referee {
        match self {
            Self::Person(live) => live.referee(),
            Self::Autoplay { playback, .. } => playback.referee(),
        }
    }

    pub fn inputs(&self) -> &[Input] {
        match self {
            Self::Person(live) => live.inputs(),
            Self::Autoplay { playback, .. } => playback.inputs(),
        }
    }

    pub fn live(&mut self) -> Option<&mut Live> {
        if let Self::Person(live) = self { Some(live) } else { None }
    }

    /// Judges a running song up to the devices' poll, and makes its sounds.
    pub fn advance(&mut self, context: &mut Context, show: &mut Show, rate: f64) {
        let time = context.audio.time_at(context.devices.polled_at());
        match self {
            Self::Person(live) => {
                live.advance_to(time);
                show.sound_live(context, live.referee(), rate);
            }
            Self::Autoplay { playback, soundtrack } => {
                let soundtrack = soundtrack.get_or_insert_with(|| show.soundtrack(playback));
                show.play_recording(context, playback, soundtrack);
            }
        }
    }
}

/// Gives a press or release to the judge at the song time of its stamp. A rewind takes the song along.
pub(crate) fn judge_key(live: &mut Live, event: &Event, context: &mut Context) {
    match *event {
        Event::Press(button, at) => {
            let action = context.settings.bindings.action(button);
            if action.is_some_and(|action| live.press(button, action, context.audio.time_at(at))) {
                context.audio.seek(live.referee().now());
            }
        }
        Event::Release(button, at) => live.release(button, context.audio.time_at(at)),
        _ => {}
    }
}
