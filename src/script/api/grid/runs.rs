//! The native routines for lines that are described by their runs, as methods of a `Grid`.

use crate::grid::{Fit, Grid, LONGEST_LINE, Solutions};
use crate::model::value::Value;
use crate::script::api::binding::{Method, Returns, record, value_of, whole};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::{Args, choice};

/// It leaves the rule room to use the answer.
const SOLVING_STEPS: u64 = 90_000_000;

pub const RUNS: [Method; 2] = [("fit_runs", fit_runs), ("solve_runs", solve_runs)];

fn check(function: &str, grid: &Grid, runs: &[Vec<usize>]) -> Result<(), ScriptError> {
    if grid.rows().max(grid.cols()) > LONGEST_LINE {
        return Err(format!("{function} takes a grid of at most {LONGEST_LINE} cells a side").into());
    }
    if runs.iter().flatten().any(|&size| size == 0) {
        Err(format!("{function}: a run is at least 1 long").into())
    } else {
        Ok(())
    }
}

fn fit_runs(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let axis =
        choice(&args.next("axis")?, &["row", "col"]).map_err(|fault| format!("Grid:fit_runs: `axis` {fault}"))?;
    let (number, runs): (i32, [Vec<usize>; 1]) = (args.next("number")?, [args.next("runs")?]);
    check(args.function, grid, &runs)?;
    let line: Vec<i32> =
        (1..).map_while(|place| grid.get(if axis == 0 { (number, place) } else { (place, number) })).collect();
    if line.is_empty() {
        return Err(format!("Grid:fit_runs: the grid has no line {number}").into());
    }
    host.meter.charge(100 + 4 * line.len())?;
    let Some(fit) = Fit::of(&runs[0], &line) else { return Ok(vec![Value::Nil]) };
    let places = |places: Vec<usize>| Value::list(places.into_iter().map(whole));
    let placed = Value::list(fit.placed.into_iter().map(Value::Bool));
    Ok(vec![record([("filled", places(fit.filled)), ("empty", places(fit.empty)), ("placed", placed)])])
}

fn solve_runs(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let runs: [Vec<Vec<usize>>; 2] = [args.next("rows")?, args.next("cols")?];
    let may_guess = args.options(&["guess"])?.get("guess")?.unwrap_or(true);
    runs.iter().try_for_each(|runs| check(args.function, grid, runs))?;
    host.meter.charge(8 * grid.area())?;
    let solved = host.meter.lend(SOLVING_STEPS, |budget| grid.solve_runs([&runs[0], &runs[1]], may_guess, budget))?;
    let (solved, solutions) = solved.ok_or("Grid:solve_runs needs a list of runs for each row and each column")?;
    let word = match solutions {
        Solutions::None => "none",
        Solutions::One => "one",
        Solutions::Several => "several",
        Solutions::Unknown => "unknown",
    };
    Ok(vec![value_of(solved), word.into()])
}
