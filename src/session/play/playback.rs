//! A stream of inputs, judged as the song reaches them: autoplay, a replay or a rival.
//!
//! Nothing is judged beyond what has arrived, so a stream that is late waits, and misses nothing.

use std::sync::Arc;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::Rules;

pub(crate) struct Playback {
    received: Vec<Input>,
    /// No input is still to come before this song time, as it runs after the last rewind received.
    complete_until: SongTime,
    is_waiting: bool,
    judged: usize,
    fresh: Referee,
    referee: Referee,
    /// All that Arcade's rewinds have taken back so far.
    rewound: Span,
}

impl Playback {
    /// A whole recording.
    pub fn new(chart: Arc<Chart>, rules: Rules, inputs: Vec<Input>) -> Self {
        let mut playback = Self::awaiting(chart, rules);
        playback.receive(inputs, SongTime::DUSK);
        playback
    }

    pub fn of(replay: &Replay) -> Self {
        Self::new(Arc::clone(&replay.chart), replay.rules.clone(), replay.inputs.clone())
    }

    pub fn autoplay(chart: Arc<Chart>, rules: Rules) -> Self {
        let inputs = Referee::autoplay(&chart, &rules);
        Self::new(chart, rules, inputs)
    }

    /// A play of which nothing has arrived yet.
    pub fn awaiting(chart: Arc<Chart>, rules: Rules) -> Self {
        let fresh = Referee::new(chart, rules);
        Self {
            received: Vec::new(),
            complete_until: SongTime::DAWN,
            is_waiting: false,
            judged: 0,
            referee: fresh.clone(),
            fresh,
            rewound: Span::ZERO,
        }
    }

    /// Takes the next inputs. `complete_until` is how far their player's own referee had come with them.
    pub fn receive(&mut self, inputs: Vec<Input>, complete_until: SongTime) {
        self.received.extend(inputs);
        self.complete_until = complete_until;
    }

    /// Whether it stands short of the time that it was last taken to, for want of inputs.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn inputs(&self) -> &[Input] {
        &self.received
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
        // An input that has arrived vouches for all the time before it.
        self.is_waiting = self.next_input().is_none() && time > self.complete_until;
        self.referee.advance_to(if self.is_waiting { self.complete_until } else { time });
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

    pub fn next_input_time(&self) -> Option<SongTime> {
        self.next_input().map(|input| input.time)
    }

    fn restart(&mut self) {
        (self.referee, self.judged, self.rewound) = (self.fresh.clone(), 0, Span::ZERO);
    }

    fn next_input(&self) -> Option<Input> {
        self.received.get(self.judged).copied()
    }
}
