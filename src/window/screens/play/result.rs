//! The game-over panel. It stands to one side, since how the board ended is what a player wants to see.

use egui::{Align2, Context, Id, Order, Rect, Ui, Vec2, vec2};

use super::intent::{Intent, menu};
use super::overlays::floating;
use crate::model::frame::Picture;
use crate::model::frame::colour::Colour;
use crate::model::run::snapshot::Status;
use crate::model::run::spec::RunSpec;
use crate::play::{Outcome, Request, RunController, ShellRequest, Surroundings};
use crate::session::Session;
use crate::window::route::{Route, ScoreTable};
use crate::window::text::language::Language;
use crate::window::ui::form::Form;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{icon, theme};

const MARGIN: f32 = 8.0;
const PADDING: f32 = 14.0;
const TALL_SHARE: f32 = 0.4;
const FOLDED: &str = "result folded";
/// It fits beside a square board in a window of the usual size.
const WIDTH: f32 = 208.0;
const LOW_WIDTH: f32 = 310.0;
/// What the button in the corner takes of the first row.
const FOLD_BUTTON: f32 = 32.0;
const MOST_ROWS: usize = 5;

pub fn show(context: &Context, presentation: &mut Presentation, controller: &RunController) -> Option<Intent> {
    let is_shown = controller.outcome().is_some();
    let opacity = context.animate_bool_with_time(Id::new("result fade"), is_shown, if is_shown { 0.25 } else { 0.0 });
    let Some(outcome) = controller.outcome() else {
        context.data_mut(|data| data.remove::<bool>(Id::new(FOLDED)));
        return None;
    };
    let fold_labels = [presentation.words.say("Show the board"), presentation.words.say("Result")];
    let form = Form::of(context);
    let going_on = going_on(&presentation.words, controller.session(), outcome);
    let contents = |ui: &mut Ui| {
        ui.set_opacity(opacity.max(0.2));
        if form == Form::Wide {
            ui.vertical_centered(|ui| {
                presentation.emoji(ui, &emblem(controller.session()), 56.0);
                show_verdict(ui, &presentation.words, controller.session(), outcome);
            });
            show_summary(ui, &presentation.words, controller);
            ui.add_space(6.0);
            return short_menu(ui, &presentation.words, entries(presentation, controller, outcome, &going_on));
        }
        // The buttons come before the figures, so that they need no scrolling.
        ui.horizontal_wrapped(|ui| {
            ui.set_max_width(ui.available_width() - FOLD_BUTTON);
            presentation.emoji(ui, &emblem(controller.session()), 30.0);
            show_verdict(ui, &presentation.words, controller.session(), outcome);
        });
        let chosen = menu(ui, &presentation.words, 2, entries(presentation, controller, outcome, &going_on));
        show_summary(ui, &presentation.words, controller);
        chosen
    };
    float(context, &fold_labels, contents)
}

/// The part of `area` that the panel leaves free, if it would otherwise hide some of `board`.
pub fn room_beside(context: &Context, area: Rect, board: Rect) -> Option<Rect> {
    let panel = context.memory(|memory| memory.area_rect(Id::new(("result", false))))?.expand(MARGIN / 2.0);
    let is_folded = context.data(|data| data.get_temp(Id::new(FOLDED))).unwrap_or(false);
    let rest =
        if Form::of(context) == Form::Tall { area.with_max_y(panel.top()) } else { area.with_max_x(panel.left()) };
    Some(rest.intersect(area)).filter(|rest| !is_folded && panel.intersects(board) && rest.is_positive())
}

/// It lies over the screen, so that a board which it does not reach stays where it is. It folds away.
fn float(
    context: &Context,
    fold_labels: &[String; 2],
    contents: impl FnOnce(&mut Ui) -> Option<Intent>,
) -> Option<Intent> {
    let room = context.available_rect().shrink(MARGIN);
    let (size, corner) = match Form::of(context) {
        Form::Tall => (vec2(room.width(), TALL_SHARE * context.content_rect().height()), Align2::RIGHT_BOTTOM),
        Form::Low => (vec2(LOW_WIDTH, room.height()), Align2::RIGHT_TOP),
        Form::Wide => (vec2(WIDTH, room.height()), Align2::RIGHT_TOP),
    };
    let [fold_label, show_label] = &fold_labels;
    let is_folded = context.data(|data| data.get_temp(Id::new(FOLDED))).unwrap_or(false);
    let area = egui::Area::new(Id::new(("result", is_folded))).order(Order::Middle).fade_in(false);
    let (mut chosen, mut is_toggled) = (None, false);
    area.pivot(corner).fixed_pos(corner.pos_in_rect(&room)).default_size(size).show(context, |ui| {
        if is_folded {
            let button = widgets::sized_button(ui, icon::TROPHY, show_label, Emphasis::Strong, 0.0);
            is_toggled = widgets::focus_by_default(button).clicked();
            return;
        }
        let card = floating(context).inner_margin(PADDING).show(ui, |ui| {
            let inside = size - Vec2::splat(2.0 * PADDING + 2.0);
            ui.set_width(inside.x);
            ui.set_max_height(inside.y);
            if Form::of(context) == Form::Low {
                // It lies over the column of buttons, and would leave some half showing.
                ui.set_min_height(inside.y);
            }
            chosen = egui::ScrollArea::vertical().max_height(inside.y).show(ui, contents).inner;
        });
        let layout = egui::Layout::right_to_left(egui::Align::Min);
        let mut top = ui.new_child(egui::UiBuilder::new().max_rect(card.response.rect.shrink(4.0)).layout(layout));
        is_toggled = widgets::icon_button(&mut top, icon::EYE, fold_label, true).clicked();
    });
    if is_toggled {
        context.data_mut(|data| data.insert_temp(Id::new(FOLDED), !is_folded));
    }
    chosen
}

/// Entries that would make it too long share its last row, as icons.
fn short_menu(ui: &mut Ui, words: &Language, mut entries: Vec<(Intent, &str, &str)>) -> Option<Intent> {
    if entries.len() <= MOST_ROWS {
        return menu(ui, words, 1, entries);
    }
    let lesser = entries.split_off(MOST_ROWS - 1);
    let mut chosen = menu(ui, words, 1, entries);
    ui.horizontal_wrapped(|ui| {
        for (intent, mark, label) in lesser {
            if widgets::icon_button(ui, mark, &words.say(label), true).clicked() {
                chosen = Some(intent);
            }
        }
    });
    chosen
}

fn emblem(session: &Session) -> Picture {
    Picture::Emoji(if session.status() == Status::Won { "🎉" } else { "🏁" }.into())
}

fn show_summary(ui: &mut Ui, words: &Language, controller: &RunController) {
    for readout in &controller.session_view().frame().summary {
        let label = widgets::muted(ui, &words.of_game(controller.session().manifest(), &readout.label));
        let value =
            widgets::strong(&words.of_game(controller.session().manifest(), &readout.value.as_str().into()), 15.0);
        egui::Sides::new().show(ui, |ui| ui.label(label), |ui| ui.label(value));
    }
}

fn show_verdict(ui: &mut Ui, words: &Language, session: &Session, outcome: &Outcome) {
    let Some(ending) = &session.snapshot().ending else { return };
    let scoring = session.manifest().scoring;
    let say = |english: &str| words.of_game(session.manifest(), &english.into());
    let search = &session.manifest().search;
    ui.heading(match ending.winner {
        _ if ending.is_tie() => words.say("It's a tie"),
        Some(player) if !ending.won || search.count_of_people() != 1 => {
            words.say_with("{} wins", &[&words.of_game(session.manifest(), &search.name_of(player))])
        }
        _ if ending.won && session.was_shown() => words.say("That is a solution"),
        _ if session.is_at_ending() => words.say("The end"),
        _ if ending.won => words.say("You won!"),
        _ => words.say("Game over"),
    });
    let is_wide = Form::of(ui.ctx()) == Form::Wide;
    if let Some(reason) = &ending.reason
        && is_wide
    {
        ui.label(say(reason));
    }
    if ending.won || session.snapshot().has_won || !scoring.needs_win {
        ui.label(
            widgets::strong(&words.score(scoring, session.score()), if is_wide { 34.0 } else { 24.0 })
                .color(theme::colour(ui.ctx(), Colour::ACCENT)),
        );
        if let Some(label) = &session.manifest().score_label {
            ui.label(widgets::muted(ui, &words.of_game(session.manifest(), label)));
        }
    }
    // On a small screen, all that came before stands in one row.
    ui.end_row();
    if let Some(reason) = &ending.reason
        && !is_wide
    {
        ui.label(say(reason));
        ui.end_row();
    }
    if let Some(reason) = session.unranked() {
        ui.label(widgets::muted(ui, &words.say_with("Unranked: {}", &[&say(reason)])));
    } else if let Some(place) = outcome.place {
        let text = match place {
            0 => words.say("A new best!"),
            _ => words.say_with("Number {} of your best", &[&(place + 1).to_string()]),
        };
        ui.label(widgets::strong(&format!("{}  {text}", icon::TROPHY), 15.0));
    }
}

/// The name and label of each action that can take the run up again.
fn going_on(words: &Language, session: &Session, outcome: &Outcome) -> Vec<(String, String)> {
    let manifest = session.manifest();
    let actions = manifest.actions.iter().filter(|action| outcome.ways_on.contains(&action.name));
    actions.map(|action| (action.name.clone(), words.of_game(manifest, &action.label))).collect()
}

fn entries<'a>(
    presentation: &Presentation,
    controller: &RunController,
    outcome: &Outcome,
    going_on: &'a [(String, String)],
) -> Vec<(Intent, &'static str, &'a str)> {
    let (session, mut entries) = (controller.session(), Vec::new());
    let spec = session.spec();
    if let Some(level) = &outcome.next_level {
        let next = RunSpec { mods: spec.mods.clone(), set: spec.set.clone(), ..RunSpec::new(&spec.game).level(level) };
        entries.push((Intent::go(Route::NextLevel(next)), icon::ARROW_RIGHT, "Next level"));
    }
    entries.extend(going_on.iter().map(|(name, label)| (Intent::GoOn(name.clone()), icon::PLAY, label.as_str())));
    let (mark, label) =
        if controller.is_trial() { (icon::PAINT_BRUSH, "Map painter") } else { (icon::SQUARES_FOUR, "Levels") };
    let table = ScoreTable {
        game: spec.game.clone(),
        title: presentation.words.of_game(session.manifest(), &session.level_title()),
        manifest: session.manifest().clone(),
        conditions: Some(session.conditions()),
        latest: outcome.place,
    };
    entries.extend([
        (Intent::Request(Request::NewGame), icon::DICE_FIVE, "New game"),
        (Intent::Request(Request::Restart), icon::ARROW_COUNTER_CLOCKWISE, "Restart"),
        (Intent::to_levels(controller), mark, label),
        (Intent::ShellRequest(ShellRequest::Watch), icon::FILM_STRIP, "Watch again"),
        (Intent::go(Route::Scores(Box::new(table))), icon::TROPHY, "Best scores"),
    ]);
    if session.is_at_ending() && outcome.next_level.is_none() {
        // The first is the default, and there is no more to play.
        entries.sort_by_key(|entry| entry.2 != label);
    }
    if presentation.capabilities.surroundings == Surroundings::Page {
        // Someone who plays by sending links wants to see the last move.
        let search = &session.manifest().search;
        let is_of_people = search.has_turns() && search.count_of_people() > 1;
        let request = if is_of_people { ShellRequest::CopyRunLink } else { ShellRequest::CopyLink };
        entries.push((Intent::ShellRequest(request), icon::LINK, "Copy link"));
    }
    if session.manifest().can_copy {
        entries.push((Intent::Request(Request::Copy), icon::COPY, "Copy the moves"));
    }
    entries
}
