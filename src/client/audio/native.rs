//! The desktop's sound backend. Each device has a thread, since a dying sound server can hang whoever calls it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use rodio::cpal::{self, BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use rtrb::Consumer;

use super::backend::{Backend, Connection, DeviceInfo, Opening, Output, no_device};
use super::mixer::{Mixer, Progress};
use crate::base::background;
use crate::client::priority;

/// Tried in turn when the device refuses the buffer that was asked for, and then the device's own choice.
const FALLBACK_BUFFER_FRAMES: [u32; 3] = [512, 1024, 2048];
/// A new stream must play for this long, at about the right speed, before it counts as working.
const TRIAL: Duration = Duration::from_millis(60);
const TRIAL_PATIENCE: Duration = Duration::from_millis(2500);
const TRIAL_MAX_SPEED: f64 = 4.0;

pub(crate) fn device_names() -> Vec<String> {
    hush_alsa();
    let devices = cpal::default_host().output_devices().into_iter().flatten();
    let mut names: Vec<_> = devices.filter(is_audible).map(|device| name_of(&device)).collect();
    names.sort();
    names.dedup();
    names
}

fn is_audible(device: &cpal::Device) -> bool {
    // ALSA lists these beside its devices, though they only discard or convert sound.
    const PLUGINS: [&str; 7] = ["null", "lavrate", "samplerate", "speexrate", "speex", "upmix", "vdownmix"];
    !device.description().is_ok_and(|about| about.driver().is_some_and(|driver| PLUGINS.contains(&driver)))
}

fn name_of(device: &cpal::Device) -> String {
    device.description().map_or_else(|_| "unnamed device".into(), |description| description.name().into())
}

pub(super) struct Native;

impl Backend for Native {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn open(&self, output: &Output) -> Opening {
        let (output, (answer, opening)) = (output.clone(), mpsc::channel());
        background::spawn("sound device", move || {
            hush_alsa();
            priority::hasten_this_thread();
            let (keep_open, closed) = mpsc::channel();
            match open_any(&output, &keep_open) {
                Ok((_stream, connection)) => {
                    drop(keep_open);
                    let _ = answer.send(Ok(connection));
                    drop(answer);
                    let _ = closed.recv();
                }
                Err(why) => _ = answer.send(Err(no_device(&why))),
            }
        });
        opening
    }
}

fn open_any(output: &Output, keep_open: &Sender<()>) -> Result<(cpal::Stream, Connection), String> {
    let host = cpal::default_host();
    let named = output.device.iter().flat_map(|wanted| {
        host.output_devices().into_iter().flatten().filter(move |device| name_of(device) == *wanted)
    });
    let mut outcome = Err("the system names none".to_owned());
    for device in named.chain(host.default_output_device()) {
        outcome = open_device(&device, output.buffer_frames, keep_open);
        if outcome.is_ok() {
            break;
        }
    }
    outcome.map_err(|why| why.trim_end_matches('.').to_owned())
}

fn open_device(
    device: &cpal::Device,
    buffer_frames: u32,
    keep_open: &Sender<()>,
) -> Result<(cpal::Stream, Connection), String> {
    let supported = device.default_output_config().map_err(|error| error.to_string())?;
    let larger = FALLBACK_BUFFER_FRAMES.into_iter().filter(|&frames| frames > buffer_frames);
    let sizes = [buffer_frames].into_iter().chain(larger).map(BufferSize::Fixed).chain([BufferSize::Default]);
    let mut refusal = String::new();
    for buffer_size in sizes {
        let config = StreamConfig { buffer_size, ..supported.config() };
        let sample_rate = config.sample_rate;
        let (mixer, remote, mut progress) = Mixer::new(sample_rate);
        let is_outdated = Arc::default();
        match start(device, config, supported.sample_format(), mixer, Arc::clone(&is_outdated)) {
            Ok(stream) => {
                pass_trial(&mut progress)?;
                let buffer_frames = stream.buffer_size().unwrap_or(buffer_frames);
                let info = DeviceInfo { name: name_of(device), sample_rate, buffer_frames };
                return Ok((
                    stream,
                    Connection { info, remote, progress, keep_open: keep_open.clone(), is_outdated },
                ));
            }
            Err(error) => refusal = error.to_string(),
        }
    }
    Err(refusal)
}

fn start(
    device: &cpal::Device,
    config: StreamConfig,
    format: SampleFormat,
    mixer: Mixer,
    is_outdated: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    let build = match format {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<f32>,
    };
    let stream = build(device, config, mixer, is_outdated)?;
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut mixer: Mixer,
    is_outdated: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels).max(1);
    let ran_dry = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&ran_dry);
    let on_error = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => flag.store(true, Ordering::Relaxed),
        ErrorKind::StreamInvalidated => is_outdated.store(true, Ordering::Relaxed),
        // Others come in harmless bursts too. A device counts as lost when its callbacks stop.
        _ => {}
    };
    let callback = move |data: &mut [T], info: &cpal::OutputCallbackInfo| {
        let (at, stamp) = (Instant::now(), info.timestamp());
        mixer.ran_dry = ran_dry.swap(false, Ordering::Relaxed);
        let mut slots = data.chunks_exact_mut(channels);
        mixer.render(slots.len(), at, stamp.playback.duration_since(stamp.callback), |[left, right]| {
            match slots.next() {
                Some([mono]) => *mono = T::from_sample((left + right) / 2.0),
                Some([first, second, others @ ..]) => {
                    (*first, *second) = (T::from_sample(left), T::from_sample(right));
                    others.fill(T::EQUILIBRIUM);
                }
                _ => {}
            }
        });
    };
    device.build_output_stream(config, callback, on_error, Some(TRIAL_PATIENCE))
}

/// Some devices open and never play, and ALSA's `null` takes sound as fast as it comes.
fn pass_trial(progress: &mut Consumer<Progress>) -> Result<(), String> {
    let (start, mut first) = (Instant::now(), None);
    while start.elapsed() < TRIAL_PATIENCE {
        while let Ok(Progress { report, .. }) = progress.pop() {
            let first = *first.get_or_insert(report);
            let (secs, played) = ((report.at - first.at).as_secs_f64(), report.heard - first.heard);
            if played > TRIAL_MAX_SPEED * (secs + TRIAL.as_secs_f64()) {
                return Err("the device does not play in real time".into());
            }
            if secs >= TRIAL.as_secs_f64() && played > 0.0 {
                return Ok(());
            }
        }
        thread::sleep(Duration::from_millis(2));
    }
    Err("the device does not play".into())
}

/// Stops ALSA from printing on this thread, which it would do at every try while there is no device.
#[allow(unsafe_code, reason = "a call into the C library that cpal links")]
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_char, c_int, c_void};

        type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
        extern "C" fn ignore(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }
        unsafe extern "C" {
            fn snd_lib_error_set_local(handler: Handler) -> Option<Handler>;
        }
        // SAFETY: this stores a pointer to a function that lives for ever and reads none of its arguments.
        unsafe { snd_lib_error_set_local(ignore) };
    }
}
