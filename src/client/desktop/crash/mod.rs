//! When the game cannot go on: a log that is worth sending, and a message for whoever has no terminal.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod faults;

use std::backtrace::Backtrace;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, panic, process, thread};

use super::{dialogs, terminal};
use crate::base::diagnostic::{Problem, sentence};
use crate::base::{console, escape, wall_clock};
use crate::store::files;
use crate::store::home::Home;

/// Rust's own, for a panic.
const CRASH_STATUS: i32 = 101;
/// A scan may trip over one bug in thousands of maps.
const MOST_BACKGROUND_LOGS: usize = 3;
const KEPT_LOGS: usize = 20;

static FACTS: Mutex<BTreeMap<&str, String>> = Mutex::new(BTreeMap::new());
static IS_ENDING: AtomicBool = AtomicBool::new(false);
static HAS_WINDOW: AtomicBool = AtomicBool::new(false);

/// A line for the log, in place of an earlier one of this name.
pub(crate) fn note(name: &'static str, value: impl Into<String>) {
    FACTS.lock().unwrap_or_else(PoisonError::into_inner).insert(name, value.into());
}

pub(crate) fn note_that_the_window_is_open() {
    HAS_WINDOW.store(true, Ordering::Relaxed);
}

/// The one way in which a game with a window ends on purpose.
pub(crate) fn exit(status: i32) -> ! {
    IS_ENDING.store(true, Ordering::Relaxed);
    process::exit(status)
}

/// Call it on the main thread, before the window opens.
pub(crate) fn watch() {
    let (main, usual_hook, logged) = (thread::current().id(), panic::take_hook(), AtomicUsize::new(0));
    panic::set_hook(Box::new(move |panic| {
        let (here, message) = (thread::current(), panic.payload_as_str().unwrap_or("no message").trim());
        let details = format!(
            "in the thread {}: {panic}\n\n{}",
            here.name().unwrap_or("?"),
            Backtrace::force_capture()
        );
        if here.id() != main {
            usual_hook(panic);
            if logged.fetch_add(1, Ordering::Relaxed) < MOST_BACKGROUND_LOGS {
                write_log("a task has failed, and the game goes on", &details);
            }
        } else if HAS_WINDOW.load(Ordering::Relaxed) {
            usual_hook(panic);
            crashed(message, &details).end();
        } else {
            // The window library has no other way to say so.
            no_window(message, &details).end();
        }
    }));
    faults::watch();
}

/// Tells of an error that ends the program, as a message if nobody reads the terminal.
pub(crate) fn tell(problem: &Problem) {
    if terminal::is_read() { console::error(problem) } else { Report::of(problem.clone(), "", 2).show() }
}

fn crashed(why: &str, details: &str) -> Report {
    let fix = "start it again; your scores are saved after each play. Please report this, and send the log";
    Report::of(Problem::new(format!("Beatlane has crashed: {why}"), fix), details, CRASH_STATUS)
}

fn no_window(why: &str, details: &str) -> Report {
    let fix = "install or update your graphics driver, since the game needs OpenGL 2.1 or later";
    Report::of(Problem::new(format!("the window cannot be opened: {why}"), fix), details, 2)
}

/// What has been logged, and is still to be told.
struct Report {
    problem: Problem,
    log: Option<PathBuf>,
    status: i32,
}

impl Report {
    fn of(problem: Problem, details: &str, status: i32) -> Self {
        Self { log: write_log(&problem.headline(), details), problem, status }
    }

    fn show(&self) {
        let log =
            self.log.as_ref().map(|log| format!("The log is {}", escape::terminal(&log.to_string_lossy())));
        console::error(&self.problem);
        log.iter().for_each(|log| console::note(format_args!("  {log}")));
        if !terminal::is_read() {
            let cause = self.problem.headline();
            let cause = if self.problem.file.is_some() { cause } else { sentence(&cause) };
            dialogs::alert(&format!(
                "{cause}.\n\n{}.\n\n{}",
                sentence(&self.problem.fix),
                log.unwrap_or_default()
            ));
        }
    }

    fn end(self) -> ! {
        self.show();
        exit(self.status)
    }
}

/// In the data folder, or where that cannot be written among the temporary files.
fn write_log(headline: &str, details: &str) -> Option<PathBuf> {
    let time = wall_clock::utc_text(wall_clock::seconds_now());
    let facts = FACTS
        .try_lock()
        .map(|facts| facts.iter().map(|(name, value)| format!("{name}: {value}\n")).collect::<String>());
    let text = format!(
        "{headline}\n\nversion: {}\nsystem: {} on {}\ntime: {time}\narguments: {:?}\n{}\n{details}\n\nlatest messages:\n{}\n",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        Vec::from_iter(env::args_os().skip(1)),
        facts.unwrap_or_default(),
        console::latest_notes().join("\n"),
    );
    let text = text.lines().map(|line| escape::terminal(line) + "\n").collect::<String>();
    let name = format!("{}-{}.txt", time.replace(':', "-"), process::id());
    let folders =
        Home::locate().map(|home| home.logs()).into_iter().chain([env::temp_dir().join("beatlane-logs")]);
    folders.into_iter().find_map(|folder| {
        fs::create_dir_all(&folder).ok()?;
        files::children(&folder).iter().rev().skip(KEPT_LOGS - 1).for_each(|old| _ = fs::remove_file(old));
        files::write_atomically(&folder.join(&name), text.as_bytes()).ok().map(|()| folder.join(&name))
    })
}
