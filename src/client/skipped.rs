//! The files of a mapset that cannot be used, told to the player in one message.

use crate::base::diagnostic::Problem;

const NAMES_TOLD: usize = 3;

#[derive(Default)]
pub(crate) struct Skipped {
    /// The first few, each with its cause.
    named: Vec<String>,
    count: usize,
    /// That of the first.
    fix: Option<String>,
}

impl Skipped {
    pub fn missing(&mut self, name: &str) {
        self.add(name, Problem::new("missing", "add the file, or download the mapset again"));
    }

    pub fn add(&mut self, name: &str, why: Problem) {
        self.count += 1;
        if self.count <= NAMES_TOLD {
            self.named.push(format!("\"{name}\" ({})", why.cause));
        }
        self.fix.get_or_insert(why.fix);
    }

    /// `noun` is what one of them is.
    pub fn problem(self, noun: &str) -> Option<Problem> {
        let (count, named) = (self.count, self.named.join(", "));
        let cause = match count {
            ..=1 => format!("1 {noun} is skipped: {named}"),
            2..=NAMES_TOLD => format!("{count} {noun}s are skipped: {named}"),
            _ => format!("{count} {noun}s are skipped: {named} and {} more", count - NAMES_TOLD),
        };
        self.fix.map(|fix| Problem::new(cause, fix))
    }
}
