//! Keys sent by `SendInput` into the real play screen at 30 fps, and the error of their stamps.

#![allow(unsafe_code, reason = "a call into the Windows API")]

use std::thread::{self, JoinHandle, sleep};
use std::time::{Duration, Instant};

use macroquad::input::{KeyCode, is_key_pressed, is_key_released};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    INPUT, INPUT_0, INPUT_KEYBOARD, KEYBDINPUT, KEYEVENTF_KEYUP, SendInput, VK_J,
};

use super::statistics::{quantile, secs_between, verdict};
use crate::base::time::SongTime;
use crate::client::app::{self, Screen, Transition};
use crate::client::context::{Context, Profile, Scope};
use crate::client::devices::Event;
use crate::client::frame::Frame;
use crate::client::screens::play::{self, PlayRequest};
use crate::formats::convert::Converter;
use crate::session::controls::Key;
use crate::store::map::MapSet;

const FRAME_CAP: u32 = 30;
const EVENTS: usize = 400;
/// Longer than a frame, and no multiple of one, so that every phase of a frame is met.
const GAP: Duration = Duration::from_micros(107_300);

/// Runs the benchmark, prints its figures, and ends the process.
pub fn run() {
    let map = MapSet::open("neon-overdrive".as_ref(), Converter::NEWEST).unwrap().maps.remove(0);
    let mut profile = Profile::load().unwrap();
    profile.overrides.frame_cap = Some(FRAME_CAP);
    let outcome = app::run(profile, Scope::Maps(Vec::new()), |context| {
        let game = Box::new(play::open(PlayRequest::new(map, context.rules("no-fail".parse().unwrap()))));
        Box::new(Observer { game, injector: None, stamps: Vec::new(), frame_stamps: Vec::new(), frames: 0 })
    });
    outcome.unwrap();
}

/// Gives the instant of each press and release.
fn inject() -> Vec<Instant> {
    let send = |number: usize| {
        let flags = if number.is_multiple_of(2) { 0 } else { KEYEVENTF_KEYUP };
        let key = KEYBDINPUT { wVk: VK_J, wScan: Key::J as u16, dwFlags: flags, ..Default::default() };
        let sent = Instant::now();
        // SAFETY: the count and the size are those of the one input.
        unsafe {
            SendInput(
                1,
                &INPUT { r#type: INPUT_KEYBOARD, Anonymous: INPUT_0 { ki: key } },
                size_of::<INPUT>() as i32,
            )
        };
        sleep(GAP);
        sent
    };
    (0..EVENTS).map(send).collect()
}

/// Stands between the frame loop and the play screen.
struct Observer {
    game: Box<dyn Screen>,
    injector: Option<JoinHandle<Vec<Instant>>>,
    stamps: Vec<Instant>,
    frame_stamps: Vec<Instant>,
    frames: u32,
}

impl Screen for Observer {
    fn title(&self) -> String {
        self.game.title()
    }

    fn enter(&mut self, context: &mut Context) {
        self.game.enter(context);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let stamp = |event: &Event| {
            if let Event::Press(_, at) | Event::Release(_, at) = *event { Some(at) } else { None }
        };
        self.stamps.extend(frame.events.iter().filter_map(stamp));
        let changes = [is_key_pressed(KeyCode::J), is_key_released(KeyCode::J)];
        self.frame_stamps
            .extend(changes.into_iter().filter(|&has_changed| has_changed).map(|_| Instant::now()));
        if self.injector.is_some() {
            self.frames += 1;
        } else if context.audio.now() > SongTime::ZERO {
            self.injector = Some(thread::spawn(inject));
        }
        if let Some(injector) = self.injector.take_if(|injector| injector.is_finished()) {
            self.report(&injector.join().unwrap());
            return Transition::Quit(Ok(()));
        }
        if let Transition::Replace(next) = self.game.frame(context, frame) {
            self.game = next;
            self.game.enter(context);
        }
        Transition::Stay
    }
}

impl Observer {
    fn report(&self, sent: &[Instant]) {
        let rate = f64::from(self.frames) / sent[0].elapsed().as_secs_f64();
        println!(
            "{EVENTS} key events by SendInput at {rate:.1} fps; error of the stamp in ms: median, p99, worst"
        );
        let [p99, _] = [("Beatlane", &self.stamps), ("stamped in the frame", &self.frame_stamps)].map(
            |(name, stamps)| {
                assert_eq!(stamps.len(), sent.len(), "{name}: keys were lost");
                let errors: Vec<_> =
                    sent.iter().zip(stamps).map(|(&sent, &at)| secs_between(sent, at).abs() * 1e3).collect();
                let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| quantile(&errors, share));
                println!("{name:<24}{median:>9.2}{p99:>9.2}{worst:>9.2}");
                p99
            },
        );
        println!("p99 at most 2 ms: {}", verdict(p99 <= 2.0));
    }
}
