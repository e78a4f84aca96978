//! macOS reads the file types from the app itself.

use crate::base::diagnostic::Problem;

fn by_the_finder() -> Result<(), Problem> {
    let fix = "keep Beatlane.app in Applications; Get Info on a file, in the Finder, chooses what opens it";
    Err(Problem::new("macOS takes the file types from the app, and needs no registering", fix))
}

pub fn register(_program: &str) -> Result<(), Problem> {
    by_the_finder()
}

pub fn unregister() -> Result<(), Problem> {
    by_the_finder()
}
