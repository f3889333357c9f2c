//! The shape of the space that there is, which decides how every screen is laid out.

use egui::{Context, Id, Vec2, vec2};

/// The least size of each form, in points.
const WIDE: Vec2 = vec2(720.0, 520.0);
const LOW: Vec2 = vec2(560.0, 300.0);
const TALL: Vec2 = vec2(320.0, 460.0);
/// No phone is this large on its shorter side.
const LARGER_THAN_PHONE: f32 = 450.0;
const SHORT: f32 = 620.0;
const MOUSE_TARGET: f32 = 36.0;
pub const FINGER_TARGET: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A desktop or a tablet.
    Wide,
    /// A phone, upright.
    Tall,
    /// A phone on its side.
    Low,
}

impl Form {
    pub fn of(context: &Context) -> Self {
        // Half a point allows for rounding in the scale.
        let size = context.content_rect().size() + Vec2::splat(0.5);
        if size.x >= WIDE.x && size.y >= WIDE.y {
            Self::Wide
        } else if size.x >= LOW.x && size.x > size.y {
            Self::Low
        } else {
            Self::Tall
        }
    }
}

/// The screen's own density, or less where no form would fit in `pixels`.
pub fn pixels_per_point(pixels: Vec2, density: f32) -> f32 {
    let best_fit = (pixels / LOW).min_elem().max((pixels / TALL).min_elem());
    density.min(best_fit).max(0.25)
}

/// Whether all is already as large as it can be, with a form that fits.
pub fn is_at_largest(context: &Context) -> bool {
    pixels_per_point(context.content_rect().size(), f32::INFINITY) < 1.01
}

/// The device has a touch screen, or has just been touched.
pub fn note_touch(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::new("has touch"), true));
}

pub fn has_touch(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::new("has touch")).unwrap_or(false))
}

pub fn note_motion(context: &Context, is_reduced: bool) {
    context.data_mut(|data| data.insert_temp(Id::new("reduced motion"), is_reduced));
}

/// Whether things should jump to their places, and pictures stand still.
pub fn is_motion_reduced(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::new("reduced motion")).unwrap_or(false))
}

/// An upright screen with little height to spare.
pub fn is_short(context: &Context) -> bool {
    Form::of(context) == Form::Tall && context.content_rect().height() < SHORT
}

/// Whether a game's keys are put on the screen.
pub fn shows_pad(context: &Context) -> bool {
    has_touch(context) || context.content_rect().size().min_elem() < LARGER_THAN_PHONE
}

pub fn button_height(context: &Context) -> f32 {
    if has_touch(context) || Form::of(context) != Form::Wide { FINGER_TARGET } else { MOUSE_TARGET }
}
