//! Puts what the threads stamped and what the window saw into one order.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use super::Event;
use super::hub::Hub;
use super::window::Seen;
use crate::base::instant::Instant;
use crate::session::controls::{Button, Key, Pad};

const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_EVERY: Duration = Duration::from_millis(45);

pub struct Merge {
    pub hub: Hub,
    /// Whether a thread stamps keys and mouse buttons. If not, the window's are stamped mid-frame.
    pub is_off_frame: bool,
    pub is_playing: bool,
    pub held: BTreeSet<Button>,
    /// What was held at the last poll's last press, if it had one.
    pub held_at_press: Option<BTreeSet<Button>>,
    pub settled: Instant,
    last_poll: Instant,
    /// Stamped events that wait a frame for the window to catch up.
    waiting: VecDeque<Event>,
    /// Events that are in order, and wait for a frame of their own.
    ready: Vec<Event>,
    repeat: Option<(Button, Instant)>,
}

impl Merge {
    pub fn new(hub: Hub, is_off_frame: bool, now: Instant) -> Self {
        Self {
            hub,
            is_off_frame,
            is_playing: false,
            held: BTreeSet::new(),
            held_at_press: None,
            settled: now,
            last_poll: now,
            waiting: VecDeque::new(),
            ready: Vec::new(),
            repeat: None,
        }
    }

    /// A thread sees a press before the window does, but its character and the pointer's place come from the
    /// window. So in menus a press waits for its echo from the window, for one frame at most.
    pub fn poll(&mut self, seen: &[Seen], now: Instant) -> Vec<Event> {
        let (previous_poll, mut events) = (self.last_poll, std::mem::take(&mut self.ready));
        if !self.is_off_frame {
            self.stamp_mid_frame(seen, previous_poll + (now - previous_poll) / 2);
        }
        let (stamped, settled) = self.hub.lock().take(now);
        self.last_poll = settled;
        self.waiting.extend(stamped);

        let echoed_at = |event: &Event| match *event {
            Event::Press(Button::Key(_) | Button::Mouse(_), at) => Some(at),
            _ => None,
        };
        for &item in seen {
            match item {
                Seen::Down { is_repeat: false, .. } => {
                    let press = self.waiting.iter().position(|event| echoed_at(event).is_some());
                    events.extend(self.waiting.drain(..press.map_or(0, |index| index + 1)));
                }
                Seen::Char(character) => events.push(Event::Char(character)),
                Seen::Wheel(notches) => events.push(Event::Wheel(notches)),
                _ => {}
            }
        }
        let may_wait = self.is_off_frame && !self.is_playing;
        let fresh = |event: &Event| echoed_at(event).filter(|&at| may_wait && at > previous_poll);
        let due = self.waiting.iter().take_while(|event| fresh(event).is_none()).count();
        events.extend(self.waiting.drain(..due));
        if !self.is_playing {
            self.ready = events.split_off(length_of_one_step(&events));
        }
        let first_held_back = self.ready.iter().find_map(stamp).or(self.waiting.front().and_then(fresh));
        self.settled = first_held_back.unwrap_or(settled);

        self.held_at_press = None;
        events.retain(|event| {
            let is_ours =
                !matches!(*event, Event::Press(Button::Key(key), _) if self.is_for_the_desktop(key));
            if is_ours {
                self.track(event);
            }
            is_ours
        });
        if let Some((button, due)) =
            self.repeat.as_mut().filter(|(_, due)| *due <= now && self.ready.is_empty())
        {
            *due = (*due + REPEAT_EVERY).max(now);
            events.push(Event::Repeat(*button));
        }
        events
    }

    fn stamp_mid_frame(&mut self, seen: &[Seen], at: Instant) {
        let mut inbox = self.hub.lock();
        for &item in seen {
            match item {
                // The window's repeat flag is wrong after a loss of focus; the inbox knows what is held.
                Seen::Down { button: Some(button), .. } => inbox.button(button, true, at),
                Seen::Up(button) => inbox.button(button, false, at),
                Seen::Focus(is_focused) => inbox.focus(is_focused, at),
                _ => {}
            }
        }
    }

    /// A thread sees the desktop's own shortcuts too. In play, Super may be a lane's key.
    fn is_for_the_desktop(&self, key: Key) -> bool {
        let holds = |keys: [Key; 2]| keys.iter().any(|&key| self.held.contains(&Button::Key(key)));
        let with_alt = matches!(key, Key::Tab | Key::F4) && holds([Key::LeftAlt, Key::RightAlt]);
        let with_super = !self.is_playing && holds([Key::LeftSuper, Key::RightSuper]);
        self.is_off_frame && (with_alt || with_super)
    }

    fn track(&mut self, event: &Event) {
        match *event {
            Event::Press(button, at) => {
                self.held.insert(button);
                self.held_at_press = Some(self.held.clone());
                self.repeat = repeats(button).then_some((button, at + REPEAT_DELAY));
            }
            Event::Release(button, _) => {
                self.held.remove(&button);
                self.repeat.take_if(|(repeating, _)| *repeating == button);
            }
            _ => {}
        }
    }
}

fn stamp(event: &Event) -> Option<Instant> {
    if let Event::Press(_, at) | Event::Release(_, at) = *event { Some(at) } else { None }
}

/// A menu takes one press a frame, so that each meets the screen that the one before it led to.
fn length_of_one_step(events: &[Event]) -> usize {
    let mut steps =
        events.iter().enumerate().filter(|(_, event)| matches!(event, Event::Press(..) | Event::Char(_)));
    steps.find(|(_, event)| matches!(event, Event::Press(..)));
    steps.next().map_or(events.len(), |(index, _)| index)
}

/// Holding a button that confirms or goes back must not run through the screens.
fn repeats(button: Button) -> bool {
    match button {
        Button::Key(key) => !matches!(key, Key::Enter | Key::NumpadEnter | Key::Escape | Key::Space),
        Button::Mouse(_) | Button::Finger(..) => false,
        Button::Pad(pad) => {
            matches!(pad, Pad::Up | Pad::Down | Pad::Left | Pad::Right | Pad::LeftBumper | Pad::RightBumper)
        }
    }
}
