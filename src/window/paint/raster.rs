//! Emoji and icons as pixels.

use egui::ColorImage;
use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use crate::codecs::{Image, decode_image};
use crate::content::archive::icon::Icon;
use crate::model::limits::PIXEL_ART_SIDE;

fn render_svg(svg: &str, side: u32) -> Option<Pixmap> {
    // Art may come from a stranger's archive, so it gets at no other file.
    let no_images =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _| None), resolve_string: Box::new(|_, _| None) };
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options { image_href_resolver: no_images, ..Default::default() }).ok()?;
    let (mut pixmap, scale) = (Pixmap::new(side, side)?, side as f32 / tree.size().width());
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap)
}

/// An [`EmojiDrawer`](super::EmojiDrawer) for where there is no browser.
pub fn draw_emoji(_: &str, svg: Option<&str>, side: u32) -> Option<ColorImage> {
    Some(ColorImage::from_rgba_premultiplied([side as usize; 2], render_svg(svg?, side)?.data()))
}

/// RGBA, not premultiplied.
pub fn render_icon(icon: &Icon, side: u32) -> Option<Vec<u8>> {
    let pixmap = match icon {
        Icon::Svg(svg) => render_svg(svg, side)?,
        Icon::Png(bytes) => {
            let Image { width, height, rgba } = decode_image(bytes).ok()?;
            fit_in_square(&Pixmap::from_vec(rgba, IntSize::from_wh(width, height)?)?, side)?
        }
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
