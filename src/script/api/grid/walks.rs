//! The native routines that go from cell to cell over chosen values, as methods of a `Grid`.

use super::routines::{cells, neighbourhood};
use crate::grid::{Cell, Grid, Line, Neighbourhood, Shape, Values};
use crate::model::value::Value;
use crate::script::api::binding::{Method, Returns, record, value_of, whole};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::{Args, Fields, OneOrMore};

const MOST_LISTED_VALUES: usize = 256;
const WALK_OPTIONS: [&str; 4] = ["over", "avoid", "shape", "wrap"];

pub const WALKS: [Method; 5] =
    [("region", region), ("regions", regions), ("distances", distances), ("sight", sight), ("lines", lines)];

/// The values that `over` or `avoid` choose, and how many are listed.
fn chosen_values(function: &str, options: &Fields, usual: Values) -> Result<(Values, usize), ScriptError> {
    let values = match (options.get::<OneOrMore<i32>>("over")?, options.get::<OneOrMore<i32>>("avoid")?) {
        (Some(_), Some(_)) => return Err(format!("{function} takes `over` or `avoid`, not both").into()),
        (Some(over), None) => Values::Only(over.0),
        (None, Some(avoid)) => Values::Except(avoid.0),
        (None, None) => usual,
    };
    let (Values::Only(listed) | Values::Except(listed)) = &values;
    match listed.len() {
        ..=MOST_LISTED_VALUES => Ok((values.clone(), listed.len())),
        _ => Err(format!("{function} takes at most {MOST_LISTED_VALUES} values").into()),
    }
}

/// The options of a routine that may walk over every cell, paid for at the worst case.
fn walk(
    host: &Host,
    grid: &Grid,
    function: &str,
    options: &Fields,
    usual: i32,
) -> Result<(Values, Neighbourhood), ScriptError> {
    let (values, listed) = chosen_values(function, options, Values::one(usual))?;
    let around = neighbourhood(options, Shape::FOUR)?;
    host.meter.charge(grid.area() * (listed + 2 * around.shape.offsets().len()) / 4)?;
    Ok((values, around))
}

pub fn shortest_path(host: &Host, grid: &Grid, args: &mut Args) -> Result<Option<Vec<Cell>>, ScriptError> {
    let (from, to) = (args.point()?, args.point()?);
    let (over, around) = walk(host, grid, args.function, &args.options(&WALK_OPTIONS)?, 0)?;
    Ok(grid.path(from, to, &over, &around)?)
}

fn region(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let cell = args.point()?;
    let (over, around) = walk(host, grid, args.function, &args.options(&WALK_OPTIONS)?, grid.get(cell).unwrap_or(0))?;
    let inside = grid.region(cell, &over, &around)?;
    let size = whole(inside.count(1));
    Ok(vec![value_of(inside), size])
}

fn regions(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (over, around) = walk(host, grid, args.function, &args.options(&WALK_OPTIONS)?, 0)?;
    Ok(vec![whole(grid.regions(&over, &around))])
}

fn distances(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let has_list = args.values.as_slice().first().is_some_and(|first| first.as_table().is_some());
    let starts: Vec<Cell> = if has_list { args.next("starts")? } else { vec![args.point()?] };
    let options = args.options(&["over", "avoid", "shape", "wrap", "most"])?;
    let (over, around) = walk(host, grid, args.function, &options, 0)?;
    host.meter.charge(2 * grid.area())?;
    Ok(vec![value_of(grid.distances(&starts, &over, &around, options.get("most")?.unwrap_or(usize::MAX))?)])
}

fn sight(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (eye, options) = (args.point()?, args.options(&["over", "avoid", "radius", "shape"])?);
    let (over, listed) = chosen_values(args.function, &options, Values::one(0))?;
    let shape = options.get("shape")?.unwrap_or(Shape::FOUR);
    if ![Shape::FOUR, Shape::SIX, Shape::EIGHT].contains(&shape) {
        return Err("Grid:sight: `shape` must be 6 for hexagons, or 4 or 8 for squares".into());
    }
    let radius = options.get::<usize>("radius")?.unwrap_or(usize::MAX).min(2 * Grid::MAX_SIDE);
    let in_range = grid.rows().min(2 * radius + 1) * grid.cols().min(2 * radius + 1);
    host.meter.charge(grid.area() / 12 + 30 * grid.rows() + in_range * (12 + listed / 4))?;
    let seen = grid.sight(eye, &over, radius, &shape)?;
    let count = whole(seen.count(1));
    Ok(vec![value_of(seen), count])
}

fn lines(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (length, options) = (args.next("length")?, args.options(&["through", "over", "avoid", "shape"])?);
    let (over, listed) = chosen_values(args.function, &options, Values::Except(vec![0]))?;
    let shape = options.get("shape")?.unwrap_or(Shape::FOUR);
    let table = |line: Line| Ok(record([("value", whole(line.value)), ("cells", cells(host, line.cells)?)]));
    let found: Result<Vec<Value>, ScriptError> = match options.get("through")? {
        Some(cell) => {
            host.meter.charge((grid.rows() + grid.cols()) * shape.offsets().len())?;
            grid.lines_through(cell, length, &over, &shape)?.into_iter().map(table).collect()
        }
        None => {
            host.meter.charge(grid.area() * (4 + listed / 4 + 2 * shape.offsets().len()))?;
            grid.lines(length, &over, &shape).map(table).collect()
        }
    };
    Ok(vec![Value::list(found?)])
}
