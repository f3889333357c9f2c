//! What a game's text says that it may need: libraries, emoji and letters. Reading finds what playing would
//! miss, such as the art of a last level.

use std::collections::BTreeMap;

use crate::content::archive::Contents;
use crate::content::assets::AssetKind;
use crate::content::emoji::{self, EmojiArt};
use crate::content::names::extension;
use crate::model::encoding;

/// How Lua and TOML write a character by its number, and the most digits that follow.
const NUMBERED: [(&str, usize); 4] = [("\\u{", 8), ("\\u", 4), ("\\U", 8), ("0x", 8)];

/// What one use of `require` may ask for.
#[derive(Debug, PartialEq, Eq)]
pub enum Module {
    Named(String),
    /// The rest of its name is worked out as the game runs.
    Beginning(String),
}

impl Module {
    /// `file` is named from the folder of libraries.
    pub fn may_be(&self, file: &str) -> bool {
        match (self, file.strip_suffix(".lua")) {
            (_, None) => false,
            (Self::Named(name), Some(stem)) => stem == name || stem.strip_suffix("/init") == Some(name),
            (Self::Beginning(start), Some(stem)) => stem.starts_with(start),
        }
    }
}

pub fn modules(script: &[u8]) -> Vec<Module> {
    let script = encoding::decode(script).text;
    let code: Vec<&str> = script.lines().filter(|line| !line.trim_start().starts_with("--")).collect();
    let code = code.join("\n");
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let module = |(at, word): (usize, &str)| {
        let after = &code[at + word.len()..];
        // Prose, in a string or a comment, goes on with another word.
        if code[..at].ends_with(is_name) || after.trim_start_matches(' ').starts_with(is_name) {
            return None;
        }
        let argument = after.trim_start_matches(|c: char| c == '(' || c.is_whitespace());
        let Some((name, rest)) = argument.strip_prefix(['"', '\'']).and_then(|rest| rest.split_once(['"', '\'']))
        else {
            return Some(Module::Beginning(String::new()));
        };
        let path = name.strip_suffix(".lua").unwrap_or(name).replace('.', "/");
        Some(if rest.trim_start().starts_with("..") { Module::Beginning(path) } else { Module::Named(path) })
    };
    code.match_indices("require").filter_map(module).collect()
}

/// All the text of scripts and levels, with characters in place of their numbers.
pub fn text(contents: &Contents) -> String {
    let is_text =
        |file: &str| AssetKind::of(file).is_none() && extension(file) != "svg" && !file.starts_with("licences/");
    let texts = contents.iter().filter(|(file, _)| is_text(file)).map(|(_, bytes)| encoding::decode(bytes).text + "\n");
    NUMBERED.into_iter().fold(texts.collect(), |text, (mark, digits)| spell_out(&text, mark, digits))
}

fn spell_out(text: &str, mark: &str, most_digits: usize) -> String {
    let mut pieces = text.split(mark);
    let mut spelt = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (number, rest) = piece.split_at(piece.bytes().take(most_digits).take_while(u8::is_ascii_hexdigit).count());
        spelt.extend(u32::from_str_radix(number, 16).ok().and_then(char::from_u32));
        spelt += rest.strip_prefix('}').unwrap_or(rest);
    }
    spelt
}

/// Each emoji in `text`, with its art. One that is made of several counts, and so do its parts.
pub fn emoji<'a>(text: &'a str, art: &'a EmojiArt) -> BTreeMap<&'a str, &'a str> {
    let mut found = BTreeMap::new();
    for (start, first) in text.char_indices() {
        let rest = &text[start..];
        let is_keycap = rest[first.len_utf8()..].starts_with(['\u{fe0f}', '\u{20e3}']);
        if first.is_ascii() && !is_keycap {
            continue;
        }
        let ends = rest.char_indices().skip(1).map(|(end, _)| end).chain([rest.len()]);
        let candidates = ends.take_while(|&end| end <= emoji::LONGEST_BYTES).map(|end| &rest[..end]);
        found.extend(candidates.filter_map(|name| Some((name, art.svg(name)?))));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_require_is_read() {
        let script = "require 'a.b' require(\"c.lua\")\n-- require(x)\nrequire('themes.' .. name) -- they require two";
        let named = |name: &str| Module::Named(name.into());
        assert_eq!(modules(script.as_bytes()), [named("a/b"), named("c"), Module::Beginning("themes/".into())]);
        assert_eq!(modules(b"pcall(require, name)"), [Module::Beginning(String::new())]);
    }

    #[test]
    fn emoji_are_found_however_they_are_written() {
        let script = r#"a = "🍎🍐" b = "\u{1F1EF}\u{1F1F5}" c = utf8.char(0x1F40D) d = "1️⃣" -- 连 1"#;
        let text = text(&Contents::from([("game.lua".into(), script.into())]));
        let art = EmojiArt::built_in();
        let found: Vec<&str> = emoji(&text, &art).into_keys().collect();
        assert_eq!(found, ["1️⃣", "🇯", "🇯🇵", "🇵", "🍎", "🍐", "🐍"]);
    }
}
