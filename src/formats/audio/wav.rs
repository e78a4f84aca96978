//! Finds the samples of a WAV file. Stated lengths are often wrong, so the file's own size bounds them.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters, well_known as codecs};

use super::{AudioBytes, Block, Framing, Index, container, mp3, ogg};

const BLOCK_FRAMES: usize = 4096;
const MAX_CHANNELS: usize = 8;
const PCM: usize = 1;
const MS_ADPCM: usize = 2;
const FLOAT: usize = 3;
const A_LAW: usize = 6;
const MU_LAW: usize = 7;
const IMA_ADPCM: usize = 0x11;
const MP2: usize = 0x50;
const MP3: usize = 0x55;
const EXTENSIBLE: usize = 0xfffe;
const DAMAGED: &str = "its WAV header is damaged";

pub fn index(media: &mut AudioBytes, start: usize) -> Result<Index, &'static str> {
    let (mut offset, mut format) = (start + 12, None);
    loop {
        let [name @ .., a, b, c, d] = media.array::<8>(offset).ok_or(DAMAGED)?;
        let size = u32::from_le_bytes([a, b, c, d]) as usize;
        offset += 8;
        let size = size.min(media.size() - offset);
        match &name {
            b"fmt " => format = Some(media.get(offset, size.min(40)).to_vec()),
            b"data" => return index_data(media, &format.ok_or(DAMAGED)?, offset, size),
            _ => {}
        }
        offset += size + size % 2;
    }
}

fn index_data(
    media: &mut AudioBytes,
    format: &[u8],
    start: usize,
    size: usize,
) -> Result<Index, &'static str> {
    let field = |at: usize| {
        let bytes = format.get(at..).and_then(<[u8]>::first_chunk).ok_or(DAMAGED);
        bytes.map(|&bytes| usize::from(u16::from_le_bytes(bytes)))
    };
    let encoding = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
    match encoding {
        MP2 => return container::index(media, start),
        MP3 => return mp3::index(media, start),
        _ if encoding != PCM && media.get(start, 4) == b"OggS" => return ogg::index(media, start),
        _ => {}
    }
    let (channels, sample_rate) = (field(2)?, (field(6)? << 16 | field(4)?) as u32);
    let sample_bytes = field(14)?.div_ceil(8);
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(DAMAGED);
    }
    let codec_type = codec_type(encoding, sample_bytes).ok_or("its WAV encoding is an unusual one")?;

    // A unit is the fewest bytes that decode. ADPCM's begin with a header that holds their first frames.
    let adpcm = |header_bytes: usize, header_frames: usize| {
        let unit_bytes = field(12)?;
        let body = unit_bytes.checked_sub(header_bytes * channels).ok_or(DAMAGED)?;
        Ok::<_, &'static str>((unit_bytes, body * 2 / channels + header_frames, 1))
    };
    let (unit_bytes, unit_frames, block_units) = match encoding {
        MS_ADPCM => adpcm(7, 2)?,
        IMA_ADPCM => adpcm(4, 1)?,
        _ => (sample_bytes * channels, 1, BLOCK_FRAMES),
    };
    let units = size / unit_bytes;
    let blocks = (0..units).step_by(block_units).map(|first| {
        let count = block_units.min(units - first);
        let end = ((first + count) * unit_frames) as i64;
        Block { offset: start + first * unit_bytes, size: count * unit_bytes, end, after_gap: false }
    });

    let mut codec = AudioCodecParameters::new();
    codec
        .for_codec(codec_type)
        .with_sample_rate(sample_rate)
        .with_channels(Channels::Discrete(channels as u16))
        .with_bits_per_sample(if matches!(encoding, A_LAW | MU_LAW) { 16 } else { sample_bytes as u32 * 8 })
        .with_frames_per_block(unit_frames as u64)
        .with_max_frames_per_packet((unit_frames * block_units) as u64);
    Ok(Index { codec, sample_rate, framing: Framing::Packets, start: 0, blocks: blocks.collect(), run_up: 0 })
}

fn codec_type(encoding: usize, sample_bytes: usize) -> Option<AudioCodecId> {
    Some(match (encoding, sample_bytes) {
        (PCM, 1) => codecs::CODEC_ID_PCM_U8,
        (PCM, 2) => codecs::CODEC_ID_PCM_S16LE,
        (PCM, 3) => codecs::CODEC_ID_PCM_S24LE,
        (PCM, 4) => codecs::CODEC_ID_PCM_S32LE,
        (FLOAT, 4) => codecs::CODEC_ID_PCM_F32LE,
        (FLOAT, 8) => codecs::CODEC_ID_PCM_F64LE,
        (A_LAW, 1) => codecs::CODEC_ID_PCM_ALAW,
        (MU_LAW, 1) => codecs::CODEC_ID_PCM_MULAW,
        (MS_ADPCM, _) => codecs::CODEC_ID_ADPCM_MS,
        (IMA_ADPCM, _) => codecs::CODEC_ID_ADPCM_IMA_WAV,
        _ => return None,
    })
}
