//! Adds the playing clips together into stereo samples. It knows no device.

use std::sync::Arc;

use crate::store::settings::Settings;

/// Frames a second, as the device is asked to play them.
pub const RATE: u32 = 44_100;
const MOST_VOICES: usize = 24;
/// Music fades in and out over this many frames, so that it never clicks.
const FADE_FRAMES: f32 = RATE as f32 / 5.0;

#[derive(Clone, Debug)]
pub struct Clip {
    pub frames: Arc<[[f32; 2]]>,
    pub rate: u32,
}

struct Voice {
    clip: Clip,
    position: f64,
    step: f64,
    gain: f32,
}

#[derive(Default)]
pub struct Mixer {
    effects: Vec<Voice>,
    /// Kept when it stops, so that it goes on from there after a pause.
    music: Option<Voice>,
    is_music_on: bool,
    effect_gain: f32,
    music_gain: f32,
}

impl Voice {
    fn new(clip: Clip, gain: f32, pitch: f32) -> Self {
        Self { step: f64::from(pitch) * f64::from(clip.rate) / f64::from(RATE), clip, position: 0.0, gain }
    }

    fn add_to(&mut self, out: &mut [f32; 2], gain: f32) {
        let at = self.position as usize;
        let [here, next] = [at, at + 1].map(|at| self.clip.frames.get(at).copied().unwrap_or_default());
        for side in 0..2 {
            out[side] += gain * self.gain * (here[side] + (next[side] - here[side]) * self.position.fract() as f32);
        }
        self.position += self.step;
    }

    fn is_finished(&self) -> bool {
        self.position >= self.clip.frames.len() as f64
    }
}

impl Mixer {
    /// The ear hears ratios, so the gain is the square of the setting.
    pub fn set_volumes(&mut self, settings: &Settings) {
        let gain = |volume: u8| if settings.muted { 0.0 } else { (f32::from(volume.min(100)) / 100.0).powi(2) };
        (self.effect_gain, self.music_gain) = (gain(settings.sound_volume), gain(settings.music_volume));
    }

    pub fn play(&mut self, clip: Clip, volume: f32, pitch: f32) {
        if self.effects.len() == MOST_VOICES {
            self.effects.remove(0);
        }
        self.effects.push(Voice::new(clip, volume, pitch));
    }

    pub fn set_music(&mut self, clip: Option<Clip>) {
        self.is_music_on = clip.is_some();
        let is_playing =
            |clip: &Clip| self.music.as_ref().is_some_and(|music| Arc::ptr_eq(&music.clip.frames, &clip.frames));
        if let Some(clip) = clip.filter(|clip| !is_playing(clip)) {
            self.music = Some(Voice::new(clip, 0.0, 1.0));
        }
    }

    pub fn mix(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for voice in &mut self.effects {
            out.iter_mut().for_each(|frame| voice.add_to(frame, self.effect_gain));
        }
        self.effects.retain(|voice| !voice.is_finished());
        if let Some(music) = self.music.as_mut().filter(|music| self.is_music_on || music.gain > 0.0) {
            for frame in out.iter_mut() {
                music.gain = (music.gain + if self.is_music_on { 1.0 } else { -1.0 } / FADE_FRAMES).clamp(0.0, 1.0);
                music.add_to(frame, self.music_gain);
                if music.is_finished() {
                    music.position = 0.0;
                }
            }
        }
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample = limit(*sample));
    }
}

/// Leaves quiet samples alone, and bends loud ones towards 1 rather than clipping them.
fn limit(sample: f32) -> f32 {
    const KNEE: f32 = 0.75;
    if sample.abs() <= KNEE {
        sample
    } else {
        (KNEE + (1.0 - KNEE) * ((sample.abs() - KNEE) / (1.0 - KNEE)).tanh()).copysign(sample)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(level: f32, frames: usize) -> Clip {
        Clip { frames: vec![[level, -level]; frames].into(), rate: RATE }
    }

    fn mixer(sound_volume: u8, muted: bool) -> Mixer {
        let mut mixer = Mixer::default();
        mixer.set_volumes(&Settings { sound_volume, music_volume: 100, muted, ..Settings::default() });
        mixer
    }

    fn mixed(mixer: &mut Mixer, frames: usize) -> Vec<[f32; 2]> {
        let mut out = vec![[9.0; 2]; frames];
        mixer.mix(&mut out);
        out
    }

    #[test]
    fn sounds_add_up_and_end() {
        let mut mixer = mixer(100, false);
        mixer.play(steady(0.25, 2), 1.0, 1.0);
        mixer.play(steady(0.25, 4), 0.5, 1.0);
        assert_eq!(
            mixed(&mut mixer, 5),
            [[0.375, -0.375], [0.375, -0.375], [0.125, -0.125], [0.125, -0.125], [0.0, 0.0]]
        );
    }

    #[test]
    fn half_volume_is_a_quarter_of_the_gain_and_mute_is_silence() {
        for (muted, level) in [(false, 0.125), (true, 0.0)] {
            let mut mixer = mixer(50, muted);
            mixer.play(steady(0.5, 4), 1.0, 1.0);
            assert_eq!(mixed(&mut mixer, 1)[0][0], level);
        }
    }

    #[test]
    fn double_pitch_halves_the_length() {
        let mut mixer = mixer(100, false);
        mixer.play(steady(0.5, 100), 1.0, 2.0);
        assert_eq!(mixed(&mut mixer, 100).iter().filter(|frame| frame[0] > 0.0).count(), 50);
    }

    #[test]
    fn a_flood_of_sounds_stays_in_range() {
        let mut mixer = mixer(100, false);
        (0..500).for_each(|_| mixer.play(steady(1.0, 10), 1.0, 1.0));
        assert_eq!(mixed(&mut mixer, 1), [[1.0, -1.0]]);
        assert_eq!(mixer.effects.len(), MOST_VOICES);
    }

    #[test]
    fn music_fades_in_loops_and_fades_out() {
        let mut mixer = mixer(100, false);
        mixer.set_music(Some(steady(0.5, 100)));
        let rising = mixed(&mut mixer, RATE as usize);
        assert!(rising[0][0] < 0.001);
        assert_eq!(rising.last(), Some(&[0.5, -0.5]));
        mixer.set_music(None);
        let falling = mixed(&mut mixer, RATE as usize);
        assert!(falling[0][0] > 0.49);
        assert_eq!(falling.last(), Some(&[0.0, 0.0]));
    }
}
