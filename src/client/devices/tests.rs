use std::sync::mpsc;
use std::time::Duration;

use super::window::Seen;
use super::*;

const F: Button = Button::Key(Key::F);
const ENTER: Button = Button::Key(Key::Enter);

fn down(button: Button) -> Seen {
    Seen::Down { button: Some(button), is_repeat: false }
}

fn rig(is_off_frame: bool) -> (Merge, Hub, impl Fn(u64) -> Instant) {
    let start = Instant::now();
    let hub = Hub::new(start);
    (Merge::new(hub.clone(), is_off_frame, start), hub, move |ms| start + Duration::from_millis(ms))
}

#[test]
fn a_long_frame_keeps_every_stamp_and_the_listener_does_not_wait() {
    let (mut merge, hub, at) = rig(true);
    let (sender, heard) = mpsc::channel();
    hub.lock().listener = Some(Box::new(move |button, at| sender.send((button, at)).unwrap()));
    merge.is_playing = true;
    for (is_down, ms) in [(true, 10), (true, 15), (false, 20), (true, 30), (false, 40)] {
        hub.lock().button(F, is_down, at(ms));
    }
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [(F, at(10)), (F, at(30))]);
    let tap = |from, to| [Event::Press(F, at(from)), Event::Release(F, at(to))];
    assert_eq!(merge.poll(&[], at(5000)), [tap(10, 20), tap(30, 40)].concat());

    hub.lock().button(F, true, at(4999));
    assert_eq!(merge.poll(&[], at(5010)), [Event::Press(F, at(5000))], "the judge has passed 4999");
}

#[test]
fn nothing_is_kept_without_the_focus_and_no_key_sticks() {
    let (mut merge, hub, at) = rig(true);
    hub.lock().button(F, true, at(1));
    merge.poll(&[down(F)], at(2));
    hub.lock().focus(false, at(3));
    hub.lock().button(ENTER, true, at(4));
    assert_eq!(merge.poll(&[], at(900)), [Event::FocusLost, Event::Release(F, at(3))]);
    assert!(merge.held.is_empty());

    hub.lock().focus(true, at(901));
    hub.lock().button(ENTER, false, at(902));
    hub.lock().button(F, true, at(903));
    assert_eq!(merge.poll(&[down(F)], at(910)), [Event::FocusGained, Event::Press(F, at(903))]);
}

#[test]
fn the_fallback_stamps_mid_frame_and_distrusts_the_repeat_flag() {
    let (mut merge, _, at) = rig(false);
    merge.is_playing = true;
    let again = Seen::Down { button: Some(F), is_repeat: true };
    let events = merge.poll(&[down(F), again, Seen::Focus(false), Seen::Focus(true), again], at(40));
    let (press, release) = (Event::Press(F, at(20)), Event::Release(F, at(20)));
    assert_eq!(events, [press.clone(), Event::FocusLost, release, Event::FocusGained, press]);
}

#[test]
fn in_menus_enter_never_overtakes_the_text_before_it() {
    let (mut merge, hub, at) = rig(true);
    hub.lock().button(F, true, at(1));
    hub.lock().button(ENTER, true, at(2));
    assert_eq!(merge.poll(&[], at(3)), []);
    assert_eq!(merge.settled, at(1));
    let events = merge.poll(&[Seen::Char('f'), down(F)], at(20));
    assert_eq!(events, [Event::Char('f'), Event::Press(F, at(1))]);
    assert_eq!(merge.poll(&[], at(40)), [Event::Press(ENTER, at(2))]);
}

#[test]
fn in_menus_each_press_has_a_frame_of_its_own_and_a_quick_chord_stays_a_chord() {
    let (mut merge, _, at) = rig(false);
    let [shift, tab] = [Key::LeftShift, Key::Tab].map(Button::Key);
    let chord = [down(shift), down(tab), Seen::Up(tab), Seen::Up(shift)];
    let events = merge.poll(&[&chord[..], &[Seen::Char('f'), down(F)]].concat(), at(2000));
    assert_eq!((events, merge.settled), (vec![Event::Press(shift, at(1000))], at(1000)));
    assert_eq!(merge.poll(&[], at(2010)), [Event::Press(tab, at(1000))]);
    assert_eq!(merge.held_at_press, Some([shift, tab].into()));
    let last = merge.poll(&[], at(2020));
    assert!(last.contains(&Event::Char('f')) && last.contains(&Event::Press(F, at(1000))));
}

#[test]
fn the_desktops_shortcuts_do_nothing_in_the_game() {
    for (held, key, is_playing, is_ours) in [
        (Key::LeftAlt, Key::Tab, true, false),
        (Key::LeftAlt, Key::F4, false, false),
        (Key::LeftSuper, Key::Left, false, false),
        (Key::LeftShift, Key::Tab, false, true),
        (Key::LeftAlt, Key::F, true, true),
        (Key::LeftSuper, Key::F, true, true),
    ] {
        let ((mut merge, hub, at), button) = (rig(true), Button::Key(key));
        merge.is_playing = is_playing;
        hub.lock().button(Button::Key(held), true, at(1));
        hub.lock().button(button, true, at(2));
        let events = [10, 20, 1000].map(|ms| merge.poll(&[], at(ms))).concat();
        let seen = [Event::Press(button, at(2)), Event::Repeat(button)].map(|event| events.contains(&event));
        assert_eq!(seen, [is_ours; 2], "{held:?} and {key:?}");
    }
}

#[test]
fn a_held_key_repeats_and_enter_does_not() {
    let (mut merge, hub, at) = rig(true);
    hub.lock().button(F, true, at(0));
    let repeats = [10, 300, 400, 410, 430].map(|ms| merge.poll(&[], at(ms)).contains(&Event::Repeat(F)));
    assert_eq!(repeats, [false, false, true, false, true]);
    hub.lock().button(ENTER, true, at(440));
    merge.poll(&[down(ENTER)], at(450));
    assert_eq!(merge.poll(&[], at(2000)), []);
}
