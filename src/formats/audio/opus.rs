//! Opus, for which Symphonia has no decoder.

use opus_pure::OpusMSDecoder;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;

pub const SIGNATURE: &[u8] = b"OpusHead";
pub const SAMPLE_RATE: u32 = 48_000;

/// The stream's first header.
#[derive(Clone, Copy)]
pub struct Head {
    /// The frames that come before time zero.
    pub pre_skip: i64,
    channels: usize,
    gain: f32,
    mapping_family: u8,
}

impl Head {
    pub fn of(codec: &AudioCodecParameters) -> Option<Self> {
        let bytes = codec.extra_data.as_ref().filter(|_| codec.codec == CODEC_ID_OPUS)?;
        let fields = bytes.strip_prefix(SIGNATURE)?.first_chunk()?;
        let [version, channels, skip_0, skip_1, _, _, _, _, gain_0, gain_1, mapping_family] = *fields;
        // MP4's form of the header is version 0, and has the other byte order.
        let number = if version == 0 { u16::from_be_bytes } else { u16::from_le_bytes };
        let decibels = f32::from(number([gain_0, gain_1]) as i16) / 256.0;
        Some(Self {
            pre_skip: number([skip_0, skip_1]).into(),
            channels: channels.into(),
            gain: 10_f32.powf(decibels / 20.0),
            mapping_family,
        })
    }
}

pub fn frames_in(packet: &[u8]) -> usize {
    opus_pure::packet::samples_48k(packet).unwrap_or(0)
}

pub struct Decoder {
    head: Head,
    streams: OpusMSDecoder,
}

impl Decoder {
    pub fn new(head: Head) -> Option<Self> {
        let streams = OpusMSDecoder::new(SAMPLE_RATE as i32, head.channels, head.mapping_family).ok()?;
        Some(Self { head, streams })
    }

    /// Fills `interleaved`, with left and right first in each frame, and gives the number of channels.
    pub fn decode(&mut self, packet: &[u8], interleaved: &mut Vec<f32>) -> Option<usize> {
        let (Head { channels, gain, .. }, frames) = (self.head, frames_in(packet));
        interleaved.resize(frames * channels, 0.0);
        self.streams.decode(packet, frames, interleaved).ok()?;
        if gain != 1.0 {
            interleaved.iter_mut().for_each(|sample| *sample *= gain);
        }
        let has_centre = channels == 3 || channels > 4;
        if has_centre {
            interleaved.chunks_exact_mut(channels).for_each(|frame| frame.swap(1, 2));
        }
        Some(channels)
    }
}
