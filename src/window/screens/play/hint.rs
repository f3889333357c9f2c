//! A hint on screen: marks on the board, and a line of words.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use indexmap::IndexSet;

use crate::grid::Cell;
use crate::model::frame::board::text_of_value;
use crate::model::frame::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::Layout;
use crate::model::manifest::site::{Site, side_named};
use crate::model::puzzle::Reason;
use crate::model::run::command::{Command, argument_text};
use crate::play::assist::hint::{Hint, Pointer};
use crate::play::view::camera::Projection;
use crate::play::{Finding, Play};
use crate::window::text::language::Language;
use crate::window::ui::{board, icon, theme};

const MOST_SENTENCES: usize = 3;
const ARROW_WIDTH_IN_CELLS: f32 = 0.12;
const THINNEST_ARROW: f32 = 4.0;
const THICKEST_ARROW: f32 = 12.0;

pub fn words(words: &Language, manifest: &Manifest, hint: &Hint) -> Option<String> {
    let Command::Action { name, args } = &hint.command else { return None };
    if !hint.because.is_empty() {
        return Some(explanation(words, manifest, args.last()?.as_whole()? as i32, &hint.because));
    }
    let action = manifest.action(name)?;
    if matches!(hint.pointer, Pointer::Cell(_) | Pointer::Between(..) | Pointer::Drag(..))
        && args.len() == action.site_argument_count()
    {
        return Some(words.say_with("Hint: {}, where it is marked", &[&words.of_game(manifest, &action.label)]));
    }
    let (cells, own) = (args.get(..2 * action.cell_count())?, args.get(action.site_argument_count()..)?);
    let cells: Vec<String> = cells.chunks(2).map(|cell| format!(" ({}, {})", cell[0], cell[1])).collect();
    let side = args.get(2).and_then(|side| side_named(side.as_str()?)).filter(|_| action.site == Site::Edge);
    let side = side.map(|way| format!(" {}", icon::arrow(way))).unwrap_or_default();
    let own: String = own.iter().map(|arg| format!(" {}", argument_text(arg))).collect();
    let command = format!("{}{}{side}{own}", words.of_game(manifest, &action.label), cells.join(" –"));
    Some(words.say_with("Hint: {}", &[&command]))
}

/// What to write, and each sentence of the rules that force it.
fn explanation(words: &Language, manifest: &Manifest, value: i32, because: &[Reason]) -> String {
    let sentences: IndexSet<String> = because.iter().map(|reason| words.of_game(manifest, &reason.text)).collect();
    let mut told: Vec<String> = sentences.iter().take(MOST_SENTENCES).cloned().collect();
    if because.len() > MOST_SENTENCES {
        told.push(words.say_with("{} rules in all", &[&because.len().to_string()]));
    }
    let name =
        manifest.cells.get(&value).and_then(|style| style.name.as_ref()).map(|name| words.of_game(manifest, name));
    let entry = if value == 0 { words.say("Erase") } else { name.unwrap_or_else(|| text_of_value(manifest, value)) };
    format!("{}  ·  {}", words.say_with("Hint: {}", &[&entry]), told.join("  ·  "))
}

pub fn paint(painter: &Painter, play: &Play, projection: Projection) {
    let assistant = play.controller().assistant();
    let differences = assistant.finding().map_or(&[][..], Finding::differences);
    board::paint_highlight(painter, projection, differences.iter().copied(), board::STRONG_HIGHLIGHT);
    let Some(hint) = assistant.hint() else { return };
    let places = hint.because.iter().flat_map(|reason| reason.places.iter().copied());
    board::paint_highlight(painter, projection, places, board::FAINT_HIGHLIGHT);
    let ring = |cell: Cell| board::paint_hint(painter, projection.rect(cell), projection.layout);
    match &hint.pointer {
        Pointer::Cell(cell) => ring(*cell),
        Pointer::Between(site, at) => board::paint_hint(
            painter,
            projection.place(site.bounds(*at, projection.layout)).expand(3.0),
            Layout::Square,
        ),
        Pointer::Drag(from, to) => {
            ring(*from);
            paint_arrow(painter, projection.rect(*from).center(), projection.rect(*to).center(), projection.cell);
        }
        Pointer::Step((rows, cols), cells) => {
            let way = vec2(*cols as f32, *rows as f32);
            let changed = cells.iter().map(|&cell| projection.rect(cell)).reduce(Rect::union);
            let whole = projection.view.intersect(painter.clip_rect());
            let tip = match changed {
                // It starts from the piece that moves, which is the hindmost.
                Some(changed) => changed.center() - way * changed.size() / 2.0 + way * 1.6 * projection.cell,
                None => whole.center() + way * 0.45 * projection.cell,
            };
            paint_arrow(painter, tip - way * 0.8 * projection.cell, tip, projection.cell);
        }
        Pointer::Nothing => {
            if let Some(place) = play.hinted_target() {
                board::paint_hint(painter, place, Layout::Square);
            }
        }
    }
}

/// With an edge of the background's colour, so that it shows on any other.
fn paint_arrow(painter: &Painter, from: Pos2, to: Pos2, cell: f32) {
    let (way, width) = ((to - from).normalized(), (ARROW_WIDTH_IN_CELLS * cell).clamp(THINNEST_ARROW, THICKEST_ARROW));
    let (neck, wing): (Pos2, Vec2) = (to - way * 2.8 * width, way.rot90() * 1.8 * width);
    let paint = |colour: Color32, edge: f32| {
        painter.line_segment([from, neck + way], Stroke::new(width + edge, colour));
        painter.circle_filled(from, (width + edge) / 2.0, colour);
        painter.add(Shape::convex_polygon(vec![to, neck - wing, neck + wing], colour, Stroke::new(edge, colour)));
    };
    paint(theme::colour(painter.ctx(), Colour::BACKGROUND), 4.0);
    paint(theme::colour(painter.ctx(), Colour::GOLD), 0.0);
}
