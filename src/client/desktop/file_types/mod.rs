//! Has the desktop open replays and albums with the game, and offer it for osu!'s mapsets, which stay osu!'s.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "freedesktop.rs")]
mod platform;

pub(crate) use platform::unregister;

use crate::base::diagnostic::Problem;

/// For this user, and for the program where it lies now. Gives what to tell them.
pub(crate) fn register() -> Result<&'static str, Problem> {
    let program =
        std::env::current_exe().map_err(|error| Problem::reading("the game's own program", &error))?;
    let text = program.to_str().filter(|text| !text.contains(char::is_control));
    let odd = || {
        Problem::new("the desktop cannot keep this path", "move the game to another folder").in_file(&program)
    };
    platform::register(text.ok_or_else(odd)?)?;
    Ok("Beatlane opens .blr and .mdm files, and is offered under \"Open with\" for .osz")
}
