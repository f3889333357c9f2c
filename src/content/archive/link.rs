//! What a link carries after `#share=`: a run, and how its game's files differ from the page's own.
//! `docs/sharing.md` describes the format.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::{NO_PAD, STANDARD};
use base64::engine::{DecodePaddingMode, GeneralPurpose};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::Archive;
use crate::content::files::FOLDERS;
use crate::content::library::{Library, SHARED};
use crate::content::names::is_content_name;
use crate::model::limits;
use crate::model::problem::Problem;

const FORMAT: u32 = 1;
/// It takes a text that ends anywhere, so that gzip can tell one that is cut short from one that is damaged.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_allow_trailing_bits(true).with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// By file. `None` is one that has been removed.
pub type Changes = BTreeMap<String, Option<Vec<u8>>>;

#[derive(Debug, PartialEq, Eq)]
pub struct Link {
    /// A play file.
    pub play: String,
    pub changes: Changes,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("it is cut short")]
    CutShort,
    #[error("it is damaged")]
    Damaged,
    #[error("it is from a newer Gridling")]
    TooNew,
    #[error("it is too large")]
    TooLarge,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Payload {
    play: String,
    texts: BTreeMap<String, String>,
    /// In base64.
    others: BTreeMap<String, String>,
    removed: Vec<String>,
}

impl Archive {
    /// The same, with the files that a link carries.
    pub fn changed_by(mut self, changes: &Changes) -> Self {
        let contents = Arc::make_mut(&mut self.contents);
        for (file, bytes) in changes {
            match bytes {
                Some(bytes) => contents.insert(file.clone(), bytes.clone()),
                None => contents.remove(file),
            };
        }
        self
    }
}

/// How the files that `game` may use differ in `library` from those in `base`.
pub fn changes(base: &Archive, library: &Library, game: &str) -> Result<Changes, Problem> {
    let mut changes = Changes::new();
    for folder in [format!("scripts/{game}"), format!("levels/{game}"), format!("scripts/{SHARED}")] {
        for file in library.files_under(&folder)? {
            let bytes = library.bytes(&file, limits::ASSET_BYTES)?;
            if base.contents().get(&file).is_none_or(|own| *own != *bytes) {
                changes.insert(file, Some(bytes.into()));
            }
        }
        let is_removed = |file: &&String| file.starts_with(&format!("{folder}/")) && !library.has(file);
        changes.extend(base.contents().keys().filter(is_removed).map(|file| (file.clone(), None)));
    }
    Ok(changes)
}

impl Link {
    pub fn encode(self) -> Result<String, LinkError> {
        let mut payload = Payload { play: self.play, ..Payload::default() };
        for (file, bytes) in self.changes {
            match bytes.map(String::from_utf8) {
                Some(Ok(text)) => _ = payload.texts.insert(file, text),
                Some(Err(other)) => _ = payload.others.insert(file, STANDARD.encode(other.as_bytes())),
                None => payload.removed.push(file),
            }
        }
        let json = serde_json::to_vec(&payload).ok().filter(|json| json.len() <= limits::LINK_BYTES);
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        let packed = json.and_then(|json| packer.write_all(&json).and_then(|()| packer.finish()).ok());
        let text = packed.map(|packed| format!("{FORMAT}.{}", BASE64.encode(packed)));
        text.filter(|text| text.len() <= limits::LINK_CHARS).ok_or(LinkError::TooLarge)
    }

    pub fn decode(text: &str) -> Result<Self, LinkError> {
        let payload: Payload = serde_json::from_slice(&unpack(text)?).map_err(|_| LinkError::Damaged)?;
        let mut changes: Changes = payload.removed.into_iter().map(|file| (file, None)).collect();
        changes.extend(payload.texts.into_iter().map(|(file, text)| (file, Some(text.into()))));
        for (file, base64) in payload.others {
            changes.insert(file, Some(STANDARD.decode(base64).map_err(|_| LinkError::Damaged)?));
        }
        let is_content = |file: &String| {
            file.split_once('/')
                .is_some_and(|(top, rest)| FOLDERS.contains(&top) && rest.split('/').all(is_content_name))
        };
        if changes.keys().all(is_content) { Ok(Self { play: payload.play, changes }) } else { Err(LinkError::Damaged) }
    }
}

fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    if text.len() > limits::LINK_CHARS {
        return Err(LinkError::TooLarge);
    }
    // Mail breaks a long line, and a sentence may put its own marks after a link.
    let text: String = text.split_whitespace().collect();
    let (format, base64) = text.trim_end_matches(['.', ',', ')', '>']).split_once('.').ok_or(LinkError::CutShort)?;
    match format.parse() {
        Ok(FORMAT) => {}
        Ok(1..) => return Err(LinkError::TooNew),
        _ => return Err(LinkError::Damaged),
    }
    let packed = BASE64.decode(base64).map_err(|error| match error {
        base64::DecodeError::InvalidLength(_) => LinkError::CutShort,
        _ => LinkError::Damaged,
    })?;
    let mut json = Vec::new();
    match GzDecoder::new(&packed[..]).take(limits::LINK_BYTES as u64 + 1).read_to_end(&mut json) {
        Ok(length) if length > limits::LINK_BYTES => Err(LinkError::TooLarge),
        Ok(_) => Ok(json),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(LinkError::CutShort),
        Err(_) => Err(LinkError::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Link {
        let changes = [
            ("scripts/g/game.lua", Some("-- 游戏\n".into())),
            ("scripts/g/assets/a.png", Some(vec![0x89, 0xff, 0])),
            ("levels/g/old.toml", None),
        ];
        Link { play: "game g\nseed 1\ngo\n".into(), changes: changes.map(|(file, bytes)| (file.into(), bytes)).into() }
    }

    fn of_json(json: &[u8]) -> String {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(json).unwrap();
        format!("1.{}", BASE64.encode(packer.finish().unwrap()))
    }

    #[test]
    fn a_link_of_format_1_opens_and_so_does_one_that_mail_has_wrapped() {
        let stored = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/format-1/link.txt"));
        let text = sample().encode().unwrap();
        for text in [stored.unwrap(), format!("{}\r\n {}).", &text[..40], &text[40..]), text] {
            assert_eq!(Link::decode(&text), Ok(sample()));
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_is_said_to_be_so() {
        let text = sample().encode().unwrap();
        (0..text.len()).for_each(|end| assert_eq!(Link::decode(&text[..end]), Err(LinkError::CutShort), "{end}"));
    }

    #[test]
    fn a_changed_letter_never_gives_other_contents() {
        let text = sample().encode().unwrap();
        let changed = (0..text.len()).map(|at| Link::decode(&format!("{}7{}", &text[..at], &text[at + 1..])));
        let (opened, refused): (Vec<_>, Vec<_>) = changed.partition(Result::is_ok);
        assert!(opened.iter().all(|link| *link == Ok(sample())) && refused.len() > text.len() * 3 / 4);
    }

    #[test]
    fn a_link_that_is_too_new_too_large_or_leads_outside_is_refused() {
        assert_eq!(Link::decode("2.abc"), Err(LinkError::TooNew));
        assert_eq!(Link::decode(&of_json(&vec![b' '; limits::LINK_BYTES + 1])), Err(LinkError::TooLarge));
        for file in ["scripts/../../a.lua", "/a.lua", "fonts/regular.ttf", "scripts"] {
            let json = serde_json::json!({ "texts": { file: "" } }).to_string();
            assert_eq!(Link::decode(&of_json(json.as_bytes())), Err(LinkError::Damaged));
        }
        let long = Link { play: " ".repeat(limits::LINK_BYTES), ..sample() };
        assert_eq!(long.encode(), Err(LinkError::TooLarge));
    }
}
