//! Edits a pack's text, and leaves the rest of it as it is. It knows no game, so it can only offer guesses, the likeliest
//! first. Whoever calls it reads each one back, and keeps the first that gives the right levels.

mod blocks;
mod edit;
mod lua;

pub use edit::{Edit, lua_block};

/// `maps` has each level's map, and `at` is the place of one, from 0.
pub fn guesses(text: &str, is_lua: bool, maps: &[&str], at: usize, edit: Edit) -> Vec<String> {
    if is_lua {
        lua::guesses(text, maps.len(), at, edit)
    } else {
        blocks::guesses(text, maps, at, edit).unwrap_or_default()
    }
}
