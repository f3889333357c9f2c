//! One level on a game's page: its picture, what it is, and how the player stands with it.

use egui::{Align2, FontId, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

use super::listing::{Card, Choice, Listing};
use crate::model::frame::colour::Colour;
use crate::model::value::Value;
use crate::play::view::camera;
use crate::window::route::{Route, ScoreTable};
use crate::window::screens::scores::figures;
use crate::window::text::fonts;
use crate::window::text::language::Language;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{board, icon, theme};

pub const HEIGHT: f32 = 100.0;
pub const LEAST_WIDTH: f32 = 300.0;
const PADDING: f32 = 8.0;
const LINE: f32 = 19.0;
/// A title takes the first size at which it fits, in that many lines.
const TITLE_SIZES: [(f32, usize); 3] = [(15.0, 2), (13.0, 3), (11.0, 4)];

pub fn show(
    ui: &mut Ui,
    presentation: &mut Presentation,
    listing: &mut Listing,
    at: usize,
    rect: Rect,
    is_default: bool,
) -> Option<Choice> {
    let mut response = ui.interact(rect, ui.id().with(at), Sense::click());
    if is_default {
        response = widgets::focus_by_default(response);
    }
    widgets::paint_pressable(ui, &response, Emphasis::Card);
    let inside = rect.shrink(PADDING);
    let (picture, text) = inside.split_left_right_at_x(inside.left() + inside.height());
    if listing.is_locked(at) {
        let ink = theme::colour(ui.ctx(), Colour::MUTED);
        ui.painter().text(picture.center(), Align2::CENTER_CENTER, icon::LOCK, FontId::proportional(30.0), ink);
    } else if let Some(Some(card)) = listing.cards.get_mut(&at) {
        paint_picture(ui, presentation, &listing.game, card, picture);
    }
    let (words, level, card) =
        (&presentation.words, &listing.levels[at], listing.cards.get(&at).and_then(Option::as_ref));
    let title = words.of_game(&listing.manifest, &level.title);
    let about = card.map(|card| describe(words, card)).unwrap_or_default();
    let (text, foot) = text.with_min_x(text.left() + 10.0).split_top_bottom_at_y(text.bottom() - LINE);
    paint_words(ui, text, &title, &about);

    let layout = egui::Layout::right_to_left(egui::Align::Max);
    let mut corner = ui.new_child(UiBuilder::new().id_salt(at).max_rect(rect.shrink(2.0)).layout(layout));
    let chosen = show_buttons(&mut corner, words, listing, at, &title);
    paint_standing(ui, words, listing, at, foot.with_max_x(corner.min_rect().left().min(foot.right())));
    let clicked = response.on_hover_text(format!("{title}\n{about}").trim_end()).clicked();
    chosen.or(clicked.then_some(Choice::Level(at)))
}

fn paint_picture(ui: &Ui, presentation: &mut Presentation, game: &str, card: &mut Card, area: Rect) {
    if !ui.is_rect_visible(area) {
        return;
    }
    ui.painter().rect_filled(area, 8, theme::colour(ui.ctx(), Colour::BOARD));
    let projection = board::fit(ui, area.expand(camera::MARGIN - 3.0), card.picture.view);
    let painter = ui.painter_at(projection.view.intersect(area));
    presentation.canvas(painter, projection, game, &card.manifest).frame(&card.picture, &mut card.overviews);
}

/// The level's own line and its author, or else the options that it changes.
fn describe(words: &Language, card: &Card) -> String {
    let say = |text: &_| words.of_game(&card.manifest, text);
    let author = card.label.author.as_ref().map(|author| words.say_with("by {}", &[&say(author)]));
    let own: Vec<String> = card.label.about.iter().map(say).chain(author).collect();
    if !own.is_empty() {
        return own.join("  ·  ");
    }
    let change = |(label, value, name): &(_, Value, Option<_>)| match value {
        _ if let Some(name) = name => words.say_with("{}: {}", &[&say(label), &say(name)]),
        Value::Bool(true) => words.of_game(&card.manifest, label),
        Value::Bool(false) => format!("{} {}", words.of_game(&card.manifest, label), words.say("Off")),
        _ => {
            let plain = value.as_str().map(str::to_owned).or(value.as_number().map(|number| number.to_string()));
            let value = words.of_game(&card.manifest, &plain.unwrap_or_default().as_str().into());
            format!("{} {value}", words.of_game(&card.manifest, label))
        }
    };
    card.changes.iter().map(change).collect::<Vec<_>>().join(", ")
}

fn paint_words(ui: &Ui, room: Rect, title: &str, about: &str) {
    let lay_out =
        |(size, lines)| widgets::clipped_galley(ui, title, fonts::bold(size), Colour::INK, room.width(), lines);
    let galley =
        TITLE_SIZES.into_iter().map(lay_out).find(|galley| !galley.elided).unwrap_or_else(|| lay_out(TITLE_SIZES[2]));
    let rest = room.with_min_y(room.top() + galley.size().y + 1.0);
    ui.painter().galley(room.min, galley, theme::colour(ui.ctx(), Colour::INK));
    let lines = (rest.height() / (LINE - 2.0)) as usize;
    if lines > 0 {
        widgets::clipped_text(ui, rest, about, FontId::proportional(12.5), Colour::MUTED, lines);
    }
}

fn show_buttons(ui: &mut Ui, words: &Language, listing: &Listing, at: usize, title: &str) -> Option<Choice> {
    let (card, mut choice) = (listing.cards.get(&at).and_then(Option::as_ref), None);
    if let Some(card) = card.filter(|card| listing.scores.has_results(&card.score_key))
        && widgets::icon_button(ui, icon::TROPHY, &words.say("Best scores"), true).clicked()
    {
        let (game, manifest, conditions) = (listing.game.clone(), card.manifest.clone(), Some(card.conditions.clone()));
        let table = ScoreTable { game, title: title.into(), manifest, conditions, latest: None };
        choice = Some(Choice::go(Route::Scores(Box::new(table))));
    }
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    let Some(kept) = listing.runs_of(at).next() else { return choice };
    if widgets::icon_button(ui, icon::PLAY, &words.say("Continue"), true).clicked() {
        choice = Some(Choice::go(Route::Continue(listing.game.clone(), Box::new(kept.clone()))));
    }
    // A click on the tile itself goes on with that run.
    if card.is_some_and(|card| listing.runs_of(at).any(|kept| kept.has_choices_of(&card.spec)))
        && widgets::icon_button(ui, icon::DICE_FIVE, &words.say("New game"), true).clicked()
    {
        choice = Some(Choice::NewRun(at));
    }
    choice
}

fn paint_standing(ui: &Ui, words: &Language, listing: &Listing, at: usize, room: Rect) {
    let (level, scores, card) = (&listing.levels[at], &listing.scores, listing.cards.get(&at));
    let is_broken = level.problem.is_some() || matches!(card, Some(None));
    let (mark, colour, plain) = match listing.standings.is_won(at) {
        _ if is_broken => (icon::WARNING, Colour::RED, "Broken"),
        true => (icon::CHECK_CIRCLE, Colour::GREEN, "Won"),
        false if listing.is_locked(at) => (icon::LOCK, Colour::MUTED, "Locked"),
        false if level.is_endless => (icon::INFINITY, Colour::MUTED, "Endless"),
        false => (icon::CIRCLE_DASHED, Colour::MUTED, "Not won yet"),
    };
    let best = card.and_then(Option::as_ref).and_then(|card| {
        let best = words.score(card.manifest.scoring, scores.best(&card.score_key)?);
        let records = scores
            .records
            .get(&card.score_key)
            .filter(|records| !records.is_empty())
            .map(|records| format!("  ·  {}", figures(words, &card.manifest, records)));
        Some(words.say_with("Best {}", &[&best]) + &records.unwrap_or_default())
    });
    ui.painter().text(
        room.left_center(),
        Align2::LEFT_CENTER,
        mark,
        FontId::proportional(17.0),
        theme::colour(ui.ctx(), colour),
    );
    let text = room.with_min_x(room.left() + 22.0).translate(vec2(0.0, 1.0));
    widgets::clipped_text(
        ui,
        text,
        &best.unwrap_or_else(|| words.say(plain)),
        FontId::proportional(13.0),
        Colour::MUTED,
        1,
    );
}
