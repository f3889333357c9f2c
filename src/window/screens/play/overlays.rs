//! What appears over the board: the pause menu, the countdown and faults.

use egui::{Align2, Context, Id, Order, Rect, vec2};

use super::intent::{Intent, menu};
use crate::model::frame::colour::Colour;
use crate::model::run::snapshot::Status;
use crate::play::{ClockGate, Request, RunController, ShellRequest, Surroundings};
use crate::window::route::Route;
use crate::window::ui::form::{self, Form};
use crate::window::ui::presentation::Presentation;
use crate::window::ui::{icon, theme, widgets};

/// The header's arrow shows through the pause menu's backdrop, so a click there must do what it says.
const BACK_ARROW_CORNER: f32 = 52.0;

pub fn floating(context: &Context) -> egui::Frame {
    let shadow = egui::Shadow { offset: [0, 4], blur: 18, spread: 0, color: egui::Color32::from_black_alpha(70) };
    widgets::card(context).shadow(shadow).stroke((1.0, theme::raised(context, 0.6)))
}

fn label(context: &Context, text: &str, at: egui::Pos2, size: f32) {
    let area = egui::Area::new(Id::new("label")).order(Order::Middle).interactable(false).pivot(Align2::CENTER_CENTER);
    area.fixed_pos(at).show(context, |ui| {
        floating(context)
            .inner_margin(egui::Margin::symmetric(20, 10))
            .show(ui, |ui| ui.add(egui::Label::new(widgets::strong(text, size)).extend()))
    });
}

pub fn show(context: &Context, presentation: &Presentation, controller: &RunController, board: Rect) -> Option<Intent> {
    let (words, has_touch) = (&presentation.words, form::has_touch(context));
    let count = controller.gate().count(context.input(|input| input.time));
    match (controller.session().status(), count) {
        _ if controller.shows_menu() => return show_pause_menu(context, presentation, controller),
        _ if controller.past_moment().is_some() => {}
        (Status::Paused, _) => {
            let text = if has_touch {
                words.say("Paused. Tap to go on")
            } else {
                words.say("Paused. Click or press a key to go on")
            };
            let text = format!("{}  {text}", icon::PAUSE);
            label(context, &text, board.center_bottom() + vec2(0.0, 26.0), 14.0);
        }
        (Status::Playing, _) if let Some(player) = controller.awaited_player() => {
            return show_cover(context, presentation, controller, player, board);
        }
        (Status::Playing, Some(count)) => label(context, &count.to_string(), board.center(), 52.0),
        (Status::Playing, None) if controller.gate() == ClockGate::FirstKey => {
            let text = if has_touch { words.say("Tap or swipe to start") } else { words.say("Press a key to start") };
            label(context, &text, board.center() + vec2(0.0, board.height() / 4.0), 19.0);
        }
        _ => {}
    }
    None
}

/// It stands in for the board while the screen goes from one person to another.
fn show_cover(
    context: &Context,
    presentation: &Presentation,
    controller: &RunController,
    player: u32,
    board: Rect,
) -> Option<Intent> {
    let (words, manifest) = (&presentation.words, controller.session().manifest());
    let name = words.of_game(manifest, &manifest.search.name_of(player));
    let area = egui::Area::new(Id::new("cover")).order(Order::Middle).pivot(Align2::CENTER_CENTER);
    let contents = |ui: &mut egui::Ui| {
        ui.set_width(250.0);
        ui.vertical_centered(|ui| {
            ui.heading(words.say_with("{} to play", &[&name]));
            ui.label(widgets::muted(ui, &words.say("Everyone else, look away")));
        });
        menu(ui, words, 1, vec![(Intent::Request(Request::TakeScreen), icon::EYE, "Show the board")])
    };
    area.fixed_pos(board.center()).show(context, |ui| floating(context).show(ui, contents).inner).inner
}

fn show_pause_menu(context: &Context, presentation: &Presentation, controller: &RunController) -> Option<Intent> {
    let (words, is_low) = (&presentation.words, Form::of(context) == Form::Low);
    let mut entries = vec![
        (Intent::Request(Request::Resume), icon::PLAY, "Resume"),
        (Intent::Request(Request::Restart), icon::ARROW_COUNTER_CLOCKWISE, "Restart"),
        (Intent::Request(Request::NewGame), icon::DICE_FIVE, "New game"),
        (Intent::ShellRequest(ShellRequest::Help), icon::QUESTION, "How to play"),
    ];
    if controller.can_get_back() {
        entries.push((Intent::Request(Request::GetBack), icon::ARROW_U_UP_LEFT, "Get the last run back"));
    }
    if controller.session().manifest().can_copy {
        entries.push((Intent::Request(Request::Copy), icon::COPY, "Copy the moves"));
    }
    if controller.session().manifest().paste.is_some() {
        entries.push((Intent::Paste, icon::CLIPBOARD, "Paste"));
    }
    if is_low && controller.session().journal().can_redo() {
        entries.push((Intent::Request(Request::Redo), icon::ARROW_U_UP_RIGHT, "Redo"));
    }
    if controller.session().manifest().has_map() && presentation.capabilities.has_tools {
        entries.push((Intent::ShellRequest(ShellRequest::MapPainter), icon::PAINT_BRUSH, "Map painter"));
    }
    if presentation.capabilities.surroundings == Surroundings::Page {
        entries.push((Intent::ShellRequest(ShellRequest::CopyRunLink), icon::LINK, "Copy link to this move"));
    }
    if presentation.capabilities.can_remix {
        entries.push((Intent::go(Route::Studio(Some(controller.session().spec().clone()))), icon::CODE, "Remix"));
    }
    entries.extend([
        (Intent::to_levels(controller), icon::SQUARES_FOUR, "Levels"),
        (Intent::go(Route::Settings), icon::GEAR, "Settings"),
    ]);
    if presentation.capabilities.can_quit() {
        entries.push((Intent::go(Route::Quit), icon::POWER, "Quit"));
    }
    let modal = egui::Modal::new(Id::new("pause"))
        .frame(floating(context))
        .backdrop_color(theme::colour(context, Colour::BACKGROUND).gamma_multiply(0.55));
    let shown = modal.show(context, |ui| {
        ui.set_width(if is_low { 400.0 } else { 250.0 });
        ui.vertical_centered(|ui| ui.heading(words.say("Paused")));
        menu(ui, words, if is_low { 2 } else { 1 }, entries)
    });
    let backdrop = &shown.backdrop_response;
    let is_on_back = backdrop.interact_pointer_pos().is_some_and(|at| at.x.max(at.y) < BACK_ARROW_CORNER);
    let outside = if is_on_back { Intent::go(Route::Back) } else { Intent::Request(Request::Resume) };
    shown.inner.or(backdrop.clicked().then_some(outside))
}

pub fn show_fault(
    context: &Context,
    presentation: &Presentation,
    controller: &RunController,
    board: Rect,
) -> Option<Intent> {
    let (words, fault) = (&presentation.words, controller.fault()?);
    let advice = match (fault.needs_restart, fault.is_reload) {
        _ if !presentation.capabilities.has_tools => "Nothing was changed. The game's author can mend this.",
        (true, _) => "The new scripts can't take this run over, so the old ones are still running.",
        (false, true) => "The old scripts are still running. Save again to retry.",
        (false, false) => "Nothing was changed. Mend the script and save it.",
    };
    let area = egui::Area::new(Id::new("fault")).order(Order::Foreground).pivot(Align2::CENTER_BOTTOM);
    let mut chosen = None;
    area.fixed_pos(board.center_bottom() - vec2(0.0, 4.0)).show(context, |ui| {
        floating(context).stroke((2.0, theme::colour(context, Colour::RED))).inner_margin(14).show(ui, |ui| {
            ui.set_width((board.width() - 60.0).clamp(100.0, 720.0));
            widgets::problem_text(ui, words, &fault.problem);
            ui.label(widgets::muted(ui, &words.say(advice)));
            if !fault.needs_restart {
                return;
            }
            ui.horizontal_wrapped(|ui| {
                if widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, &words.say("Restart (F5)")).clicked() {
                    chosen = Some(Intent::Request(Request::Restart));
                }
                if widgets::button(ui, icon::FAST_FORWARD, &words.say("Replay my moves (F8)")).clicked() {
                    chosen = Some(Intent::Request(Request::ReplayMoves));
                }
            });
        });
    });
    chosen
}
