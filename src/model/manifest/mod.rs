//! What a game declares, once its scripts have loaded.

pub mod action;
mod cells;
pub mod input;
pub mod layers;
pub mod layout;
pub mod logic;
pub mod map;
mod mapping;
pub mod options;
pub mod pack;
pub mod scoring;
pub mod search;
pub mod site;

use std::collections::BTreeMap;

use super::text::{Phrases, Text, find_by_name};
use super::value::Value;
pub use action::Action;
pub use cells::{CellShape, CellStyle, Cells};
use input::Input;
use layers::Layers;
use layout::Layout;
use logic::Logic;
use options::{MAP, OptionSpec};
use pack::Label;
use scoring::Scoring;
use search::Search;
use site::Site;

/// Names on `game` that mean something to the host, so that no action may take one.
pub const DECLARATIONS: [&str; 14] = [
    "title",
    "about",
    "options",
    "cells",
    "actions",
    "score",
    "clock",
    "hide_paused",
    "formats",
    "music",
    "translations",
    "start",
    "draw",
    "text",
];

/// Names that declare something unless their value is a function, which is a rule as under any other name.
pub const EXTRA_DECLARATIONS: [&str; 8] =
    ["layout", "undo", "profile", "classes", "levels", "clipboard", "restart", "search"];

/// The picker's own groups, in order.
pub const GROUPS: [&str; 4] = ["Puzzles", "Logic puzzles", "Board games", "Action"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    pub title: Text,
    pub about: Text,
    pub options: Vec<OptionSpec>,
    pub cells: Cells,
    pub layers: Layers,
    pub actions: Vec<Action>,
    pub scoring: Scoring,
    pub clock: Clock,
    pub hide_paused: bool,
    /// File extensions that `game.formats` reads.
    pub formats: Vec<String>,
    pub music: Option<String>,
    pub translations: BTreeMap<String, Phrases>,
    pub layout: Layout,
    /// The option that chooses the layout.
    pub layout_option: Option<String>,
    pub undo: Undo,
    /// The first values of the profile, or nil if the game has none.
    pub profile: Value,
    pub search: Search,
    pub logic: Option<Logic>,
    /// Its group in the picker, if the game names one.
    pub kind: Option<Text>,
    /// What the score counts.
    pub score_label: Option<Text>,
    /// The levels that are offered first, in order, if the game names them.
    pub level_order: Option<Vec<String>>,
    /// A level can't be won if its options have all the values in one of these.
    pub endless: Vec<BTreeMap<String, Value>>,
    pub can_copy: bool,
    /// The action that takes pasted text.
    pub paste: Option<String>,
    pub has_restart_command: bool,
    /// The mods that are loaded, by name.
    pub mods: Vec<(String, Label)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Undo {
    Never,
    #[default]
    Unranked,
    Ranked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    #[default]
    FromStart,
    FirstAction,
    Realtime,
}

impl Manifest {
    pub fn action(&self, name: &str) -> Option<&Action> {
        find_by_name(&self.actions, name, |action| &action.name)
    }

    /// Its group in the picker.
    pub fn group(&self) -> Text {
        self.kind.clone().unwrap_or_else(|| match self {
            Self { logic: Some(_), .. } => GROUPS[1].into(),
            _ if self.search.has_turns() => GROUPS[2].into(),
            Self { clock: Clock::Realtime, .. } => GROUPS[3].into(),
            _ => GROUPS[0].into(),
        })
    }

    pub fn has_map(&self) -> bool {
        self.options.iter().any(|option| option.name == MAP)
    }

    /// An option that `options` lacks has its default.
    pub fn is_endless(&self, options: &BTreeMap<String, Value>) -> bool {
        let usual = |name: &String| Some(&self.options.iter().find(|option| option.name == *name)?.default);
        let has = |(name, wanted): (&String, &Value)| match options.get(name).or_else(|| usual(name)) {
            None | Some(Value::Nil) => *wanted == Value::Bool(false),
            Some(value) => value.is_like(wanted),
        };
        self.endless.iter().any(|values| values.iter().all(has))
    }

    pub fn has_profile(&self) -> bool {
        self.profile != Value::Nil
    }

    pub fn has_cell_actions(&self) -> bool {
        self.actions.iter().any(|action| action.takes_cell)
    }

    pub fn has_actions_on(&self, site: Site) -> bool {
        self.actions.iter().any(|action| action.takes_cell && action.site == site)
    }

    pub fn has_actions_between_cells(&self) -> bool {
        self.has_actions_on(Site::Edge) || self.has_actions_on(Site::Corner)
    }

    /// Whether anything is drawn or clicked on the board's rim.
    pub fn needs_margin(&self) -> bool {
        self.layers.has_lattice() || self.has_actions_between_cells()
    }

    /// The action that writes a value in the selected cell.
    pub fn writing(&self) -> Option<&Action> {
        self.actions.iter().find(|action| action.writes())
    }

    /// Pasted text is no move, and nor is what follows a win, or is for people only.
    pub fn searched_actions(&self) -> impl Iterator<Item = &Action> {
        let is_move = |action: &&Action| !action.is_after_win && self.paste.as_ref() != Some(&action.name);
        self.actions.iter().filter(is_move).filter(|action| !action.is_for_people)
    }

    /// The actions that have an on-screen button, with the arguments bound to it.
    pub fn buttons(&self) -> impl Iterator<Item = (&Action, &[Value])> {
        let in_play = self.actions.iter().filter(|action| !action.is_after_win);
        in_play.filter_map(|action| Some((action, action.arguments_on(&Input::Button)?)))
    }

    /// The action on `input`, and the arguments bound with it.
    pub fn bound_to(&self, input: &Input) -> Option<(&Action, &[Value])> {
        self.actions.iter().find_map(|action| Some((action, action.arguments_on(input)?)))
    }
}
