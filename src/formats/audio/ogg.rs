//! Finds the pages of an Ogg file of Vorbis, Opus or FLAC. Each page states the frame at which it ends.

use symphonia::core::checksum::Crc32;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_OPUS, CODEC_ID_VORBIS};
use symphonia::core::io::Monitor;

use super::codec::Codec;
use super::{AudioBytes, Block, Framing, Index, opus, run_up};

const HEADER_BYTES: usize = 27;
const CONTINUES_PACKET: u8 = 1;
const BEGINS_STREAM: u8 = 2;
const ENDS_STREAM: u8 = 4;
const VORBIS: &[u8] = b"\x01vorbis";
const FLAC: &[u8] = b"\x7fFLAC";
/// Far above any length that is played, and far below an overflow.
const MAX_END: i64 = 1 << 48;
const DAMAGED: &str = "its Ogg headers are damaged";

struct Page {
    offset: usize,
    size: usize,
    flags: u8,
    /// Negative when no packet ends on this page.
    end: i64,
    stream: u32,
    number: u32,
}

impl Page {
    /// The page at `offset`, if its checksum holds.
    fn at(media: &mut AudioBytes, offset: usize) -> Option<Self> {
        let header = media.array::<HEADER_BYTES>(offset).filter(|header| header.starts_with(b"OggS"))?;
        let word =
            |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]]);
        let segments = usize::from(header[26]);
        let body: usize =
            media.get(offset + HEADER_BYTES, segments).iter().map(|&size| usize::from(size)).sum();
        let size = HEADER_BYTES + segments + body;

        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&header[..22]);
        checksum.process_buf_bytes(&[0; 4]);
        checksum.process_buf_bytes(media.get(offset, size).get(26..)?);
        let end = (i64::from(word(10)) << 32 | i64::from(word(6))).min(MAX_END);
        let page = Self { offset, size, flags: header[5], end, stream: word(14), number: word(18) };
        (checksum.crc() == word(22)).then_some(page)
    }

    fn next(media: &mut AudioBytes, mut offset: usize) -> Option<Self> {
        loop {
            offset = media.find(b"O", offset)?;
            if let Some(page) = Self::at(media, offset) {
                return Some(page);
            }
            offset += 1;
        }
    }
}

/// Joins packets that run over several pages.
#[derive(Default)]
pub struct Packets {
    partial: Vec<u8>,
}

impl Packets {
    /// Gives each packet that ends on `page` to `take`, unless its beginning was not seen.
    pub fn split(&mut self, page: &[u8], mut take: impl FnMut(&[u8])) {
        let Some((header, rest)) = page.split_first_chunk::<HEADER_BYTES>() else { return };
        let Some((sizes, mut body)) = rest.split_at_checked(usize::from(header[26])) else { return };
        let continues = header[5] & CONTINUES_PACKET != 0;
        let mut is_headless = continues && self.partial.is_empty();
        if !continues {
            self.partial.clear();
        }
        for &size in sizes {
            let Some(segment) = body.split_off(..usize::from(size)) else { return };
            if !is_headless {
                self.partial.extend_from_slice(segment);
            }
            if size < u8::MAX {
                if !self.partial.is_empty() {
                    take(&self.partial);
                }
                self.partial.clear();
                is_headless = false;
            }
        }
    }
}

pub fn index(media: &mut AudioBytes, start: usize) -> Result<Index, &'static str> {
    let pages = sound_pages(media, start)?;
    let (mut packets, mut headers, mut header_pages) = (Packets::default(), Vec::<Vec<u8>>::new(), 0);
    while headers.first().is_none_or(|first| headers.len() < header_count(first)) {
        let page = pages.get(header_pages).ok_or(DAMAGED)?;
        packets.split(media.get(page.offset, page.size), |packet| headers.push(packet.to_vec()));
        header_pages += 1;
    }
    let codec = codec_of(&headers).ok_or(DAMAGED)?;
    let sample_rate = codec.sample_rate.or_else(|| Codec::new(&codec).sample_rate()).ok_or(DAMAGED)?;
    let delay = opus::Head::of(&codec).map_or(0, |head| head.pre_skip);

    let (mut blocks, mut end) = (Vec::new(), 0);
    for pair in pages[header_pages - 1..].windows(2) {
        let (page, after_gap) = (&pair[1], pair[1].number != pair[0].number.wrapping_add(1));
        end = page.end.max(end);
        blocks.push(Block { offset: page.offset, size: page.size, end, after_gap });
    }
    // A piece cut from a longer stream keeps that stream's numbers. Its time zero is its own first frame.
    if let [first, _, ..] = &blocks[..]
        && !first.after_gap
    {
        let (mut decoder, mut frames) = (Codec::new(&codec), Vec::new());
        packets.split(media.get(first.offset, first.size), |packet| decoder.decode(packet, &mut frames));
        let zero = (first.end - frames.len() as i64).max(0);
        blocks.iter_mut().for_each(|block| block.end -= zero);
    }
    blocks.iter_mut().for_each(|block| block.end -= delay);
    let is_whole = pages.last().is_some_and(|page| page.flags & ENDS_STREAM != 0);
    let run_up = run_up(&blocks, sample_rate);
    Ok(Index { codec, sample_rate, framing: Framing::OggPages { is_whole }, start: -delay, blocks, run_up })
}

/// How many packets come before the sound, the `first` included.
fn header_count(first: &[u8]) -> usize {
    match first {
        [_, _, _, _, _, _, _, high, low, ..] if first.starts_with(FLAC) => {
            1 + usize::from(u16::from_be_bytes([*high, *low]))
        }
        _ if first.starts_with(VORBIS) => 3,
        _ => 2,
    }
}

fn codec_of(headers: &[Vec<u8>]) -> Option<AudioCodecParameters> {
    const FLAC_STREAM_INFO: std::ops::Range<usize> = 17..51;
    let (first, mut codec) = (&headers[0][..], AudioCodecParameters::new());
    if first.starts_with(VORBIS) {
        codec
            .for_codec(CODEC_ID_VORBIS)
            .with_sample_rate(u32::from_le_bytes(*first.get(12..)?.first_chunk()?))
            .with_extra_data([first, &headers[2]].concat().into());
    } else if first.starts_with(FLAC) {
        codec.for_codec(CODEC_ID_FLAC).with_extra_data(first.get(FLAC_STREAM_INFO)?.into());
    } else {
        codec.for_codec(CODEC_ID_OPUS).with_extra_data(first.into());
    }
    Some(codec)
}

/// The undamaged pages of the file's first stream of sound.
fn sound_pages(media: &mut AudioBytes, mut offset: usize) -> Result<Vec<Page>, &'static str> {
    let (mut pages, mut failure) = (Vec::<Page>::new(), DAMAGED);
    while let Some(page) = Page::next(media, offset) {
        offset = page.offset + page.size;
        let body = media.get(page.offset + HEADER_BYTES + 1, 8);
        let is_wanted = match pages.first() {
            Some(first) => first.stream == page.stream,
            None => [VORBIS, FLAC, opus::SIGNATURE].iter().any(|signature| body.starts_with(signature)),
        };
        if is_wanted {
            pages.push(page);
        } else if page.flags & BEGINS_STREAM != 0 {
            failure = "it is an Ogg file with no Vorbis, Opus or FLAC in it";
        }
    }
    if pages.is_empty() { Err(failure) } else { Ok(pages) }
}
