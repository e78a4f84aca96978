//! In a browser the page takes the desktop's place, and tells the player of a crash.

pub(crate) mod crash {
    use std::panic;

    use crate::base::diagnostic::Problem;
    use crate::base::page;

    pub(crate) fn watch() {
        panic::set_hook(Box::new(|panic| page::tell("window.crash", [panic.to_string()])));
    }

    pub(crate) fn note(_name: &'static str, _value: impl Into<String>) {}

    /// The window library has just set a hook of its own.
    pub(crate) fn note_that_the_window_is_open() {
        watch();
    }

    pub(crate) fn tell(problem: &Problem) {
        page::tell("window.crash", [problem.to_string()]);
    }
}
