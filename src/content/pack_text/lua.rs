//! Packs that are written as a Lua list of tables.

use std::ops::Range;

use super::edit::{Edit, lua_block, replaced, swapped};
use crate::model::manifest::options::MAP;

/// A field of a table constructor, as its tokens.
type Field<'a> = &'a [Range<usize>];

pub fn guesses(text: &str, count: usize, at: usize, edit: Edit) -> Vec<String> {
    let tokens = tokens(text);
    let is_table = |field: &Field| &text[field[0].clone()] == "{";
    let lists = (0..tokens.len())
        .filter(|&first| &text[tokens[first].clone()] == "{")
        .map(|first| fields(text, &tokens[first..]));
    lists
        .filter(|list| list.len() == count && list.iter().all(is_table))
        .filter_map(|list| edited(text, &list, at, edit))
        .collect()
}

fn edited(text: &str, levels: &[Field], at: usize, edit: Edit) -> Option<String> {
    let (level, own) = (span(levels[at]), fields(text, levels[at]));
    let is_named = |field: &Field, name: &str| {
        let key = if &text[field[0].clone()] == "[" { field.get(1) } else { field.first() };
        key.is_some_and(|key| text[key.clone()].trim_matches(['"', '\'']).eq_ignore_ascii_case(name))
    };
    let map_field = own.iter().find(|field| is_named(field, MAP));
    let map = map_field.and_then(|field| field.last()).cloned().unwrap_or(level.clone());
    let block = |rows| block_like(&text[map.clone()], rows);
    match edit {
        Edit::Map { rows, stale } => {
            let mut changes = vec![(map_field.map(|_| map.clone())?, block(rows))];
            let gone = own.iter().filter(|field| stale.iter().any(|name| is_named(field, name)));
            changes.extend(gone.map(|field| (with_separator(text, span(field)), String::new())));
            changes.sort_by_key(|change| std::cmp::Reverse(change.0.start));
            Some(changes.into_iter().fold(text.to_owned(), |text, (part, new)| replaced(&text, part, &new)))
        }
        Edit::Add(rows) => {
            let indent = indent_of(&text[line_start(text, level.start)..]);
            let new = format!(",\n{indent}{{\n{indent}  {MAP} = {},\n{indent}}}", block(rows));
            Some(replaced(text, level.end..level.end, &new))
        }
        Edit::SwapWithNext => swapped(text, with_comments(text, level), with_comments(text, span(levels.get(at + 1)?))),
    }
}

fn span(field: Field) -> Range<usize> {
    field[0].start..field[field.len() - 1].end
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// A long string that is indented as `old` is.
fn block_like(old: &str, rows: &[String]) -> String {
    let lines: Vec<&str> = old.lines().skip(1).collect();
    let (last, inner) = lines.split_last().filter(|_| old.starts_with('[')).unwrap_or((&"", &[]));
    let indents = inner.iter().filter(|line| !line.trim().is_empty()).map(|line| indent_of(line));
    lua_block(rows, indents.min_by_key(|indent| indent.len()).unwrap_or_default(), indent_of(last))
}

/// With the comma after it, and the spaces up to what follows.
fn with_separator(text: &str, field: Range<usize>) -> Range<usize> {
    let rest = text[field.end..].trim_start().strip_prefix([',', ';']).map_or(&text[field.end..], str::trim_start);
    field.start..text.len() - rest.len()
}

/// With the lines of comment just above it, if it starts its own line.
fn with_comments(text: &str, mut level: Range<usize>) -> Range<usize> {
    while let Some(above) = text[..level.start].trim_end_matches([' ', '\t']).strip_suffix('\n') {
        let line = above[line_start(above, above.len())..].trim_start();
        if !line.starts_with("--") {
            break;
        }
        level.start = above.len() - line.len();
    }
    level
}

/// The fields of the constructor that `tokens` start with.
fn fields<'a>(text: &str, tokens: &'a [Range<usize>]) -> Vec<Field<'a>> {
    let (mut fields, mut first, mut depth) = (Vec::new(), 1, 0);
    for (at, token) in tokens.iter().enumerate() {
        let token = &text[token.clone()];
        depth += i32::from(["{", "(", "["].contains(&token)) - i32::from(["}", ")", "]"].contains(&token));
        if depth == 0 || (depth == 1 && [",", ";"].contains(&token)) {
            fields.extend((first < at).then(|| &tokens[first..at]));
            first = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    fields
}

/// Names, strings and single signs, with no comments.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let comment = rest.strip_prefix("--");
        let length = match (comment, first) {
            (Some(comment), _) => {
                2 + long_string(comment).unwrap_or_else(|| comment.find('\n').unwrap_or(comment.len()))
            }
            (None, '"' | '\'') => short_string(rest, first),
            (None, '[') => long_string(rest).unwrap_or(1),
            _ => rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()).max(first.len_utf8()),
        };
        let start = text.len() - rest.len();
        tokens.extend(comment.is_none().then_some(start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the one that `text` starts with.
fn long_string(text: &str) -> Option<usize> {
    let after_equals = text.strip_prefix('[')?.trim_start_matches('=');
    let inside = after_equals.strip_prefix('[')?;
    let closing = format!("]{}]", &text[1..text.len() - after_equals.len()]);
    Some(inside.find(&closing).map_or(text.len(), |end| text.len() - inside.len() + end + closing.len()))
}

fn short_string(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let is_end = |c: char| {
        let was_escaped = is_escaped;
        is_escaped = c == '\\' && !was_escaped;
        c == quote && !was_escaped
    };
    text[1..].find(is_end).map_or(text.len(), |end| end + 2)
}
