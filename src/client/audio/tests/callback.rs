//! What the audio callback may not do.

#![allow(unsafe_code, reason = "an allocator that counts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::{Duration, Instant};

use rtrb::RingBuffer;

use crate::client::audio::effects::Link;
use crate::client::audio::mixer::{Mixer, Order, Voice};
use crate::client::audio::{Sample, clicks};

thread_local! {
    static HEAP_CALLS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promises hold for this call too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn render(mixer: &mut Mixer, count: usize) -> Vec<f32> {
    let (mut samples, before) = (Vec::with_capacity(count), HEAP_CALLS.get());
    mixer.render(count, Instant::now(), Duration::ZERO, |frame| samples.push(frame[0]));
    assert_eq!(HEAP_CALLS.get(), before, "the callback used the heap");
    samples
}

#[test]
fn it_neither_allocates_nor_frees_nor_clips_under_a_flood() {
    let (mut mixer, remote, _progress) = Mixer::new(1000);
    let (mut link, wav) = (Link::default(), clicks::wav(1, 1000, 0));
    link.attach(remote, 1000);
    for segment in 0..3 {
        link.send(Order::Start { segment, music: Some(RingBuffer::new(10).1) });
        for voice in 0..600 {
            let sample = Sample::decode("", wav.clone()).unwrap();
            link.send(Order::Play(Voice {
                sample,
                gain: 1.0,
                due: (voice % 2 == 0).then_some(0),
                position: 0.0,
            }));
        }
        let peak = render(&mut mixer, 600).iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.5..=1.0).contains(&peak), "{peak}");
    }
}

#[test]
fn music_that_comes_late_is_skipped_and_not_delayed() {
    let (mut mixer, remote, _progress) = Mixer::new(1000);
    let mut link = Link::default();
    link.attach(remote, 1000);
    let (mut feed, music) = RingBuffer::new(1000);
    let level = |frame: usize| frame as f32 / 1e4;
    link.send(Order::Gain { target: 1.0, frames: 0.0 });
    link.send(Order::Start { segment: 1, music: Some(music) });
    (0..200).for_each(|frame| feed.push([level(frame); 2]).unwrap());
    assert_eq!(render(&mut mixer, 300)[200..], [0.0; 100]);
    (200..400).for_each(|frame| feed.push([level(frame); 2]).unwrap());
    assert!((render(&mut mixer, 1)[0] - level(300)).abs() < 1e-6);
}
