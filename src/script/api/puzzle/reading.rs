//! What the methods share: their type, and how places are read.

use crate::grid::Cell;
use crate::model::manifest::site::{Site, Size};
use crate::model::puzzle::Stating;
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Value};
use crate::script::api::binding::Returns;
use crate::script::plain::{Args, must_be};

/// It gets the run's `state` too.
pub type Method = (&'static str, fn(&mut Stating, &Value, &mut Args) -> Returns);

/// The error completes a sentence that starts with the value's name.
pub fn read_place(value: &Value, site: Site, board: Size) -> Result<Cell, ValueError> {
    let form = if site == Site::Edge { "{ row, col, side }" } else { "{ row, col }" };
    let words =
        value.as_table().and_then(|table| table.few_entries()).filter(|words| words.len() == site.words().len());
    let word = |entry: &(Key, Value)| entry.1.clone();
    let words: Vec<Value> = words.ok_or_else(|| must_be(form, value))?.iter().map(word).collect();
    site.read(&words, board).map_err(|error| format!("is wrong: {error}").into())
}

/// A list of the places that the player decides.
pub fn read_places(stating: &Stating, list: &Value) -> Result<Vec<Cell>, ValueError> {
    let place = |(item, number): (&Value, usize)| {
        read_place(item, stating.logic.site, stating.board)
            .map_err(|fault| fault.after(format!("has an item {number} that")))
    };
    list.as_table()
        .and_then(|table| table.as_list())
        .ok_or_else(|| must_be("a list", list))?
        .zip(1..)
        .map(place)
        .collect()
}

/// The next argument, by a reader that needs the puzzle.
pub fn next_with<T>(
    args: &mut Args,
    name: &str,
    read: impl FnOnce(&Value) -> Result<T, ValueError>,
) -> Result<T, ValueError> {
    let value = args.values.next().unwrap_or_default();
    read(&value).map_err(|fault| fault.after(format!("{}: `{name}`", args.function)))
}
