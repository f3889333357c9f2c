//! Where a screen asks to go. A route is plain data, so no screen knows another.

use std::rc::Rc;

use crate::model::manifest::Manifest;
use crate::model::run::command::Command;
use crate::model::run::identity::Conditions;
use crate::model::run::spec::RunSpec;
use crate::session::Session;
use crate::store::saves::SaveEntry;
use crate::store::scores::Score;

pub enum Route {
    Back,
    Quit,
    Settings,
    Licences,
    Export(RunSpec),
    /// A page's studio, to remix this run's game if there is one.
    Studio(Option<RunSpec>),
    /// With the game's name.
    Help(String, Rc<Manifest>),
    /// A game's page.
    Levels(String),
    /// The same, in place of the screens on top.
    BackToLevels(String),
    CustomGame(RunSpec),
    MapPainter(RunSpec),
    Run(RunSpec),
    /// A run that keeps no score and no save.
    Trial(RunSpec),
    /// The same, with a solution played in it.
    Solution(RunSpec, Vec<Command>),
    /// Takes the place of the run on top. The player's presets are still to be added.
    NextLevel(RunSpec),
    /// A game's puzzle of the day.
    Daily(String),
    /// A run that a game was left in.
    Continue(String, Box<SaveEntry>),
    /// All that a game has.
    SavedRuns(String, Rc<Manifest>),
    /// A run from its start, and its commands.
    Replay(Box<Session>, Vec<Command>),
    Scores(Box<ScoreTable>),
    Watch {
        game: String,
        score: Score,
    },
}

pub struct ScoreTable {
    pub game: String,
    pub title: String,
    pub manifest: Rc<Manifest>,
    /// `None` for the whole game's statistics.
    pub conditions: Option<Conditions>,
    /// The place of the run that just ended.
    pub latest: Option<usize>,
}
