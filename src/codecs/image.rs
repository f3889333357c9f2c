//! PNG and JPEG as pixels.

use resvg::tiny_skia::Pixmap;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::model::limits::IMAGE_SIDE;

pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Premultiplied.
    pub rgba: Vec<u8>,
}

pub fn decode(bytes: &[u8]) -> Result<Image, String> {
    if matches!(imagesize::image_type(bytes), Ok(imagesize::ImageType::Jpeg)) {
        return decode_jpeg(bytes).ok_or_else(|| "is a damaged JPEG image".into());
    }
    let pixmap = Pixmap::decode_png(bytes).map_err(|_| "is a damaged PNG image")?;
    Ok(Image { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take() })
}

fn decode_jpeg(bytes: &[u8]) -> Option<Image> {
    let side = IMAGE_SIDE as usize;
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side).set_strict_mode(true);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGBA));
    let (rgba, info) = (decoder.decode().ok()?, decoder.info()?);
    let (width, height) = (u32::from(info.width), u32::from(info.height));
    (!rgba.is_empty() && rgba.len() == (4 * width * height) as usize).then_some(Image { width, height, rgba })
}
