//! The settings page. The shell stores and applies whatever it changes.

use egui::{Context, Ui};

use crate::model::frame::Sound;
use crate::play::Surroundings;
use crate::store::settings::{Settings, Theme};
use crate::window::route::Route;
use crate::window::services::PlatformRequest;
use crate::window::sound::Speaker;
use crate::window::text::language::Language;
use crate::window::ui::form::{self, Form};
use crate::window::ui::presentation::Presentation;
use crate::window::ui::{icon, page, widgets};

const TEXT_SIZES: [u8; 4] = [100, 115, 130, 150];
const THEMES: [Theme; 2] = [Theme::Dark, Theme::Light];

fn volume(ui: &mut Ui, caption: &str, percent: &mut u8) -> bool {
    widgets::caption(ui, &format!("{caption}  {percent}%"));
    ui.spacing_mut().slider_width = ui.available_width();
    if form::has_touch(ui.ctx()) {
        ui.spacing_mut().interact_size.y = form::FINGER_TARGET;
    }
    let slider = ui.add(egui::Slider::new(percent, 0..=100).step_by(5.0).show_value(false));
    widgets::focus_ring(ui, &slider);
    slider.changed()
}

/// A browser may drop a page's storage.
fn show_backup(ui: &mut Ui, words: &Language) -> Option<PlatformRequest> {
    widgets::caption(ui, &words.say("Your scores and saved runs"));
    let is_backed_up =
        widgets::wide_button(ui, icon::DOWNLOAD_SIMPLE, &words.say("Back up to a file"), false).clicked();
    let is_restored = widgets::wide_button(ui, icon::UPLOAD_SIMPLE, &words.say("Restore from a file"), false).clicked();
    is_backed_up.then_some(PlatformRequest::BackUp).or(is_restored.then_some(PlatformRequest::Restore))
}

pub fn show_settings(
    context: &Context,
    presentation: &Presentation,
    settings: &mut Settings,
    speaker: &Speaker,
    platform_requests: &mut Vec<PlatformRequest>,
) -> Option<Route> {
    let words = &presentation.words;
    let mut route = page::header(context, words, &words.say("Settings"), "", |_| ());
    page::column(context, if Form::of(context) == Form::Wide { 460.0 } else { f32::INFINITY }, |ui| {
        widgets::card(context).show(ui, |ui| {
            widgets::caption(ui, &words.say("Language"));
            let (codes, labels): (Vec<_>, Vec<_>) = words.choices().into_iter().unzip();
            if let Some(at) = widgets::choices(ui, &labels, codes.iter().position(|code| *code == settings.language)) {
                settings.language = codes[at].into();
            }
            widgets::caption(ui, &words.say("Theme"));
            if let Some(at) = widgets::choices(
                ui,
                &[words.say("Dark"), words.say("Light")],
                THEMES.iter().position(|theme| *theme == settings.theme),
            ) {
                settings.theme = THEMES[at];
            }
            widgets::caption(ui, &words.say("Text size"));
            let chosen = TEXT_SIZES.iter().position(|size| *size == settings.text_size);
            if let Some(at) = widgets::choices(ui, &TEXT_SIZES.map(|size| format!("{size}%")), chosen) {
                settings.text_size = TEXT_SIZES[at];
            }
            if settings.text_size > TEXT_SIZES[0] && form::is_at_largest(context) {
                ui.label(widgets::muted(ui, &words.say("The screen has no room for larger text")));
            }
            if volume(ui, &words.say("Sound effects"), &mut settings.sound_volume) {
                speaker.play("", Sound::plain("select"));
            }
            volume(ui, &words.say("Music"), &mut settings.music_volume);
            ui.add_space(6.0);
            widgets::switch(ui, &mut settings.muted, &words.say("Mute"));
            widgets::switch(ui, &mut settings.full_screen, &words.say("Full screen"));
            let mut is_reduced = form::is_motion_reduced(context);
            if widgets::switch(ui, &mut is_reduced, &words.say("Reduced motion")).changed() {
                settings.reduced_motion = Some(is_reduced);
            }
            if widgets::wide_button(ui, icon::CHECK, &words.say("Done"), true).clicked() {
                route = Some(Route::Back);
            }
        });
        if presentation.capabilities.surroundings == Surroundings::Page {
            platform_requests.extend(widgets::card(context).show(ui, |ui| show_backup(ui, words)).inner);
        }
        ui.label(widgets::muted(ui, &words.say("Emoji art: Twemoji, CC-BY 4.0. Fonts: Noto Sans, Hack and Phosphor.")));
        if widgets::sized_button(ui, icon::SCROLL, &words.say("Licences"), widgets::Emphasis::Quiet, 0.0).clicked() {
            route = Some(Route::Licences);
        }
    });
    route
}
