//! Decodes people's picture files, whatever their names say.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use image::{ImageError, ImageFormat, ImageReader, Limits};

use super::texture::MAX_SIDE;
use super::{Pixels, Vec2, vec2};
use crate::base::diagnostic::Problem;

/// A 16K picture has 133 million.
const MAX_MEGAPIXELS: u64 = 150;
const MAX_DECODED_BYTES: u64 = 640 << 20;
/// Pictures with more pixels take turns, which bounds the memory that decoding takes.
const HUGE_PIXELS: u64 = 40_000_000;
static TURN: Mutex<()> = Mutex::new(());

impl Pixels {
    /// The picture, halved until no side is longer than `side`, and the size that it has in its file. The caller
    /// names the file in the problem.
    pub fn decode(bytes: &[u8], side: u32) -> Result<(Self, Vec2), Problem> {
        let unreadable = |error| unreadable(bytes, error);
        let (width, height) = reader(bytes).and_then(ImageReader::into_dimensions).map_err(unreadable)?;
        let area = u64::from(width) * u64::from(height);
        if !(1..=MAX_MEGAPIXELS * 1_000_000).contains(&area) {
            let cause =
                format!("the image is {width} by {height} pixels, and the limit is {MAX_MEGAPIXELS} million");
            return Err(Problem::new(cause, "scale it down"));
        }
        let _turn = (area > HUGE_PIXELS).then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner));
        let mut image = reader(bytes).and_then(ImageReader::decode).map_err(unreadable)?;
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
        Ok((pixels.shrunk_to(side), vec2(width as f32, height as f32)))
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, ImageError> {
    // TGA is the one format with no signature.
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga).with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    reader.limits(limits);
    Ok(reader)
}

fn unreadable(bytes: &[u8], error: ImageError) -> Problem {
    let why = match image::guess_format(bytes) {
        _ if bytes.is_empty() => "it is empty".into(),
        Ok(_) => error.to_string().trim().to_owned(),
        Err(_) => "it is in no picture format that the game knows".into(),
    };
    Problem::new(format!("the image cannot be read: {why}"), "save it again as a PNG or JPEG")
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};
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
