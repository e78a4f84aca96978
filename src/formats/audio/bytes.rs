//! The bytes of an audio file, in memory or left on the disk.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use symphonia::core::io::MediaSource;

const WINDOW_BYTES: usize = 1 << 18;

#[derive(Clone)]
enum Store {
    Memory(Arc<Vec<u8>>),
    Disk(Arc<Mutex<dyn OpenFile>>),
}

pub trait OpenFile: Read + Seek + Send {}

impl<T: Read + Seek + Send> OpenFile for T {}

/// Clones share the bytes, and each has its own window on a file.
#[derive(Clone)]
pub struct AudioBytes {
    store: Store,
    size: usize,
    window: Vec<u8>,
    window_start: usize,
}

impl AudioBytes {
    pub fn in_memory(bytes: Vec<u8>) -> Self {
        Self::new(bytes.len(), Store::Memory(Arc::new(bytes)))
    }

    pub fn on_disk(file: impl OpenFile + 'static, size: usize) -> Self {
        Self::new(size, Store::Disk(Arc::new(Mutex::new(file))))
    }

    fn new(size: usize, store: Store) -> Self {
        Self { store, size, window: Vec::new(), window_start: 0 }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The `count` bytes at `offset`, or as many of them as there are.
    pub fn get(&mut self, offset: usize, count: usize) -> &[u8] {
        let (start, end) = (offset.min(self.size), offset.saturating_add(count).min(self.size));
        let file = match &self.store {
            Store::Memory(bytes) => return &bytes[start..end],
            Store::Disk(file) => file,
        };
        if start < self.window_start || end > self.window_start + self.window.len() {
            self.window.clear();
            self.window_start = start;
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            let wanted = (end - start).max(WINDOW_BYTES) as u64;
            // What cannot be read is missing, and plays as silence.
            let _ = file
                .seek(SeekFrom::Start(start as u64))
                .and_then(|_| (&mut *file).take(wanted).read_to_end(&mut self.window));
        }
        &self.window[start - self.window_start..(end - self.window_start).min(self.window.len())]
    }

    pub fn array<const N: usize>(&mut self, offset: usize) -> Option<[u8; N]> {
        self.get(offset, N).try_into().ok()
    }

    /// The first place at or after `offset` that holds `wanted`.
    pub fn find(&mut self, wanted: &[u8], mut offset: usize) -> Option<usize> {
        const STEP: usize = WINDOW_BYTES / 64;
        loop {
            let bytes = self.get(offset, STEP + wanted.len());
            let found = match wanted {
                _ if bytes.starts_with(wanted) => Some(0),
                [byte] => memchr::memchr(*byte, bytes),
                _ => memchr::memmem::find(bytes, wanted),
            };
            match found {
                Some(index) => return Some(offset + index),
                None if bytes.len() < STEP + wanted.len() => return None,
                None => offset += STEP,
            }
        }
    }

    /// All from `start` on, as if it were a file of its own.
    pub(super) fn stream_from(&self, start: usize) -> Stream {
        Stream { bytes: self.clone(), start, position: 0 }
    }
}

pub(super) struct Stream {
    bytes: AudioBytes,
    start: usize,
    position: usize,
}

impl Read for Stream {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.get(self.start.saturating_add(self.position), out.len()).read(out)?;
        self.position += count;
        Ok(count)
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => (self.position as u64).checked_add_signed(step),
            SeekFrom::End(step) => self.byte_len().and_then(|size| size.checked_add_signed(step)),
        };
        self.position = position.and_then(|at| at.try_into().ok()).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position as u64)
    }
}

impl MediaSource for Stream {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.bytes.size.saturating_sub(self.start) as u64)
    }
}
