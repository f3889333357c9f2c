//! TOML levels: reading their options, and writing a map back with everything else kept.

use super::source::Source;
use crate::model::manifest::options::MAP;
use crate::model::problem::Problem;
use crate::model::value::Value;

/// An option as a level file sets it.
pub struct Setting {
    pub name: String,
    pub value: Value,
    pub line: usize,
}

pub fn read(source: &Source) -> Result<Vec<Setting>, Problem> {
    type Document = std::collections::BTreeMap<toml::Spanned<String>, serde_json::Value>;
    let starts: Vec<usize> = source.text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset: usize| 1 + starts.partition_point(|&newline| newline < offset);
    let explain = |error: toml::de::Error| {
        let start = error.span().map(|span| span.start);
        // A no-break space or a full-width `=` looks just like the plain one.
        let odd = start.and_then(|start| {
            source.text.get(start..)?.split('\n').next()?.chars().find(|c| !c.is_ascii() && !c.is_alphanumeric())
        });
        let advice = odd.map(|c| format!(" (the line has the character U+{:04X})", u32::from(c))).unwrap_or_default();
        source.problem(start.map(line_at), format!("{}{advice}", error.message()))
    };
    let document: Document = toml::from_str(&source.text).map_err(explain)?;
    let setting = |(name, value): (toml::Spanned<String>, _)| Setting {
        line: line_at(name.span().start),
        name: name.into_inner(),
        value: Value::from_json(&value),
    };
    let mut settings: Vec<Setting> = document.into_iter().map(setting).collect();
    settings.sort_by_key(|setting| setting.line);
    Ok(settings)
}

/// `text` with its map replaced by `rows`, and without the keys `stale`. Comments, other keys and their order stay.
pub fn with_map(text: &str, rows: &[String], stale: &[&str]) -> Result<String, String> {
    let mut document: toml_edit::DocumentMut =
        text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    document.retain(|key, _| !stale.iter().any(|name| name.eq_ignore_ascii_case(key)));
    let block = rows.iter().fold(String::new(), |block, row| block + row + "\n");
    let plain = format!("\"\"\"\n{block}\"\"\"")
        .parse::<toml_edit::Value>()
        .ok()
        .filter(|value| value.as_str() == Some(&block));
    let mut map = plain.unwrap_or_else(|| block.into());
    let old =
        document.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(MAP)).and_then(|(_, item)| item.as_value_mut());
    if let Some(old) = old {
        *map.decor_mut() = old.decor().clone();
        *old = map;
    } else {
        map.decor_mut().clear();
        document.insert(MAP, map.into());
    }
    Ok(document.to_string())
}

/// `text` with each of `settings` in place of what it had.
pub fn with_settings(text: &str, settings: Vec<(String, Value)>) -> String {
    let mut document: toml_edit::DocumentMut = text.parse().unwrap_or_default();
    for (name, value) in settings {
        let as_toml = toml::Value::try_from(value.to_json()).ok().and_then(|value| value.to_string().parse().ok());
        document.retain(|key, _| !key.eq_ignore_ascii_case(&name));
        as_toml.into_iter().for_each(|value: toml_edit::Value| document[&name] = value.into());
    }
    document.to_string()
}
