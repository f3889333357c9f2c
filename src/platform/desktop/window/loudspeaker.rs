//! The system's speaker.

use std::sync::mpsc::{Sender, channel};

use crate::window::sound::{Fill, RATE, SoundDevice};

/// The device stays on a thread of its own, until the sender that this holds is dropped.
#[derive(Default)]
pub struct Loudspeaker(Option<Sender<()>>);

impl SoundDevice for Loudspeaker {
    fn open(&mut self, fill: Fill) {
        let (keep, kept) = channel();
        self.0 = Some(keep);
        std::thread::spawn(move || {
            let _device = start_device(fill);
            kept.recv().ok();
        });
    }
}

#[cfg(unix)]
fn start_device(mut fill: Fill) -> Option<impl Sized> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    // ALSA prints dozens of lines when it finds no card.
    without_stderr(|| {
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(2)
            .sample_rate(SampleRate::try_from(RATE).ok()?)
            .with_callback(move |_, samples: &mut [f32]| fill(samples))
            .ok()?;
        device.device_start().ok()?;
        Some(device)
    })
}

#[cfg(unix)]
fn without_stderr<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    // Holding Rust's own handle makes the other threads' messages wait, rather than vanish.
    let stderr = std::io::stderr().lock();
    let kept = rustix::io::dup(&stderr).ok()?;
    rustix::stdio::dup2_stderr(std::fs::File::create("/dev/null").ok()?).ok()?;
    let result = work();
    rustix::stdio::dup2_stderr(kept).ok();
    result
}

/// maudio does not build with MinGW.
#[cfg(windows)]
fn start_device(fill: Fill) -> Option<impl Sized> {
    let sample_rate = RATE as usize;
    let format =
        tinyaudio::OutputDeviceParameters { sample_rate, channels_count: 2, channel_sample_count: sample_rate / 30 };
    tinyaudio::run_output_device(format, fill).ok()
}
