//! Watches a play file, with pause and speed, from any moment.

use egui::{Context, Frame, Key, Ui};

use crate::model::run::snapshot::Status;
use crate::play::Replay;
use crate::window::paint::Overviews;
use crate::window::route::Route;
use crate::window::sound::Speaker;
use crate::window::text::language::Language;
use crate::window::ui::form::{self, Form};
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{board, icon, page, status};

const SIDE_WIDTH: f32 = 270.0;
const TIME_WIDTH: f32 = 84.0;
const STEPS_BY_KEY: u64 = 10;
const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

pub struct ReplayScreen {
    replay: Replay,
    overviews: Overviews,
    /// While the slider is held, the replay stays where it is.
    is_held: bool,
}

impl ReplayScreen {
    pub fn new(replay: Replay) -> Self {
        Self { replay, overviews: Overviews::default(), is_held: false }
    }

    pub fn advance(&mut self, context: &Context, speaker: &Speaker, elapsed: f64, now: f64) {
        for sound in self.replay.advance(if self.is_held { 0.0 } else { elapsed }, now) {
            speaker.play(&self.replay.session_view().session().spec().game, sound);
        }
        if self.replay.redraw(now) {
            context.request_repaint();
        }
    }

    pub fn show(&mut self, context: &Context, presentation: &mut Presentation) -> Option<Route> {
        let (session, words) = (self.replay.session_view().session(), &presentation.words);
        let title = words.of_game(session.manifest(), &session.manifest().title);
        let status = if self.replay.is_paused && !self.replay.is_over() { Status::Paused } else { session.status() };
        let subtitle = format!("{}  ·  {}", words.say("Replay"), words.say(status.name()));
        let route = page::header(context, words, &title, &subtitle, |_| ());
        let (form, frame) = (Form::of(context), Frame::new().inner_margin(12));
        if form != Form::Low {
            status::show(context, presentation, self.replay.session_view());
        }
        let controls = |ui: &mut Ui| {
            if form == Form::Low {
                status::show_tiles(ui, presentation, self.replay.session_view());
            }
            if let Some(problem) = self.replay.problem() {
                widgets::problem_text(ui, &presentation.words, problem);
            }
            if form != Form::Wide {
                return self.show_controls(ui, &presentation.words);
            }
            let size = egui::vec2(ui.available_width(), form::button_height(ui.ctx()));
            let layout = egui::Layout::left_to_right(egui::Align::Min);
            ui.allocate_ui_with_layout(size, layout, |ui| self.show_controls(ui, &presentation.words));
        };
        if form == Form::Low {
            let panel = egui::SidePanel::right("side controls").exact_width(SIDE_WIDTH).resizable(false);
            panel.frame(frame).show_separator_line(false).show(context, controls);
        } else {
            egui::TopBottomPanel::bottom("controls").frame(frame).show_separator_line(false).show(context, controls);
        }
        egui::CentralPanel::default().frame(Frame::new()).show(context, |ui| {
            let (area, session_view) = (ui.max_rect(), self.replay.session_view());
            board::paint(
                ui.painter_at(area),
                presentation,
                session_view,
                board::fit(ui, area, session_view.frame().view),
                &mut self.overviews,
            );
        });
        route
    }

    fn show_controls(&mut self, ui: &mut Ui, words: &Language) {
        let (replay, now) = (&mut self.replay, ui.input(|input| input.time));
        let (mark, label) = match (replay.is_over(), replay.is_paused) {
            (true, _) => (icon::ARROW_COUNTER_CLOCKWISE, "Watch again"),
            (false, true) => (icon::PLAY, "Resume"),
            (false, false) => (icon::PAUSE, "Pause"),
        };
        let width = if Form::of(ui.ctx()) == Form::Wide { 140.0 } else { ui.available_width() };
        if widgets::focus_by_default(widgets::sized_button(ui, mark, &words.say(label), Emphasis::Strong, width))
            .clicked()
        {
            if replay.is_over() {
                replay.watch_again(now);
            } else {
                replay.is_paused = !replay.is_paused;
            }
        }
        let chosen = SPEEDS.iter().position(|&speed| speed == replay.speed);
        if let Some(at) = widgets::choices(ui, &SPEEDS.map(|speed| format!("{speed}×")), chosen) {
            replay.speed = SPEEDS[at];
        }
        ui.horizontal(|ui| {
            ui.set_height(form::button_height(ui.ctx()));
            let clock = |ms: u64| format!("{}:{:02}", ms / 60_000, ms / 1000 % 60);
            let (mut wanted, length) = (replay.shown_ms(), replay.length_ms());
            let time = egui::Label::new(widgets::muted(ui, &format!("{} / {}", clock(wanted), clock(length))));
            ui.add_sized([TIME_WIDTH, ui.available_height()], time);
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = ui.add(egui::Slider::new(&mut wanted, 0..=length).show_value(false).smart_aim(false));
            widgets::focus_ring(ui, &slider);
            self.is_held = slider.is_pointer_button_down_on();
            let (shown, step) = (replay.shown_ms(), length.div_ceil(STEPS_BY_KEY));
            let keys = [
                (Key::Home, 0),
                (Key::End, length),
                (Key::PageUp, shown.saturating_sub(step)),
                (Key::PageDown, shown + step),
            ];
            let by_key = keys.into_iter().find(|(key, _)| ui.input(|input| input.key_pressed(*key)));
            if let Some(wanted) = by_key.map(|(_, ms)| ms.min(length)).or(slider.changed().then_some(wanted)) {
                replay.seek(wanted, now);
                ui.ctx().request_repaint();
            }
        });
    }
}
