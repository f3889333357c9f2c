//! Which root a game comes from, where several have one of that name.
//!
//! A root that holds a whole game, which is its `game.lua` and every file that this requires, has that game to itself.
//! Anything less hides only the files of the same names.

use std::collections::BTreeSet;

use super::files::{Files, Role};
use super::requires::{Module, modules};
use crate::model::limits;

/// The place among `roots` of the latest that holds a whole game of a person's own.
pub fn owner(roots: &[&dyn Files], game: &str) -> Option<usize> {
    (0..roots.len()).rfind(|&at| {
        let root = roots[at];
        // Some systems can't tell two folders apart by letter case.
        let is_the_game = |name: &String| {
            name.eq_ignore_ascii_case(game) && root.has(&main_file(name)) && is_whole(root, &roots[..at], name)
        };
        root.role() == Role::Own && root.children("scripts").iter().any(is_the_game)
    })
}

/// Whether the root at `at` has another game of this name, which the owner's hides.
pub fn is_hidden(roots: &[&dyn Files], at: usize, game: &str) -> bool {
    let is_bundled = roots[at].role() == Role::Bundled;
    (is_bundled || at + 1 < roots.len())
        && roots[at].has(&main_file(game))
        && owner(roots, game).is_some_and(|owner| is_bundled || at < owner)
}

pub fn main_file(game: &str) -> String {
    format!("scripts/{game}/game.lua")
}

fn is_whole(root: &dyn Files, earlier: &[&dyn Files], game: &str) -> bool {
    let rivals: Vec<_> = earlier.iter().filter(|other| other.has(&main_file(game))).collect();
    if rivals.is_empty() {
        return true;
    }
    let (mut unread, mut seen) = (vec![main_file(game)], BTreeSet::new());
    while let Some(file) = unread.pop() {
        for module in modules(&root.read(&file, limits::TEXT_FILE_BYTES).unwrap_or_default()) {
            let Module::Named(name) = module else { continue };
            let file = format!("scripts/{game}/{name}.lua");
            if !super::names::is_plain_name(&file) || !seen.insert(file.clone()) {
                continue;
            }
            if root.has(&file) {
                unread.push(file);
            } else if rivals.iter().any(|rival| rival.has(&file)) {
                return false;
            }
        }
    }
    true
}
