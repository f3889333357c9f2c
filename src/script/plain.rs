//! Reads Rust values out of the plain data that scripts pass, with messages that name the fault.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::ScriptError;
use crate::grid::{Cell, Direction, Grid, Shape};
use crate::model::frame::colour::Colour;
use crate::model::text::{Text, printable};
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Table, Value};

/// A type that a script can pass. The error completes a sentence that starts with the value's name.
pub trait Plain: Sized {
    fn read(value: &Value) -> Result<Self, ValueError>;
}

pub fn must_be(wanted: &str, value: &Value) -> ValueError {
    format!("must be {wanted}, not {value}").into()
}

macro_rules! plain {
    ($($type:ty, $wanted:literal, |$value:ident| $read:expr;)*) => {$(
        impl Plain for $type {
            fn read($value: &Value) -> Result<Self, ValueError> {
                $read.ok_or_else(|| must_be($wanted, $value))
            }
        }
    )*};
}

plain! {
    bool, "true or false", |value| if let Value::Bool(flag) = value { Some(*flag) } else { None };
    i64, "a whole number", |value| value.as_whole();
    i32, "a whole number that fits in 32 bits", |value| value.as_whole().and_then(|whole| whole.try_into().ok());
    usize, "a whole number, 0 or more", |value| value.as_whole().and_then(|whole| whole.try_into().ok());
    f64, "a finite number", |value| value.as_number().filter(|number| number.is_finite());
    f32, "a number within a million of zero", |value| value.as_number().filter(|number| number.abs() <= 1e6).map(|number| number as f32);
    String, "text", |value| if let Value::Text(bytes) = value { Some(String::from_utf8_lossy(bytes).into_owned()) } else { None };
    Grid, "a Grid", |value| if let Value::Grid(grid) = value { Some((**grid).clone()) } else { None };
    Arc<Table>, "a table", |value| value.as_table().cloned();
    char, "one character", |value| value.as_str().and_then(|text| text.parse().ok()).filter(|&c| crate::model::text::harmless(c) == c);
}

impl Plain for Value {
    fn read(value: &Value) -> Result<Self, ValueError> {
        Ok(value.clone())
    }
}

impl<T: Plain> Plain for Option<T> {
    fn read(value: &Value) -> Result<Self, ValueError> {
        if *value == Value::Nil { Ok(None) } else { T::read(value).map(Some) }
    }
}

impl<T: Plain> Plain for Vec<T> {
    fn read(value: &Value) -> Result<Self, ValueError> {
        let list = value.as_table().and_then(|table| table.as_list()).ok_or_else(|| must_be("a list", value))?;
        list.zip(1..)
            .map(|(item, place)| T::read(item).map_err(|fault| fault.after(format!("has an item {place} that"))))
            .collect()
    }
}

impl<T: Plain> Plain for (T, T) {
    fn read(value: &Value) -> Result<Self, ValueError> {
        let wrong = || must_be("a list of two numbers, such as { 3, 4 }", value);
        if !value.as_table().is_some_and(|table| table.is_list()) {
            return Err(wrong());
        }
        let [row, col] = <[T; 2]>::try_from(Vec::<T>::read(value)?).map_err(|_| wrong())?;
        Ok((row, col))
    }
}

impl<T: Plain> Plain for BTreeMap<String, T> {
    fn read(value: &Value) -> Result<Self, ValueError> {
        let entry = |(key, item): &(Key, Value)| {
            Ok((key.to_string(), T::read(item).map_err(|fault| fault.after(format!("has a `{key}` that")))?))
        };
        Arc::<Table>::read(value)?.entries().map(entry).collect()
    }
}

/// One value, or a list of them.
pub struct OneOrMore<T>(pub Vec<T>);

impl<T: Plain> Plain for OneOrMore<T> {
    fn read(value: &Value) -> Result<Self, ValueError> {
        if value.as_table().is_some() { Vec::read(value).map(Self) } else { T::read(value).map(|one| Self(vec![one])) }
    }
}

impl Plain for Text {
    fn read(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Int(_) | Value::Float(_) => Ok(value.to_string().as_str().into()),
            Value::Table(_) => {
                let mut others: BTreeMap<String, String> = Plain::read(value)?;
                others.values_mut().for_each(|text| *text = printable(text));
                let english = others.remove("en").or_else(|| others.values().next().cloned()).unwrap_or_default();
                Ok(Self { english, others })
            }
            _ => Ok(String::read(value)?.as_str().into()),
        }
    }
}

impl Plain for Colour {
    fn read(value: &Value) -> Result<Self, ValueError> {
        let named = |value: &Value| {
            Self::parse(value.as_str().ok_or_else(|| must_be("a colour", value))?)
                .map_err(|fault| fault.after("is wrong:"))
        };
        match value.as_table().and_then(|table| table.field("light").zip(table.field("dark"))) {
            Some((light, dark)) => Ok(Self { light: named(light)?.light, dark: named(dark)?.dark }),
            None => named(value),
        }
    }
}

impl Plain for Shape {
    fn read(value: &Value) -> Result<Self, ValueError> {
        let wrong =
            || must_be(&format!("4, 6, 8 or a list of at most {} {{ rows, cols }} offsets", Self::MAX_OFFSETS), value);
        match value.as_whole() {
            Some(4) => Ok(Self::FOUR),
            Some(6) => Ok(Self::SIX),
            Some(8) => Ok(Self::EIGHT),
            _ => Vec::<Cell>::read(value).ok().and_then(Self::new).ok_or_else(wrong),
        }
    }
}

/// `"none"` reads as `None`.
pub struct Gravity(pub Option<Direction>);

impl Plain for Gravity {
    fn read(value: &Value) -> Result<Self, ValueError> {
        use Direction::*;
        let names = ["none", "up", "down", "left", "right", "centre", "edges"];
        let directions = [None, Some(Up), Some(Down), Some(Left), Some(Right), Some(Centre), Some(Edges)];
        choice(value, &names).map(|at| Self(directions[at]))
    }
}

/// The place of `value` among `names`.
pub fn choice(value: &Value, names: &[&str]) -> Result<usize, ValueError> {
    let name = value.as_str().unwrap_or_default();
    let name = if name == "center" { "centre" } else { name };
    names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| must_be(&format!("one of {}", names.join(", ")), value))
}

/// A table of named settings, with no name that is not expected.
pub struct Fields<'a> {
    what: &'a str,
    table: Option<Arc<Table>>,
}

impl<'a> Fields<'a> {
    pub fn new(what: &'a str, value: &Value, names: &[&str]) -> Result<Self, ValueError> {
        let table: Option<Arc<Table>> = Plain::read(value).map_err(|fault| fault.after(what))?;
        let is_known =
            |key: &&Key| matches!(key, Key::Text(bytes) if names.iter().any(|name| name.as_bytes() == &**bytes));
        if let Some(key) =
            table.iter().flat_map(|table| table.entries()).map(|entry| &entry.0).find(|key| !is_known(key))
        {
            return Err(ValueError::unknown("field", &key.to_string(), names).after(format!("{what}:")));
        }
        Ok(Self { what, table })
    }

    pub fn get<T: Plain>(&self, name: &str) -> Result<Option<T>, ValueError> {
        self.read(name, T::read)
    }

    pub fn choice(&self, name: &str, names: &[&str]) -> Result<Option<usize>, ValueError> {
        self.read(name, |value| choice(value, names))
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(&Value) -> Result<T, ValueError>) -> Result<Option<T>, ValueError> {
        let value = self.table.as_ref().and_then(|table| table.field(name));
        value.map(read).transpose().map_err(|fault| fault.after(format!("{}: `{name}`", self.what)))
    }
}

/// A binding's arguments, read in order.
pub struct Args<'a> {
    pub function: &'a str,
    pub values: std::vec::IntoIter<Value>,
}

impl<'a> Args<'a> {
    pub fn next<T: Plain>(&mut self, name: &str) -> Result<T, ScriptError> {
        T::read(&self.values.next().unwrap_or_default())
            .map_err(|fault| fault.after(format!("{}: `{name}`", self.function)).into())
    }

    pub fn point<T: Plain>(&mut self) -> Result<(T, T), ScriptError> {
        Ok((self.next("row")?, self.next("col")?))
    }

    pub fn options(&mut self, names: &[&str]) -> Result<Fields<'a>, ScriptError> {
        Ok(Fields::new(self.function, &self.values.next().unwrap_or_default(), names)?)
    }
}
