//! The built-in sounds and tunes, made from arithmetic when they are first needed.

use std::f32::consts::TAU;

use kira::Frame;

use super::mixer::{Clip, RATE, clip};

#[derive(Clone, Copy, PartialEq)]
enum Timbre {
    /// A soft struck bar.
    Bell,
    /// A plucked string with bright overtones.
    Pluck,
    /// A plain tone that glides by this many semitones.
    Glide(f32),
    /// Noise with nothing above the note's pitch.
    Rush,
}

/// A start and a length in seconds, a MIDI pitch, a loudness and a timbre.
#[derive(Clone, Copy)]
struct Note(f32, f32, f32, f32, Timbre);

pub fn built_in(name: &str) -> Option<Clip> {
    use Timbre::*;
    let run = |pitches: &[f32], gap: f32, length: f32, timbre| {
        pitches.iter().enumerate().map(|(at, &pitch)| Note(at as f32 * gap, length, pitch, 0.3, timbre)).collect()
    };
    let notes: Vec<Note> = match name {
        "click" => vec![Note(0.0, 0.05, 84.0, 0.3, Glide(-12.0)), Note(0.0, 0.02, 110.0, 0.15, Rush)],
        "select" => vec![Note(0.0, 0.12, 76.0, 0.3, Bell)],
        "pop" => vec![Note(0.0, 0.1, 67.0, 0.45, Glide(14.0))],
        "match" => run(&[76.0, 83.0], 0.06, 0.35, Bell),
        "slide" => vec![Note(0.0, 0.16, 92.0, 0.4, Rush), Note(0.0, 0.12, 60.0, 0.15, Glide(7.0))],
        "thud" => vec![Note(0.0, 0.2, 50.0, 0.6, Glide(-14.0)), Note(0.0, 0.08, 76.0, 0.4, Rush)],
        "coin" => run(&[81.0, 88.0], 0.05, 0.2, Pluck),
        "sparkle" => run(&[84.0, 88.0, 91.0, 96.0], 0.05, 0.3, Bell),
        "error" => run(&[52.0, 49.0], 0.09, 0.16, Pluck),
        "boom" => vec![Note(0.0, 0.9, 70.0, 1.6, Rush), Note(0.0, 0.6, 45.0, 0.5, Glide(-18.0))],
        "win" => run(&[72.0, 76.0, 79.0, 84.0, 79.0, 84.0, 88.0], 0.1, 0.7, Bell),
        "lose" => run(&[64.0, 60.0, 57.0, 52.0], 0.17, 0.6, Pluck),
        "calm" => return Some(tune(&CALM)),
        "lively" => return Some(tune(&LIVELY)),
        _ => return None,
    };
    Some(render(&notes, notes.iter().map(|note| note.0 + note.1).fold(0.0, f32::max)))
}

struct Tune {
    eighth_seconds: f32,
    /// Each bar's root, its third above that, and its melody: a degree of the C major scale for each
    /// eighth note, from 0, or `.` for none.
    bars: &'static [(f32, f32, &'static str)],
    lead: Timbre,
    has_drums: bool,
}

const CALM: Tune = Tune {
    eighth_seconds: 0.38,
    bars: &[
        (48.0, 4.0, "2...4.5."),
        (45.0, 3.0, "7...5.4."),
        (41.0, 4.0, "5...2.1."),
        (43.0, 4.0, "1.....12"),
        (48.0, 4.0, "4...7.8."),
        (40.0, 3.0, "9...8.7."),
        (41.0, 4.0, "5.7.5.4."),
        (43.0, 4.0, "4......."),
        (45.0, 3.0, "9.8.7..."),
        (40.0, 3.0, "8.7.4..."),
        (41.0, 4.0, "5.4.2.4."),
        (48.0, 4.0, "2.....01"),
        (38.0, 3.0, "1...5.4."),
        (43.0, 4.0, "4.2.1..."),
        (48.0, 4.0, "0...2.4."),
        (48.0, 4.0, "7......."),
    ],
    lead: Timbre::Bell,
    has_drums: false,
};

const LIVELY: Tune = Tune {
    eighth_seconds: 0.22,
    bars: &[
        (45.0, 3.0, "5.57.52."),
        (41.0, 4.0, "5.57.87."),
        (48.0, 4.0, "9.87.4.2"),
        (43.0, 4.0, "4..1.24."),
        (45.0, 3.0, "5.57.52."),
        (41.0, 4.0, "3.57.89."),
        (43.0, 4.0, "8.64.68."),
        (45.0, 3.0, "5....24."),
        (41.0, 4.0, "7.7.5.3."),
        (43.0, 4.0, "8.8.6.4."),
        (40.0, 3.0, "9.86.4.6"),
        (45.0, 3.0, "7.5...57"),
        (38.0, 3.0, "8.53.58."),
        (41.0, 4.0, "7.53.57."),
        (43.0, 4.0, "6.4.6.8."),
        (40.0, 3.0, "9...6.4."),
    ],
    lead: Timbre::Pluck,
    has_drums: true,
};

fn tune(tune: &Tune) -> Clip {
    const SCALE: [f32; 10] = [72.0, 74.0, 76.0, 77.0, 79.0, 81.0, 83.0, 84.0, 86.0, 88.0];
    let (beat, mut notes) = (tune.eighth_seconds, Vec::new());
    for (bar, &(root, third, melody)) in tune.bars.iter().enumerate() {
        for (eighth, degree) in melody.chars().enumerate() {
            let start = (8 * bar + eighth) as f32 * beat;
            let broken_chord = root + 12.0 + [0.0, 7.0, 12.0, 12.0 + third][eighth % 4];
            notes.push(Note(start, 2.5 * beat, broken_chord, 0.08, Timbre::Bell));
            notes.extend(
                degree.to_digit(10).map(|degree| Note(start, 3.5 * beat, SCALE[degree as usize], 0.2, tune.lead)),
            );
            if eighth % 4 == 0 {
                notes.push(Note(start, 4.0 * beat, root, 0.25, Timbre::Glide(0.0)));
            }
            let drum = if eighth % 2 == 0 {
                Note(start, 0.12, 48.0, 0.2, Timbre::Glide(-20.0))
            } else {
                Note(start, 0.04, 120.0, 0.06, Timbre::Rush)
            };
            if tune.has_drums {
                notes.push(drum);
            }
        }
    }
    render(&notes, 8.0 * beat * tune.bars.len() as f32)
}

/// A note that runs past the end wraps to the start, so that a tune loops with no seam.
fn render(notes: &[Note], seconds: f32) -> Clip {
    let mut frames = vec![Frame::ZERO; (seconds * RATE as f32) as usize + 1];
    let length_in_frames = frames.len();
    // A tune repeats a few notes, and in a page a frame waits while they are made.
    let mut made: Vec<((f32, f32, Timbre), Vec<f32>)> = Vec::new();
    for &Note(start, length, pitch, loudness, timbre) in notes {
        let at = made.iter().position(|known| known.0 == (length, pitch, timbre)).unwrap_or_else(|| {
            made.push(((length, pitch, timbre), waveform(length, pitch, timbre)));
            made.len() - 1
        });
        for (frame, sample) in ((start * RATE as f32) as usize..).zip(&made[at].1) {
            frames[frame % length_in_frames] += Frame::from_mono(loudness * sample);
        }
    }
    clip(frames, RATE)
}

fn waveform(length: f32, pitch: f32, timbre: Timbre) -> Vec<f32> {
    let (rate, hertz) = (RATE as f32, 440.0 * ((pitch - 69.0) / 12.0).exp2());
    let (mut phase, mut smoothed, mut noise) = (0.0f32, 0.0, 1u32);
    let sample_at = |frame: usize| {
        let progress = frame as f32 / (length * rate);
        let glide = if let Timbre::Glide(semitones) = timbre { (semitones * progress / 12.0).exp2() } else { 1.0 };
        phase = (phase + hertz * glide / rate).fract();
        let (wave, left) = (|overtone: f32| (TAU * overtone * phase).sin(), 1.0 - progress);
        let sample = match timbre {
            Timbre::Bell => 0.85 * wave(1.0) + 0.15 * left.powi(6) * wave(4.0),
            Timbre::Pluck => 0.7 * wave(1.0) + left * (0.25 * wave(2.0) + 0.15 * wave(3.0)),
            Timbre::Glide(_) => wave(1.0),
            Timbre::Rush => {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                smoothed += (TAU * hertz / rate).min(1.0) * (noise as i32 as f32 / i32::MAX as f32 - smoothed);
                smoothed
            }
        };
        (frame as f32 / (0.004 * rate)).min(1.0) * left.powi(3) * sample
    };
    (0..(length * rate) as usize).map(sample_at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::frame::BUILT_IN_SOUNDS;
    use crate::model::frame::BUILT_IN_TUNES;

    fn samples(name: &str) -> Vec<f32> {
        built_in(name)
            .unwrap_or_else(|| panic!("{name} is not built in"))
            .frames
            .iter()
            .map(|frame| frame.left)
            .collect()
    }

    #[test]
    fn every_sound_that_scripts_may_name_is_audible_and_in_range() {
        for name in BUILT_IN_SOUNDS.into_iter().chain(BUILT_IN_TUNES) {
            let peak = samples(name).iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..=1.0).contains(&peak), "{name} peaks at {peak}");
        }
    }

    #[test]
    fn no_sound_clicks_at_its_ends_or_where_it_loops() {
        for name in BUILT_IN_SOUNDS.into_iter().chain(BUILT_IN_TUNES) {
            let samples = samples(name);
            assert!((samples[0] - samples[samples.len() - 1]).abs() < 0.02, "{name}");
        }
    }

    #[test]
    fn a_note_has_its_pitch() {
        let second = render(&[Note(0.0, 1.0, 69.0, 1.0, Timbre::Glide(0.0))], 1.0);
        let rises = second.frames.windows(2).filter(|pair| pair[0].left < 0.0 && pair[1].left >= 0.0).count();
        assert!((439..=441).contains(&rises), "{rises}");
    }
}
