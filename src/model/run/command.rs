//! A command: the one way into a run, from mouse, keys, console, play files and tests alike.

use std::fmt;

use super::profile;
use super::timers::seconds;
use crate::grid::Cell;
use crate::model::limits;
use crate::model::text::{harmless, json_line, unknown};
use crate::model::value::Value;

/// Words that belong to the host, so that no action may take one.
pub const HOST_WORDS: [&str; 14] = [
    "wait", "pause", "resume", "undo", "redo", "restart", "new", "state", "reload", "save", "load", "help", "quit",
    "expect",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    Action {
        name: String,
        args: Vec<Value>,
    },
    Wait {
        ms: u64,
    },
    Pause,
    Resume,
    Undo,
    Redo,
    Restart,
    New,
    /// The run takes this as its profile.
    Profile(Value),
    /// Makes or rubs out a pencil mark. The value 0 rubs out all of the cell's.
    Mark {
        cell: Cell,
        value: i32,
    },
}

const PROFILE: &str = ":profile";

const MARK: &str = ":mark";

const COLON_WORDS: [&str; 9] = [":wait", ":pause", ":resume", ":undo", ":redo", ":restart", ":new", PROFILE, MARK];

const PLAIN: [(&str, Command); 6] = [
    ("pause", Command::Pause),
    ("resume", Command::Resume),
    ("undo", Command::Undo),
    ("redo", Command::Redo),
    ("restart", Command::Restart),
    ("new", Command::New),
];

impl serde::Serialize for Command {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'a> serde::Deserialize<'a> for Command {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Command {
    pub fn action_name(&self) -> Option<&str> {
        if let Self::Action { name, .. } = self { Some(name) } else { None }
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        let (word, rest) = first_word(line);
        // A profile may be longer than a line that a person types.
        if word.eq_ignore_ascii_case(PROFILE) {
            return profile::parse(rest).map(Self::Profile);
        }
        if line.len() > limits::LINE_BYTES {
            return Err(line_too_long());
        }
        let lower = host_word(word);
        if let Some((_, command)) = PLAIN.iter().find(|(name, _)| *name == lower) {
            return if rest.is_empty() { Ok(command.clone()) } else { Err(format!("`{lower}` takes no arguments")) };
        }
        match lower.as_str() {
            "" => Err("there is no command on this line".into()),
            MARK => match rest.split_whitespace().map(str::parse).collect::<Result<Vec<i32>, _>>().as_deref() {
                Ok(&[row, col, value]) => Ok(Self::Mark { cell: (row, col), value }),
                _ => Err(format!("the command is `{MARK} ROW COL VALUE`, with whole numbers")),
            },
            _ if lower.starts_with(':') => Err(unknown("command", word, COLON_WORDS)),
            "wait" => Ok(Self::Wait { ms: parse_seconds(rest)? }),
            _ if HOST_WORDS.contains(&lower.as_str()) => Err(format!("`{lower}` can't be used here")),
            _ => Ok(Self::Action { name: word.to_owned(), args: parse_arguments(rest)? }),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Action { name, args } => {
                out.write_str(name)?;
                args.iter().try_for_each(|arg| write!(out, " {}", argument_text(arg)))
            }
            Self::Wait { ms } => write!(out, "wait {}", seconds(*ms)),
            Self::Profile(value) => write!(out, "{PROFILE} {}", json_line(&profile::to_json(value))),
            Self::Mark { cell: (row, col), value } => write!(out, "{MARK} {row} {col} {value}"),
            plain => out.write_str(PLAIN.iter().find(|(_, command)| command == plain).map_or("", |(name, _)| name)),
        }
    }
}

/// `word` in lower case. One of [`HOST_WORDS`] loses the `:` that it may have.
pub fn host_word(word: &str) -> String {
    let lower = word.to_lowercase();
    lower.strip_prefix(':').filter(|plain| HOST_WORDS.contains(plain)).map_or_else(|| lower.clone(), str::to_owned)
}

pub fn line_too_long() -> String {
    format!("the line is longer than {} bytes", limits::LINE_BYTES)
}

/// The first word of `line` and the rest, both trimmed.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

fn parse_seconds(text: &str) -> Result<u64, String> {
    let ms = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0).map(|seconds| seconds * 1000.0);
    match ms {
        None => Err(format!("`wait` takes seconds, such as `wait 1.5`, not `{text}`")),
        Some(ms) if ms > limits::WAIT_MS as f64 => {
            Err(format!("one `wait` is at most {} seconds", seconds(limits::WAIT_MS)))
        }
        Some(ms) if (ms - ms.round()).abs() > 1e-4 => {
            Err(format!("time moves in whole milliseconds, so `wait {text}` has too many decimals"))
        }
        Some(ms) => Ok(ms.round() as u64),
    }
}

/// Words and quoted strings, as values.
pub fn parse_arguments(mut text: &str) -> Result<Vec<Value>, String> {
    let mut args = Vec::new();
    while !text.is_empty() {
        if text.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
            let string = strings
                .next()
                .and_then(Result::ok)
                .ok_or_else(|| format!("the quoted text {text} is not closed, or has a bad escape"))?;
            args.push(string.as_str().into());
            text = text[strings.byte_offset()..].trim_start();
        } else {
            let (word, rest) = first_word(text);
            args.push(parse_word(word));
            text = rest;
        }
    }
    Ok(args)
}

/// A number, `true` or `false` if `word` is one, and otherwise a string.
pub fn parse_word(word: &str) -> Value {
    let number = || word.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float);
    let flag = || word.to_ascii_lowercase().parse().ok().map(Value::Bool);
    word.parse().ok().map(Value::Int).or_else(number).or_else(flag).unwrap_or_else(|| word.into())
}

/// Text that [`parse_arguments`] reads back as `value`.
pub fn argument_text(value: &Value) -> String {
    match value.as_str() {
        Some(word) if is_bare(word) && parse_word(word) == *value => word.to_owned(),
        _ => json_line(&value.to_json()),
    }
}

/// Whether `text` can stand in a line without quotes.
pub fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| !c.is_whitespace() && c != '"' && harmless(c) == c)
}

/// The rest of a line as one string, with or without quotes around it.
pub fn unquote(text: &str) -> String {
    let plain = || text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text).to_owned();
    serde_json::from_str(text).unwrap_or_else(|_| plain())
}
