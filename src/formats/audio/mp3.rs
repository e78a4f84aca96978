//! Finds the frames of an MP3 file, and its time zero.

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;

use super::{AudioBytes, Block, Framing, Index, UNKNOWN_FORMAT};

/// The delay of every MP3 decoder, in samples.
const DECODER_DELAY: i64 = 529;
/// A frame may keep part of its data in this many earlier ones, at the lowest bit rates.
const RUN_UP: usize = 24;
/// So many headers in a row are no accident of other data.
const CHAIN: usize = 3;
const KBPS_MPEG_1: [usize; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const KBPS_MPEG_2: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

#[derive(Clone, Copy)]
struct Header {
    sample_rate: u32,
    is_mpeg_1: bool,
    is_mono: bool,
    size: usize,
}

impl Header {
    fn at(media: &mut AudioBytes, offset: usize) -> Option<Self> {
        let [sync, kind, rates, mode] = media.array(offset)?;
        let is_layer_3 = sync == 0xff && kind & 0xe6 == 0xe2;
        let halvings =
            [Some(2), None, Some(1), Some(0)][usize::from(kind >> 3 & 3)].filter(|_| is_layer_3)?;
        let sample_rate = [44_100_u32, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let mut header = Self { sample_rate, is_mpeg_1: halvings == 0, is_mono: mode >> 6 == 3, size: 0 };
        let kbps = *header.bit_rates().get(usize::from(rates >> 4).checked_sub(1)?)?;
        header.size = header.size_at(kbps) + usize::from(rates >> 1 & 1);
        Some(header)
    }

    fn bit_rates(self) -> &'static [usize; 14] {
        if self.is_mpeg_1 { &KBPS_MPEG_1 } else { &KBPS_MPEG_2 }
    }

    fn size_at(self, kbps: usize) -> usize {
        self.samples() * kbps * 125 / self.sample_rate as usize
    }

    fn samples(self) -> usize {
        if self.is_mpeg_1 { 1152 } else { 576 }
    }

    /// Whether `count` frames can take up `bytes`.
    fn could_fill(self, count: usize, bytes: usize) -> bool {
        let [lowest, .., highest] = *self.bit_rates();
        (count * self.size_at(lowest)..=count * (self.size_at(highest) + 1)).contains(&bytes)
    }
}

/// The place after any ID3v2 tags at `offset`.
pub fn skip_tags(media: &mut AudioBytes, mut offset: usize) -> usize {
    while let Some([b'I', b'D', b'3', 2..=4, _, flags, size @ ..]) = media.array::<10>(offset) {
        let size = size.iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        offset += 10 + size + footer;
    }
    offset
}

/// Whether a run of frames starts at `offset`. The end of the file cuts a run short.
fn starts_chain(media: &mut AudioBytes, mut offset: usize, sample_rate: u32) -> bool {
    (0..CHAIN).all(|link| {
        let header = Header::at(media, offset).filter(|header| header.sample_rate == sample_rate);
        offset += header.map_or(0, |header| header.size);
        header.is_some() || (link > 0 && offset == media.size())
    })
}

fn next_chain(
    media: &mut AudioBytes,
    mut offset: usize,
    sample_rate: Option<u32>,
) -> Option<(usize, Header)> {
    loop {
        offset = media.find(&[0xff], offset)?;
        if let Some(header) = Header::at(media, offset)
            && starts_chain(media, offset, sample_rate.unwrap_or(header.sample_rate))
        {
            return Some((offset, header));
        }
        offset += 1;
    }
}

/// What an encoder says in a first frame that holds no sound.
#[derive(Default)]
struct Info {
    frames: Option<usize>,
    delay: i64,
}

impl Info {
    fn read(frame: &[u8], header: Header) -> Option<Self> {
        let side_info = match (header.is_mpeg_1, header.is_mono) {
            (true, false) => 32,
            (false, true) => 9,
            _ => 17,
        };
        let number = |at: usize| Some(u32::from_be_bytes(*frame.get(at..)?.first_chunk()?) as usize);
        let tag = 4 + side_info;
        if !matches!(frame.get(tag..tag + 4)?, b"Xing" | b"Info") {
            return (frame.get(36..40)? == b"VBRI").then(Self::default);
        }
        let flags = number(tag + 4)?;
        let field_sizes = [4, 4, 100, 4].iter().enumerate();
        let lame = tag + 8 + field_sizes.map(|(bit, size)| size * (flags >> bit & 1)).sum::<usize>();
        // osu! takes the stated delay whatever the encoder's name or the field's checksum.
        let delay = number(lame + 21).map_or(0, |field| (field >> 20) as i64);
        Some(Self {
            frames: number(tag + 8).filter(|_| flags & 1 == 1),
            delay: if delay == 0 { 0 } else { delay + DECODER_DELAY },
        })
    }
}

/// Bytes between two frames that are no frame.
struct Gap {
    /// The block that follows it.
    before: usize,
    bytes: usize,
    lost_frames: usize,
}

pub fn index(media: &mut AudioBytes, start: usize) -> Result<Index, &'static str> {
    let (mut offset, first) = next_chain(media, start, None).ok_or(UNKNOWN_FORMAT)?;
    let info = Info::read(media.get(offset, first.size), first);
    offset += if info.is_some() { first.size } else { 0 };
    let info = info.unwrap_or_default();

    let (mut blocks, mut gaps) = find_frames(media, offset, first.sample_rate);
    count_lost_frames(&mut gaps, &blocks, first, info.frames);
    let (mut gaps, mut frames) = (gaps.iter().peekable(), 0);
    for (number, block) in blocks.iter_mut().enumerate() {
        frames += 1 + gaps.next_if(|gap| gap.before == number).map_or(0, |gap| gap.lost_frames);
        block.end = (frames * first.samples()) as i64 - info.delay;
    }
    let codec = AudioCodecParameters::new().for_codec(CODEC_ID_MP3).clone();
    Ok(Index {
        codec,
        sample_rate: first.sample_rate,
        framing: Framing::Packets,
        start: -info.delay,
        blocks,
        run_up: RUN_UP,
    })
}

fn find_frames(media: &mut AudioBytes, mut offset: usize, sample_rate: u32) -> (Vec<Block>, Vec<Gap>) {
    let (mut blocks, mut gaps) = (Vec::<Block>::new(), Vec::<Gap>::new());
    loop {
        offset = skip_tags(media, offset);
        let mut after_gap = false;
        let header = match Header::at(media, offset).filter(|header| header.sample_rate == sample_rate) {
            Some(header) => header,
            None => {
                // The last header may be the damaged one, and have misstated its size.
                let suspect = blocks.last().filter(|last| last.offset + last.size == offset);
                let from = suspect.map_or(offset, |last| last.offset + 1);
                let Some((found, header)) = next_chain(media, from, Some(sample_rate)) else { break };
                let gap_start =
                    if found < offset { blocks.pop().map_or(from, |last| last.offset) } else { offset };
                gaps.pop_if(|gap| gap.before == blocks.len());
                gaps.push(Gap { before: blocks.len(), bytes: found - gap_start, lost_frames: 0 });
                (offset, after_gap) = (found, true);
                header
            }
        };
        blocks.push(Block { offset, size: header.size, end: 0, after_gap });
        offset += header.size;
    }
    (blocks, gaps)
}

/// A gap's size gives its frames exactly at a constant bit rate. At a variable one it gives a guess, which
/// the count that the encoder stated corrects.
fn count_lost_frames(gaps: &mut [Gap], blocks: &[Block], header: Header, stated: Option<usize>) {
    const NEIGHBOURS: usize = 16;
    for gap in gaps.iter_mut() {
        let near =
            &blocks[gap.before.saturating_sub(NEIGHBOURS)..(gap.before + NEIGHBOURS).min(blocks.len())];
        let mut sizes: Vec<_> = near.iter().map(|block| block.size).collect();
        sizes.sort_unstable();
        let typical = sizes[sizes.len() / 2];
        let is_variable = sizes[sizes.len() * 3 / 4] > sizes[sizes.len() / 4] + 1;
        let is_one_frame =
            |&kbps: &usize| gap.bytes.checked_sub(header.size_at(kbps)).is_some_and(|pad| pad <= 1);
        let is_single = is_variable && header.bit_rates().iter().any(is_one_frame);
        gap.lost_frames = if is_single { 1 } else { (gap.bytes + typical / 2) / typical };
    }
    let counted = blocks.len() + gaps.iter().map(|gap| gap.lost_frames).sum::<usize>();
    if let Some(widest) = gaps.iter_mut().max_by_key(|gap| gap.bytes)
        && let Some(lost) = stated.and_then(|stated| (stated + widest.lost_frames).checked_sub(counted))
        && (lost == 0 || header.could_fill(lost, widest.bytes))
    {
        widest.lost_frames = lost;
    }
}
