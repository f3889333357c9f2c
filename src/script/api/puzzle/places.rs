//! The methods that list places, and read clues.

use super::reading::{Method, next_with, read_places};
use crate::grid::{Cell, Neighbourhood, Shape};
use crate::model::manifest::logic::ClueStyle;
use crate::model::manifest::site::{SIDES, Site, edge_of};
use crate::model::puzzle::{Clue, Stating};
use crate::model::value::Value;
use crate::model::value::error::ValueError;
use crate::script::api::binding::{Returns, record, whole};
use crate::script::error::ScriptError;
use crate::script::plain::{Args, Fields};

pub const METHODS: [Method; 13] = [
    ("values", |stating, _, _| Ok(vec![Value::list(stating.logic.values.iter().map(|&value| whole(value)))])),
    ("places", |stating, _, _| Ok(vec![list(stating, stating.logic.site.all(stating.board))])),
    ("open", |stating, _, args| {
        let places = next_with(args, "places", |places| read_places(stating, places))?;
        Ok(vec![list(stating, places.into_iter())])
    }),
    ("row", |stating, _, args| block(stating, args.function, (args.next("row")?, 1), (1, stating.board.1))),
    ("column", |stating, _, args| block(stating, args.function, (1, args.next("col")?), (stating.board.0, 1))),
    ("block", |stating, _, args| {
        block(stating, args.function, args.point()?, (args.next("rows")?, args.next("cols")?))
    }),
    ("around", |stating, _, args| {
        let (cell, shape): (_, Option<Shape>) = (cell_of(stating, args)?, args.next("shape")?);
        let around = Neighbourhood { shape: shape.unwrap_or(Shape::FOUR), wrap: false };
        Ok(vec![list(stating, stating.givens.neighbours(cell, &around)?.into_iter())])
    }),
    ("ray", |stating, _, args| {
        let (cell, way): (_, Cell) = (cell_of(stating, args)?, (args.next("rows")?, args.next("cols")?));
        Ok(vec![list(stating, ray(stating, cell, way))])
    }),
    ("sight", |stating, _, args| {
        let cell = cell_of(stating, args)?;
        Ok(vec![list(stating, [cell].into_iter().chain(SIDES.iter().flat_map(|side| ray(stating, cell, side.1))))])
    }),
    ("stretches", |stating, _, args| {
        require(stating, Site::Cell, args.function)?;
        let starts =
            [(0, 1), (1, 0)].into_iter().flat_map(|way| Site::Cell.all(stating.board).map(move |cell| (cell, way)));
        let starts = starts.map(|((row, col), way)| ((row - way.0, col - way.1), way));
        let stretches = starts
            .filter(|(before, _)| !stating.is_open(*before))
            .map(|(before, way)| ray(stating, before, way).collect());
        Ok(vec![Value::list(
            stretches.filter(|cells: &Vec<Cell>| cells.len() > 1).map(|cells| list(stating, cells.into_iter())),
        )])
    }),
    ("sides", |stating, _, args| edges_at(stating, Site::Cell, args)),
    ("meeting", |stating, _, args| edges_at(stating, Site::Corner, args)),
    ("clue", |stating, state, args| {
        let (cell, style) = (args.point()?, read_clue_style(&args.options(&ClueStyle::FIELDS)?, &stating.logic.clues)?);
        let grid = state.as_table().and_then(|state| state.field(&style.layer)?.as_grid());
        let missing = || format!("puzzle:clue: state.{} is no grid with a cell {cell:?}", style.layer);
        let value = grid.and_then(|grid| grid.get(cell)).ok_or_else(missing)?;
        let known = stating.clues.iter().rposition(|clue| clue.cell == cell && clue.style == style);
        let number = (value != style.none).then(|| i64::from(value) - i64::from(style.zero));
        let at = known.unwrap_or(stating.clues.len());
        stating.clues.extend(known.is_none().then_some(Clue { style, cell, number }));
        Ok(vec![record([("clue", whole(at))])])
    }),
];

pub fn read_clue_style(fields: &Fields, usual: &ClueStyle) -> Result<ClueStyle, ValueError> {
    Ok(ClueStyle {
        layer: fields.get("layer")?.unwrap_or_else(|| usual.layer.clone()),
        zero: fields.get("zero")?.unwrap_or(usual.zero),
        none: fields.get("none")?.unwrap_or(usual.none),
        is_kept: fields.get("keep")?.unwrap_or(usual.is_kept),
    })
}

/// Of those that are open.
fn list(stating: &Stating, places: impl Iterator<Item = Cell>) -> Value {
    let value = |at: Cell| match stating.logic.site {
        Site::Edge => Value::list(Site::Edge.arguments(at, stating.board)),
        _ => at.into(),
    };
    Value::list(places.filter(|&at| stating.is_open(at)).map(value))
}

fn require(stating: &Stating, site: Site, function: &str) -> Result<(), ScriptError> {
    let wrong = || format!("{function} is for a puzzle in which the player decides each {}", site.name()).into();
    if stating.logic.site == site { Ok(()) } else { Err(wrong()) }
}

fn next_on(stating: &Stating, site: Site, args: &mut Args) -> Result<Cell, ScriptError> {
    let words: Vec<Value> = args.values.by_ref().take(2).collect();
    Ok(site.read(&words, stating.board).map_err(|error| format!("{}: {error}", args.function))?)
}

fn cell_of(stating: &Stating, args: &mut Args) -> Result<Cell, ScriptError> {
    require(stating, Site::Cell, args.function).and_then(|()| next_on(stating, Site::Cell, args))
}

fn block(stating: &Stating, function: &str, (row, col): Cell, (rows, cols): Cell) -> Returns {
    require(stating, Site::Cell, function)?;
    let last = (row.saturating_add(rows).saturating_sub(1), col.saturating_add(cols).saturating_sub(1));
    if ![(row, col), last].into_iter().all(|cell| Site::Cell.contains(stating.board, cell)) {
        return Err(format!("{function}: {:?} to {last:?} is not all on the board", (row, col)).into());
    }
    Ok(vec![list(stating, (row..=last.0).flat_map(|row| (col..=last.1).map(move |col| (row, col))))])
}

/// The open cells beyond `from`, up to the first that is not.
fn ray(stating: &Stating, from: Cell, way: Cell) -> impl Iterator<Item = Cell> {
    let step =
        move |at: &Cell| Some((at.0.saturating_add(way.0), at.1.saturating_add(way.1))).filter(|next| next != at);
    std::iter::successors(Some(from), step).skip(1).take_while(|&at| stating.is_open(at))
}

fn edges_at(stating: &Stating, site: Site, args: &mut Args) -> Returns {
    require(stating, Site::Edge, args.function)?;
    let (row, col) = site.to_lattice(next_on(stating, site, args)?);
    let edges = SIDES.iter().map(|side| edge_of((0, 0), side.1)).map(|step| (row + step.0, col + step.1));
    Ok(vec![list(stating, edges.filter(|&at| Site::Edge.contains(stating.board, at)))])
}
