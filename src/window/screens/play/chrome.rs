//! The bars above and below the board.

use egui::{Align, Color32, Context, FontId, Frame, Layout, Margin, RichText, Ui};

use super::intent::Intent;
use super::{buttons, hint};
use crate::model::frame::colour::Colour;
use crate::model::manifest::Undo;
use crate::model::run::daily;
use crate::model::run::snapshot::Status;
use crate::model::run::spec::CLASSIC;
use crate::play::{Request, RunController, ShellRequest};
use crate::session::Session;
use crate::window::text::language::Language;
use crate::window::ui::form::{self, Form};
use crate::window::ui::{icon, page, theme, widgets};

const LOST: &str = "This can no longer be won. Undo or restart.";
const LOST_WITHOUT_UNDO: &str = "This can no longer be won";
/// Room for two lines, kept whether or not there is a note, so that the board stays put.
const NOTE_HEIGHT: f32 = 38.0;

/// The level, the mods, how well the computer plays, and whether the run is unranked.
pub fn subtitle(words: &Language, session: &Session) -> String {
    let manifest = session.manifest();
    let titles: Vec<String> = session.titles().iter().map(|title| words.of_game(manifest, title)).collect();
    let mut title = titles.join(" + ");
    if session.spec().daily.is_some() && session.spec().level != CLASSIC {
        title = format!("{}  ·  {title}", words.say("Daily puzzle"));
    }
    if let Some(day) = session.spec().daily {
        title = format!("{title}  ·  {}", daily::date(day));
    }
    for strength in manifest.search.seats.iter().filter_map(|seat| seat.computer) {
        title = format!("{title}  ·  {}", words.say(strength.label()));
    }
    if session.unranked().is_some() { format!("{title}  ·  {}", words.say("Unranked")) } else { title }
}

pub fn show_header(context: &Context, words: &Language, controller: &RunController) -> Option<Intent> {
    let (session, manifest) = (controller.session(), controller.session().manifest());
    let mut chosen = None;
    let back =
        page::header(context, words, &words.of_game(manifest, &manifest.title), &subtitle(words, session), |ui| {
            if Form::of(context) == Form::Tall {
                chosen = show_run_buttons(ui, words, controller, 3);
                return;
            }
            chosen = show_run_buttons(ui, words, controller, usize::MAX);
            if !session.has_drawn() {
                return;
            }
            let seed = egui::Label::new(widgets::muted(ui, &format!("{} {}   ", words.say("Seed"), session.seed())));
            if ui.add(seed.sense(egui::Sense::CLICK)).on_hover_text(words.say("Click to copy")).clicked() {
                chosen = Some(Intent::CopySeed);
            }
        });
    chosen.or(back.map(Intent::go))
}

/// The `most` that are needed most, from the right. The pause menu has the others.
pub fn show_run_buttons(ui: &mut Ui, words: &Language, controller: &RunController, most: usize) -> Option<Intent> {
    let (session, journal) = (controller.session(), controller.session().journal());
    let (pause, pause_mark, pause_tip) = match session.status() {
        Status::Paused => (Request::Resume, icon::PLAY, "Resume (Esc)"),
        _ => (Request::Pause, icon::PAUSE, "Pause (Esc)"),
    };
    let has_undo = session.manifest().undo != Undo::Never;
    let buttons = [
        (6, Intent::ShellRequest(ShellRequest::Help), icon::QUESTION, "How to play (F1)", true),
        (1, Intent::Request(pause), pause_mark, pause_tip, session.snapshot().ending.is_none()),
        (5, Intent::Request(Request::NewGame), icon::DICE_FIVE, "New game (F2)", true),
        (4, Intent::Request(Request::Restart), icon::ARROW_COUNTER_CLOCKWISE, "Restart", true),
        (3, Intent::Request(Request::Redo), icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)", journal.can_redo()),
        (
            2,
            Intent::Request(Request::Undo),
            icon::ARROW_U_UP_LEFT,
            "Undo (Ctrl+Z)",
            journal.can_undo() || controller.can_get_back(),
        ),
    ];
    let mut chosen = None;
    for (rank, intent, mark, tip, is_enabled) in buttons {
        let is_offered = has_undo || !matches!(intent, Intent::Request(Request::Undo | Request::Redo));
        if is_offered && rank <= most && widgets::icon_button(ui, mark, &words.say(tip), is_enabled).clicked() {
            chosen = Some(intent);
        }
    }
    chosen
}

const LETTERS_OF_HINT: f32 = 140.0;

/// The latest refusal, what the search has to say, or the game's own note.
pub fn note(ui: &Ui, words: &Language, controller: &RunController) -> Option<RichText> {
    let (manifest, assistant) = (controller.session().manifest(), controller.assistant());
    if let Some(refusal) = controller.refusal() {
        return Some(words.of_game(manifest, &refusal.into()).into());
    }
    let own = controller.session_view().frame().note.as_ref().map(|note| words.of_game(manifest, note));
    let text = match assistant.hint() {
        _ if controller.shows_menu() || controller.awaited_player().is_some() => None,
        Some(hint) => hint::words(words, manifest, hint),
        None if assistant.is_hopeless() => {
            let advice = if manifest.undo == Undo::Never { LOST_WITHOUT_UNDO } else { LOST };
            let colour = theme::colour(ui.ctx(), Colour::RED);
            return Some(RichText::new(format!("{}  {}", icon::WARNING, words.say(advice))).color(colour));
        }
        None if controller.is_thinking() => Some(words.say("Thinking…")),
        None => own.or_else(|| Some(words.of_game(manifest, &controller.session().broken_rules().first()?.text))),
    };
    text.map(RichText::new)
}

/// The height that the game's own note needs. It is kept while a refusal shows, so that the board stays put.
fn height_of_note(context: &Context, words: &Language, controller: &RunController, size: f32, width: f32) -> f32 {
    // A logic puzzle keeps room for a hint's sentences.
    let for_hint = controller
        .session()
        .manifest()
        .logic
        .as_ref()
        .map_or(0.0, |_| (LETTERS_OF_HINT * size / 2.0 / width).ceil() * 1.4 * size);
    let Some(note) = &controller.session_view().frame().note else { return for_hint };
    let (text, font) = (words.of_game(controller.session().manifest(), note), FontId::proportional(size));
    context.fonts_mut(|fonts| fonts.layout(text, font, Color32::PLACEHOLDER, width)).size().y.ceil().max(for_hint)
}

/// The buttons, and the note.
pub fn show_footer(context: &Context, words: &Language, controller: &RunController) -> Option<Intent> {
    let panel = egui::TopBottomPanel::bottom("footer").show_separator_line(false);
    let centred = Layout::centered_and_justified(egui::Direction::TopDown);
    if Form::of(context) == Form::Tall {
        let stacked = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let height = height_of_note(context, words, controller, 13.5, ui.available_width()).max(NOTE_HEIGHT);
            let (_, room) = ui.allocate_space(egui::vec2(ui.available_width(), height));
            let text = note(ui, words, controller).unwrap_or_default().size(13.5);
            ui.new_child(egui::UiBuilder::new().max_rect(room).layout(centred)).label(text);
            buttons::show_in_rows(ui, words, controller)
        };
        let margin = Margin { left: 10, right: 10, top: 0, bottom: 6 };
        return panel.frame(Frame::new().inner_margin(margin)).show(context, stacked).inner;
    }
    // The room beside the buttons is known from the pass before.
    let remembered = egui::Id::new("width of note");
    let width = context.data(|data| data.get_temp(remembered)).unwrap_or(context.content_rect().width() / 3.0);
    let height = (height_of_note(context, words, controller, 15.0, width) - 8.0).max(form::button_height(context));
    let side_by_side = |ui: &mut Ui| {
        let (whole, mut chosen) = (ui.max_rect(), None);
        let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            chosen = buttons::show_from_right(ui, words, controller);
            ui.min_rect().width()
        });
        let room = whole.shrink2(egui::vec2((buttons.inner + 12.0).min(whole.width() / 3.0), 0.0));
        ui.data_mut(|data| data.insert_temp(remembered, room.width()));
        if let Some(text) = note(ui, words, controller) {
            ui.new_child(egui::UiBuilder::new().max_rect(room).layout(centred)).label(text);
        }
        chosen
    };
    let frame = Frame::new().inner_margin(Margin::symmetric(14, 7));
    panel.frame(frame).exact_height(16.0 + height).show(context, side_by_side).inner
}
