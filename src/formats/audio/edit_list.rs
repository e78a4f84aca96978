//! Where an MP4 file's edit list puts a track in time. Symphonia reads the list, but does not apply it.

use std::ops::Range;

use super::AudioBytes;

/// Real files have a handful in one place, or some thousands if they are in fragments.
const MOST_BOXES: usize = 100_000;
/// The edit that stands for silence.
const EMPTY: i64 = -1;

/// The second at which the track's first sample lies: before zero, by the encoder's delay, in most files.
pub fn start_secs(media: &mut AudioBytes, start: usize, track_id: u32) -> Option<f64> {
    let movie = descend(media, start..media.size(), &[b"moov"])?;
    let movie_ticks = after_dates(media, movie.clone(), &[b"mvhd"])?;
    let mut tracks = boxes(media, movie, b"trak").into_iter();
    let track = tracks.find(|track| after_dates(media, track.clone(), &[b"tkhd"]) == Some(track_id))?;
    let track_ticks = after_dates(media, track.clone(), &[b"mdia", b"mdhd"])?;
    let list = descend(media, track, &[b"edts", b"elst"])?;

    let width = if media.array(list.start)? == [1] { 8 } else { 4 };
    let mut silence = 0.0;
    for edit in (list.start + 8..list.end).step_by(2 * width + 4).take(MOST_BOXES) {
        let (length, from) = (signed(media, edit, width)?, signed(media, edit + width, width)?);
        if from != EMPTY {
            let secs = silence - from as f64 / f64::from(track_ticks);
            return secs.is_finite().then_some(secs);
        }
        silence += length as f64 / f64::from(movie_ticks.max(1));
    }
    None
}

/// The contents of each box of this name that lies directly `within`.
fn boxes(media: &mut AudioBytes, within: Range<usize>, name: &[u8; 4]) -> Vec<Range<usize>> {
    let mut offset = within.start;
    let all = std::iter::from_fn(|| {
        let [a, b, c, d, found @ ..] = media.array::<8>(offset).filter(|_| offset < within.end)?;
        let (size, header) = match u32::from_be_bytes([a, b, c, d]) {
            0 => (within.end - offset, 8),
            1 => (u64::from_be_bytes(media.array(offset + 8)?).try_into().ok()?, 16),
            size => (size as usize, 8),
        };
        let contents = offset + header..offset.checked_add(size.max(header))?.min(within.end);
        offset = contents.end;
        Some((found == *name).then_some(contents))
    });
    all.take(MOST_BOXES).flatten().collect()
}

fn descend(media: &mut AudioBytes, within: Range<usize>, path: &[&[u8; 4]]) -> Option<Range<usize>> {
    path.iter().try_fold(within, |within, name| boxes(media, within, name).into_iter().next())
}

/// The field after a header's two dates: a track's number, or the ticks in a second.
fn after_dates(media: &mut AudioBytes, within: Range<usize>, path: &[&[u8; 4]]) -> Option<u32> {
    let header = descend(media, within, path)?.start;
    let dates = if media.array(header)? == [1] { 16 } else { 8 };
    media.array(header + 4 + dates).map(u32::from_be_bytes)
}

fn signed(media: &mut AudioBytes, offset: usize, width: usize) -> Option<i64> {
    match width {
        8 => media.array(offset).map(i64::from_be_bytes),
        _ => media.array(offset).map(|bytes| i32::from_be_bytes(bytes).into()),
    }
}
