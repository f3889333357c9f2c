//! Decodes pictures and sounds, and cuts fonts down. It knows nothing of games.
//!
//! Most pages need none of this, so in a page it is a second WebAssembly module, which [`serve`] is the whole of.

mod font;
mod image;
mod sound;

use serde::{Deserialize, Serialize};

use crate::browser::{self, IS_IN_PAGE};
pub use image::Image;
pub use sound::Samples;

#[derive(Serialize, Deserialize)]
pub enum Job {
    Image,
    Sound,
    /// With the letters to keep, or `None` for all that the font has.
    Font(Option<String>),
}

/// A PNG or a JPEG. The error follows the file's name.
pub fn decode_image(bytes: &[u8]) -> Result<Image, String> {
    if !IS_IN_PAGE {
        return image::decode(bytes);
    }
    let (rgba, width) = split_number(ask(Job::Image, bytes)?);
    Ok(Image { width, height: (rgba.len() / 4) as u32 / width, rgba })
}

/// A WAV, Ogg Vorbis, MP3 or FLAC file.
pub fn decode_sound(name: &str, bytes: &[u8]) -> Result<Samples, String> {
    let unpack = |(bytes, rate): (Vec<u8>, u32)| {
        let frame = |frame: &[[u8; 4]; 2]| frame.map(f32::from_le_bytes);
        Samples { rate, frames: bytes.as_chunks().0.as_chunks().0.iter().map(frame).collect() }
    };
    let samples = if IS_IN_PAGE { ask(Job::Sound, bytes).map(split_number).map(unpack) } else { sound::decode(bytes) };
    samples.map_err(|cause| format!("the sound {name} can't be read: {cause}"))
}

/// The font with only the outlines of `letters`, or of all its letters.
pub fn subset_font(bytes: &[u8], letters: Option<String>) -> Result<Vec<u8>, String> {
    if IS_IN_PAGE { ask(Job::Font(letters), bytes) } else { font::subset(bytes, letters) }
}

fn ask(job: Job, bytes: &[u8]) -> Result<Vec<u8>, String> {
    browser::ask("codecs", serde_json::json!(job), bytes).map(Option::unwrap_or_default)
}

/// Does a job for the first module. A width or a rate follows the data that it describes.
pub fn serve(job: Job, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let (mut data, number) = match job {
        Job::Font(letters) => return font::subset(bytes, letters),
        Job::Image => image::decode(bytes).map(|image| (image.rgba, image.width))?,
        Job::Sound => {
            let Samples { frames, rate } = sound::decode(bytes)?;
            (frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect(), rate)
        }
    };
    data.extend(number.to_le_bytes());
    Ok(data)
}

fn split_number(mut data: Vec<u8>) -> (Vec<u8>, u32) {
    let number = data.last_chunk().map_or(1, |bytes| u32::from_le_bytes(*bytes));
    data.truncate(data.len().saturating_sub(size_of::<u32>()));
    (data, number)
}
