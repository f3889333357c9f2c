//! Text from content: making it safe to show, translating it, and suggesting names.

use std::collections::BTreeMap;

use super::limits;

/// `text` on one line of bounded length, with nothing that a terminal would act on.
pub fn printable(text: &str) -> String {
    if text.len() <= limits::MESSAGE_CHARS && is_plain(text) {
        return text.to_owned();
    }
    let mut shown: String =
        text.chars().take(limits::MESSAGE_CHARS).map(|c| if c.is_whitespace() { ' ' } else { harmless(c) }).collect();
    if text.chars().nth(limits::MESSAGE_CHARS).is_some() {
        shown.push('…');
    }
    shown
}

fn is_plain(text: &str) -> bool {
    // With no early way out, the test takes many bytes at once.
    text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'))
}

/// `c`, unless it is a control code or reorders the text around it.
pub fn harmless(c: char) -> char {
    if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') { '\u{fffd}' } else { c }
}

/// One line of JSON. JSON itself escapes only the lower control codes, so this does the others.
pub fn json_line(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if is_plain(&text) {
        return text;
    }
    let mut line = String::new();
    for c in text.chars() {
        if harmless(c) == c {
            line.push(c);
        } else {
            line += &format!("\\u{:04x}", u32::from(c));
        }
    }
    line
}

/// The one of `names` that `wrong` is likely a misspelling of.
pub fn nearest<S: AsRef<str>>(wrong: &str, names: impl IntoIterator<Item = S>) -> Option<S> {
    let length = wrong.chars().count();
    if length > 64 {
        return None;
    }
    let lower = wrong.to_lowercase();
    let near = names.into_iter().filter(|name| name.as_ref() != wrong && name.as_ref().len() <= 256);
    let scored = near.map(|name| (strsim::osa_distance(&lower, &name.as_ref().to_lowercase()), name));
    let best = scored.min_by(|one, other| (one.0, one.1.as_ref()).cmp(&(other.0, other.1.as_ref())));
    best.filter(|(distance, _)| *distance <= length.div_ceil(3) && *distance < length).map(|(_, name)| name)
}

/// A suggestion to put after a message, or nothing.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, names: impl IntoIterator<Item = S>) -> String {
    nearest(wrong, names).map_or_else(String::new, |name| format!("; did you mean `{}`?", name.as_ref()))
}

/// Says that `wrong` is no `kind`, with the nearest of `names`, or the list if it is short.
pub fn unknown<S: AsRef<str>>(kind: &str, wrong: &str, names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<S> = names.into_iter().collect();
    let mut advice = did_you_mean(wrong, &names);
    if advice.is_empty() && (1..=40).contains(&names.len()) {
        advice = format!(" (known: {})", names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "));
    }
    format!("unknown {kind} `{}`{advice}", wrong.chars().take(80).collect::<String>())
}

/// The one of `items` called `name`, in any letter case if none matches exactly.
pub fn find_by_name<'a, T>(items: &'a [T], name: &str, name_of: impl Fn(&T) -> &str) -> Option<&'a T> {
    items
        .iter()
        .find(|item| name_of(item) == name)
        .or_else(|| items.iter().find(|item| name_of(item).eq_ignore_ascii_case(name)))
}

/// Words for a person, in English and any other languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Text {
    pub english: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub others: BTreeMap<String, String>,
}

impl From<&str> for Text {
    fn from(english: &str) -> Self {
        Self { english: printable(english), others: BTreeMap::new() }
    }
}

/// Translations into one language, by their English. `{}` stands for a part that varies.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
pub struct Phrases(pub BTreeMap<String, String>);

impl Phrases {
    pub fn translate(&self, english: &str) -> Option<String> {
        if let Some(exact) = self.0.get(english) {
            return Some(exact.clone());
        }
        let matches = self
            .0
            .iter()
            .filter_map(|(pattern, phrase)| Some((pattern.len(), phrase, varying_parts(pattern, english)?)));
        let (_, phrase, parts) = matches.max_by_key(|found| found.0)?;
        let in_turn: Vec<&str> = parts.into_iter().map(|part| self.0.get(part).map_or(part, String::as_str)).collect();
        Some(fill(phrase, &in_turn))
    }
}

/// `pattern` with each `{}` replaced by the next of `parts`.
pub fn fill(pattern: &str, parts: &[&str]) -> String {
    let mut pieces = pattern.split("{}");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.enumerate().fold(first, |text, (at, piece)| text + parts.get(at).unwrap_or(&"") + piece)
}

fn varying_parts<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let (head, tail) = pattern.split_once("{}")?;
    let (middles, last) = tail.rsplit_once("{}").map_or((None, tail), |(middles, last)| (Some(middles), last));
    let mut rest = text.strip_prefix(head)?.strip_suffix(last)?;
    let mut parts = Vec::new();
    for middle in middles.into_iter().flat_map(|middles| middles.split("{}")) {
        let (part, after) = rest.split_once(middle)?;
        parts.push(part);
        rest = after;
    }
    parts.push(rest);
    Some(parts)
}
