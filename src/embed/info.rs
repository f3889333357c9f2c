//! What a library holds, and what a game declares.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::content::library::{Library, Origin};
use crate::content::memory::MemoryFiles;
use crate::model::manifest::Action;
use crate::model::manifest::options::OptionSpec;
use crate::model::problem::Problem;
use crate::model::value::Value;
use crate::session::{Rules, catalog};

/// What a game declares, with its level and mods. Texts are in English.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameInfo {
    /// `game.title`.
    pub title: String,
    /// `game.about`.
    pub about: String,
    /// `game.actions`, in the order of the help.
    pub actions: Vec<ActionInfo>,
    /// `game.options`, and the seats of a game of turns.
    pub options: Vec<OptionInfo>,
    /// The players' names, from player 1. A game for one has none.
    pub players: Vec<String>,
}

/// One of a game's actions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionInfo {
    /// Its name in a command.
    pub name: String,
    /// What it does.
    pub help: String,
    /// How many cells it takes: 0, 1, or 2 for a drag. Each is a row and a column.
    pub cells: usize,
    /// `"cell"`, or what it takes in place of one: a `"corner"`, or an `"edge"`, which is a cell and then a side.
    pub site: &'static str,
    /// The names of the arguments after the cells. One that ends in `?` may be left out.
    pub args: Vec<String>,
    /// Whether it may end in `false`, to let go of it or to go on with a sweep.
    pub takes_flag: bool,
    /// The keys and buttons that are bound to it.
    pub inputs: Vec<String>,
}

/// One of a game's options.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name in [`RunSpec::set`](crate::RunSpec::set).
    pub name: String,
    /// What it means.
    pub help: String,
    /// Its value where nothing sets it.
    pub default: Json,
    /// Its value under these rules.
    pub value: Json,
    /// The least that a number may be.
    pub min: Option<f64>,
    /// The most.
    pub max: Option<f64>,
    /// All the values that it may have, if the game lists them.
    pub choices: Vec<Json>,
}

impl Rules {
    /// What the game declares.
    pub fn info(&self) -> GameInfo {
        let manifest = self.manifest();
        let action = |action: &Action| ActionInfo {
            name: action.name.clone(),
            help: action.help.english.clone(),
            cells: action.cell_count(),
            site: action.site.name(),
            args: action.args.clone(),
            takes_flag: action.has_flag(),
            inputs: action.bindings.iter().map(|(input, _)| input.name().to_owned()).collect(),
        };
        let option = |option: &OptionSpec| OptionInfo {
            name: option.name.clone(),
            help: option.help.english.clone(),
            default: option.default.to_json(),
            value: self.level_options().get(&option.name).map(Value::to_json).unwrap_or_default(),
            min: option.min,
            max: option.max,
            choices: option.choices.iter().map(Value::to_json).collect(),
        };
        GameInfo {
            title: manifest.title.english.clone(),
            about: manifest.about.english.clone(),
            actions: manifest.actions.iter().map(action).collect(),
            options: manifest.options.iter().map(option).collect(),
            players: manifest.search.seats.iter().map(|seat| seat.name.english.clone()).collect(),
        }
    }
}

impl Library {
    /// Adds files from memory, as [`with_folder`](Self::with_folder) adds those of a folder. Each has a path such as
    /// `scripts/gems/game.lua`.
    pub fn with_files(self, files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>) -> Self {
        let files: BTreeMap<_, _> = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        self.with_root(Origin::Project, MemoryFiles::own(files))
    }

    /// The names of a game's levels, in the order that they are offered, with each pack opened out.
    pub fn level_names(&self, game: &str) -> Result<Vec<String>, Problem> {
        let (game, manifest) = (self.game(game)?.name, catalog::manifest(self, game)?);
        Ok(catalog::levels(self, &game, &manifest).into_iter().map(|level| level.name).collect())
    }

    /// The names of a game's mods.
    pub fn mod_names(&self, game: &str) -> Result<Vec<String>, Problem> {
        Ok(self.mods(&self.game(game)?.name).into_iter().map(|entry| entry.name).collect())
    }
}
