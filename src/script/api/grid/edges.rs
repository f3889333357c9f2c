//! Grids of edges: making one, and its methods. An edge is named by a cell and a side.

use std::rc::Rc;

use crate::grid::{Cell, Grid};
use crate::model::manifest::site::{self, NO_EDGE, SIDES, Site, Size, size_of_grid};
use crate::model::value::Value;
use crate::model::value::reads::Part;
use crate::script::api::binding::{Namespace, Returns, call_plain, plain_args, value_of, whole};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::Args;
use crate::script::vm::slot::Slot;
use crate::script::vm::stack::Stack;

/// A grid of edges as a method has it, with the size of its board.
struct Edges(Rc<Slot>, Size);

type Method = fn(&Host, &Edges, &mut Args) -> Returns;

const METHODS: [(&str, Method); 5] = [
    ("edge", |_, edges, args| Ok(vec![whole(edges.get(edges.read(Site::Edge, args)?)?)])),
    ("set_edge", |host, edges, args| {
        let (at, value) = (edges.read(Site::Edge, args)?, args.next("value")?);
        edges.0.note(Part::Cell(at));
        edges.0.write(host.status.phase.get(), |grid| grid.set(at, value))??;
        Ok(Vec::new())
    }),
    ("around", |_, edges, args| edges.count_next_to(Site::Cell, args)),
    ("meeting", |_, edges, args| edges.count_next_to(Site::Corner, args)),
    ("find_edges", |host, edges, args| {
        let value = args.next("value")?;
        edges.0.note(Part::Find(value));
        let (found, area) = edges.0.peek(|grid| (grid.find(value), grid.area()))?;
        host.meter.charge(area / 12 + 20 * found.len())?;
        let found = found.into_iter().filter(|&at| Site::Edge.contains(edges.1, at));
        Ok(vec![Value::list(found.map(|at| Value::list(Site::Edge.arguments(at, edges.1))))])
    }),
];

impl Edges {
    fn this(stack: &Stack, function: &str) -> Result<Self, ScriptError> {
        let wrong =
            || format!("{function} is a method of a grid of edges, such as `state.edges` or one from Grid.edges");
        let slot: Rc<Slot> = stack.held(1).ok_or_else(wrong)?;
        slot.note(Part::Cell((1, 1)));
        let (first, (rows, cols)) = slot.peek(|grid| (grid.get((1, 1)), size_of_grid(grid)))?;
        let is_of_edges = first == Some(NO_EDGE) && rows % 2 == 1 && cols % 2 == 1;
        if is_of_edges { Ok(Self(slot, (rows / 2, cols / 2))) } else { Err(wrong().into()) }
    }

    fn read(&self, site: Site, args: &mut Args) -> Result<Cell, ScriptError> {
        let words: Vec<Value> = args.values.by_ref().take(site.words().len()).collect();
        Ok(site.read(&words, self.1).map_err(|error| format!("{}: {error}", args.function))?)
    }

    fn get(&self, at: Cell) -> Result<i32, ScriptError> {
        self.0.note(Part::Cell(at));
        Ok(self.0.peek(|grid| grid.get(at))?.unwrap_or_default())
    }

    fn count_next_to(&self, site: Site, args: &mut Args) -> Returns {
        let (row, col) = site.to_lattice(self.read(site, args)?);
        let (wanted, mut count) = (args.next::<Option<i32>>("value")?, 0);
        for at in SIDES.map(|(_, step)| (row + step.0, col + step.1)) {
            if Site::Edge.contains(self.1, at) {
                let value = self.get(at)?;
                count += i64::from(wanted.map_or(value != 0, |wanted| value == wanted));
            }
        }
        Ok(vec![whole(count)])
    }
}

pub fn new(host: &Host, args: &mut Args) -> Returns {
    let (rows, cols): (usize, usize) = (args.next("rows")?, args.next("cols")?);
    Grid::check_size(rows, cols)?;
    host.meter.charge(4 * rows * cols)?;
    let fill = args.next::<Option<i32>>("fill")?.unwrap_or(0);
    Ok(vec![value_of(Site::Edge.new_grid((rows as i32, cols as i32), fill)?)])
}

pub fn install_methods(methods: &Namespace) -> mlua::Result<()> {
    for (name, method) in METHODS {
        let function = format!("Grid:{name}");
        methods.on_stack(name, move |stack, host| {
            let edges = Edges::this(stack, &function)?;
            call_plain(stack, host, &function, 2, |args| method(host, &edges, args))
        })?;
    }
    methods.on_stack("beside", beside)
}

fn beside(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let (edges, mut args) = (Edges::this(stack, "Grid:beside")?, plain_args(stack, host, "Grid:beside", 2)?);
    let (row, col) = edges.read(Site::Edge, &mut args)?;
    let around = site::SIDES.into_iter().map(|(_, step)| Site::on_lattice((row + step.0, col + step.1)));
    let cells = around.filter(|&(site, at)| site == Site::Cell && site.contains(edges.1, at)).map(|(_, cell)| cell);
    stack.allocating(|heap| {
        heap.push_kept(&host.registry.hidden);
        heap.push_walk(cells.collect());
        Ok(1)
    })
}
