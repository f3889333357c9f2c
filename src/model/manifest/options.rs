//! A game's options: what each may be, and reading a value for one.

use crate::model::run::command::parse_word;
use crate::model::text::Text;
use crate::model::value::Value;

/// The option that is a picture of the board.
pub const MAP: &str = "map";

#[derive(Clone, Debug, PartialEq)]
pub struct OptionSpec {
    pub name: String,
    pub kind: Kind,
    pub default: Value,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub choices: Vec<Value>,
    /// Named values that the level picker offers.
    pub presets: Vec<(Text, Value)>,
    pub help: Text,
    pub label: Text,
    pub order: f64,
    /// A reload that changes it does not restart the run.
    pub is_live: bool,
    /// It says something of the level's map, and does not hold for another.
    pub is_of_map: bool,
    /// It is how a player likes to play, and makes the game no other.
    pub is_personal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Whole,
    Number,
    Text,
    /// A table, or anything when the declaration gives no clue.
    Any,
}

impl Kind {
    /// The kind that fits the values in a declaration.
    pub fn of<'a>(examples: impl Iterator<Item = &'a Value>) -> Self {
        let kinds = examples.filter_map(|example| match example {
            Value::Nil => None,
            Value::Bool(_) => Some(Self::Flag),
            Value::Int(_) => Some(Self::Whole),
            Value::Float(_) => Some(Self::Number),
            Value::Text(_) => Some(Self::Text),
            _ => Some(Self::Any),
        });
        let widen = |kind, other| match (kind, other) {
            (Self::Whole, Self::Number) | (Self::Number, Self::Whole) => Self::Number,
            _ if kind == other => kind,
            _ => Self::Any,
        };
        kinds.reduce(widen).unwrap_or(Self::Any)
    }
}

impl OptionSpec {
    /// Whether the custom-game form offers it.
    pub fn is_for_players(&self) -> bool {
        self.name != MAP && !self.is_of_map
    }

    /// A value as typed after `--set`. In a map, `\n` ends a row.
    pub fn read(&self, typed: &str) -> Value {
        match self.kind {
            Kind::Text if self.name == MAP => typed.replace("\\n", "\n").as_str().into(),
            Kind::Text => typed.trim().into(),
            _ if typed.trim().is_empty() => Value::Nil,
            Kind::Any => {
                serde_json::from_str(typed).map_or_else(|_| parse_word(typed.trim()), |json| Value::from_json(&json))
            }
            _ => parse_word(typed.trim()),
        }
    }

    /// Text that [`read`](Self::read) turns back into `value`.
    pub fn write(&self, value: &Value) -> String {
        match (value, value.as_str()) {
            (Value::Nil, _) => String::new(),
            (_, Some(text)) if self.kind == Kind::Text => text.to_owned(),
            _ => value.to_json().to_string(),
        }
    }

    /// `value` in its proper form, or what is wrong with it.
    pub fn check(&self, value: Value) -> Result<Value, String> {
        let is_quoted = matches!(self.kind, Kind::Flag | Kind::Whole | Kind::Number);
        let value = match value.as_str() {
            Some(text) if is_quoted => parse_word(text.trim()),
            _ => value,
        };
        let wrong = |wanted: &str| format!("option `{}` must be {wanted}, not {value}", self.name);
        if value == Value::Nil && self.default == Value::Nil {
            return Ok(value);
        }
        if !self.choices.is_empty() {
            let in_any_case = |choice: &&Value| {
                choice.as_str().zip(value.as_str()).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other.trim()))
            };
            let found = self
                .choices
                .iter()
                .find(|choice| choice.is_like(&value))
                .or_else(|| self.choices.iter().find(in_any_case));
            let listed = || self.choices.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
            return found.cloned().ok_or_else(|| wrong(&format!("one of {}", listed())));
        }
        let proper = match (self.kind, &value) {
            (Kind::Flag, Value::Bool(_)) | (Kind::Text, Value::Text(_)) | (Kind::Any, _) => value.clone(),
            (Kind::Flag, _) => return Err(wrong("true or false")),
            (Kind::Text, _) => return Err(wrong("text")),
            (Kind::Whole, _) => Value::Int(value.as_whole().ok_or_else(|| wrong("a whole number"))?),
            (Kind::Number, _) => {
                Value::Float(value.as_number().filter(|number| number.is_finite()).ok_or_else(|| wrong("a number"))?)
            }
        };
        match (proper.as_number(), self.min, self.max) {
            (Some(number), Some(min), Some(max)) if !(min..=max).contains(&number) => {
                Err(wrong(&format!("from {min} to {max}")))
            }
            (Some(number), Some(min), _) if number < min => Err(wrong(&format!("at least {min}"))),
            (Some(number), _, Some(max)) if number > max => Err(wrong(&format!("at most {max}"))),
            _ => Ok(proper),
        }
    }
}
