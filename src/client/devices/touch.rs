//! Turns fingers into presses: of an action inside a zone, and elsewhere into a mouse's clicks, drags and wheel.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Zone;
use crate::client::gfx::{Rect, Vec2};
use crate::session::controls::{Button, Mouse};

/// In design units, as are all places here. A finger that moves less has tapped.
const SLOP: f32 = 18.0;
/// About a row of a list.
const NOTCH: f32 = 64.0;
/// A flick goes on for as many notches as it would cover in this time.
const FLICK_SECS: f32 = 0.3;
const SLOWEST_FLICK: f32 = 900.0;
const CLICK: Button = Button::Mouse(Mouse::Left);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The system has taken it.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Point(Vec2),
    Button(Button, bool),
    Wheel(f32),
}

enum Grip {
    /// It stays down wherever it slides.
    Holding(Button),
    Undecided(Vec2),
    Dragging,
    Scrolling {
        /// Where the last notch was, and where and when the finger was last.
        notched: f32,
        last: (f32, f32),
        speed: f32,
    },
}

#[derive(Default)]
pub struct Touches {
    pub zones: Vec<(Rect, Zone)>,
    grips: BTreeMap<i32, Grip>,
}

impl Touches {
    pub fn take(&mut self, finger: i32, phase: Phase, place: Vec2, secs: f32) -> Vec<Gesture> {
        use Gesture::{Point, Wheel};
        let press = |button| Gesture::Button(button, true);
        let release = |button| Gesture::Button(button, false);
        let (grip, gestures) = match (phase, self.grips.remove(&finger)) {
            (Phase::Down, None) => match self.zones.iter().find(|(area, _)| area.contains(place)) {
                Some((_, zone)) => {
                    let button = match *zone {
                        Zone::Action(action) => Button::Finger(action, finger as u8),
                        Zone::Key(key) => Button::Key(key),
                    };
                    (Some(Grip::Holding(button)), vec![press(button)])
                }
                // There is one pointer.
                None if self.grips.values().any(|grip| !matches!(grip, Grip::Holding(_))) => (None, vec![]),
                None => (Some(Grip::Undecided(place)), vec![Point(place)]),
            },
            (Phase::Move, Some(Grip::Undecided(from))) if from.distance(place) > SLOP => {
                let way = (place - from).abs();
                if way.x > 1.5 * way.y {
                    (Some(Grip::Dragging), vec![press(CLICK)])
                } else {
                    (Some(Grip::Scrolling { notched: from.y, last: (place.y, secs), speed: 0.0 }), vec![])
                }
            }
            (Phase::Move, Some(Grip::Dragging)) => (Some(Grip::Dragging), vec![Point(place)]),
            (Phase::Move, Some(Grip::Scrolling { notched, last, speed })) => {
                let notches = ((place.y - notched) / NOTCH).round();
                let speed = (speed + (place.y - last.0) / (secs - last.1).max(0.004)) / 2.0;
                let grip =
                    Grip::Scrolling { notched: notched + notches * NOTCH, last: (place.y, secs), speed };
                (Some(grip), Vec::from_iter((notches != 0.0).then_some(Wheel(notches))))
            }
            (Phase::Down | Phase::Move, grip) => (grip, vec![]),
            (Phase::Up, Some(Grip::Undecided(_))) => (None, vec![press(CLICK), release(CLICK)]),
            (Phase::Up, Some(Grip::Scrolling { last, speed, .. }))
                if speed.abs() > SLOWEST_FLICK && secs - last.1 < 0.1 =>
            {
                (None, vec![Wheel((speed * FLICK_SECS / NOTCH).round())])
            }
            (_, Some(Grip::Holding(button))) => (None, vec![release(button)]),
            (_, Some(Grip::Dragging)) => (None, vec![release(CLICK)]),
            _ => (None, vec![]),
        };
        self.grips.extend(grip.map(|grip| (finger, grip)));
        gestures
    }
}

#[cfg(test)]
mod tests {
    use super::Phase::*;
    use super::*;
    use crate::client::gfx::vec2;
    use crate::engine::input::Action;
    use crate::session::controls::Key;

    /// A step a tenth of a second, which is no flick.
    fn run(touches: &mut Touches, steps: &[(i32, Phase, f32, f32)]) -> Vec<Gesture> {
        let take = |(&(finger, phase, x, y), step): (_, u8)| {
            touches.take(finger, phase, vec2(x, y), f32::from(step) * 0.11)
        };
        steps.iter().zip(0..).flat_map(take).collect()
    }

    #[test]
    fn each_finger_holds_the_zone_that_it_came_down_in() {
        let zones = vec![
            (Rect::new(0.0, 0.0, 50.0, 50.0), Zone::Key(Key::Escape)),
            (Rect::new(0.0, 0.0, 640.0, 720.0), Zone::Action(Action::Air)),
        ];
        let steps = [
            (1, Down, 100.0, 100.0),
            (2, Down, 200.0, 100.0),
            (1, Move, 900.0, 100.0),
            (1, Up, 900.0, 100.0),
            (2, Cancel, 0.0, 0.0),
            (3, Down, 10.0, 10.0),
        ];
        let air = |finger, is_down| Gesture::Button(Button::Finger(Action::Air, finger), is_down);
        assert_eq!(
            run(&mut Touches { zones, ..Touches::default() }, &steps),
            [
                air(1, true),
                air(2, true),
                air(1, false),
                air(2, false),
                Gesture::Button(Button::Key(Key::Escape), true)
            ]
        );
    }

    #[test]
    fn in_a_menu_a_tap_clicks_a_swipe_scrolls_and_a_slide_drags() {
        let run = |steps: &[_]| run(&mut Touches::default(), steps);
        let (start, click) = (
            Gesture::Point(vec2(300.0, 300.0)),
            [true, false].map(|is_down| Gesture::Button(CLICK, is_down)),
        );
        let down = (1, Down, 300.0, 300.0);
        assert_eq!(
            run(&[
                down,
                (2, Down, 9.0, 9.0),
                (1, Move, 305.0, 305.0),
                (2, Up, 9.0, 9.0),
                (1, Up, 305.0, 305.0)
            ]),
            [start, click[0], click[1]]
        );
        assert_eq!(run(&[down, (1, Cancel, 300.0, 300.0)]), [start]);
        assert_eq!(
            run(&[down, (1, Move, 300.0, 270.0), (1, Move, 300.0, 170.0), (1, Up, 300.0, 170.0)]),
            [start, Gesture::Wheel(-2.0)]
        );
        assert_eq!(
            run(&[down, (1, Move, 330.0, 300.0), (1, Move, 400.0, 300.0), (1, Up, 400.0, 300.0)]),
            [start, click[0], Gesture::Point(vec2(400.0, 300.0)), click[1]]
        );
    }

    #[test]
    fn a_flick_scrolls_on() {
        let mut touches = Touches::default();
        for (phase, y, secs) in [(Down, 600.0, 0.0), (Move, 550.0, 0.02), (Move, 450.0, 0.04)] {
            touches.take(1, phase, vec2(0.0, y), secs);
        }
        assert_eq!(touches.take(1, Up, vec2(0.0, 450.0), 0.05), [Gesture::Wheel(-12.0)]);
    }
}
