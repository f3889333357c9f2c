//! The licences of all that is built into this program, and those that come with a game.

use super::Archive;
use crate::content::names::extension;
use crate::model::encoding;
use crate::model::text::harmless;

/// Gridling's own, by their places in an archive.
pub const OWN: [(&str, &str); 2] = [
    ("licences/gridling/LICENSE", include_str!("../../../LICENSE")),
    ("licences/gridling/CREDITS.md", include_str!("../../../CREDITS.md")),
];
/// `build.rs` gathers these, with a form feed between one and the next.
const OF_CRATES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));
const NAMES: [&str; 5] = ["license", "licence", "copying", "notice", "credits"];

/// What it covers, and its text.
pub type Notice = (String, String);

pub fn is_notice(file: &str) -> bool {
    let name = file.rsplit('/').next().unwrap_or(file).to_lowercase();
    NAMES.iter().any(|start| name.starts_with(start))
        && !["lua", "toml", "png", "wav", "ogg"].contains(&&*extension(file))
}

pub fn built_in() -> Vec<Notice> {
    OWN.map(|(file, text)| (file.into(), text.into())).into()
}

pub fn in_archive(archive: &Archive) -> Vec<Notice> {
    let read = |bytes: &[u8]| {
        let text = encoding::decode(bytes).text;
        text.lines().flat_map(|line| line.chars().map(harmless).chain(['\n'])).collect()
    };
    archive
        .contents()
        .iter()
        .filter(|(file, _)| is_notice(file))
        .map(|(file, bytes)| (file.clone(), read(bytes)))
        .collect()
}

/// `notices`, then those of the crates in this program.
pub fn of(notices: &[Notice]) -> impl Iterator<Item = (&str, &str)> {
    let of_crates = OF_CRATES.split('\u{c}').filter_map(|section| section.split_once('\n'));
    notices.iter().map(|(covered, text)| (&**covered, &**text)).chain(of_crates)
}
