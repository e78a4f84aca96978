//! Background work in a page, which has one thread. The page gives it turns between frames and events.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::thread::LocalKey;
use std::time::Duration;

use crate::base::instant::Instant;

/// A turn ends with the step that passes this, so that frames go on.
const TURN: Duration = Duration::from_millis(8);

/// Each step gives how long to rest, or nothing at its end.
struct Job {
    due: Instant,
    step: Box<dyn FnMut() -> Option<Duration>>,
}

type Queue = RefCell<VecDeque<Job>>;

thread_local! {
    /// Sound and the network, whose steps are short and must not wait.
    static PROMPT: Queue = Queue::default();
    static LONG: Queue = Queue::default();
}

fn add(queue: &'static LocalKey<Queue>, step: impl FnMut() -> Option<Duration> + 'static) {
    queue.with_borrow_mut(|jobs| jobs.push_back(Job { due: Instant::now(), step: Box::new(step) }));
}

/// Gives each job that is due one step, while `has_time`.
fn go_round(queue: &'static LocalKey<Queue>, has_time: impl Fn() -> bool) {
    for _ in 0..queue.with_borrow(VecDeque::len) {
        let Some(mut job) = has_time().then(|| queue.with_borrow_mut(VecDeque::pop_front)).flatten() else {
            return;
        };
        if job.due <= Instant::now() {
            let Some(rest) = (job.step)() else { continue };
            job.due = Instant::now() + rest;
        }
        queue.with_borrow_mut(|jobs| jobs.push_back(job));
    }
}

/// For each frame and each event.
pub(crate) fn catch_up() {
    go_round(&PROMPT, || true);
}

pub(crate) fn take_a_turn() {
    let start = Instant::now();
    catch_up();
    go_round(&LONG, || start.elapsed() < TURN);
}

pub(super) fn spawn(name: &str, work: impl FnOnce() + 'static) {
    spawn_when(name, || true, work);
}

pub(super) fn spawn_when(
    _name: &str,
    mut is_ready: impl FnMut() -> bool + 'static,
    work: impl FnOnce() + 'static,
) {
    let mut work = Some(work);
    add(&LONG, move || {
        if is_ready() {
            work.take()?();
        }
        work.as_ref().map(|_| Duration::ZERO)
    });
}

pub(crate) fn serve<Request: 'static, Step: FnMut(Option<Request>) -> Duration + 'static>(
    _name: &str,
    start: impl FnOnce() -> Step,
) -> Sender<Request> {
    let ((sender, requests), mut step, mut due) = (mpsc::channel(), start(), Instant::now());
    add(&LONG, move || {
        let start = Instant::now();
        while start.elapsed() < TURN {
            let wait = match requests.try_recv() {
                Err(TryRecvError::Disconnected) => return None,
                Err(TryRecvError::Empty) if due > Instant::now() => break,
                request => step(request.ok()),
            };
            due = Instant::now() + wait;
        }
        Some(Duration::ZERO)
    });
    sender
}

pub(crate) fn repeat<Step: FnMut() -> Option<Duration> + 'static>(_name: &str, start: impl FnOnce() -> Step) {
    add(&PROMPT, start());
}

pub(crate) struct Pool;

impl Pool {
    pub const SHARED: Self = Self;

    pub fn own() -> Self {
        Self
    }

    pub fn map<T, U>(&self, items: Vec<T>, work: impl Fn(T) -> U) -> Vec<U> {
        items.into_iter().map(work).collect()
    }
}
