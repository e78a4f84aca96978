//! The window itself, kept in step with the settings.

use macroquad::miniquad::conf::{Conf, Icon, Platform, WebGLVersion};

use crate::base::escape;
use crate::client::context::{Context, Profile};
use crate::client::desktop::crash;
use crate::client::devices::{self, Placing};
use crate::client::gfx::Gfx;
use crate::session::settings::Settings;
use crate::store::content::Picture;

pub(super) fn conf(profile: &Profile) -> Conf {
    let display = &profile.settings.display;
    Conf {
        window_title: devices::window_title(),
        window_width: display.width as i32,
        window_height: display.height as i32,
        // Windows and a page place their own, once it is open.
        fullscreen: display.full_screen && !cfg!(any(windows, web)),
        high_dpi: true,
        icon: profile
            .content
            .skin_or_default(&profile.settings.look.skin)
            .pictures
            .get("hud/window_icon")
            .filter(|_| !cfg!(web))
            .and_then(icon),
        platform: Platform {
            // It cannot change while the window is open.
            swap_interval: Some(display.vsync.into()),
            linux_wm_class: "beatlane",
            webgl_version: WebGLVersion::WebGL2,
            ..Platform::default()
        },
        ..Conf::default()
    }
}

fn icon(picture: &Picture) -> Option<Icon> {
    let rgba = |side| Some(picture.render(side, side).ok()?.take_demultiplied());
    Some(Icon {
        small: rgba(16)?.try_into().ok()?,
        medium: rgba(32)?.try_into().ok()?,
        big: rgba(64)?.try_into().ok()?,
    })
}

/// What was last asked of the window.
pub(super) struct WindowState {
    size: (u32, u32),
    /// The latest size of the settings that the window has had. One that is chosen in full screen waits.
    placed: (u32, u32),
    is_full_screen: bool,
    /// The size to go back to from full screen. The player or the desktop may have changed it.
    windowed: (u32, u32),
    skin: String,
    title: String,
}

impl WindowState {
    pub fn open(context: &Context) -> Self {
        let state = Self::new(&context.settings);
        if cfg!(any(windows, web)) {
            context.devices.place(Placing::Size(state.size));
            state.is_full_screen.then(|| context.devices.place(Placing::FullScreen));
        }
        state
    }

    fn new(settings: &Settings) -> Self {
        let display = &settings.display;
        Self {
            size: (display.width, display.height),
            placed: (display.width, display.height),
            is_full_screen: display.full_screen,
            windowed: (display.width, display.height),
            skin: settings.look.skin.clone(),
            title: String::new(),
        }
    }

    /// `pixels` is the window's size now.
    fn next(&self, settings: &Settings, pixels: (u32, u32)) -> Self {
        let mut next = Self::new(settings);
        if next.is_full_screen {
            next.placed = self.placed;
        }
        if next.size == self.size {
            next.windowed = if self.is_full_screen { self.windowed } else { pixels };
        }
        next
    }

    pub fn follow(&mut self, context: &mut Context, title: &str) {
        let wanted = Self { title: title.into(), ..self.next(&context.settings, Gfx::window_pixels()) };
        match (self.is_full_screen, wanted.is_full_screen) {
            (false, true) => context.devices.place(Placing::FullScreen),
            (true, false) => context.devices.place(Placing::Windowed(wanted.windowed)),
            _ => {}
        }
        if wanted.size != self.placed && !wanted.is_full_screen {
            context.devices.place(Placing::Size(wanted.size));
        }
        if wanted.skin != self.skin {
            context.gfx.set_skin(context.content.skin_or_default(&wanted.skin));
        }
        if wanted.title != self.title {
            crash::note("screen", title);
            context.devices.set_title(&format!("Beatlane - {}", escape::terminal(title)));
        }
        *self = wanted;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_screen_goes_back_to_the_size_before_it_or_to_one_chosen_since() {
        let (mut settings, screen) = (Settings::default(), (1920, 1080));
        let windowed = WindowState::new(&settings);
        settings.display.full_screen = true;
        let full = windowed.next(&settings, (900, 500)).next(&settings, screen);
        assert_eq!(full.windowed, (900, 500));
        (settings.display.width, settings.display.height) = (1600, 900);
        assert_eq!(full.next(&settings, screen).next(&settings, screen).windowed, (1600, 900));
    }
}
