//! A board's layers. In a run, each is a grid in a field of `state`. In a map, all that stands in one place is one
//! number, a *stack*, with a digit for each layer. In a game with one layer, a stack is just the cell's value.

use super::cells::Cells;
use super::map;
use super::site::{Site, Size, size_of_grid};
use crate::grid::{Cell, Grid, GridError};
use crate::model::value::Value;

pub const BOARD: &str = "board";
const MOST_LAYERS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    pub site: Site,
    /// Those that a map can hold, by digit. The first means that nothing is there.
    values: Vec<i32>,
    /// What 1 in its digit is worth.
    stride: i32,
}

/// From the bottom up. The first is the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers(Vec<Layer>);

impl Default for Layers {
    fn default() -> Self {
        Self(vec![Layer { name: BOARD.into(), site: Site::Cell, values: vec![0], stride: 1 }])
    }
}

impl std::ops::Deref for Layers {
    type Target = [Layer];

    fn deref(&self) -> &[Layer] {
        &self.0
    }
}

impl Layer {
    pub fn empty(&self) -> i32 {
        self.values[0]
    }

    /// Its grid in a run.
    pub fn grid_in<'a>(&self, state: &'a Value) -> Option<&'a Grid> {
        state.as_table()?.field(&self.name)?.as_grid()
    }
}

impl Layers {
    /// They lie in the order of their lowest values, with edges and then corners on top.
    pub fn new(cells: &Cells) -> Result<Self, String> {
        let mut layers = Self::default().0;
        layers[0].values[0] = map::blank(cells);
        for (&value, style) in cells {
            let name = style.layer.as_deref().unwrap_or(BOARD);
            let at = layers.iter().position(|layer| layer.name == name).unwrap_or_else(|| {
                let site = match name {
                    "edges" => Site::Edge,
                    "corners" => Site::Corner,
                    _ => Site::Cell,
                };
                layers.push(Layer { name: name.into(), site, values: vec![0], stride: 0 });
                layers.len() - 1
            });
            if !style.map.is_empty() && value != layers[at].empty() {
                layers[at].values.push(value);
            }
        }
        if layers.len() > MOST_LAYERS {
            return Err(format!("game.cells has more than {MOST_LAYERS} layers"));
        }
        layers.sort_by_key(|layer| layer.site as usize);
        let mut stride: i32 = 1;
        for layer in &mut layers {
            layer.stride = stride;
            stride = stride.checked_mul(layer.values.len() as i32).ok_or(
                "game.cells has too many things on too many layers for a map; give some of them `map = false`",
            )?;
        }
        Ok(Self(layers))
    }

    pub fn is_flat(&self) -> bool {
        self.len() == 1
    }

    /// Whether there are edges or corners.
    pub fn has_lattice(&self) -> bool {
        self.iter().any(|layer| layer.site != Site::Cell)
    }

    /// Whether a map holds any, and so has a place for each on its lattice.
    pub fn maps_lattice(&self) -> bool {
        self.iter().any(|layer| layer.site != Site::Cell && layer.values.len() > 1)
    }

    /// The layer of a value that a map can hold.
    pub fn index_of(&self, value: i32) -> usize {
        (1..self.len()).find(|&at| self[at].values[1..].contains(&value)).unwrap_or(0)
    }

    pub fn empty_stack(&self) -> i32 {
        if self.is_flat() { self[0].empty() } else { 0 }
    }

    pub fn value_in(&self, stack: i32, at: usize) -> i32 {
        let Layer { values, stride, .. } = &self[at];
        if self.is_flat() { stack } else { values[(stack / stride) as usize % values.len()] }
    }

    /// `stack` with `value` in place of what it had on the layer `at`.
    pub fn with(&self, stack: i32, at: usize, value: i32) -> i32 {
        let Layer { values, stride, .. } = &self[at];
        let digit = |value: i32| values.iter().position(|&own| own == value).unwrap_or(0) as i32;
        if self.is_flat() { value } else { stack + (digit(value) - digit(self.value_in(stack, at))) * stride }
    }

    /// The layers on which `stack` holds something, from the top down.
    pub fn used_in(&self, stack: i32) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().filter(move |&at| self.value_in(stack, at) != self[at].empty())
    }

    /// The size of the board that a map of this size is for.
    pub fn board_size(&self, (rows, cols): Size) -> Size {
        if self.maps_lattice() { (rows / 2, cols / 2) } else { (rows, cols) }
    }

    pub fn map_size(&self, board: Size) -> Size {
        if self.maps_lattice() { Site::Edge.grid_size(board) } else { board }
    }

    /// What a place in a map stands for.
    pub fn site_at(&self, place: Cell) -> (Site, Cell) {
        if self.maps_lattice() { Site::on_lattice(place) } else { (Site::Cell, place) }
    }

    pub fn place_in_map(&self, site: Site, at: Cell) -> Cell {
        if self.maps_lattice() { site.to_lattice(at) } else { at }
    }

    /// A grid for each layer.
    pub fn split(&self, stacks: &Grid) -> Result<Vec<Grid>, GridError> {
        if self.is_flat() {
            return Ok(vec![stacks.clone()]);
        }
        let board = self.board_size(size_of_grid(stacks));
        let grid_of = |(index, layer): (usize, &Layer)| {
            let mut grid = layer.site.new_grid(board, layer.empty())?;
            for at in layer.site.all(board).filter(|_| layer.values.len() > 1) {
                let stack = stacks.get(self.place_in_map(layer.site, at)).unwrap_or_default();
                grid.set(at, self.value_in(stack, index))?;
            }
            Ok(grid)
        };
        self.iter().enumerate().map(grid_of).collect()
    }
}
