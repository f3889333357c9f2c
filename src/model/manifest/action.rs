//! What `game.actions` says of one action.

use super::input::Input;
use super::site::Site;
use crate::model::text::Text;
use crate::model::value::Value;

/// Pencil marks are the bits of a cell.
pub const LARGEST_WRITTEN_VALUE: i32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub takes_cell: bool,
    /// What it takes in place of a cell, if anything.
    pub site: Site,
    /// What it writes in the selected cell, besides 0.
    pub values: Vec<i32>,
    pub is_for_people: bool,
    /// It takes a second cell after the first.
    pub is_drag: bool,
    /// The most cells that a drag goes, in a straight line.
    pub reach: Option<usize>,
    /// A drag that leaves the board stays on its last cell.
    pub is_clamped: bool,
    /// The board's values that a drag can begin on, if not on all.
    pub starts_on: Option<Vec<i32>>,
    /// Its last argument says whether the cell is the first of a sweep.
    pub is_sweep: bool,
    /// It makes no step of undo.
    pub joins_undo: bool,
    pub is_after_win: bool,
    /// A name ending in `?` may be left out.
    pub args: Vec<String>,
    pub is_held: bool,
    pub bindings: Vec<(Input, Vec<Value>)>,
    pub help: Text,
    pub label: Text,
}

impl Action {
    pub fn required_args(&self) -> usize {
        self.args.iter().filter(|name| !name.ends_with('?')).count()
    }

    pub fn cell_count(&self) -> usize {
        usize::from(self.takes_cell) + usize::from(self.is_drag)
    }

    /// How many arguments its cells, edge or corner take.
    pub fn site_argument_count(&self) -> usize {
        self.cell_count() * self.site.words().len()
    }

    pub fn writes(&self) -> bool {
        !self.values.is_empty()
    }

    /// Whether it takes arguments whose values the host can't list.
    pub fn has_open_arguments(&self) -> bool {
        !self.args.is_empty() && !self.writes()
    }

    /// Whether its last argument is true or false, and true if it is left out.
    pub fn has_flag(&self) -> bool {
        self.is_held || self.is_sweep
    }

    /// The arguments before the flag, and the flag; or, if their number is wrong, how it is typed.
    pub fn split_flag<'a>(&self, args: &'a [Value]) -> Result<(&'a [Value], bool), String> {
        let (args, flag) = match args {
            [rest @ .., Value::Bool(flag)] if self.has_flag() => (rest, *flag),
            _ => (args, true),
        };
        match args.len().checked_sub(self.site_argument_count()) {
            Some(own) if (self.required_args()..=self.args.len()).contains(&own) => Ok((args, flag)),
            _ => Err(format!("the command is `{}`", self.usage())),
        }
    }

    /// The arguments that `input` is bound with, if it is one of this action's.
    pub fn arguments_on(&self, input: &Input) -> Option<&[Value]> {
        self.bindings.iter().find(|binding| binding.0 == *input).map(|binding| &binding.1[..])
    }

    /// How it is typed, such as `dig ROW COL`.
    pub fn usage(&self) -> String {
        let mut words = vec![self.name.clone()];
        words.extend(std::iter::repeat_n(self.site.words().join(" "), self.cell_count()));
        words.extend(
            self.args
                .iter()
                .map(|name| name.to_uppercase())
                .map(|name| name.strip_suffix('?').map_or(name.clone(), |name| format!("[{name}]"))),
        );
        if self.has_flag() {
            words.push("[true|false]".to_owned());
        }
        words.join(" ")
    }
}
