//! One frame of autoplay, drawn off screen by the game's own show and saved.

use std::path::PathBuf;

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Pixels};
use crate::client::show::{Media, Show};
use crate::engine::rules::Rules;
use crate::engine::whole_play;
use crate::session::play::Playback;
use crate::store::files;
use crate::store::map::Map;

pub(crate) struct Screenshot {
    pub map: Map,
    pub rules: Rules,
    pub time: SongTime,
    pub size: (u32, u32),
    pub file: PathBuf,
}

impl Screen for Screenshot {
    fn title(&self) -> String {
        "Screenshot".into()
    }

    fn frame(&mut self, context: &mut Context, _frame: &Frame) -> Transition {
        let chart = whole_play::played_chart(&self.map.chart, self.rules.modifiers());
        let mut playback = Playback::autoplay(chart.clone(), self.rules.clone());
        playback.follow(self.time);

        context.gfx = Gfx::new(context.gfx.skin().clone(), self.size);
        let mut show = Show::new(
            context,
            Media::pictures_only(&self.map, &context.settings),
            &chart,
            playback.referee(),
        );
        show.follow(context, playback.referee(), self.time, false);
        show.draw(&mut context.gfx, playback.referee(), self.time, &());
        let png = encode(&context.gfx.capture());
        Transition::Quit(png.and_then(|png| files::write_atomically(&self.file, &png[..])))
    }
}

fn encode(Pixels { width, height, rgba }: &Pixels) -> Result<Vec<u8>, Problem> {
    let rgb: Vec<_> = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive)
        .write_image(rgb.as_flattened(), *width, *height, image::ExtendedColorType::Rgb8)
        .map_err(|error| {
            Problem::new(format!("the picture cannot be encoded: {error}"), "try a smaller --size")
        })?;
    Ok(png)
}
