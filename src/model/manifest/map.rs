//! Maps: blocks of text with a character for each cell.

use std::collections::BTreeMap;

use super::cells::Cells;
use crate::grid::Grid;
use crate::model::text::harmless;

/// The value that each character stands for.
pub type Legend = BTreeMap<char, i32>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct MapError {
    /// The row at fault, from 1, not counting blank lines.
    pub row: usize,
    pub message: String,
}

/// Where two values share a character, the one nearer to zero has it.
pub fn legend(cells: &Cells) -> Legend {
    let mut by_distance: Vec<_> = cells.iter().collect();
    by_distance.sort_by_key(|(value, _)| std::cmp::Reverse(value.unsigned_abs()));
    by_distance.into_iter().flat_map(|(&value, style)| style.map.iter().map(move |&c| (c, value))).collect()
}

/// A map's rows without what an editor or a typist adds: blank lines, indentation and trailing
/// spaces. Where a space may be a cell, only the indentation that all rows share goes, and blank
/// lines between rows stay.
pub fn rows<'a>(text: &'a str, legend: &Legend) -> Vec<&'a str> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    if !legend.is_empty() && !legend.contains_key(&' ') {
        return lines.map(str::trim_start).filter(|line| !line.is_empty()).collect();
    }
    let mut lines: Vec<&str> = lines.skip_while(|line| line.is_empty()).collect();
    lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    let first = lines.first().copied().unwrap_or_default();
    let shared = |line: &&str| {
        line.bytes()
            .zip(first.bytes())
            .take_while(|&(ours, theirs)| ours == theirs && matches!(ours, b' ' | b'\t'))
            .count()
    };
    let indent = lines.iter().filter(|line| !line.is_empty()).map(shared).min().unwrap_or(0);
    lines.into_iter().map(|line| line.get(indent..).unwrap_or_default()).collect()
}

/// The rows and columns that `rows` cover.
pub fn size(rows: &[&str]) -> (usize, usize) {
    (rows.len(), rows.iter().map(|row| row.chars().count()).max().unwrap_or(0))
}

/// Short rows are padded where a space is a cell. Elsewhere they are ambiguous, and an error.
pub fn to_grid(text: &str, legend: &Legend) -> Result<Grid, MapError> {
    let lines = rows(text, legend);
    let (height, width) = size(&lines);
    let whole = |message: String| MapError { row: 1, message };
    Grid::check_size(height, width).map_err(|error| whole(format!("the map is empty or too large: {error}")))?;
    let mut values = Vec::with_capacity(height * width);
    let (mut row, first_width) = (0, size(&lines[..1]).1);
    for line in lines {
        if !line.is_empty() {
            row += 1;
        }
        let end = values.len() + width;
        for (col, c) in line.chars().enumerate() {
            let Some(&value) = legend.get(&c) else {
                return Err(unknown_character(c, row, col + 1, legend));
            };
            values.push(value);
        }
        match (legend.get(&' '), line.chars().count()) {
            (Some(&blank), _) => values.resize(end, blank),
            (None, length) if length != first_width => {
                return Err(MapError {
                    row,
                    message: format!("row {row} of the map has {length} cells, but row 1 has {first_width}"),
                });
            }
            _ => {}
        }
    }
    Grid::from_values(height, width, &values).map_err(|error| whole(error.to_string()))
}

pub(super) fn unknown_character(c: char, row: usize, col: usize, legend: &Legend) -> MapError {
    let shown = if c == '\t' { "a tab".to_owned() } else { format!("`{}`", harmless(c)) };
    let known: String = legend.keys().collect();
    MapError { row, message: format!("the map has {shown} at row {row}, column {col}; its characters are {known}") }
}

/// A row of text for each row of `grid`.
pub fn to_text(grid: &Grid, char_of: impl Fn(i32) -> char) -> Vec<String> {
    grid.values().chunks(grid.cols()).map(|row| row.iter().map(|&value| char_of(value)).collect()).collect()
}

/// The rows of a map that reads back as `grid`. A row of only spaces would be dropped as a blank line, so then
/// it uses another character if the cell has one.
pub fn write(cells: &Cells, grid: &Grid) -> Vec<String> {
    let chars = |value: i32| cells.get(&value).map_or(&[][..], |style| &style.map);
    let plain = to_text(grid, |value| chars(value).first().copied().unwrap_or('?'));
    if to_grid(&plain.join("\n"), &legend(cells)).is_ok_and(|read| read == *grid) {
        return plain;
    }
    to_text(grid, |value| chars(value).iter().copied().find(|&c| c != ' ').unwrap_or(' '))
}

/// The value of an empty cell.
pub fn blank(cells: &Cells) -> i32 {
    let mut legend = legend(cells);
    legend.retain(|_, value| cells[value].layer.is_none());
    let nearest_zero = legend.values().min_by_key(|value| value.unsigned_abs());
    legend.get(&' ').or(legend.get(&'.')).or(nearest_zero).copied().unwrap_or(0)
}

/// A board as the console shows it.
pub fn board_text(cells: &Cells, board: &Grid) -> Vec<String> {
    to_text(board, |value| cells.get(&value).map_or_else(|| default_char(value), |style| style.char))
}

/// For a value that `game.cells` gives no character.
pub fn default_char(value: i32) -> char {
    char::from_digit(value as u32, 36).unwrap_or('?')
}
