//! Sound effects and music. The work is done on a thread of its own, and with no sound device it
//! all goes nowhere, without a word.

mod decode;
mod mixer;
mod synth;

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::content::assets::AssetKind;
use crate::content::library::Library;
use crate::model::frame::Sound;
use crate::store::settings::Settings;
use mixer::{Clip, Mixer};

/// Past this, decoded clips are dropped, and decoded again as they are needed.
const MOST_KEPT_FRAMES: usize = 32 << 20;

enum Request {
    Play(String, Sound),
    /// A game, and its tune.
    Music(Option<(String, String)>),
    ForgetAssets,
}

pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    requests: Sender<Request>,
    faults: Receiver<String>,
    music: Option<(String, String)>,
    is_muted: bool,
}

impl Speaker {
    pub fn new(library: Library) -> Self {
        let ((requests, waiting), (report, faults)) = (channel(), channel());
        let mixer = Arc::<Mutex<Mixer>>::default();
        let shared = mixer.clone();
        std::thread::spawn(move || serve(&library, &shared, &waiting, &report));
        Self { mixer, requests, faults, music: None, is_muted: true }
    }

    pub fn play(&self, game: &str, sound: Sound) {
        if !self.is_muted {
            self.requests.send(Request::Play(game.to_owned(), sound)).ok();
        }
    }

    /// One of the sounds that are built in.
    pub fn cue(&self, name: &str) {
        self.play("", Sound { name: name.into(), volume: 1.0, pitch: 1.0 });
    }

    pub fn keep_up(&mut self, settings: &Settings, music: Option<(String, String)>) {
        lock(&self.mixer).set_volumes(settings);
        self.is_muted = settings.muted;
        let music = music.filter(|_| !settings.muted && settings.music_volume > 0);
        if music != self.music {
            self.music.clone_from(&music);
            self.requests.send(Request::Music(music)).ok();
        }
    }

    pub fn forget_assets(&mut self) {
        self.requests.send(Request::ForgetAssets).ok();
        self.music.take_if(|(_, tune)| tune.contains('.'));
    }

    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.faults.try_iter()
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(library: &Library, mixer: &Arc<Mutex<Mixer>>, requests: &Receiver<Request>, report: &Sender<String>) {
    let mut clips: HashMap<(String, String), Option<Clip>> = HashMap::new();
    let mut device = None;
    for request in requests {
        if clips.values().flatten().map(|clip| clip.frames.len()).sum::<usize>() > MOST_KEPT_FRAMES {
            clips.clear();
        }
        let mut clip = |game: String, name: String| {
            device.get_or_insert_with(|| open_device(mixer.clone()));
            let load = |(game, name): &(String, String)| match synth::built_in(name) {
                None => library
                    .asset(game, name, AssetKind::Sound)
                    .and_then(|bytes| decode::decode(name, &bytes))
                    .map_err(|fault| report.send(fault))
                    .ok(),
                built_in => built_in,
            };
            clips.entry((game, name)).or_insert_with_key(load).clone()
        };
        match request {
            Request::Play(game, Sound { name, volume, pitch }) => {
                clip(game, name).into_iter().for_each(|clip| lock(mixer).play(clip, volume, pitch))
            }
            Request::Music(tune) => {
                let clip = tune.and_then(|(game, name)| clip(game, name));
                lock(mixer).set_music(clip);
            }
            Request::ForgetAssets => clips.retain(|(_, name), _| !name.contains('.')),
        }
    }
}

/// The device plays for as long as the result is kept.
fn open_device(mixer: Arc<Mutex<Mixer>>) -> Option<impl Sized> {
    // ALSA prints dozens of lines when it finds no card. Holding Rust's own handle makes the other
    // threads' messages wait, rather than vanish with those.
    let _others_wait = std::io::stderr().lock();
    let _silence = gag::Gag::stderr();
    let fill = move |_: _, samples: &mut [f32]| lock(&mixer).mix(samples.as_chunks_mut().0);
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(fill)
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}
