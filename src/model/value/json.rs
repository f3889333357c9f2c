//! Values as the JSON that people read and write. `stored.rs` has the form that loses nothing.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{Table, Value};

impl Value {
    /// Lists and grids become arrays, other tables objects, and numbers that JSON lacks null.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Nil => Json::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Int(whole) => (*whole).into(),
            Self::Float(number) => (*number).into(),
            Self::Text(bytes) => String::from_utf8_lossy(bytes).into(),
            Self::Grid(grid) => grid.values().chunks(grid.cols()).collect(),
            Self::Table(table) if table.class_referred_to().is_some() => table.class_referred_to().into(),
            Self::Table(table) => match table.as_list() {
                Some(list) => list.map(Self::to_json).collect(),
                None => table.entries().map(|(key, value)| (key.to_string(), value.to_json())).collect(),
            },
        }
    }

    pub fn from_json(json: &Json) -> Self {
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => {
                number.as_i64().map_or_else(|| Self::Float(number.as_f64().unwrap_or(f64::NAN)), Self::Int)
            }
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(fields) => Self::Table(Arc::new(Table::new(
                fields.iter().map(|(name, value)| (name.as_str().into(), Self::from_json(value))).collect(),
            ))),
        }
    }
}
