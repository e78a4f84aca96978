//! Decodes people's picture files, whatever their names say.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits};

use crate::base::diagnostic::Problem;

/// A 16K picture has 133 million.
const MAX_MEGAPIXELS: u64 = 150;
const MAX_DECODED_BYTES: u64 = 640 << 20;
/// Pictures with more pixels take turns, which bounds the memory that decoding takes.
const HUGE_PIXELS: u64 = 40_000_000;
static TURN: Mutex<()> = Mutex::new(());

/// Gives what `reduce` makes of the picture. The caller names the file in the problem.
pub(crate) fn decode<T>(bytes: &[u8], reduce: impl FnOnce(DynamicImage) -> T) -> Result<T, Problem> {
    let unreadable = |error| unreadable(bytes, error);
    let (width, height) = reader(bytes).and_then(ImageReader::into_dimensions).map_err(unreadable)?;
    let area = u64::from(width) * u64::from(height);
    if !(1..=MAX_MEGAPIXELS * 1_000_000).contains(&area) {
        let cause =
            format!("the image is {width} by {height} pixels, and the limit is {MAX_MEGAPIXELS} million");
        return Err(Problem::new(cause, "scale it down"));
    }
    let _turn = (area > HUGE_PIXELS).then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner));
    reader(bytes).and_then(ImageReader::decode).map(reduce).map_err(unreadable)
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
