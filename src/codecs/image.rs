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
    let pixmap = has_whole_palette(bytes).then(|| Pixmap::decode_png(bytes).ok()).flatten();
    let pixmap = pixmap.ok_or("is a damaged PNG image")?;
    Ok(Image { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take() })
}

/// The `png` crate panics on a palette that ends in part of a colour, or has over 256.
fn has_whole_palette(png: &[u8]) -> bool {
    let mut chunks = png.get(8..).unwrap_or_default();
    while let Some((length, rest)) = chunks.split_first_chunk() {
        let length = u32::from_be_bytes(*length) as usize;
        if rest.starts_with(b"PLTE") && (!length.is_multiple_of(3) || length > 3 * 256) {
            return false;
        }
        chunks = rest.get(length.saturating_add(8)..).unwrap_or_default();
    }
    true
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_palette_that_ends_in_part_of_a_colour_is_refused() {
        let chunk = |body: &[u8]| {
            let mut sum = flate2::Crc::new();
            sum.update(body);
            [&(body.len() as u32 - 4).to_be_bytes(), body, &sum.sum().to_be_bytes()].concat()
        };
        let png = |palette: &[u8]| {
            let (head, pixel) = (b"IHDR\0\0\0\x01\0\0\0\x01\x08\x03\0\0\0", b"IDAT\x78\x9c\x63\x60\0\0\0\x02\0\x01");
            [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(head), chunk(palette), chunk(pixel), chunk(b"IEND")].concat()
        };
        assert_eq!(super::decode(&png(b"PLTE\x01\x02\x03")).unwrap().rgba, [1, 2, 3, 255]);
        assert!(super::decode(&png(b"PLTE\x01\x02\x03\x04")).is_err());
    }
}
