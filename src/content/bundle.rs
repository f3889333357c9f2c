//! Tells Gridling's own games from a person's, where both have one name. `scripts/bundled.txt` gives the rule.

use super::files::Files;

/// The built-in files have it, and so has Gridling's source folder when that is the project.
pub const MARK: &str = "scripts/bundled.txt";
const NEWCOMERS: &str = include_str!("../../scripts/bundled.txt");

/// Whether `files` holds `game` as a bundled game that came after people could make their own.
pub fn has_newcomer(files: &dyn Files, game: &str) -> bool {
    NEWCOMERS.lines().any(|line| line == game) && files.has(MARK)
}

pub fn has_own_game(files: &dyn Files, game: &str) -> bool {
    let is_it = |name: &String| name.eq_ignore_ascii_case(game) && files.has(&format!("scripts/{name}/game.lua"));
    !files.has(MARK) && files.children("scripts").iter().any(is_it)
}
