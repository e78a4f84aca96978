//! People's picture files, as pixels for a texture.

use super::texture::MAX_SIDE;
use super::{Pixels, Vec2, vec2};
use crate::base::diagnostic::Problem;
use crate::formats::picture;

impl Pixels {
    /// The picture, halved until no side is longer than `side`, and the size that it has in its file. The caller
    /// names the file in the problem.
    pub fn decode(bytes: &[u8], side: u32) -> Result<(Self, Vec2), Problem> {
        picture::decode(bytes, |mut image| {
            let (width, height) = (image.width(), image.height());
            if width.max(height) > MAX_SIDE {
                // Shrunk before it has four bytes a pixel, and however thin it is.
                let divisor = width.max(height).div_ceil(side).next_power_of_two();
                image = image.thumbnail_exact((width / divisor).max(1), (height / divisor).max(1));
            }
            let has_alpha = image.color().has_alpha();
            let mut pixels =
                Self { width: image.width(), height: image.height(), rgba: image.into_rgba8().into_raw() };
            if has_alpha {
                pixels.premultiply();
            }
            (pixels.shrunk_to(side), vec2(width as f32, height as f32))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{ImageFormat, Rgb, RgbImage};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::check;

    const ORANGE: [u8; 3] = [240, 120, 20];
    const FORMATS: [ImageFormat; 7] = {
        use ImageFormat::*;
        [Png, Jpeg, Bmp, Gif, WebP, Tiff, Tga]
    };

    fn file(format: ImageFormat, width: u32, height: u32) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image::DynamicImage::from(RgbImage::from_pixel(width, height, Rgb(ORANGE)))
            .write_to(&mut bytes, format)
            .unwrap();
        bytes.into_inner()
    }

    fn is_orange(pixel: &[u8]) -> bool {
        pixel[3] == u8::MAX && pixel.iter().zip(ORANGE).all(|(found, wanted)| found.abs_diff(wanted) < 5)
    }

    #[test]
    fn every_common_format_opens() {
        for format in FORMATS {
            let (pixels, size) = Pixels::decode(&file(format, 40, 24), 20).unwrap();
            assert_eq!((pixels.size(), size), (vec2(20.0, 12.0), vec2(40.0, 24.0)), "{format:?}");
            assert!(pixels.rgba.chunks(4).all(is_orange), "{format:?}");
        }
    }

    #[test]
    fn a_jpeg_that_is_cut_short_shows_as_far_as_it_goes() {
        let whole = file(ImageFormat::Jpeg, 320, 240);
        for (lost, rows) in [(2, 240), (300, 100)] {
            let (pixels, _) = Pixels::decode(&whole[..whole.len() - lost], 320).unwrap();
            assert!(pixels.rgba.chunks(4).take(320 * rows).all(is_orange), "{lost}");
        }
    }

    #[test]
    fn a_picture_too_large_for_a_texture_is_scaled_down() {
        for (width, height, shrunk) in [(9000, 8, vec2(2250.0, 2.0)), (1, 20_000, vec2(1.0, 2500.0))] {
            let (pixels, size) = Pixels::decode(&file(ImageFormat::Png, width, height), 2560).unwrap();
            assert_eq!((pixels.size(), size), (shrunk, vec2(width as f32, height as f32)));
            assert!(pixels.rgba.chunks(4).all(is_orange));
        }
    }

    #[test]
    fn what_cannot_be_shown_is_refused_with_its_cause() {
        let mut vast = file(ImageFormat::Bmp, 2, 2);
        vast[18..26].copy_from_slice([20_000_u32.to_le_bytes(); 2].as_flattened());
        for (bytes, cause) in [
            (&vast[..], "20000 by 20000 pixels, and the limit is 150 million"),
            (b"", "it is empty"),
            (b"<html>Not found, and sorry for it</html>", "no picture format"),
            (&file(ImageFormat::Png, 9, 4)[..40], "cannot be read"),
        ] {
            let problem = Pixels::decode(bytes, 100).unwrap_err();
            assert!(problem.cause.contains(cause), "{problem}");
        }
    }

    #[test]
    fn no_harm_to_a_file_makes_a_panic() {
        let files = FORMATS.map(|format| file(format, 12, 10));
        check(
            300,
            (0..files.len(), prop::collection::vec((0..700_usize, any::<u8>()), 1..4)),
            |(file, harms)| {
                let mut bytes = files[file].clone();
                let size = bytes.len();
                harms.into_iter().for_each(|(at, byte)| bytes[at % size] = byte);
                if let Ok((pixels, _)) = Pixels::decode(&bytes, MAX_SIDE) {
                    assert_eq!(pixels.rgba.len() as u32, pixels.width * pixels.height * 4);
                }
            },
        );
    }
}
