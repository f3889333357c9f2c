//! What can be done to a pack, and the splicing that every format needs.

use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Edit<'a> {
    /// Gives the level this map. The options `stale` were true only of the old one.
    Map {
        rows: &'a [String],
        stale: &'a [&'a str],
    },
    /// Adds a level with this map after it.
    Add(&'a [String]),
    SwapWithNext,
}

pub fn replaced(text: &str, part: Range<usize>, new: &str) -> String {
    [&text[..part.start], new, &text[part.end..]].concat()
}

/// `None` unless `one` lies before `other`.
pub fn swapped(text: &str, one: Range<usize>, other: Range<usize>) -> Option<String> {
    let between = text.get(one.end..other.start)?;
    Some([&text[..one.start], &text[other.clone()], between, &text[one], &text[other.end..]].concat())
}

/// A long string, with brackets that its rows can't close. `last_indent` goes before the closing ones.
pub fn lua_block(rows: &[String], indent: &str, last_indent: &str) -> String {
    let text = rows.iter().fold(String::new(), |text, row| text + format!("{indent}{row}").trim_end() + "\n");
    let equals = (0..).map(|count| "=".repeat(count)).find(|equals| !text.contains(&format!("]{equals}]")));
    format!("[{0}[\n{text}{last_indent}]{0}]", equals.unwrap_or_default())
}
