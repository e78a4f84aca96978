//! One frame of autoplay, drawn off screen at any size.

use std::sync::{Arc, mpsc};

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use macroquad::miniquad::conf::Conf;

use super::backdrop::{self, Backdrop};
use super::devices;
use super::gfx::{Gfx, Pixels};
use super::stage::{Hooks, Look, Stage};
use crate::content::Skin;
use crate::diagnostic::Problem;
use crate::front::played_chart;
use crate::map::Map;
use crate::referee::Referee;
use crate::rules::{Modifier, Rules};
use crate::time::SongTime;

pub(crate) struct Shot {
    pub map: Map,
    pub rules: Rules,
    pub look: Look,
    pub skin: Arc<Skin>,
    pub scenery: backdrop::Scenery,
    pub dim: f32,
    pub time: SongTime,
    /// In pixels.
    pub size: (u32, u32),
}

impl Shot {
    /// Opens a small window for its GL context. A process can do this once.
    pub fn into_png(self) -> Result<Vec<u8>, Problem> {
        devices::check_display()?;
        let failed = |cause: String| Problem::new(cause, "try again, with a smaller --size");
        let (sender, frame) = mpsc::channel();
        let conf =
            Conf { window_title: "Beatlane".into(), window_width: 64, window_height: 64, ..Conf::default() };
        macroquad::Window::from_config(conf, async move { drop(sender.send(self.draw())) });
        let Pixels { width, height, rgba } =
            frame.try_recv().map_err(|_| failed("the window closed early".into()))?;

        let rgb: Vec<_> = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut png = Vec::new();
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive)
            .write_image(rgb.as_flattened(), width, height, image::ColorType::Rgb8)
            .map_err(|error| failed(format!("the picture cannot be encoded: {error}")))?;
        Ok(png)
    }

    fn draw(mut self) -> Pixels {
        if !self.rules.modifiers.plays_itself() {
            self.rules.modifiers = self.rules.modifiers.with(Modifier::Autoplay);
        }
        let chart = played_chart(&self.map.chart, self.rules.modifiers());
        let inputs = Referee::autoplay(&chart, &self.rules);
        let mut referee = Referee::new(chart, self.rules);
        inputs.into_iter().take_while(|input| input.time <= self.time).for_each(|input| referee.input(input));
        referee.advance_to(self.time);

        let mut gfx = Gfx::new(self.skin, self.size);
        let hints = std::mem::take(&mut self.scenery.hints);
        let hint = hints.iter().find(|hint| (hint.start..hint.end).contains(&self.time));
        let mut backdrop = Backdrop::new(&mut gfx, self.scenery);
        if let Some(beatmap) = &self.map.beatmap {
            backdrop.follow(beatmap, &referee);
        }
        let hooks = Hooks {
            backdrop: Some(&backdrop),
            dim: self.dim,
            hint: hint.map(|hint| &*hint.text),
            ..Hooks::default()
        };
        Stage::new(&mut gfx, &referee, self.look).draw(&mut gfx, &referee, self.time, hooks);
        gfx.capture()
    }
}
