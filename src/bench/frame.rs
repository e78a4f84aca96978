//! What a frame costs: our own work, the frame rate in a 1280x720 window, and the wait for the first frame.
//!
//! An argument (`work`, `start` or `rate`) runs one part alone. The last two need a display. `reading FOLDER` measures
//! how readable the maps in a folder are.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use macroquad::miniquad::conf::{Conf, Platform};

use crate::base::time::{SongTime, Span};
use crate::client::arcade::ArcadeDisplay;
use crate::client::backdrop::{self, Backdrop};
use crate::client::devices;
use crate::client::gfx::Gfx;
use crate::client::stage::{Hooks, Look, Stage};
use crate::engine::chart::{BossFight, Chart, Kind, Lane, Object, TimingPoint, Variant};
use crate::engine::rules::Rules;
use crate::formats::convert::Converter;
use crate::session::play::Playback;
use crate::session::settings::Settings;
use crate::session::view::{Effects, Pace, automatic_approach};
use crate::store::content::Content;
use crate::store::map::MapSet;

const SIZE: (u32, u32) = (1280, 720);
/// The dense map has sixteenth notes at 200 BPM, and repeats after `ROUND_STEPS` of them.
const STEP: Span = Span::from_ms(75);
const ROUND_STEPS: i64 = 400;
const ROUND: Span = Span::from_ms(75 * ROUND_STEPS);
const SONGS: [&str; 4] = ["tidepool", "skyline-strut", "neon-overdrive", "polar-rush"];
/// Frames for each figure of the frame rate, spread evenly over the song.
const RATE_FRAMES: i64 = 200;

/// Runs the benchmark and prints its figures. `game` is the path of the binary.
pub fn run(game: &str) {
    let part = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let wants = |name: &str| part.as_deref().is_none_or(|part| part == name);
    if part.as_deref() == Some("reading") {
        let folder = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).nth(1);
        return super::reading::run(folder.as_deref().unwrap_or("beatmaps").as_ref());
    }
    if wants("work") {
        ["", "arcade"].into_iter().for_each(own_work);
    }
    if let Err(problem) = devices::check_display() {
        return println!("\nThe rest needs a display: {}", problem.cause);
    }
    if wants("start") {
        first_frames(game);
    }
    if wants("rate") {
        let platform = Platform { swap_interval: Some(0), ..Platform::default() };
        let conf =
            Conf { window_width: SIZE.0 as i32, window_height: SIZE.1 as i32, platform, ..Conf::default() };
        macroquad::Window::from_config(conf, frame_rates());
    }
}

/// Each round has streams, sheets with the ghost double, hazards, a mini boss and a boss fight.
fn dense_chart(rounds: i64) -> Chart {
    let (mut objects, mut bosses) = (Vec::new(), Vec::new());
    for start in (0..rounds).map(|round| SongTime::ZERO + ROUND * round) {
        let at = |step: i64| start + STEP * step;
        bosses.push(BossFight { enter: at(220), time: at(240), end: at(385) });
        for step in 0..ROUND_STEPS {
            let lane = Lane::BOTH[(step / 3 % 2) as usize];
            let minion = |variant| Kind::Minion { lane, variant };
            let mut add = |kind| objects.push(Object::new(at(step), kind));
            match step {
                0..112 if step % 16 == 0 => {
                    Lane::BOTH.into_iter().for_each(|lane| add(Kind::Minion { lane, variant: Variant::Orb }));
                }
                0..112 if step % 16 == 9 => add(Kind::Ghost { lane }),
                0..112 => add(minion(
                    [Variant::Large, Variant::Small, Variant::Medium, Variant::Small][step as usize % 4],
                )),
                114 | 134 => add(Kind::NoteSheet { lane: Lane::Ground, end: at(step + 18) }),
                115..154 => add(Kind::Minion { lane: Lane::Air, variant: Variant::Hammer }),
                160 | 166 => {
                    [Kind::SawBlade { lane }, Kind::Note { lane: lane.other() }].into_iter().for_each(add)
                }
                176 => add(Kind::MiniBoss { end: at(200), hits: 11 }),
                206..240 => add(minion(Variant::Medium)),
                240..380 => add(minion(Variant::Bullet)),
                384 => add(Kind::BossAttack { lane }),
                _ => {}
            }
        }
    }
    let timing = vec![TimingPoint { time: SongTime::ZERO, beat_us: 300_000, meter: 4 }];
    let mut chart = Chart::default().with_objects(objects);
    (chart.timing, chart.bosses) = (timing, bosses);
    chart
}

/// A perfect play, drawn as the game draws it with the default settings.
struct Play {
    playback: Playback,
    stage: Stage,
    arcade: ArcadeDisplay,
    backdrop: Backdrop,
    dim: f32,
}

impl Play {
    fn new(
        gfx: &mut Gfx,
        content: &Content,
        chart: Arc<Chart>,
        modifiers: &str,
        environment: &str,
        low_effects: bool,
    ) -> Self {
        let (rules, settings) = (Rules::new(modifiers.parse().expect("modifiers")), Settings::default());
        let look = Look {
            avatar: content.avatar_of(&rules),
            environment: content.environment_or_default(environment),
            pace: Pace::even(automatic_approach(&chart)),
            effects: Effects { low_effects, ..settings.effects },
        };
        let (playback, dim) = (Playback::autoplay(chart, rules), settings.look.background_dim.fraction());
        let mut stage = Stage::new(gfx, playback.referee(), look);
        let arcade = ArcadeDisplay::install(gfx, content, &mut stage, playback.referee());
        Self { playback, stage, arcade, backdrop: Backdrop::default(), dim }
    }

    fn frame(&mut self, gfx: &mut Gfx, time: SongTime) {
        self.playback.advance_to(time);
        gfx.begin(SIZE);
        let hooks = Hooks { backdrop: Some(&self.backdrop), dim: self.dim, ..Hooks::default() };
        self.arcade.draw(&self.stage, gfx, self.playback.referee(), time, hooks);
    }
}

fn percentile_ms(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3
}

/// Judge, view and draw list, over the last minute of a short map and of a marathon. They take turns frame by frame.
fn own_work(modifiers: &str) {
    const FRAME: Span = Span::from_micros(1_000_000 / 240);
    let content = Content::bundled();
    let mut runs = [4, 180].map(|rounds| {
        let mut gfx = Gfx::new(content.skin_or_default(""), SIZE);
        let mut play =
            Play::new(&mut gfx, &content, Arc::new(dense_chart(rounds)), modifiers, "ocean", false);
        let (rasterised, start) = (gfx.rasterised(), SongTime::ZERO + ROUND * (rounds - 2));
        play.frame(&mut gfx, start);
        (rounds, gfx, play, rasterised, start, Vec::new())
    });
    for frame in 0..ROUND.micros() * 2 / FRAME.micros() {
        for (_, gfx, play, _, start, times) in &mut runs {
            let began = Instant::now();
            play.frame(gfx, *start + FRAME * frame);
            times.push(began.elapsed());
        }
    }
    println!("Own work per frame, {}", runs[0].2.playback.referee().rules().ruleset().name());
    println!("  minutes  objects  median ms  p99 ms  rasterised in mid-song");
    let [short, long] = runs.map(|(rounds, gfx, play, rasterised, _, mut times)| {
        let (median, p99) = (percentile_ms(&mut times, 50), percentile_ms(&mut times, 99));
        let (minutes, objects) =
            ((ROUND * rounds).ms() / 60_000, play.playback.referee().field().chart().objects().len());
        println!("  {minutes:7}  {objects:7}  {median:9.3}  {p99:6.3}  {}", gfx.rasterised() - rasterised);
        median
    });
    println!("  long over short, by median: {:.2}", long / short);
}

async fn frame_rates() {
    let content = Content::bundled();
    let mut gfx = Gfx::new(content.skin_or_default(""), SIZE);
    println!("\nFrames a second: mean, and at the slowest twentieth\n  {:44}  default   low effects", "");
    for song in SONGS {
        let set = MapSet::open(Path::new(song), Converter::NEWEST).expect("a bundled song");
        let map = set.maps.last().expect("a bundled map");
        let environment = map.chart.environment.as_deref().unwrap_or_default();
        let arcade = (song == SONGS[0]).then_some((true, "arcade"));
        for (is_dense, modifiers) in [(true, ""), (false, "")].into_iter().chain(arcade) {
            let name = if is_dense {
                format!("dense map in {environment} {modifiers}")
            } else {
                format!("{song}, with its own backdrop")
            };
            let mut row = format!("  {name:44}");
            for low_effects in [false, true] {
                let chart = if is_dense { Arc::new(dense_chart(1)) } else { Arc::clone(&map.chart) };
                let step = (chart.end() - SongTime::ZERO) / RATE_FRAMES;
                let mut play = Play::new(&mut gfx, &content, chart, modifiers, environment, low_effects);
                if !is_dense {
                    play.backdrop = Backdrop::new(
                        &mut gfx,
                        backdrop::Footage::load(&map.files, &map.name, backdrop::Wanted::Storyboard),
                    );
                }
                let mut times = Vec::new();
                // The first frames upload the pictures, as they do in a song's lead-in.
                for frame in -3..RATE_FRAMES {
                    let began = Instant::now();
                    play.frame(&mut gfx, SongTime::ZERO + step * frame);
                    gfx.present();
                    macroquad::window::next_frame().await;
                    times.extend((frame >= 0).then(|| began.elapsed()));
                }
                let mean = times.len() as f64 / times.iter().sum::<Duration>().as_secs_f64();
                row += &format!("  {mean:3.0} {:3.0} ", 1e3 / percentile_ms(&mut times, 95));
            }
            println!("{row}");
        }
    }
}

/// From starting the process until its window first holds a picture.
#[cfg(target_os = "linux")]
fn first_frames(game: &str) {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

    const RUNS: usize = 5;
    const PATIENCE: Duration = Duration::from_secs(20);
    let (display, screen) = x11rb::connect(None).expect("the display was checked");
    let root = display.setup().roots[screen].root;
    // A blank screen or window has one colour down this column.
    let has_picture = || {
        let column =
            display.get_image(ImageFormat::Z_PIXMAP, root, 600, 100, 1, 500, !0).ok()?.reply().ok()?.data;
        Some(column[4..] != column[..column.len() - 4])
    };
    println!("\nStart to first frame, in ms, on an otherwise empty screen: median and worst of {RUNS}");
    for arguments in [&[][..], &["play", "neon-overdrive", "--difficulty", "Hard", "--auto"]] {
        let mut times: Vec<_> = (0..RUNS)
            .map(|_| {
                let home = tempfile::tempdir().expect("a scratch folder");
                let began = Instant::now();
                let mut command = std::process::Command::new(game);
                let mut child =
                    command.args(arguments).env("BEATLANE_HOME", home.path()).spawn().expect("the game");
                let wait_until = |wanted: bool| {
                    while has_picture() != Some(wanted) {
                        assert!(began.elapsed() < PATIENCE, "the screen did not change");
                        std::thread::sleep(Duration::from_millis(2));
                    }
                };
                wait_until(true);
                let waited = began.elapsed();
                child.kill().and_then(|()| child.wait()).expect("the game ends");
                wait_until(false);
                waited
            })
            .collect();
        let (median, worst) = (percentile_ms(&mut times, 50), percentile_ms(&mut times, 100));
        println!("  {median:5.0} {worst:5.0}  beatlane {}", arguments.join(" "));
    }
}

#[cfg(not(target_os = "linux"))]
fn first_frames(_game: &str) {
    println!("\nStart to first frame is measured only under X11.");
}
