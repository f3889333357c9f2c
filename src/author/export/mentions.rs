//! What a game's text says that it may need: emoji and letters. Reading finds what playing would
//! miss, such as the art of a last level.

use std::collections::BTreeMap;

use crate::content::archive::Contents;
use crate::content::assets::AssetKind;
use crate::content::emoji::{self, EmojiArt};
use crate::content::names::extension;
use crate::model::encoding;

/// How Lua and TOML write a character by its number, and the most digits that follow.
const NUMBERED: [(&str, usize); 4] = [("\\u{", 8), ("\\u", 4), ("\\U", 8), ("0x", 8)];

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
    fn emoji_are_found_however_they_are_written() {
        let script = r#"a = "🍎🍐" b = "\u{1F1EF}\u{1F1F5}" c = utf8.char(0x1F40D) d = "1️⃣" -- 连 1"#;
        let text = text(&Contents::from([("game.lua".into(), script.into())]));
        let art = EmojiArt::built_in();
        let found: Vec<&str> = emoji(&text, &art).into_keys().collect();
        assert_eq!(found, ["1️⃣", "🇯", "🇯🇵", "🇵", "🍎", "🍐", "🐍"]);
    }
}
