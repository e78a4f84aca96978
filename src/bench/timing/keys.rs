//! Keys injected into the real play screen at 30 fps: their stamps, and their sounds at the sound server.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle, sleep};
use std::time::{Duration, Instant};

use macroquad::input::{KeyCode, is_key_pressed, is_key_released};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rodio::source::{Source, SquareWave};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
use x11rb::protocol::xtest::ConnectionExt;

use super::recorder::{Recorder, Recording, SAMPLE_RATE};
use super::{mean, plain_rodio, quantile, secs_between, sizes, strain, verdict};
use crate::base::time::SongTime;
use crate::client::app::{self, Screen, Transition};
use crate::client::audio::Audio;
use crate::client::context::{Context, Profile, Scope};
use crate::client::devices::Event;
use crate::client::frame::Frame;
use crate::client::screens::play::{self, PlayRequest};
use crate::engine::chart::{Chart, Kind, Lane, Object, Variant};
use crate::formats::convert::Converter;
use crate::formats::table::chart_file::ChartOnly;
use crate::session::controls::Key;
use crate::session::settings::Percent;
use crate::store::map::{Map, MapSet};

const FRAME_CAP: u32 = 30;
/// Each round has a note that is hit, and half a round later an unbound key that the baseline sounds.
const ROUNDS: u32 = 150;
const ROUND: Duration = Duration::from_millis(600);
const FIRST_NOTE: Duration = Duration::from_secs(2);
const KEYS: [(Key, KeyCode); 2] = [(Key::J, KeyCode::J), (Key::Q, KeyCode::Q)];
const X_KEYCODE_BASE: u8 = 8;
/// A sound begins where this level is first passed after so many quieter frames.
const AUDIBLE: f32 = 0.001;
const QUIET_FRAMES: usize = SAMPLE_RATE as usize / 50;

pub fn run() {
    let note = |round| {
        let time = SongTime::from_secs_f64((FIRST_NOTE + ROUND * round).as_secs_f64());
        Object::new(time, Kind::Minion { lane: Lane::Ground, variant: Variant::Small })
    };
    let mut chart = Chart::new((0..ROUNDS).map(note).collect()).unwrap();
    chart.song.audio = "song.ogg".into();
    let map = Map {
        chart: Arc::new(chart),
        original: Arc::new(ChartOnly::default()),
        ..MapSet::open(Path::new("neon-overdrive"), Converter::NEWEST).unwrap().maps.remove(0)
    };
    let mut profile = Profile::load().unwrap();
    profile.overrides.frame_cap = Some(FRAME_CAP);
    profile.settings.audio.music = Percent(0);
    let (recorder, rodio) = (Some(Recorder::start()), plain_rodio());
    let outcome = app::run(profile, Scope::Maps(Vec::new()), |context| {
        // A fever's own sound would hide the hits'.
        let request = PlayRequest::new(map, context.rules("no-fail,manual-fever".parse().unwrap()));
        let game = Box::new(play::open(request));
        Box::new(Observer {
            game,
            recorder,
            rodio,
            injector: None,
            zero: Arc::new(Mutex::new(Instant::now())),
            stamps: vec![],
            frame_stamps: vec![],
            frames: vec![],
        })
    });
    outcome.unwrap();
}

/// Gives the instant of each press and release. `zero` follows the instant of song time zero.
fn inject(zero: &Mutex<Instant>) -> Vec<Instant> {
    let (connection, _) = x11rb::connect(None).unwrap();
    let (mut random, mut sent) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for tap in 0..2 * ROUNDS {
        let code = KEYS[tap as usize % 2].0 as u8 + X_KEYCODE_BASE;
        for (kind, after_ms) in [(KEY_PRESS_EVENT, 0), (KEY_RELEASE_EVENT, 100)] {
            // Spread over a whole frame, so that every phase of it is met.
            let spread = Duration::from_secs(1).mul_f64(random.random()) / FRAME_CAP;
            let due = *zero.lock().unwrap()
                + FIRST_NOTE
                + ROUND / 2 * tap
                + Duration::from_millis(after_ms)
                + spread;
            sleep(due.saturating_duration_since(Instant::now()));
            sent.push(Instant::now());
            connection.xtest_fake_input(kind, code, 0, x11rb::NONE, 0, 0, 0).unwrap();
            connection.flush().unwrap();
        }
    }
    sleep(ROUND / 2);
    sent
}

/// Stands between the frame loop and the play screen.
struct Observer {
    game: Box<dyn Screen>,
    recorder: Option<Recorder>,
    rodio: rodio::MixerDeviceSink,
    injector: Option<JoinHandle<Vec<Instant>>>,
    zero: Arc<Mutex<Instant>>,
    stamps: Vec<Instant>,
    frame_stamps: Vec<Instant>,
    frames: Vec<Instant>,
}

impl Screen for Observer {
    fn title(&self) -> String {
        self.game.title()
    }

    fn enter(&mut self, context: &mut Context) {
        self.game.enter(context);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let (now, time) = (Instant::now(), context.audio.now());
        self.stamps.extend(frame.events.iter().filter_map(|event| match *event {
            Event::Press(_, at) | Event::Release(_, at) => Some(at),
            _ => None,
        }));
        let changes = KEYS.iter().flat_map(|&(_, code)| [is_key_pressed(code), is_key_released(code)]);
        self.frame_stamps.extend(changes.filter(|&has_changed| has_changed).map(|_| now));
        if is_key_pressed(KEYS[1].1) {
            self.rodio
                .mixer()
                .add(SquareWave::new(1000.0).take_duration(Duration::from_millis(10)).amplify(0.2));
        }
        *self.zero.lock().unwrap() = now - Duration::from_secs_f64(time.secs_f64().max(0.0));
        if self.injector.is_some() {
            self.frames.push(now);
        } else if time > SongTime::ZERO {
            let zero = Arc::clone(&self.zero);
            self.injector = Some(thread::spawn(move || inject(&zero)));
        }
        if let Some(injector) = self.injector.take_if(|injector| injector.is_finished()) {
            let recording = self.recorder.take().unwrap().finish();
            self.report(&injector.join().unwrap(), &recording, &context.audio);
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
    fn report(&self, sent: &[Instant], recording: &Recording, audio: &Audio) {
        let rate =
            (self.frames.len() - 1) as f64 / secs_between(self.frames[0], self.frames[self.frames.len() - 1]);
        let row = |name: &str, ms: &[f64]| {
            let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| quantile(ms, share));
            println!("{name:<34}{:>7}{:>9.2}{median:>9.2}{p99:>9.2}{worst:>9.2}", ms.len(), mean(ms));
            (median, p99)
        };
        let heading = |title| {
            println!("{title:<34}{:>7}{:>9}{:>9}{:>9}{:>9}", "count", "mean", "median", "p99", "worst")
        };

        println!("\nKeys injected into the play screen at {rate:.1} fps");
        heading("error of the stamp, ms");
        let [(_, p99), _] = [("Beatlane", &self.stamps), ("stamped in the frame", &self.frame_stamps)].map(
            |(name, stamps)| {
                assert_eq!(stamps.len(), sent.len(), "{name}: keys were lost");
                let errors = sent.iter().zip(stamps).map(|(&sent, &stamp)| secs_between(sent, stamp) * 1e3);
                row(name, &sizes(&errors.collect::<Vec<_>>()))
            },
        );
        println!("p99 at most 2 ms: {}\n", verdict(p99 <= 2.0));

        heading("key to sound at the server, ms");
        let onsets = onsets(recording);
        let [(median, _), _] = [("Beatlane", 0), ("rodio, started in the frame", 2)].map(|(name, first)| {
            let delays = sent.iter().skip(first).step_by(4).filter_map(|&press| {
                let onset = *onsets.get(onsets.partition_point(|&onset| onset < press))?;
                (onset - press < ROUND / 2).then(|| secs_between(press, onset) * 1e3)
            });
            row(name, &delays.collect::<Vec<_>>())
        });
        println!("median at most 25 ms: {} ({})", verdict(median <= 25.0), strain(audio));
    }
}

fn onsets(recording: &Recording) -> Vec<Instant> {
    let audible = recording.channels[0].iter().enumerate().filter(|(_, sample)| sample.abs() > AUDIBLE);
    let mut last = 0;
    let firsts = audible
        .map(|(frame, _)| frame)
        .filter(|&frame| frame - std::mem::replace(&mut last, frame) > QUIET_FRAMES);
    firsts.map(|frame| recording.instant_of(frame as f64 / f64::from(SAMPLE_RATE))).collect()
}
