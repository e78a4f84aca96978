//! Indexes what Symphonia takes apart: MP4, FLAC, AIFF, WebM, and bare frames of AAC and MP2.

use symphonia::core::codecs::audio::{AudioCodecParameters, well_known as codecs};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType, well_known as formats};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::codec::{Codec, guarded};
use super::{AudioBytes, Block, DAMAGED, Framing, Index, Stereo, UNKNOWN_FORMAT, edit_list, opus, run_up};

/// Six hours of the usual codecs have about a million.
const MOST_PACKETS: usize = 8_000_000;
const MOST_FAULTS: usize = 1000;
const AAC_FRAMES: usize = 1024;
/// At most. It lies between the packets, and is longer than a silent one.
const ADTS_HEADER_BYTES: usize = 9;
/// Far above any length that is played, and far below an overflow.
const MOST_FRAMES: f64 = 1e14;
const UNKNOWN_CODEC: &str = "its codec is an unusual one, such as AC-3 or AAC in surround";

pub fn has_signature(head: &[u8]) -> bool {
    let starts = [b"fLaC", b"FORM", b"\x1a\x45\xdf\xa3"];
    starts.iter().any(|start| head.starts_with(*start)) || head.get(4..8) == Some(b"ftyp")
}

pub fn index(media: &mut AudioBytes, start: usize) -> Result<Index, &'static str> {
    let (file, stream) = (media.stream_from(start), ReadOnlySource::new(media.stream_from(start)));
    let mut attempt = |source| guarded(|| index_from(source, media, start)).unwrap_or(Err(DAMAGED));
    // A file that is cut short is refused for its stated length, unless it is taken for a live stream.
    attempt(Box::new(file) as Box<dyn MediaSource>).or_else(|why| attempt(Box::new(stream)).or(Err(why)))
}

fn index_from(
    source: Box<dyn MediaSource>,
    media: &mut AudioBytes,
    start: usize,
) -> Result<Index, &'static str> {
    let failure = if has_signature(media.get(start, 8)) { DAMAGED } else { UNKNOWN_FORMAT };
    let (probe, stream) =
        (symphonia::default::get_probe(), MediaSourceStream::new(source, Default::default()));
    let mut reader =
        probe.probe(&Hint::new(), stream, Default::default(), Default::default()).or(Err(failure))?;
    let track = reader.first_track(TrackType::Audio).ok_or("it holds no sound")?;
    let codec = playable(track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(UNKNOWN_CODEC)?);
    let sample_rate = Codec::new(&codec).sample_rate().ok_or(UNKNOWN_CODEC)?;
    let (track, tick) = (track.id, track.time_base.ok_or(DAMAGED)?);
    let frames_per_tick = f64::from(tick.numer.get()) * f64::from(sample_rate) / f64::from(tick.denom.get());

    let format = reader.format_info().format;
    let mut packets = packets(&mut *reader, track).peekable();
    let first_tick = packets.peek().ok_or(DAMAGED)?.pts.get() as f64;
    let whole = |frames: f64| frames.clamp(-MOST_FRAMES, MOST_FRAMES).round() as i64;
    let edited = (format == formats::FORMAT_ID_ISOMP4).then(|| edit_list::start_secs(media, start, track));
    let first_frame = match (edited.flatten(), opus::Head::of(&codec)) {
        (Some(secs), _) => whole(secs * f64::from(sample_rate)),
        (None, Some(head)) => -head.pre_skip,
        (None, None) if codec.codec == codecs::CODEC_ID_AAC => whole(first_tick.min(0.0) * frames_per_tick),
        (None, None) => 0,
    };

    let is_bare = [formats::FORMAT_ID_ADTS, formats::FORMAT_ID_MP1, formats::FORMAT_ID_MP2].contains(&format);
    let mut ruler = Ruler::new(&codec, frames_per_tick);
    let (mut blocks, mut searched, mut end) = (Vec::<Block>::new(), start, first_frame);
    for packet in packets {
        // Symphonia does not say where a packet lay. Knowing it lets a long song stay on the disk.
        let Some(offset) = media.find(&packet.data, searched) else { break };
        let frames = ruler.frames_in(&packet) as i64;
        let lost = match blocks.first() {
            // Bare frames state no time, so the bytes that were passed over must tell how many are lost.
            Some(first) if is_bare => {
                let usual_bytes = (searched - first.offset) / blocks.len();
                (((offset - searched).saturating_sub(ADTS_HEADER_BYTES) + usual_bytes / 2) / usual_bytes)
                    as i64
                    * frames
            }
            _ => first_frame + whole((packet.pts.get() as f64 - first_tick) * frames_per_tick) - end,
        };
        let after_gap = lost >= frames.max(ruler.tolerance);
        (searched, end) = (offset + packet.data.len(), end + frames + if after_gap { lost } else { 0 });
        blocks.push(Block { offset, size: packet.data.len(), end, after_gap });
    }
    let run_up = run_up(&blocks, sample_rate);
    Ok(Index { codec, sample_rate, framing: Framing::Packets, start: first_frame, blocks, run_up })
}

/// Those of one track, as far as the file can be read.
fn packets(reader: &mut dyn FormatReader, track: u32) -> impl Iterator<Item = Packet> {
    let mut faults = 0;
    let all = std::iter::from_fn(move || match reader.next_packet() {
        Ok(packet) => packet.map(Some),
        Err(Error::DecodeError(_) | Error::Unsupported(_)) if faults < MOST_FAULTS => {
            faults += 1;
            Some(None)
        }
        Err(_) => None,
    });
    all.take(MOST_PACKETS).flatten().filter(move |packet| packet.track_id == track && !packet.data.is_empty())
}

/// Symphonia refuses HE-AAC, but decodes the plain AAC at its core, which lacks only the highest octave.
fn playable(codec: &AudioCodecParameters) -> AudioCodecParameters {
    const PLAIN: u8 = 2;
    const HIGH_EFFICIENCY: [u8; 2] = [5, 29];
    let mut playable = codec.clone();
    // Five bits of kind, four of the core's sample rate and four of its channels; then the extensions.
    if let (codecs::CODEC_ID_AAC, Some(&[first, second, _, ..])) = (codec.codec, codec.extra_data.as_deref())
    {
        let is_extended = HIGH_EFFICIENCY.contains(&(first >> 3));
        if is_extended || first >> 3 == PLAIN {
            let second = if is_extended { second & !7 } else { second };
            playable.with_extra_data([PLAIN << 3 | first & 7, second].into());
        }
    }
    playable
}

/// Tells the frames in a packet. A container may round that, or cut its last packet short.
struct Ruler {
    way: Way,
    /// By how many frames a stated time may be off.
    tolerance: i64,
}

enum Way {
    Aac,
    Opus,
    Stated,
    Decoding(Box<Codec>, Vec<Stereo>),
}

impl Ruler {
    fn new(codec: &AudioCodecParameters, frames_per_tick: f64) -> Self {
        /// The longest packet of Vorbis, which is dated by its middle.
        const ROUGHLY: i64 = 4096;
        let is_exact = frames_per_tick == 1.0;
        let way = match codec.codec {
            codecs::CODEC_ID_AAC => Way::Aac,
            codecs::CODEC_ID_OPUS => Way::Opus,
            other if is_exact && other != codecs::CODEC_ID_MP3 => Way::Stated,
            _ => Way::Decoding(Box::new(Codec::new(codec)), Vec::new()),
        };
        Self { way, tolerance: if is_exact { 1 } else { ROUGHLY } }
    }

    fn frames_in(&mut self, packet: &Packet) -> usize {
        match &mut self.way {
            Way::Aac => AAC_FRAMES,
            Way::Opus => opus::frames_in(&packet.data),
            Way::Stated => packet.block_dur().get().min(u32::MAX.into()) as usize,
            Way::Decoding(codec, frames) => {
                frames.clear();
                codec.decode(&packet.data, frames);
                frames.len()
            }
        }
    }
}
