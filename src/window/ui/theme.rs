//! The one look: the games' palette, applied to the shell's own widgets.

use egui::{Color32, Context, FontId, Stroke, TextStyle, Visuals, vec2};

use crate::model::frame::colour::Colour;
use crate::window::text::fonts;

pub const CORNER: u8 = 10;

pub fn shade(colour: Colour, is_dark: bool) -> Color32 {
    let [red, green, blue, alpha] = if is_dark { colour.dark } else { colour.light };
    Color32::from_rgb(red, green, blue).gamma_multiply_u8(alpha)
}

pub fn is_dark(context: &Context) -> bool {
    context.style().visuals.dark_mode
}

pub fn colour(context: &Context, colour: Colour) -> Color32 {
    shade(colour, is_dark(context))
}

/// Black or white, whichever reads better on `fill`.
pub fn ink_on(fill: Color32) -> Color32 {
    let brightness = 0.299 * f32::from(fill.r()) + 0.587 * f32::from(fill.g()) + 0.114 * f32::from(fill.b());
    if brightness > 140.0 { Color32::from_rgb(0x1c, 0x20, 0x2a) } else { Color32::WHITE }
}

/// The fill of a button, `lift` of the way from resting to pressed.
pub fn raised(context: &Context, lift: f32) -> Color32 {
    colour(context, Colour::BOARD)
        .lerp_to_gamma(colour(context, Colour::INK), if is_dark(context) { 0.08 } else { 0.12 } + 0.12 * lift)
}

pub fn install(context: &Context, is_dark: bool) {
    let [board, ink, accent] = [Colour::BOARD, Colour::INK, Colour::ACCENT].map(|colour| shade(colour, is_dark));
    let mut visuals = if is_dark { Visuals::dark() } else { Visuals::light() };
    visuals.override_text_color = Some(ink);
    visuals.text_alpha_from_coverage = egui::epaint::AlphaFromCoverage::Linear;
    visuals.window_fill = board;
    visuals.extreme_bg_color = shade(Colour::BACKGROUND, is_dark);
    visuals.window_stroke = Stroke::new(1.0, board.lerp_to_gamma(ink, 0.15));
    visuals.selection.bg_fill = accent.gamma_multiply(0.6);
    visuals.selection.stroke = Stroke::new(2.0, accent);
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.blink = false;
    let states = [
        &mut visuals.widgets.noninteractive,
        &mut visuals.widgets.inactive,
        &mut visuals.widgets.hovered,
        &mut visuals.widgets.active,
    ];
    for (state, lift) in states.into_iter().zip([0.1, 0.16, 0.24, 0.3]) {
        state.bg_fill = board.lerp_to_gamma(ink, lift);
        state.weak_bg_fill = state.bg_fill;
        state.bg_stroke = Stroke::new(1.0, state.bg_fill);
        state.fg_stroke.color = ink;
        state.corner_radius = 7.into();
    }
    visuals.widgets.active.fg_stroke = Stroke::new(3.0, accent);

    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.visuals = visuals.clone();
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Heading, fonts::bold(24.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.slider_width = 200.0;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.12;
    });
}
