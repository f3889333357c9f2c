//! SVG, PNG and JPEG as pixels.

use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::content::archive::icon::Icon;
use crate::content::assets::is_jpeg;
use crate::model::limits::{IMAGE_SIDE, PIXEL_ART_SIDE};

pub fn render_svg(svg: &str, side: u32) -> Option<Pixmap> {
    // Art may come from a stranger's archive, so it gets at no other file.
    let no_images =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _| None), resolve_string: Box::new(|_, _| None) };
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options { image_href_resolver: no_images, ..Default::default() }).ok()?;
    let (mut pixmap, scale) = (Pixmap::new(side, side)?, side as f32 / tree.size().width());
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap)
}

/// The error follows the file's name.
pub fn decode_image(bytes: &[u8]) -> Result<Pixmap, String> {
    if is_jpeg(bytes) {
        decode_jpeg(bytes).ok_or_else(|| "is a damaged JPEG image".into())
    } else {
        Pixmap::decode_png(bytes).map_err(|_| "is a damaged PNG image".into())
    }
}

fn decode_jpeg(bytes: &[u8]) -> Option<Pixmap> {
    let side = IMAGE_SIDE as usize;
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side).set_strict_mode(true);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGBA));
    let (pixels, info) = (decoder.decode().ok()?, decoder.info()?);
    Pixmap::from_vec(pixels, IntSize::from_wh(info.width.into(), info.height.into())?)
}

/// RGBA, not premultiplied.
pub fn render_icon(icon: &Icon, side: u32) -> Option<Vec<u8>> {
    let pixmap = match icon {
        Icon::Svg(svg) => render_svg(svg, side)?,
        Icon::Png(bytes) => fit_in_square(&decode_image(bytes).ok()?, side)?,
    };
    let plain = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    Some(plain.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect())
}

fn fit_in_square(image: &Pixmap, side: u32) -> Option<Pixmap> {
    let longest = image.width().max(image.height());
    let scale = side as f32 / longest as f32;
    let [left, top] = [image.width(), image.height()].map(|length| (longest - length) as f32 * scale / 2.0);
    let is_crisp = longest <= PIXEL_ART_SIDE.min(side);
    let paint = PixmapPaint {
        quality: if is_crisp { FilterQuality::Nearest } else { FilterQuality::Bicubic },
        ..Default::default()
    };
    let mut square = Pixmap::new(side, side)?;
    square.draw_pixmap(0, 0, image.as_ref(), &paint, Transform::from_row(scale, 0.0, 0.0, scale, left, top), None);
    Some(square)
}
