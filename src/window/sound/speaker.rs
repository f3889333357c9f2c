//! Sounds by name. A worker makes or decodes them, so that none holds up a frame.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use super::mixer::{Clip, Mixer, SoundDevice, Volumes, clip};
use super::synth;
use crate::codecs::{Samples, decode_sound};
use crate::content::assets::AssetKind;
use crate::content::library::Library;
use crate::model::frame::Sound;
use crate::store::settings::Settings;
use crate::store::write_queue::Executor;

/// Past this, decoded clips are dropped, and decoded again as they are needed.
const MOST_KEPT_FRAMES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tune {
    pub game: String,
    pub name: String,
}

pub struct Speaker {
    executor: Box<dyn Executor>,
    band: Arc<Mutex<Band>>,
    faults: Receiver<String>,
    volumes: Volumes,
    music: Option<Tune>,
    is_muted: bool,
}

/// What only the worker touches.
struct Band {
    library: Library,
    /// Until the first sound opens it.
    device: Option<Box<dyn SoundDevice>>,
    mixer: Option<Mixer>,
    volumes: Volumes,
    /// By game and name. `None` could not be read.
    clips: HashMap<(String, String), Option<Clip>>,
    faults: Sender<String>,
}

impl Speaker {
    pub fn new(library: Library, device: Box<dyn SoundDevice>, executor: Box<dyn Executor>) -> Self {
        let (report, faults) = channel();
        let volumes = Volumes::of(&Settings::default());
        let band = Band { library, device: Some(device), mixer: None, volumes, clips: HashMap::new(), faults: report };
        Self { executor, band: Arc::new(Mutex::new(band)), faults, volumes, music: None, is_muted: true }
    }

    pub fn play(&self, game: &str, sound: Sound) {
        if self.is_muted {
            return;
        }
        let game = game.to_owned();
        self.ask(move |band| {
            if let Some(clip) = band.clip(game, sound.name)
                && let Some(mixer) = band.open()
            {
                mixer.play(&clip, sound.volume, sound.pitch);
            }
        });
    }

    pub fn keep_up(&mut self, settings: &Settings, music: Option<Tune>) {
        self.is_muted = settings.muted;
        let volumes = Volumes::of(settings);
        if volumes != self.volumes {
            self.volumes = volumes;
            self.ask(move |band| band.set_volumes(volumes));
        }
        let music = if settings.muted || settings.music_volume == 0 { None } else { music };
        if music != self.music {
            self.music.clone_from(&music);
            self.ask(|band| {
                let clip = music.and_then(|tune| band.clip(tune.game, tune.name));
                if let Some(mixer) = band.open() {
                    mixer.set_music(clip);
                }
            });
        }
    }

    pub fn forget_assets(&mut self) {
        self.ask(|band| band.clips.retain(|(_, name), _| !name.contains('.')));
        // It stops, and the next frame starts it afresh if it is still wanted.
        if self.music.as_ref().is_some_and(|tune| tune.name.contains('.')) {
            self.music = None;
            self.ask(|band| {
                if let Some(mixer) = &mut band.mixer {
                    mixer.set_music(None);
                }
            });
        }
    }

    pub fn take_faults(&self) -> Vec<String> {
        self.faults.try_iter().collect()
    }

    fn ask(&self, work: impl FnOnce(&mut Band) + Send + 'static) {
        let band = self.band.clone();
        self.executor.queue(Box::new(move || work(&mut band.lock().unwrap_or_else(PoisonError::into_inner))));
    }
}

impl Band {
    fn open(&mut self) -> Option<&mut Mixer> {
        if let Some(device) = self.device.take() {
            self.mixer = Mixer::new(device, self.volumes);
        }
        self.mixer.as_mut()
    }

    fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        if let Some(mixer) = &mut self.mixer {
            mixer.set_volumes(volumes);
        }
    }

    fn clip(&mut self, game: String, name: String) -> Option<Clip> {
        if self.clips.values().flatten().map(|clip| clip.frames.len()).sum::<usize>() > MOST_KEPT_FRAMES {
            self.clips.clear();
        }
        let load = |(game, name): &(String, String)| {
            synth::built_in(name).or_else(|| {
                let read =
                    self.library.asset(game, name, AssetKind::Sound).and_then(|bytes| decode_sound(name, &bytes));
                let Samples { frames, rate } = read.map_err(|fault| self.faults.send(fault)).ok()?;
                Some(clip(frames.into_iter().map(|[left, right]| kira::Frame::new(left, right)).collect(), rate))
            })
        };
        self.clips.entry((game, name)).or_insert_with_key(load).clone()
    }
}
