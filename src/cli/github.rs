//! Annotations for GitHub Actions, which it shows on a line of a file.

use crate::base::diagnostic::Problem;
use crate::base::escape;

#[derive(Clone, Copy)]
pub(super) enum Level {
    Notice,
    Warning,
    Error,
}

/// One line of output, whatever the texts hold.
pub(super) fn annotation(level: Level, file: &str, line: Option<u32>, title: &str, message: &str) -> String {
    let text = |text: &str| {
        text.lines().map(|line| escape::terminal(line).replace('%', "%25")).collect::<Vec<_>>().join("%0A")
    };
    let property = |value: &str| text(value).replace(':', "%3A").replace(',', "%2C");
    let level = match level {
        Level::Notice => "notice",
        Level::Warning => "warning",
        Level::Error => "error",
    };
    let file = file.replace(std::path::MAIN_SEPARATOR, "/");
    let (file, title) = (property(file.trim_start_matches("./")), property(title));
    format!("::{level} file={file},line={},title={title}::{}\n", line.unwrap_or(1), text(message))
}

pub(super) fn of_problem(level: Level, title: &str, problem: &Problem) -> String {
    let message = format!("{}\nfix: {}", problem.cause, problem.fix);
    annotation(level, problem.file.as_deref().unwrap_or_default(), problem.line, title, &message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_starts_a_command_or_a_property_of_its_own() {
        assert_eq!(
            annotation(
                Level::Error,
                "./a,line=9::b.osu",
                Some(3),
                "100%",
                "one\n::stop-commands::x\rtwo %0A"
            ),
            "::error file=a%2Cline=9%3A%3Ab.osu,line=3,title=100%25::one%0A::stop-commands::x\u{fffd}two %250A\n"
        );
    }
}
