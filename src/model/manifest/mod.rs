//! What a game declares, once its scripts have loaded.

pub mod input;
pub mod layout;
pub mod map;
pub mod options;
pub mod pack;
pub mod scoring;
pub mod search;

use std::collections::BTreeMap;

use super::frame::colour::Colour;
use super::frame::{Picture, Pose};
use super::text::{Phrases, Text, find_by_name};
use super::value::Value;
use input::Input;
use layout::Layout;
use options::{MAP, OptionSpec};
use pack::Label;
use scoring::Scoring;
use search::Search;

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    pub title: Text,
    pub about: Text,
    pub options: Vec<OptionSpec>,
    pub cells: Cells,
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

pub type Cells = BTreeMap<i32, CellStyle>;

#[derive(Clone, Debug, PartialEq)]
pub struct CellStyle {
    pub char: char,
    /// The characters that mean this value in a map. The painter writes the first.
    pub map: Vec<char>,
    pub name: Option<Text>,
    pub shape: CellShape,
    pub fill: Option<Colour>,
    /// The floor beneath, in two colours for a chequer.
    pub under: Option<[Colour; 2]>,
    pub text: Option<String>,
    pub ink: Option<Colour>,
    pub picture: Option<Picture>,
    pub pose: Pose,
    /// Of the text or picture.
    pub size: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellShape {
    Square,
    Tile,
    Flat,
    Circle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub takes_cell: bool,
    /// It takes a second cell after the first.
    pub is_drag: bool,
    /// The most cells that a drag goes, in a straight line.
    pub reach: Option<usize>,
    /// A drag that leaves the board stays on its last cell.
    pub is_clamped: bool,
    /// The board's values that a drag can begin on, if not on all.
    pub starts_on: Option<Vec<i32>>,
    /// Its last argument says whether the cell is the first of a sweep.
    pub is_sweep: bool,
    /// It makes no step of undo.
    pub joins_undo: bool,
    pub is_after_win: bool,
    /// A name ending in `?` may be left out.
    pub args: Vec<String>,
    pub is_held: bool,
    pub bindings: Vec<(Input, Vec<Value>)>,
    pub help: Text,
    pub label: Text,
}

impl Action {
    pub fn required_args(&self) -> usize {
        self.args.iter().filter(|name| !name.ends_with('?')).count()
    }

    pub fn cell_count(&self) -> usize {
        usize::from(self.takes_cell) + usize::from(self.is_drag)
    }

    /// Whether its last argument is true or false, and true if it is left out.
    pub fn has_flag(&self) -> bool {
        self.is_held || self.is_sweep
    }

    /// The arguments before the flag, and the flag; or, if their number is wrong, how it is typed.
    pub fn split_flag<'a>(&self, args: &'a [Value]) -> Result<(&'a [Value], bool), String> {
        let (args, flag) = match args {
            [rest @ .., Value::Bool(flag)] if self.has_flag() => (rest, *flag),
            _ => (args, true),
        };
        match args.len().checked_sub(2 * self.cell_count()) {
            Some(own) if (self.required_args()..=self.args.len()).contains(&own) => Ok((args, flag)),
            _ => Err(format!("the command is `{}`", self.usage())),
        }
    }

    /// The arguments that `input` is bound with, if it is one of this action's.
    pub fn arguments_on(&self, input: &Input) -> Option<&[Value]> {
        self.bindings.iter().find(|binding| binding.0 == *input).map(|binding| &binding.1[..])
    }

    /// How it is typed, such as `dig ROW COL`.
    pub fn usage(&self) -> String {
        let mut words = vec![self.name.clone()];
        words.extend(std::iter::repeat_n("ROW COL".to_owned(), self.cell_count()));
        words.extend(
            self.args
                .iter()
                .map(|name| name.to_uppercase())
                .map(|name| name.strip_suffix('?').map_or(name.clone(), |name| format!("[{name}]"))),
        );
        if self.has_flag() {
            words.push("[true|false]".to_owned());
        }
        words.join(" ")
    }
}

impl Manifest {
    pub fn action(&self, name: &str) -> Option<&Action> {
        find_by_name(&self.actions, name, |action| &action.name)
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

    /// Pasted text is no move, and nor is what follows a win.
    pub fn searched_actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(|action| !action.is_after_win && self.paste.as_ref() != Some(&action.name))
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
