//! Reads a recording's frames in order, from any place.

use super::codec::Codec;
use super::{Framing, Recording, Stereo, ogg};
#[cfg(feature = "client")]
use super::{SILENCE, StereoStream};

/// A file is refused when none of this many blocks at its start decodes.
const TRIED_BLOCKS: usize = 200;

pub(super) fn decodes(recording: &Recording) -> bool {
    let mut reader = FrameReader::new(recording, 0);
    reader.next_block = 0;
    let tried = recording.index.blocks.len().min(TRIED_BLOCKS);
    recording.frames() == 0
        || (0..tried).any(|_| {
            reader.decode_next_block();
            !reader.decoded.is_empty()
        })
}

/// Silence before time zero, after the end, and wherever the file is damaged.
pub struct FrameReader {
    recording: Recording,
    codec: Codec,
    pages: ogg::Packets,
    next_block: usize,
    decoded: Vec<Stereo>,
    /// The place of `decoded`'s first frame.
    decoded_start: i64,
    #[cfg_attr(not(feature = "client"), expect(dead_code, reason = "only the game reads on"))]
    position: i64,
}

impl FrameReader {
    pub fn new(recording: &Recording, position: i64) -> Self {
        let index = &recording.index;
        let block = index.blocks.partition_point(|block| block.end <= position);
        Self {
            recording: recording.clone(),
            codec: Codec::new(&index.codec),
            pages: ogg::Packets::default(),
            next_block: block.saturating_sub(index.run_up),
            decoded: Vec::new(),
            decoded_start: i64::MIN,
            position,
        }
    }

    fn decode_next_block(&mut self) {
        let index = &self.recording.index;
        let block = &index.blocks[self.next_block];
        let start = self.next_block.checked_sub(1).map_or(index.start, |before| index.blocks[before].end);
        self.next_block += 1;
        if block.after_gap {
            (self.codec, self.pages) = (Codec::new(&index.codec), ogg::Packets::default());
        }
        self.decoded.clear();
        let bytes = self.recording.media.get(block.offset, block.size);
        match index.framing {
            Framing::Packets => self.codec.decode(bytes, &mut self.decoded),
            Framing::OggPages { is_whole } => {
                self.pages.split(bytes, |packet| self.codec.decode(packet, &mut self.decoded));
                if is_whole && self.next_block == index.blocks.len() && !block.after_gap {
                    self.decoded.truncate((block.end - start).max(0) as usize);
                }
            }
        }
        // A decoder that has just started leaves out the beginning of a block, never its end.
        self.decoded_start = block.end - self.decoded.len() as i64;
    }
}

#[cfg(feature = "client")]
impl StereoStream for FrameReader {
    fn read(&mut self, out: &mut [Stereo]) {
        out.fill(SILENCE);
        let (first, end) = (self.position, self.position + out.len() as i64);
        self.position = end;
        loop {
            let decoded_end = self.decoded_start + self.decoded.len() as i64;
            let (from, to) = (first.max(self.decoded_start).max(0), end.min(decoded_end));
            if from < to {
                let source = &self.decoded[(from - self.decoded_start) as usize..][..(to - from) as usize];
                out[(from - first) as usize..][..source.len()].copy_from_slice(source);
            }
            if decoded_end >= end || self.next_block == self.recording.index.blocks.len() {
                return;
            }
            self.decode_next_block();
        }
    }
}
