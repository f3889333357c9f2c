//! A game's images, sounds and data files.

use std::borrow::Cow;

use imagesize::{ImageSize, ImageType};

use super::library::Library;
use super::names::{extension, is_plain_name};
use super::source::Source;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::text::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AssetKind {
    Image,
    Sound,
}

impl AssetKind {
    /// `None` for a file of text.
    pub fn of(file: &str) -> Option<Self> {
        match extension(file).as_str() {
            "png" | "jpg" | "jpeg" => Some(Self::Image),
            "wav" | "ogg" | "mp3" | "flac" => Some(Self::Sound),
            _ => None,
        }
    }
}

fn folder_of(game: &str) -> String {
    format!("scripts/{game}/assets")
}

impl Library {
    /// The place of an asset that exists.
    fn asset_file(&self, game: &str, name: &str) -> Result<String, String> {
        let folder = folder_of(game);
        let file = format!("{folder}/{name}");
        if !is_plain_name(name) {
            return Err(format!("the asset name `{name}` must stay inside {folder}/"));
        }
        if !self.has(&file) {
            let beside = self.children(&file[..file.rfind('/').unwrap_or(0)]).into_iter().map(|child| child.0);
            return Err(format!("there is no {file}{}", did_you_mean(name.rsplit('/').next().unwrap_or(name), beside)));
        }
        Ok(file)
    }

    pub(crate) fn data_file(&self, game: &str, name: &str) -> Result<Source, String> {
        let file = self.asset_file(game, name)?;
        if AssetKind::of(name).is_some() {
            return Err(format!("{file} is a picture or a sound, not text"));
        }
        self.read(&file).map_err(|problem| problem.to_string())
    }

    /// All of `game`'s data files that can be read.
    pub(crate) fn data_files(&self, game: &str) -> Result<Vec<Source>, Problem> {
        let files = self.files_under(&folder_of(game))?;
        let texts = files.iter().filter(|file| AssetKind::of(file).is_none());
        Ok(texts.filter_map(|file| self.read(file).ok()).collect())
    }

    /// The bytes of one of `game`'s assets, once its name, kind and size have been checked.
    pub(crate) fn asset(&self, game: &str, name: &str, kind: AssetKind) -> Result<Cow<'static, [u8]>, String> {
        let file = self.asset_file(game, name)?;
        let bytes = self.bytes(&file, limits::ASSET_BYTES).map_err(|problem| problem.to_string())?;
        match kind {
            AssetKind::Image => _ = image_size(&bytes).map_err(|cause| format!("{file} {cause}"))?,
            AssetKind::Sound if is_sound(name, &bytes) => {}
            AssetKind::Sound => return Err(format!("{file} is not a WAV, Ogg Vorbis, MP3 or FLAC sound")),
        }
        Ok(bytes)
    }
}

/// Only the decoder can tell with MP3 and FLAC, which may begin with a tag of any kind.
fn is_sound(name: &str, bytes: &[u8]) -> bool {
    match extension(name).as_str() {
        "wav" | "ogg" => bytes.starts_with(b"RIFF") || bytes.starts_with(b"OggS"),
        _ => AssetKind::of(name) == Some(AssetKind::Sound),
    }
}

/// Reads the size from the header, so that a huge image is refused before it is unpacked.
pub fn image_size(bytes: &[u8]) -> Result<(u32, u32), String> {
    let (Ok(ImageType::Png | ImageType::Jpeg), Ok(size)) = (imagesize::image_type(bytes), imagesize::blob_size(bytes))
    else {
        return Err("is not a PNG or JPEG image".into());
    };
    let ImageSize { width, height } = size;
    if width.max(height) > limits::IMAGE_SIDE as usize {
        return Err(format!("is {width} by {height} pixels; the limit is {} a side", limits::IMAGE_SIDE));
    }
    Ok((width as u32, height as u32))
}
