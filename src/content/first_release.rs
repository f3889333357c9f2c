//! The bundled games' scripts as they were in the first release. A person's copy of one of those files hides today's,
//! but fits only the files that it came with, so it gets them.
//!
//! The archive was made with `git archive --format=zip e8e508b scripts levels tests/plays`. The tests use the rest of it.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, read_to_string};
use std::sync::LazyLock;

use super::texts::Texts;

static SCRIPTS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(include_bytes!("first-release.zip"))) else {
        return BTreeMap::new();
    };
    let count = archive.len();
    let read = |at| {
        let file = archive.by_index(at).ok()?;
        let name = file.name().ok()?.into_owned();
        (name.starts_with("scripts/") && name.ends_with(".lua")).then_some((name, read_to_string(file).ok()?))
    };
    (0..count).filter_map(read).collect()
});

/// The files of one game, with its mods.
pub fn scripts_of(game: &str) -> Texts {
    let folder = format!("scripts/{game}/");
    Texts(
        SCRIPTS
            .iter()
            .filter(|(file, _)| file.starts_with(&folder))
            .map(|(file, text)| (file.clone(), text.clone()))
            .collect(),
    )
}

/// Whether `copy` differs from the first release's `file` in fewer lines than from today's.
pub fn is_nearer(file: &str, copy: &str, today: &str) -> bool {
    let lines = |text| HashSet::<_>::from_iter(str::lines(text).map(str::trim));
    let distance = |other| lines(copy).symmetric_difference(&lines(other)).count();
    SCRIPTS.get(file).is_some_and(|first| distance(first) < distance(today))
}
