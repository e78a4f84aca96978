//! Turns the packets of any codec into stereo frames.

use std::panic::{self, AssertUnwindSafe};

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

use super::{Stereo, opus};

/// Float files can hold anything.
const LOUDEST: f32 = 4.0;

/// The libraries assert on some damaged files, which must cost no more than other damage does.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

enum Decoder {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<opus::Decoder>),
}

/// A decoder that starts afresh after a fault, so that the fault does not spread.
pub(super) struct Codec {
    parameters: AudioCodecParameters,
    decoder: Option<Decoder>,
    interleaved: Vec<f32>,
}

impl Codec {
    pub fn new(parameters: &AudioCodecParameters) -> Self {
        Self { parameters: parameters.clone(), decoder: None, interleaved: Vec::new() }
    }

    /// That of what it decodes, which a container may misstate. Nothing if there is no such decoder.
    pub fn sample_rate(&self) -> Option<u32> {
        match self.start()? {
            Decoder::Symphonia(decoder) => decoder.codec_params().sample_rate,
            Decoder::Opus(_) => Some(opus::SAMPLE_RATE),
        }
    }

    /// Appends the packet's frames, if it is sound.
    pub fn decode(&mut self, packet: &[u8], out: &mut Vec<Stereo>) {
        let Some(mut decoder) = self.decoder.take().or_else(|| self.start()) else { return };
        let channels = guarded(|| match &mut decoder {
            Decoder::Symphonia(decoder) => {
                let frames = Duration::new(self.parameters.max_frames_per_packet.unwrap_or(0));
                let decoded = decoder.decode_ref(&PacketRef::new(0, Timestamp::ZERO, frames, packet));
                decoded.ok().map(|decoded| {
                    decoded.copy_to_vec_interleaved(&mut self.interleaved);
                    decoded.num_planes()
                })
            }
            Decoder::Opus(decoder) => decoder.decode(packet, &mut self.interleaved),
        });
        if let Some(channels @ 1..) = channels.flatten() {
            out.extend(self.interleaved.chunks_exact(channels).map(stereo));
            self.decoder = Some(decoder);
        }
    }

    fn start(&self) -> Option<Decoder> {
        if let Some(head) = opus::Head::of(&self.parameters) {
            return Some(Decoder::Opus(Box::new(opus::Decoder::new(head)?)));
        }
        let options = AudioDecoderOptions::default().gapless(true);
        let make = || symphonia::default::get_codecs().make_audio_decoder(&self.parameters, &options);
        guarded(make)?.ok().map(Decoder::Symphonia)
    }
}

/// Channels after the first two are shared between the ears at half their level.
fn stereo(channels: &[f32]) -> Stereo {
    let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-LOUDEST, LOUDEST) };
    match *channels {
        [left, right] => [tame(left), tame(right)],
        [left, right, ref others @ ..] => {
            let shared = others.iter().map(|&sample| tame(sample) / 2.0).sum::<f32>();
            [tame(left + shared), tame(right + shared)]
        }
        _ => [tame(channels[0]); 2],
    }
}
