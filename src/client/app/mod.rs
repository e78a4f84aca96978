//! The frame loop, and the stack of screens that it runs.

mod stats;
mod window;

use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::next_frame;

use super::audio::Notice;
use super::desktop::crash;
use super::devices::Event;
pub(crate) use super::devices::check_display;
use super::gfx::Gfx;
use super::pacing::Pacer;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::client::context::{Context, Profile, Scope, Stores};
use crate::client::frame::Frame;
use crate::session::controls::{Button, Key};
use stats::Stats;
use window::WindowState;

pub(crate) trait Screen {
    /// Its name and state, for the window's title.
    fn title(&self) -> String;

    /// Answers the player, and draws the whole window.
    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition;

    /// It has come to the top: for the first time, or again.
    fn enter(&mut self, _context: &mut Context) {}

    /// The window is being closed while it is on top. A [`Transition::Quit`] gives the game's outcome.
    fn close(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Between two screens that both say so the song goes on, as between menus. Otherwise it is paused.
    fn keeps_the_song(&self) -> bool {
        false
    }
}

#[must_use]
pub(crate) enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Leaving the last screen quits.
    Pop,
    /// With a problem, the exit status is 2.
    Quit(Result<(), Problem>),
}

impl Transition {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// Opens the window on the screen that `first` makes, and ends the process when the player is done.
pub(crate) fn run(
    profile: Profile,
    scope: Scope,
    first: impl FnOnce(&mut Context) -> Box<dyn Screen> + 'static,
) -> Result<(), Problem> {
    check_display()?;
    crash::watch();
    let stores = Stores::open(&profile.home, scope);
    let conf = window::conf(&profile);
    macroquad::Window::from_config(conf, async move {
        crash::note_that_the_window_is_open();
        crash::note("graphics", Gfx::driver());
        prevent_quit();
        let mut context = Context::open(profile, stores);
        crash::note(
            "sound",
            context.audio.device().map_or_else(Problem::headline, |device| format!("{device:?}")),
        );
        let stack = vec![first(&mut context)];
        let window = WindowState::open(&context);
        let outcome = App { context, stack, window }.run().await;
        // On some platforms the window's loop never returns.
        #[cfg(not(web))]
        crash::exit(outcome.inspect_err(crash::tell).map_or(2, |()| 0));
        #[cfg(web)]
        outcome.unwrap_or_else(|problem| crash::tell(&problem));
    });
    #[cfg(not(web))]
    crash::exit(0);
    // The page goes on to call for each frame.
    #[cfg(web)]
    Ok(())
}

struct App {
    stack: Vec<Box<dyn Screen>>,
    context: Context,
    window: WindowState,
}

impl App {
    async fn run(mut self) -> Result<(), Problem> {
        let outcome = self.run_screens().await;
        self.context.save_settings();
        outcome.unwrap_or_else(|| {
            if self.context.overrides.owes_a_result {
                return Err(Problem::new("the play was quit, so it has no result", "play it to its end"));
            }
            Ok(())
        })
    }

    /// Gives the outcome of a screen that quits with one.
    async fn run_screens(&mut self) -> Option<Result<(), Problem>> {
        let (opened, mut pacer, mut stats) = (Instant::now(), Pacer::default(), Stats::default());
        let mut frame = Frame::default();
        self.enter_top();
        while let Some(screen) = self.stack.last_mut() {
            let context = &mut self.context;
            pacer.wait(context.frame_cap());
            context.gfx.begin(Gfx::window_pixels());
            let notice = context.audio.update();
            let pointer = context.gfx.in_units(context.devices.pointer());
            frame = frame.next(&mut context.devices, pointer, opened.elapsed().as_secs_f32());
            frame.lost_sound = matches!(notice, Some(Notice::Lost(_)));
            announce(context, notice);
            toggle_display(context, &frame);

            let transition = screen.frame(context, &frame);
            context.toasts.draw(&mut context.gfx, frame.delta);
            stats.frame(context, &frame);
            context.gfx.present();
            context.apply_audio_settings();
            // A tab is closed without a word.
            if frame.events.contains(&Event::FocusLost) && cfg!(web) {
                context.save_settings();
            }
            self.window.follow(context, &screen.title());

            match transition {
                Transition::Stay => {}
                Transition::Push(next) => self.change(0, Some(next)),
                Transition::Replace(next) => self.change(1, Some(next)),
                Transition::Pop => self.change(1, None),
                Transition::Quit(outcome) => return Some(outcome),
            }
            if is_quit_requested() {
                let last = self.stack.last_mut()?.close(&mut self.context);
                return if let Transition::Quit(outcome) = last { Some(outcome) } else { None };
            }
            next_frame().await;
        }
        None
    }

    fn change(&mut self, popped: usize, pushed: Option<Box<dyn Screen>>) {
        let had_the_song = self.stack.last().is_some_and(|screen| screen.keeps_the_song());
        self.stack.truncate(self.stack.len() - popped);
        self.stack.extend(pushed);
        if !(had_the_song && self.stack.last().is_some_and(|screen| screen.keeps_the_song())) {
            self.context.audio.pause();
        }
        self.context.save_settings();
        self.enter_top();
    }

    fn enter_top(&mut self) {
        self.context.devices.set_listener(None);
        self.context.devices.set_playing(false);
        self.context.rest_scans(false);
        if let Some(screen) = self.stack.last_mut() {
            screen.enter(&mut self.context);
        }
    }
}

fn announce(context: &mut Context, notice: Option<Notice>) {
    match notice {
        Some(Notice::Lost(problem)) => context.report(&problem),
        Some(Notice::Back(device)) => {
            let news = format!("Sound is back, on {device}");
            console::note(crate::base::escape::terminal(&news));
            context.toasts.news(news);
        }
        Some(Notice::Moved(device)) => context.toasts.news(format!("Sound now plays on {device}")),
        Some(Notice::Grown(frames)) => {
            context.toasts.news(format!("Sound was breaking up, so its buffer is now {frames} frames"));
        }
        None => {}
    }
}

/// F11 and F10 work on every screen, unless the player has bound them.
fn toggle_display(context: &mut Context, frame: &Frame) {
    let (display, bindings) = (&mut context.settings.display, &context.settings.bindings);
    let toggles = |key| frame.pressed(Button::Key(key)) && bindings.control(Button::Key(key)).is_none();
    display.full_screen ^= toggles(Key::F11);
    #[cfg(web)]
    if frame.events.contains(&Event::LeftFullScreen) {
        display.full_screen = false;
    }
    display.overlay ^= toggles(Key::F10);
}
