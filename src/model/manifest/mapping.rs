//! A game's maps and boards as text, whatever layers it has.
//!
//! Where things stand on each other, a row goes on after `&` with what lies beneath, cell for cell: `#.$@.# & ..o`. A
//! board with edges or corners has a character for each place on its lattice.

use super::Manifest;
use super::map::{self, Legend, MapError};
use super::site::{Site, Size, size_of_grid};
use crate::grid::{Cell, Grid};
use crate::model::value::Value;

const AND: char = '&';
const SEPARATOR: &str = " & ";
const BARE_CORNER: char = '+';

impl Manifest {
    /// Why its characters can't make a map, if they can't.
    pub fn check_characters(&self) -> Result<(), (i32, String)> {
        let taken = self.cells.iter().find(|(_, style)| style.map.contains(&AND) && !self.layers.is_flat());
        taken.map_or(Ok(()), |(&value, _)| {
            Err((value, format!("`{AND}` joins the layers of a map, so it can't be a cell")))
        })
    }

    /// A map's rows, without what an editor or a typist adds.
    pub fn map_rows<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut legend = map::legend(&self.cells);
        legend.extend(self.layers.maps_lattice().then_some((' ', 0)));
        map::rows(text, &legend)
    }

    /// The size of the grid that [`Self::read_map`] makes of `rows`.
    pub fn size_of_rows(&self, rows: &[&str]) -> (usize, usize) {
        if self.layers.is_flat() {
            return map::size(rows);
        }
        map::size(&Vec::from_iter(rows.iter().map(|row| row.split(AND).next().unwrap_or(row).trim_end())))
    }

    /// A grid of stacks.
    pub fn read_map(&self, text: &str) -> Result<Grid, MapError> {
        let legend = map::legend(&self.cells);
        if self.layers.is_flat() {
            return map::to_grid(text, &legend);
        }
        let lines = self.map_rows(text);
        let (height, width) = self.size_of_rows(&lines);
        let whole = |message: String| MapError { row: 1, message };
        let mut stacks =
            Grid::new(height, width, 0).map_err(|error| whole(format!("the map is empty or too large: {error}")))?;
        if self.layers.maps_lattice() && [height, width].iter().any(|side| side.is_multiple_of(2) || *side == 1) {
            let wanted = "an odd number of rows and of columns: those of the cells, with edges between and around them";
            return Err(whole(format!("the map is {height} by {width}, but needs {wanted}")));
        }
        let (has_spaces, mut row) = (legend.contains_key(&' ') || self.layers.maps_lattice(), 0);
        let first_width = self.size_of_rows(&lines[..1]).1;
        for (line, at) in lines.iter().zip(1..) {
            row += usize::from(!line.is_empty());
            let fault = |message: String| MapError { row, message };
            for (number, part) in line.split(AND).enumerate() {
                let part = match number {
                    _ if !has_spaces => part.trim(),
                    0 => part.trim_end(),
                    _ => part.strip_prefix(' ').unwrap_or(part).trim_end(),
                };
                let length = part.chars().count();
                if length > width {
                    return Err(fault(format!(
                        "row {row} of the map has {length} cells after `{AND}`, but only {width} before it"
                    )));
                }
                if number == 0 && !has_spaces && length != first_width {
                    return Err(fault(format!("row {row} of the map has {length} cells, but row 1 has {first_width}")));
                }
                for (c, col) in part.chars().zip(1..) {
                    self.add_to_map(&mut stacks, (at, col), c, &legend).map_err(|message| {
                        message.map_or_else(|| map::unknown_character(c, row, col as usize, &legend), fault)
                    })?;
                }
            }
        }
        Ok(stacks)
    }

    /// The error is `None` for a character that means nothing.
    fn add_to_map(&self, stacks: &mut Grid, place: Cell, c: char, legend: &Legend) -> Result<(), Option<String>> {
        let (layers, site) = (&self.layers, self.layers.site_at(place).0);
        let found = legend.get(&c).map(|&value| (layers.index_of(value), value));
        let is_nothing = match found {
            Some((at, value)) if layers[at].site == site => at == 0 && value == layers[0].empty(),
            Some((0, value)) if value == layers[0].empty() => true,
            _ => (layers.maps_lattice() && c == ' ') || (site == Site::Corner && c == BARE_CORNER),
        };
        if is_nothing {
            return Ok(());
        }
        let ((at, value), (row, col)) = (found.ok_or(None)?, place);
        let (layer, stack) = (&layers[at], stacks.get(place).unwrap_or_default());
        if layer.site != site {
            let (own, here) = (layer.name.as_str(), site.name());
            return Err(Some(format!("`{c}` is of the layer `{own}`, but row {row}, column {col} is for one {here}")));
        }
        let earlier = layers.value_in(stack, at);
        if earlier != layer.empty() {
            let (other, name) = (self.map_char(earlier), &layer.name);
            return Err(Some(format!(
                "the map has both `{other}` and `{c}` at row {row}, column {col}; the layer `{name}` holds one thing in a cell"
            )));
        }
        stacks.set(place, layers.with(stack, at, value)).map_err(|error| Some(error.to_string()))
    }

    /// The rows that read back as `stacks`.
    pub fn write_map(&self, stacks: &Grid) -> Vec<String> {
        if self.layers.is_flat() {
            return map::write(&self.cells, stacks);
        }
        let things = |place: Cell| {
            let stack = stacks.get(place).unwrap_or_default();
            self.layers.used_in(stack).map(|at| self.map_char(self.layers.value_in(stack, at))).collect()
        };
        let blanks = self.cells.get(&self.layers[0].empty()).map_or(&[][..], |style| &style.map);
        // A row of only spaces would be dropped.
        let blank = blanks.iter().find(|&&c| c != ' ').or(blanks.first()).copied().unwrap_or(' ');
        stacked_rows(size_of_grid(stacks), self.layers.maps_lattice(), blank, things)
    }

    fn map_char(&self, value: i32) -> char {
        self.cells.get(&value).and_then(|style| style.map.first().copied()).unwrap_or('?')
    }

    /// A run's board as the console shows it.
    pub fn board_text(&self, state: &Value) -> Vec<String> {
        let Some(board) = self.layers[0].grid_in(state) else { return Vec::new() };
        if self.layers.is_flat() {
            return map::board_text(&self.cells, board);
        }
        let char_of = |value| self.cells.get(&value).map_or_else(|| map::default_char(value), |style| style.char);
        let grids: Vec<_> = self.layers.iter().rev().filter_map(|layer| Some((layer, layer.grid_in(state)?))).collect();
        let (has_lattice, size) = (self.layers.has_lattice(), size_of_grid(board));
        let things = |place: Cell| {
            let (site, at) = if has_lattice { Site::on_lattice(place) } else { (Site::Cell, place) };
            let here = grids.iter().filter(|(layer, _)| layer.site == site);
            here.filter_map(|(layer, grid)| grid.get(at).filter(|&value| value != layer.empty())).map(char_of).collect()
        };
        let size = if has_lattice { Site::Edge.grid_size(size) } else { size };
        stacked_rows(size, has_lattice, char_of(self.layers[0].empty()), things)
    }

    /// A row of [`Self::board_text`], and what follows it of the things beneath.
    pub fn split_row<'a>(&self, row: &'a str) -> (&'a str, &'a str) {
        row.split_at(row.find(SEPARATOR).filter(|_| !self.layers.is_flat()).unwrap_or(row.len()))
    }
}

/// `things` gives the characters at a place, from the top down.
fn stacked_rows((rows, cols): Size, has_lattice: bool, blank: char, things: impl Fn(Cell) -> Vec<char>) -> Vec<String> {
    let row_of = |row: i32| {
        let stacks: Vec<Vec<char>> = (1..=cols).map(|col| things((row, col))).collect();
        let part = |depth: usize| -> String {
            let length = stacks.iter().rposition(|stack| depth == 0 || stack.len() > depth).map_or(0, |last| last + 1);
            let char_at = |(stack, col): (&Vec<char>, i32)| {
                let site = if has_lattice { Site::on_lattice((row, col)).0 } else { Site::Cell };
                match (stack.get(depth), site) {
                    (Some('-'), Site::Edge) if row % 2 == 0 => '|',
                    (Some(&c), _) => c,
                    (None, Site::Cell) => blank,
                    (None, Site::Edge) => ' ',
                    (None, Site::Corner) => BARE_CORNER,
                }
            };
            stacks[..length].iter().zip(1..).map(char_at).collect()
        };
        let depth = stacks.iter().map(Vec::len).fold(1, usize::max);
        Vec::from_iter((0..depth).map(part)).join(SEPARATOR)
    };
    (1..=rows).map(row_of).collect()
}
