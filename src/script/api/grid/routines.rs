//! The native routines for tiles and mines, as methods of a `Grid`.

use crate::grid::{Cell, DealRules, Grid, LinkRules, Neighbourhood, Shape, Slide};
use crate::model::value::Value;
use crate::script::api::binding::{Method, Returns, record, value_of, whole};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::{Args, Fields, Gravity};

/// These routines give their best answer when they run out, so they leave the rule room to use it.
const DEDUCE_STEPS: u64 = 20_000_000;
const BEST_DIG_STEPS: u64 = 60_000_000;
const PROVE_STEPS: u64 = 10_000_000;
const NO_GUESS_STEPS: u64 = 90_000_000;
/// A chance of 1, in a grid of whole numbers.
const CERTAIN: f64 = 1_000_000.0;

pub const ROUTINES: [Method; 10] = [
    ("link", link),
    ("links", |host, grid, args| {
        let pairs = links(host, grid, args)?;
        Ok(vec![pair_list(host, pairs)?])
    }),
    ("any_link", |host, grid, args| {
        Ok(vec![
            links(host, grid, args)?
                .first()
                .map_or(Value::Nil, |&(one, other)| Value::list([one.into(), other.into()])),
        ])
    }),
    ("deal", deal),
    ("counts", counts),
    ("reveal", reveal),
    ("deduce", deduce),
    ("best_dig", best_dig),
    ("prove", prove),
    ("no_guess", no_guess),
];

/// A list of `{ row, col }`. It is paid for first, since it may be millions long.
pub fn cells(host: &Host, cells: Vec<Cell>) -> Result<Value, ScriptError> {
    host.meter.charge(100 * cells.len())?;
    Ok(Value::list(cells.into_iter().map(Value::from)))
}

fn pair_list(host: &Host, pairs: Vec<(Cell, Cell)>) -> Result<Value, ScriptError> {
    host.meter.charge(300 * pairs.len())?;
    Ok(Value::list(pairs.into_iter().map(|(one, other)| Value::list([one.into(), other.into()]))))
}

fn link_rules(options: &Fields) -> Result<LinkRules, ScriptError> {
    let turns = options.get::<usize>("turns")?.unwrap_or(2).min(u32::MAX as usize) as u32;
    Ok(LinkRules { turns, outside: options.get("outside")?.unwrap_or(true) })
}

pub fn neighbourhood(options: &Fields, usual: Shape) -> Result<Neighbourhood, ScriptError> {
    Ok(Neighbourhood { shape: options.get("shape")?.unwrap_or(usual), wrap: options.get("wrap")?.unwrap_or(false) })
}

fn mine_neighbourhood(args: &mut Args) -> Result<Neighbourhood, ScriptError> {
    neighbourhood(&args.options(&["shape", "wrap"])?, Shape::EIGHT)
}

fn link(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (from, to) = (args.point()?, args.point()?);
    let rules = link_rules(&args.options(&["turns", "outside"])?)?;
    host.meter.charge(12 * (grid.rows() + 4) * (grid.cols() + 4))?;
    Ok(vec![grid.link(from, to, rules)?.map_or(Ok(Value::Nil), |corners| cells(host, corners))?])
}

fn links(host: &Host, grid: &Grid, args: &mut Args) -> Result<Vec<(Cell, Cell)>, ScriptError> {
    let rules = link_rules(&args.options(&["turns", "outside"])?)?;
    Ok(host.meter.lend(u64::MAX, |budget| grid.links(rules, budget))??)
}

fn deal(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let options = args.options(&["slot", "kinds", "turns", "outside", "gravity"])?;
    let rules = DealRules {
        link: link_rules(&options)?,
        gravity: options.get::<Gravity>("gravity")?.and_then(|gravity| gravity.0),
    };
    host.meter.charge(20 * grid.area())?;
    let (slots, kinds) = match (options.get("slot")?, options.get::<Vec<i32>>("kinds")?) {
        (Some(slot), Some(kinds)) => (grid.find(slot), kinds),
        (None, None) => grid.tiles_in_pairs().ok_or("Grid:deal: some kind has an odd number of tiles")?,
        _ => return Err("Grid:deal takes `slot` and `kinds` together, or neither".into()),
    };
    if slots.len() % 2 == 1 || kinds.iter().any(|&kind| kind < 1) || (kinds.is_empty() && !slots.is_empty()) {
        return Err("Grid:deal needs an even number of slots, and kinds that are 1 or more".into());
    }
    let dealt = host.change_run("Grid:deal", |run| {
        host.meter.lend(u64::MAX, |budget| grid.deal(&slots, &kinds, rules, &mut run.generator, budget))
    })???;
    Ok(vec![pair_list(host, dealt.moves)?, Value::Bool(dealt.clears)])
}

pub fn slides(host: &Host, grid: &mut Grid, args: &mut Args) -> Result<Vec<Slide>, ScriptError> {
    let Gravity(direction) = args.next("direction")?;
    host.meter.charge(4 * grid.area())?;
    let slides = direction.map(|direction| grid.collapse(direction)).unwrap_or_default();
    host.meter.charge(400 * slides.len())?;
    Ok(slides)
}

fn counts(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (value, around) = (args.next("value")?, mine_neighbourhood(args)?);
    host.meter.charge((grid.area() / 32 + 4 * grid.rows()) * (4 + around.shape.offsets().len()))?;
    Ok(vec![value_of(grid.counts(value, &around))])
}

fn reveal(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (numbers, cell, around): (Grid, Cell, _) = (args.next("numbers")?, args.point()?, mine_neighbourhood(args)?);
    let setup = if numbers.get(cell) == Some(0) { grid.area() / 200 } else { 0 };
    let uncovered = grid.reveal(&numbers, cell, &around)?;
    host.meter.charge(setup + grid.cols() / 16 + uncovered * around.shape.offsets().len())?;
    Ok(vec![whole(uncovered)])
}

/// Pays for reading the numbers, which the solver's own budget leaves out.
fn charge_clues(host: &Host, grid: &Grid, around: &Neighbourhood) -> Result<(), ScriptError> {
    host.meter.charge(grid.area() * (8 + around.shape.offsets().len()))
}

fn deduce(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    /// A huge board can prove more cells than a script has the memory to list.
    const MOST_LISTED: usize = 50_000;
    let (mines, around) = (args.next("mines")?, mine_neighbourhood(args)?);
    charge_clues(host, grid, &around)?;
    let mut found = host.meter.lend(DEDUCE_STEPS, |budget| grid.deduce(mines, &around, budget))??;
    let scaled = |&chance: &f64| if chance == 0.0 || chance == 1.0 { chance * CERTAIN } else { (chance * CERTAIN).round().clamp(1.0, CERTAIN - 1.0) } as i32;
    let chances = Grid::from_values(grid.rows(), grid.cols(), &found.chances.iter().map(scaled).collect::<Vec<_>>())?;
    found.safe.truncate(MOST_LISTED);
    found.mines.truncate(MOST_LISTED);
    let (safe, mines) = (cells(host, found.safe)?, cells(host, found.mines)?);
    Ok(vec![record([
        ("safe", safe),
        ("mines", mines),
        ("chances", value_of(chances)),
        ("complete", Value::Bool(found.complete)),
    ])])
}

fn best_dig(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (mines, around) = (args.next("mines")?, mine_neighbourhood(args)?);
    charge_clues(host, grid, &around)?;
    let cell = host.meter.lend(BEST_DIG_STEPS, |budget| grid.best_dig(mines, &around, budget))??;
    Ok(vec![cell.map_or(Value::Nil, Value::from)])
}

fn prove(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (cell, mines, around) = (args.point()?, args.next("mines")?, mine_neighbourhood(args)?);
    charge_clues(host, grid, &around)?;
    let proof = host.meter.lend(DEDUCE_STEPS + PROVE_STEPS, |budget| grid.prove(cell, mines, &around, budget))?;
    proof.map_or(Ok(vec![Value::Nil]), |proof| Ok(vec![cells(host, proof.numbers)?, Value::Bool(proof.needs_total)]))
}

fn no_guess(host: &Host, grid: &mut Grid, args: &mut Args) -> Returns {
    let (mines, first, around) = (args.next("mines")?, args.point()?, mine_neighbourhood(args)?);
    let found = host.change_run("Grid:no_guess", |run| {
        host.meter.lend(NO_GUESS_STEPS, |budget| grid.no_guess(mines, first, &around, &mut run.generator, budget))
    })???;
    Ok(vec![found.map_or(Value::Nil, value_of)])
}
