//! The bytes of an audio file, in memory or left on the disk.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

const WINDOW_BYTES: usize = 1 << 18;

#[derive(Clone)]
enum Store {
    Memory(Arc<Vec<u8>>),
    Disk(Arc<Mutex<File>>),
}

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

    pub fn on_disk(file: File, size: usize) -> Self {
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
                .and_then(|_| file.by_ref().take(wanted).read_to_end(&mut self.window));
        }
        &self.window[start - self.window_start..(end - self.window_start).min(self.window.len())]
    }

    pub fn array<const N: usize>(&mut self, offset: usize) -> Option<[u8; N]> {
        self.get(offset, N).try_into().ok()
    }

    /// The first place at or after `offset` that holds `byte`.
    pub fn find(&mut self, byte: u8, mut offset: usize) -> Option<usize> {
        loop {
            let bytes = self.get(offset, WINDOW_BYTES / 64);
            match memchr::memchr(byte, bytes) {
                Some(index) => return Some(offset + index),
                None if bytes.is_empty() => return None,
                None => offset += bytes.len(),
            }
        }
    }
}
