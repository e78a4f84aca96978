//! A stream of inputs, judged as the song reaches them: autoplay, a replay or a rival.

use std::sync::Arc;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::referee::Referee;
use crate::engine::rules::Rules;

pub(crate) struct Playback {
    /// Asked again after it has given nothing, so it may be fed from elsewhere as the song goes on.
    stream: Box<dyn Iterator<Item = Input>>,
    received: Vec<Input>,
    judged: usize,
    fresh: Referee,
    referee: Referee,
    /// All that Arcade's rewinds have taken back so far.
    rewound: Span,
}

impl Playback {
    pub fn new(chart: Arc<Chart>, rules: Rules, inputs: impl IntoIterator<Item = Input> + 'static) -> Self {
        let fresh = Referee::new(chart, rules);
        let stream = Box::new(inputs.into_iter());
        Self { stream, received: Vec::new(), judged: 0, referee: fresh.clone(), fresh, rewound: Span::ZERO }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The place in the recording. It is song time, except that it runs on through a rewind.
    pub fn position(&self) -> SongTime {
        self.position_of(self.referee.now())
    }

    /// The place in the recording of a song time since the latest rewind.
    pub fn position_of(&self, time: SongTime) -> SongTime {
        time + self.rewound
    }

    /// Plays on to the song time `time`. At a rewind it stops early, at [`Referee::now`], and gives true.
    pub fn advance_to(&mut self, time: SongTime) -> bool {
        while let Some(input) = self.next_input().filter(|input| input.time <= time) {
            let judged_at = input.time.max(self.referee.now());
            self.judged += 1;
            self.referee.input(input);
            if self.referee.now() < judged_at {
                self.rewound += judged_at - self.referee.now();
                return true;
            }
        }
        self.referee.advance_to(time);
        false
    }

    /// Goes to a [`Self::position`]. Going back judges again from the start; nothing is ever undone.
    pub fn seek(&mut self, position: SongTime) {
        if position < self.position() {
            self.restart();
        }
        while self.advance_to(position - self.rewound) {}
    }

    /// Goes to a song time, past any rewinds before it.
    pub fn follow(&mut self, time: SongTime) {
        if time < self.referee.now() {
            self.restart();
        }
        while self.advance_to(time) {}
    }

    pub fn next_input_time(&mut self) -> Option<SongTime> {
        self.next_input().map(|input| input.time)
    }

    fn restart(&mut self) {
        (self.referee, self.judged, self.rewound) = (self.fresh.clone(), 0, Span::ZERO);
    }

    fn next_input(&mut self) -> Option<Input> {
        if self.judged == self.received.len() {
            self.received.extend(self.stream.next());
        }
        self.received.get(self.judged).copied()
    }
}
