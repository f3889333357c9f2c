//! Reads a JSON file in spite of a few bad values, by leaving them out.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_path_to_error::Segment;

/// With more than this, the file is taken for damaged.
const MOST_BAD_VALUES: usize = 20;

pub fn read_around_faults<T: DeserializeOwned>(text: &str) -> Option<T> {
    let mut json = parse_with_nulls(text.to_owned())?;
    for _ in 0..=MOST_BAD_VALUES {
        match serde_path_to_error::deserialize(&json) {
            Ok(contents) => return Some(contents),
            Err(error) => remove(&mut json, &error.path().iter().collect::<Vec<_>>())?,
        }
    }
    None
}

/// A word that is no JSON, such as `NaN` or `1e999`, becomes null.
fn parse_with_nulls(mut text: String) -> Option<Json> {
    for _ in 0..=MOST_BAD_VALUES {
        let error = match serde_json::from_str(&text) {
            Ok(json) => return Some(json),
            Err(error) if error.is_eof() => return None,
            Err(error) => error,
        };
        let line_start: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let is_boundary = |c: char| "{}[],:\"".contains(c);
        let at = (line_start + error.column()).checked_sub(1)?;
        let start = text.get(..at)?.rfind(is_boundary)? + 1;
        let end = at + text.get(at..)?.find(is_boundary)?;
        text.replace_range(start..end, "null");
    }
    None
}

/// Fails for a whole section, since that would lose too much.
fn remove(json: &mut Json, path: &[&Segment]) -> Option<()> {
    let (last, parents) =
        path.split_last().filter(|(_, parents)| !parents.is_empty() || is_number_or_null(json, path))?;
    let parent = parents.iter().try_fold(json, |json, segment| match segment {
        Segment::Seq { index } => json.get_mut(index),
        Segment::Map { key } => json.get_mut(key),
        _ => None,
    })?;
    match (last, parent) {
        (Segment::Seq { index }, Json::Array(list)) if *index < list.len() => Some(_ = list.remove(*index)),
        (Segment::Map { key }, Json::Object(fields)) => fields.remove(key).map(drop),
        _ => None,
    }
}

fn is_number_or_null(json: &Json, path: &[&Segment]) -> bool {
    matches!(path, [Segment::Map { key }] if json[key].is_number() || json[key].is_null())
}
