//! Which file names count as content.

use std::path::Path;

use crate::model::text::harmless;

/// Whether `name` only goes down into folders, on every platform.
pub fn is_plain_name(name: &str) -> bool {
    name.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':', '\0']))
}

/// Editors' swap, lock and backup files are no content, and nor are the copies that Gridling keeps.
pub fn is_content_name(name: &str) -> bool {
    is_plain_name(name)
        && !name.starts_with(['#', '~'])
        && !name.ends_with('~')
        && !is_kept_copy(name)
        && name.chars().all(|c| harmless(c) == c)
}

fn is_kept_copy(name: &str) -> bool {
    let numbered = name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.is_some_and(|(start, _)| start.ends_with(".replaced") || start.ends_with(".unsaved"))
}

/// In lower case, without the dot.
pub fn extension(name: &str) -> String {
    Path::new(name).extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default()
}

/// `formats` are the extensions that the game reads itself.
pub fn is_level_format(extension: &str, formats: &[String]) -> bool {
    matches!(extension, "toml" | "lua") || formats.iter().any(|known| known == extension)
}
